// What the exact searches have in common: one measure for all four objectives, and their interface.
#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "board/pusher.hpp"
#include "runtime/engine.hpp"
#include "soko/solve.hpp"

namespace soko::optimal {

/// An objective's first part in the high half and its second in the low, so that costs add and
/// compare as numbers.
using Cost = std::uint64_t;
/// Of a position that cannot be solved. A few of these can be added without overflow.
inline constexpr Cost endless_cost = std::numeric_limits<Cost>::max() / 4;

constexpr Cost cost_of_first_part(std::int64_t count) { return static_cast<Cost>(count) << 32; }
constexpr std::int64_t first_part(Cost cost) { return static_cast<std::int64_t>(cost >> 32); }
constexpr std::int64_t second_part(Cost cost) { return static_cast<std::uint32_t>(cost); }

constexpr bool counts_pushes_first(Objective objective) {
  return objective == Objective::pushes || objective == Objective::pushes_then_moves;
}

/// What one step of each kind costs.
struct ObjectiveCosts {
  constexpr explicit ObjectiveCosts(Objective objective) {
    const bool has_second_part = objective != Objective::pushes && objective != Objective::moves;
    const Cost second = has_second_part ? 1 : 0;
    walk = counts_pushes_first(objective) ? second : cost_of_first_part(1);
    push = cost_of_first_part(1) + second;
  }
  [[nodiscard]] constexpr Cost of(std::int64_t moves, std::int64_t pushes) const {
    return (static_cast<Cost>(moves - pushes) * walk) + (static_cast<Cost>(pushes) * push);
  }

  Cost walk = 0;
  Cost push = 0;
};

/// The cheapest solution costs at least the floor and at most the ceiling.
struct Bounds {
  Cost floor = 0;
  Cost ceiling = endless_cost;
  /// The moves that cost the ceiling, if there are any.
  std::shared_ptr<const std::string> solution;
  /// A guess, if there is one yet: pushes that a shortest solution does not make.
  std::shared_ptr<const std::vector<Push>> needless;
};

struct Findings {
  /// Proven by this search: no solution costs less. endless_cost if there is none.
  Cost floor = 0;
  /// The moves of a solution that this slice found.
  std::optional<std::string> solution;
  /// A new guess for Bounds.
  std::shared_ptr<const std::vector<Push>> needless;
};

/// A search that prunes soundly and compares whole positions. A step also ends when its floor meets
/// a solution's cost. After an exception has left one, it must not be stepped again, unless it can
/// forget().
class Prover : public Steppable {
 public:
  /// Gives up much of its memory, but not what it has found out. False if it cannot, and must be
  /// made afresh. It may be called after an exception, and may throw std::bad_alloc.
  virtual bool forget(Meter& /*meter*/) { return false; }

  Bounds known;       ///< To be brought up to date before each step.
  Findings findings;  ///< To be taken out after it.
};

}  // namespace soko::optimal
