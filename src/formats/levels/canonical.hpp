// Which boards are the same level.
#pragma once

#include <string>

#include "soko/board.hpp"
#include "soko/duplicates.hpp"

namespace soko {

/// What the player cannot reach becomes wall, and the outer wall is left off. The board must have
/// one player.
Board without_decoration(const Board& board);

/// That, laid down in the same way for all that differ only by turning or mirroring.
Board canonical_board(const Board& board);

/// Walls up the plain floor that leads nowhere.
void fill_dead_ends(Board& board);

/// As canonical_board(), but without the player and the dead ends.
Board canonical_core(const Board& board);

/// The least of the eight ways to write a canonical board down, with only the pieces that count for
/// the likeness. Its own way was chosen by all of them.
std::string least_spelling(const Board& canonical, Likeness likeness);

}  // namespace soko
