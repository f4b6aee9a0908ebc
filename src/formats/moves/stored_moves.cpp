#include "formats/moves/stored_moves.hpp"

#include <utility>

#include "formats/levels/notes.hpp"
#include "formats/text/strings.hpp"

namespace soko::formats {

void add_stored_game(Level& level, Game game, const ReadOptions& options) {
  // In a game, brackets mark a jump. Those of a printed list must not make it one.
  if (const std::string_view list = trim(game.moves); is_printed_list(list)) {
    game.moves = std::string(list.substr(1, list.size() - 2));
  }
  if (std::string letters = without(game.moves, " \t\r\n\f,\"'");
      letters.empty() || is_move_list(letters)) {
    game.moves = std::move(letters);
  } else if (game.moves = std::string(trim(game.moves)); !level.fault) {
    try {
      std::string moves = parse_moves(
          game.moves, {options.moves_format, &level.board, options.memory_bytes, options.names},
          &level.warnings);
      // Where every move is legal, the replay knows which of them push.
      Replay replay = verify(level.board, moves);
      game.moves = std::move(replay.moves.size() == moves.size() ? replay.moves : moves);
    } catch (const FormatError& error) {
      game.fault = error.what();
    }
  }
  level.games.push_back(std::move(game));
}

Replay replay_stored(const Board& board, std::string_view moves, bool skip_blocked) {
  try {
    return verify(board, parse_moves(moves), skip_blocked);
  } catch (const FormatError& error) {
    return {.reason = "bad_moves", .message = error.what()};
  }
}

Replay replay_stored(const Board& board, const Game& game, bool skip_blocked) {
  if (is_reverse(game)) {
    return replay_reverse(board, game.moves);
  }
  return game.fault.empty() ? replay_stored(board, game.moves, skip_blocked)
                            : Replay{.reason = "bad_moves", .message = game.fault};
}

}  // namespace soko::formats
