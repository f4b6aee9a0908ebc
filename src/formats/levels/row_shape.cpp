// Judges a line by counting its kinds of characters.
#include "formats/levels/row_shape.hpp"

#include <algorithm>
#include <string>

#include "formats/levels/dialect.hpp"
#include "formats/levels/layout.hpp"
#include "formats/levels/squares.hpp"
#include "formats/text/strings.hpp"
#include "formats/text/unicode.hpp"

namespace soko::formats {
namespace {

constexpr SymbolSet plain_symbols("#@+$*.-_");
constexpr SymbolSet xsb_symbols("#@+$*.-_ ");
constexpr SymbolSet move_letters("lurdLURD");
constexpr SymbolSet letter_symbols("WbBpP?XOS%\x80");

struct Census {
  std::size_t hashes = 0;
  std::size_t pluses = 0;
  std::size_t plain = 0;
  std::size_t letters = 0;
  std::size_t run_signs = 0;
  std::size_t foreign = 0;
};

Census take_census(std::string_view symbols) {
  Census census;
  // Digits that repeat nothing, as in `#12` or `(3)`, are no run length.
  std::size_t digits = 0;
  for (const char symbol : symbols) {
    if (is_digit(symbol)) {
      ++digits;
      continue;
    }
    (symbol == ')' ? census.foreign : census.run_signs) += digits;
    digits = 0;
    if (plain_symbols(symbol)) {
      ++census.plain;
      census.hashes += symbol == '#' ? 1 : 0;
      census.pluses += symbol == '+' ? 1 : 0;
    } else if (letter_symbols(symbol)) {
      ++census.letters;
    } else if (is_one_of(symbol, "()|")) {
      ++census.run_signs;
    } else if (symbol != ' ' && symbol != '\t') {
      ++census.foreign;
    }
  }
  census.foreign += digits;
  return census;
}

/// SOK's rule: a row starts and ends with a wall or a box on a goal.
bool is_walled_in(std::string_view symbols) {
  const std::string_view inner = trim(symbols, " \t-_0123456789()|");
  return !inner.empty() && is_one_of(inner.front(), "#*WB\x80") &&
         is_one_of(inner.back(), "#*WB\x80");
}

bool starts_with_key(std::string_view line) {
  const auto* const end = std::find_if_not(line.begin(), line.end(), is_letter);
  return end - line.begin() >= 2 && end != line.end() && *end == ':';
}

bool is_remark(std::string_view line) {
  return line.starts_with(';') || line.starts_with("::") || line.starts_with("//") ||
         starts_with_key(line);
}

/// As in `### 1`.
bool is_heading(std::string_view line) {
  const std::string_view rest = trim_start(line, "#");
  return rest.size() == 2 && rest.front() == ' ';
}

Shape shape_as_written(std::string_view line) {
  line = trim(line);
  if (line.starts_with('#') && xsb_symbols.count_in(line) == line.size()) {
    return Shape::row;  // By far the commonest line, so it is spared the census.
  }
  if (move_letters.count_in(line) == line.size() || is_remark(line)) {
    return Shape::text;
  }
  const std::string symbols = one_byte_each(line);
  const Census census = take_census(symbols);
  const std::size_t known = census.plain + census.letters;
  if (known == 0) {
    return Shape::text;
  }
  const bool is_plain = census.letters + census.run_signs == 0;
  if (census.foreign == 0) {
    const bool has_walls = census.hashes > 0 || (symbols.size() >= 3 && has(symbols, "W"));
    if (has_walls ? (is_plain || is_walled_in(symbols)) : is_reasoning_gym_row(symbols)) {
      return Shape::row;
    }
    if (is_plain || (census.letters == 0 && census.hashes == 0 && has(symbols, "|"))) {
      return Shape::floor;
    }
  }
  const bool has_many_walls = census.hashes >= 2 || (census.hashes == 0 && census.pluses >= 2);
  if (census.foreign > known + census.run_signs ||
      (census.foreign > 0 && census.hashes == 0 && !has_many_walls)) {
    return Shape::text;
  }
  if (!has_many_walls) {
    return Shape::symbols;
  }
  const bool has_one_slip = census.foreign + census.letters + census.run_signs == 1;
  return has_one_slip && !is_heading(symbols) ? Shape::damaged : Shape::mixed;
}

}  // namespace

Shape shape_of(std::string_view line) {
  const Shape shape = shape_as_written(line);
  if (shape == Shape::row || line.size() > max_drawing_bytes || !has_any_of(line, "#+-_") ||
      is_remark(trim(line))) {
    return shape;
  }
  const std::string bare = bare_row(line);
  if (shape != Shape::floor && without(bare, " ").size() >= 3 && !has(bare, "+") &&
      shape_as_written(bare) == Shape::floor) {
    return Shape::floor;
  }
  // One wall is too little to go by after a letter, as in the title `C #`.
  const bool is_bare_wall = has_only(bare, "#* -_") && !is_letter(trim(line).front());
  const bool has_walls = std::count(bare.begin(), bare.end(), '#') >= (is_bare_wall ? 1 : 2) ||
                         is_reasoning_gym_row(bare);
  return has_walls && shape_as_written(bare) == Shape::row ? Shape::row : shape;
}

bool may_hold_row(std::string_view line) {
  const Shape shape = shape_of(line);
  const std::string_view words = trim_start(line, "#");
  const bool is_markdown_heading =
      line.size() - words.size() <= 3 && words.starts_with(' ') && !has(words, "#");
  // A wall in a symbol of its own, as in `XXXXX`, and unlike a rule.
  const std::string_view first = unicode::first_characters(trim(line), 1);
  const bool is_other_wall = trim(line).size() > 2 * first.size() && has_only(trim(line), first) &&
                             !has_any_of(first, "-=_~*+./");
  return shape == Shape::row || (shape == Shape::floor && has(line, "$")) || is_other_wall ||
         (!is_markdown_heading && (shape == Shape::damaged || shape == Shape::mixed ||
                                   has(line, "###") || has(line, "# # #")));
}

}  // namespace soko::formats
