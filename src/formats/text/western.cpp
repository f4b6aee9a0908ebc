#include "formats/text/western.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "formats/text/unicode.hpp"

namespace soko::unicode {
namespace {

/// Characters, and what may come before and after them: a space for no letter, or empty for any.
struct Spelling {
  std::u32string_view characters, before, after;
};

/// From the fourth on, their bytes are other letters in Central Europe: è is č, and ø is ř.
constexpr auto spellings = std::to_array<Spelling>({{U"àáâäåçéëíîóôöúü’´–—·…", U"", U""},
                                                    {U"‘“”„«»¡©§€", U" ", U""},
                                                    {U"“”«»©®™°ºª²€", U"", U" "},
                                                    {U"£¢¥×÷±¼½¾¹³¶•", U" ", U" "},
                                                    {U"ß", U"aeiouäöü", U""},
                                                    {U"¿", U" ", U"cdhlnpqst"},
                                                    {U"ñ", U"", U"aeiouáéíóú"},
                                                    {U"ãõ", U"", U"eo"},
                                                    {U"è", U"bcdfghilmnprstuv", U"cdglmnqrstv"},
                                                    {U"è", U"f ", U" "},
                                                    {U"ê", U"", U"lmnqstv"},
                                                    {U"ê", U"cpu", U"c "},
                                                    {U"æø", U"", U"bdfgjklmnprstvy"},
                                                    {U"ø", U"bdjklmnrs", U"e "},
                                                    {U"ìòù", U"dilorsu", U" "},
                                                    {U"û", U"aors", U"clrt"},
                                                    {U"ï", U"aeo", U"cdflmnqstv"},
                                                    {U"œ", U"", U"iu"}});

/// In lower case, or a space if it is no letter.
char32_t as_letter(char32_t character) {
  const char32_t lower = character == U'Œ' || character == U'œ' ? U'œ'
                         : character == U'ß'                    ? character
                                                                : character | U' ';
  const bool is_letter = (lower >= U'a' && lower <= U'z') || lower == U'œ' ||
                         (lower >= U'ß' && lower <= U'ÿ' && lower != U'÷');
  return is_letter ? lower : U' ';
}

bool is_western_at(std::u32string_view text, std::size_t at) {
  const auto allows = [](std::u32string_view choices, char32_t character) {
    return choices.empty() || choices.find(character) != std::u32string_view::npos;
  };
  const char32_t own = as_letter(text[at]) == U' ' ? text[at] : as_letter(text[at]);
  return std::any_of(spellings.begin(), spellings.end(), [&](const Spelling& spelling) {
    return allows(spelling.characters, own) && allows(spelling.before, as_letter(text[at - 1])) &&
           allows(spelling.after, as_letter(text[at + 1]));
  });
}

}  // namespace

bool is_western(std::string_view text) {
  std::u32string characters = U" ";
  while (!text.empty()) {
    const char32_t character = take(text);
    characters += character == U'\u00A0' ? U' ' : character;
  }
  characters += U' ';
  // Quotes come in pairs, and many kanji begin with the byte of one.
  if (characters.find_first_of(U"‘“”") != std::u32string::npos &&
      characters.find_first_of(U"‘’“”„") == characters.find_last_of(U"‘’“”„")) {
    return false;
  }
  // Other scripts give runs past ASCII that are long, or have no plain letter beside them.
  for (std::size_t start = 1, end = 1; end < characters.size(); ++end) {
    if (characters[end] >= 0x80) {
      if (!is_western_at(characters, end)) {
        return false;
      }
      continue;
    }
    const bool is_in_word =
        as_letter(characters[start - 1]) != U' ' || as_letter(characters[end]) != U' ';
    if (end > start && characters.find_first_not_of(characters[start], start) < end &&
        (end - start > 2 || !is_in_word)) {
      return false;
    }
    start = end + 1;
  }
  return true;
}

}  // namespace soko::unicode
