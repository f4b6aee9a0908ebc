// For entry points that take any board, and have no status with which to refuse one.
#pragma once

#include <stdexcept>

#include "board/grid.hpp"

namespace soko {

/// Throws std::invalid_argument for a board that cannot be played.
inline Grid playable_grid(const Board& board) {
  if (const std::optional<Fault> fault = find_fault(board)) {
    throw std::invalid_argument(fault->message);
  }
  return Grid(board);
}

}  // namespace soko
