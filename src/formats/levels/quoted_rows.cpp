#include "formats/levels/quoted_rows.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>
#include <utility>

#include "formats/text/strings.hpp"
#include "formats/text/unicode.hpp"

namespace soko::formats {
namespace {

constexpr std::string_view quotes = "\"'`";
constexpr std::array<std::string_view, 6> opening_fences = {"```", "~~~",    R"(""")",
                                                            "'''", "<code>", "<pre>"};

/// As in `level = [`, `print(` or a list's `- `.
bool leads_to_row(std::string_view code) {
  code = trim(code);
  return !has(code, "#") && (has_only(code, "[({-*+:., 0123456789") ||
                             is_one_of(code.back(), "=([{:") || has(code, "="));
}

/// The quoted rows of a line with `|` between them, or its quoted cells joined.
std::optional<std::string> quoted_items(std::string_view line) {
  std::size_t start = line.find_first_of(quotes);
  if (start == std::string_view::npos || !leads_to_row(line.substr(0, start))) {
    return std::nullopt;
  }
  std::string rows;
  for (line.remove_prefix(start); !line.empty() && is_one_of(line.front(), quotes);) {
    const std::size_t end = line.find(line.front(), 1);
    if (end == std::string_view::npos) {
      return std::nullopt;
    }
    const std::string_view item = line.substr(1, end - 1);
    rows += item.empty() ? " " : item;
    line.remove_prefix(end + 1);
    start = std::min(line.find_first_not_of(" \t,;+\\[](){}"), line.size());
    const bool is_cell = unicode::first_characters(item, 1) == item;
    rows += !is_cell || has_any_of(line.substr(0, start), "])") ? "|" : "";
    line.remove_prefix(start);
  }
  const bool is_whole = line.empty() || line.starts_with("# ") || line.starts_with("//");
  return is_whole ? std::optional(std::string(trim_end(rows, "|"))) : std::nullopt;
}

/// As NumPy and Python print the rows of an array.
std::optional<std::string> bracketed_items(std::string_view line) {
  const std::size_t open = line.rfind('[');
  const std::size_t close = line.find(']', line.find('=') + 1);  // Not that of `maps[0] =`.
  const bool is_row = open < close && close != std::string_view::npos &&
                      leads_to_row(line.substr(0, open)) && has_only(line.substr(close), "]),; ");
  return is_row ? std::optional(std::string(line.substr(open + 1, close - open - 1)))
                : std::nullopt;
}

}  // namespace

bool take_opening_fence(std::string& row) {
  const std::string_view before = std::string_view(row).substr(0, row.find('#'));
  if (!has_any_of(before, "`~\"'<")) {
    return false;
  }
  for (const std::string_view fence : opening_fences) {
    if (const std::size_t start = before.rfind(fence); start != std::string_view::npos) {
      // A language's name may follow.
      const std::string_view rest = std::string_view(row).substr(start + fence.size());
      row = std::string(trim_start(rest, "abcdefghijklmnopqrstuvwxyz"));
      return true;
    }
  }
  const std::size_t quote = before.find_first_of(quotes);
  if (quote == std::string_view::npos || !leads_to_row(before.substr(0, quote)) ||
      row.find(before[quote], quote + 1) != std::string_view::npos) {
    return false;
  }
  row.erase(0, quote + 1);
  return true;
}

bool take_closing_fence(std::string& row) {
  const std::size_t start = row.find_first_of("\"'`~<");
  const std::string_view rest = std::string_view(row).substr(std::min(start, row.size()));
  if (rest.empty() || has_any_of(row.substr(0, start), "[(") ||
      !(has_only(rest, "\"'`~,;)]} ") || rest.starts_with("</pre>") ||
        rest.starts_with("</code>"))) {
    return false;
  }
  row.resize(start);
  return true;
}

bool take_quotes(std::string& row) {
  std::optional<std::string> inner = quoted_items(row);
  inner = inner ? inner : bracketed_items(row);
  if (inner) {
    row = std::move(*inner);
  }
  const bool has_escapes = has(row, "\\n");
  for (const std::string_view line_end : {"\\r\\n", "\\n"}) {
    for (std::size_t at = row.find(line_end); at != std::string_view::npos;
         at = row.find(line_end, at)) {
      row.replace(at, line_end.size(), "|");
    }
  }
  if (has_escapes) {
    row.resize(trim_end(row, "|").size());
  }
  return inner || has_escapes;
}

}  // namespace soko::formats
