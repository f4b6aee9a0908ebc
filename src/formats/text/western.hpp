// Any bytes are some text in Windows-1252, so only the spelling shows whether it was meant.
#pragma once

#include <string_view>

namespace soko::unicode {

/// Whether each character past ASCII stands where a Western language could have it.
bool is_western(std::string_view text);

}  // namespace soko::unicode
