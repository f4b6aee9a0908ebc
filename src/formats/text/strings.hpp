// Small string helpers that ignore the locale.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace soko::formats {

inline bool is_digit(char symbol) { return symbol >= '0' && symbol <= '9'; }
inline bool is_letter(char symbol) {
  return (symbol >= 'a' && symbol <= 'z') || (symbol >= 'A' && symbol <= 'Z');
}
inline bool is_one_of(char symbol, std::string_view symbols) {
  bool is_found = false;
  for (const char one : symbols) {
    is_found |= one == symbol;
  }
  return is_found;
}
inline bool has(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}
inline bool has_any_of(std::string_view text, std::string_view symbols) {
  // A search for each symbol is quicker than find_first_of(), which makes one for each byte.
  return std::any_of(symbols.begin(), symbols.end(),
                     [text](char symbol) { return text.find(symbol) != std::string_view::npos; });
}
inline bool has_only(std::string_view text, std::string_view symbols) {
  return text.find_first_not_of(symbols) == std::string_view::npos;
}

/// A test for symbols, by table: for loops that see every byte of the input.
class SymbolSet {
 public:
  explicit constexpr SymbolSet(std::string_view symbols) {
    for (const char symbol : symbols) {
      holds_[static_cast<unsigned char>(symbol)] = true;
    }
  }

  bool operator()(char symbol) const { return holds_[static_cast<unsigned char>(symbol)]; }

  [[nodiscard]] std::size_t count_in(std::string_view text) const {
    std::size_t count = 0;
    for (const char symbol : text) {
      count += (*this)(symbol) ? 1 : 0;
    }
    return count;
  }

 private:
  std::array<bool, 256> holds_ = {};
};

inline constexpr std::string_view white_space = " \t\r\n\f";

inline std::string_view trim_start(std::string_view text, std::string_view symbols = white_space) {
  while (!text.empty() && is_one_of(text.front(), symbols)) {
    text.remove_prefix(1);
  }
  return text;
}
inline std::string_view trim_end(std::string_view text, std::string_view symbols = white_space) {
  while (!text.empty() && is_one_of(text.back(), symbols)) {
    text.remove_suffix(1);
  }
  return text;
}
inline std::string_view trim(std::string_view text, std::string_view symbols = white_space) {
  return trim_start(trim_end(text, symbols), symbols);
}

inline std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& symbol : lower) {
    symbol = is_letter(symbol) ? static_cast<char>(symbol | ('a' - 'A')) : symbol;
  }
  return lower;
}

inline std::string without(std::string_view text, std::string_view symbols) {
  std::string rest(text);
  for (const char symbol : symbols) {
    if (rest.find(symbol) != std::string::npos) {
      std::erase(rest, symbol);
    }
  }
  return rest;
}

/// An empty text has no parts.
inline std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t start = 0; !text.empty() && start <= text.size();) {
    const std::size_t end = std::min(text.find(separator, start), text.size());
    parts.push_back(text.substr(start, end - start));
    start = end + 1;
  }
  return parts;
}

/// Blank lines before the first one are dropped.
inline void add_line(std::string& lines, std::string_view line) {
  if (!lines.empty()) {
    lines += '\n';
  }
  lines += line;
}

/// The end of a message, as in `; --from names another format`. Nothing if the option has no name.
inline std::string advice(std::string_view option, std::string_view effect) {
  return option.empty() ? "" : "; " + std::string(option) + ' ' + std::string(effect);
}

inline std::string on_line(std::int64_t line) { return "line " + std::to_string(line); }

}  // namespace soko::formats
