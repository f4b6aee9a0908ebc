// Simulated annealing on a stretch of the path. It takes pushes out at one place on the board,
// whenever they are made, and mends the damage there. So it removes waste that no search along the
// path can see, such as boxes that make way for each other again and again.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "optimizer/pass.hpp"

namespace soko::optimizer {

struct Annealing {
  static constexpr int push_weight = 20;

  std::size_t first = 0;  ///< Stops of the path.
  std::size_t last = 0;
  int step_weight = 0;
  int heat = 0;  ///< A solution that weighs n times this more is still taken, once in 2 to the n.
  Ticks ticks = 0;  ///< It ends after so many, or after a third of them without a gain.
  std::uint64_t seed = 0;
};

/// Its findings weigh no more than the path, but may be dearer until they are polished.
std::unique_ptr<Pass> anneal(ScratchBoard& scratch, const Path& path, const Annealing& annealing);

}  // namespace soko::optimizer
