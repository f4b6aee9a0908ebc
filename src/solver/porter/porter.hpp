// The porter solves levels on which each box can go straight to a goal while the others stand
// still, however large they are. It keeps one position and never takes a move back, so it gives up
// at the first real difficulty.
#pragma once

#include <optional>
#include <string>

#include "base/budget.hpp"
#include "base/memory.hpp"
#include "board/grid.hpp"

namespace soko {

/// A solution as LURD. The grid must have as many boxes as goals.
std::optional<std::string> carry_boxes(const Grid& grid, MemoryAccount& account, Meter& meter);

}  // namespace soko
