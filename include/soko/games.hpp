// What a level has stored of a game that has begun.
#pragma once

#include <optional>
#include <string>

#include "soko/level.hpp"

namespace soko {

/// The moves of the level's game that is in play, or else of its last game that does not solve it,
/// as plain LURD up to its `*`. Throws FormatError if they cannot be read, or are a reverse game.
std::optional<std::string> saved_game(const Level& level);

/// Game::is_solution(), or a reverse game that is won or is called a solution. replay_game() turns
/// such a game into a forward one.
bool stands_for_solution(const Game& game, const Board& board);

/// The stored solution with the fewest moves that replays, as a first plan for hint(); or empty.
std::string stored_plan(const Level& level);

}  // namespace soko
