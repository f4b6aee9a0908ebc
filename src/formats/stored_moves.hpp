// Replaying moves as a file stores them.
#pragma once

#include <string_view>

#include "soko/moves.hpp"
#include "soko/verify.hpp"

namespace soko::formats {

/// Moves that cannot be read make the replay invalid.
inline Replay replay_stored(const Board& board, std::string_view moves, bool skip_blocked = false) {
  try {
    return verify(board, parse_moves(moves), skip_blocked);
  } catch (const FormatError& error) {
    return {.reason = "bad_moves", .message = error.what()};
  }
}

inline bool solves(const Replay& replay) { return replay.outcome == Replay::Outcome::solved; }

}  // namespace soko::formats
