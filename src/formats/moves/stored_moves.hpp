// Moves as a file stores them: their notation, and replaying them.
#pragma once

#include <cstdint>
#include <string_view>

#include "soko/formats.hpp"
#include "soko/verify.hpp"

namespace soko::formats {

/// What a move costs while it is read, replayed and handed to a search, copies included.
inline constexpr std::uint64_t bytes_per_move = 8;

/// Adds a game to the level. Its moves stay if they are LURD, become LURD if they are in the
/// options' notation, and are otherwise kept as they stand, with a fault.
void add_stored_game(Level& level, Game game, const ReadOptions& options);

/// Moves that cannot be read make the replay invalid.
Replay replay_stored(const Board& board, std::string_view moves, bool skip_blocked = false);
Replay replay_stored(const Board& board, const Game& game, bool skip_blocked = false);

/// It opens with a jump, and has one player.
bool is_reverse(const Game& game);
/// If it is won, this is the replay of the same game played forwards.
Replay replay_reverse(const Board& board, std::string_view moves);

inline bool solves(const Replay& replay) { return replay.outcome == Replay::Outcome::solved; }

}  // namespace soko::formats
