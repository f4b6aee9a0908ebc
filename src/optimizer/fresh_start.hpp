// Solving the level again from nothing, and polishing that. Some plans are bad in a way that no
// change to them mends, and the solver seldom finds the same one twice.
#pragma once

#include <cstdint>
#include <memory>

#include "optimizer/pass.hpp"
#include "runtime/parameters.hpp"

namespace soko::optimizer {

struct FreshStart {
  Work work = 0;  ///< For the solver and the polish together.
  std::uint64_t seed = 0;
};

/// Its findings may be dearer than the path. The board and the meter must outlive it.
std::unique_ptr<Pass> start_afresh(const Board& board, const FreshStart& start, Meter& meter);

}  // namespace soko::optimizer
