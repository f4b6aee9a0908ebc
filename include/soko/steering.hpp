// The moves for a tap on a square, and for a box that is dragged to one.
#pragma once

#include "soko/board.hpp"
#include "soko/limits.hpp"
#include "soko/solve.hpp"

namespace soko {

/// A shortest walk to the square that pushes no box. The result is `solved`, with the moves; or
/// `unsolvable`, for the reason `no_way`; or `invalid` without exactly one player.
Result walk(const Board& board, Place to);

/// The same for the moves that take the box on `from` to `to`, and push no other: the fewest
/// pushes, and then the fewest moves. It is `unknown` if a limit came before any way was found.
Result carry(const Board& board, Place from, Place to, const Limits& limits = {});

}  // namespace soko
