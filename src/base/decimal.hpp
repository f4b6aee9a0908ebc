// Decimal numbers in any locale. libc++ 13 has no std::from_chars for them.
#pragma once

#include <locale>
#include <optional>
#include <sstream>
#include <string>

namespace soko {

/// Nothing unless the whole text is one.
inline std::optional<double> decimal_in(const std::string& text) {
  std::istringstream stream(text);
  stream.imbue(std::locale::classic());
  double number = 0;
  return stream >> number && stream.eof() ? std::optional(number) : std::nullopt;
}

}  // namespace soko
