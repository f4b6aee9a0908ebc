// What a lane does, as data. recipes.cpp has the portfolio.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "board/grid.hpp"
#include "deadlock/deadlock_tests.hpp"
#include "solver/strategy.hpp"

namespace soko {

/// One search of a lane, from its direction's origin. It leaves a find behind: its best position,
/// and the way there.
struct Leg {
  enum class Aim : std::uint8_t {
    far_end,
    find,  ///< The find of the leg before.
    plan,  ///< The far end, by way of that find, read as a packing plan.
    away,  ///< No board: the search only looks for a good find.
    exits  ///< The same, and boxes leave the board. The find is a packing plan.
  };

  Direction direction = Direction::forward;
  Aim aim = Aim::far_end;
  Strategy strategy;
  /// The leg ends after so many positions without a better one, in the first round. 0: never.
  std::uint64_t patience = 0;
};

/// A round is the legs in order. Rounds repeat with other seeds and more patience.
struct Recipe {
  std::string name;
  /// With none, the lane does not search but tabulates small deadlocks for the others.
  std::vector<Leg> legs;
  int share = 10;  ///< Of the effort, against the other lanes' shares.
  int delay = 0;   ///< Work units that the others get before this lane starts.
  bool runs_once = false;
};

/// All the settings of a solve. Only tests and benchmarks use any but the standard one.
struct Portfolio {
  std::vector<Recipe> lanes;
  DeadlockTests deadlock_tests;
  std::uint64_t seed = 0;
};

const Portfolio& standard_portfolio();

}  // namespace soko
