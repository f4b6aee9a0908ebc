// One try at a level. The outcome depends on the request and the attempt's number alone, so
// attempts can run on any thread in any order.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include "base/budget.hpp"
#include "generator/request.hpp"

namespace soko::generator {

struct Harvest {
  /// It meets the request, except that its difficulty may be only the nearest that was found.
  std::optional<GeneratedLevel> level;
  /// The longest solution that the backward search came to, in range or not.
  int reach = 0;
  Ticks ticks = 0;
};

/// `poll` is called every few milliseconds at most, and may throw. Throws OutOfMemory.
Harvest attempt(const Request& request, std::uint64_t number,
                const std::shared_ptr<MemoryPool>& memory, const std::function<void()>& poll);

}  // namespace soko::generator
