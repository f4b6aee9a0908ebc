// Which of a level's games is the one to go on from.
#include "formats/levels/notes.hpp"
#include "formats/moves/stored_moves.hpp"
#include "formats/text/strings.hpp"
#include "soko/games.hpp"
#include "soko/text.hpp"

namespace soko {
namespace {

bool is_reverse_game(const Game& game) {
  return game.fault.empty() && formats::has_any_of(game.moves, "[]{}");
}

/// The higher, the surer it is that the game is one to go on from; 0 for a solution. As in SOK, any
/// moves that do not solve the level are a saved game, whatever their title.
int claim_of(const Game& game, const Board& board) {
  const bool is_called_solution = formats::names_solution(game.title);
  if (game.is_in_play) {
    return 4;
  }
  if (is_reverse_game(game)) {
    return is_called_solution || stands_for_solution(game, board) ? 0 : 2;
  }
  if (game.is_solution() && formats::solves(formats::replay_stored(board, game))) {
    return 0;
  }
  return game.is_solution() && is_called_solution ? 1 : 3;
}

/// An answer about the start must not pass for one about a game that was read as a note.
void refuse_game_among(std::string_view notes, const Board& board) {
  for (const std::string_view line : formats::split(notes, '\n')) {
    if (formats::names_saved_game(line)) {
      throw FormatError("its saved game holds no moves that can be read");
    }
    const std::optional<formats::InlineGame> game =
        formats::read_note(std::string(line)).inline_game();
    const std::string_view moves = game ? game->moves : line;
    if (moves.size() > 2 && formats::is_move_list(moves) &&
        formats::replay_stored(board, moves).outcome == Replay::Outcome::unfinished) {
      throw FormatError("its note '" + printable_line(line, 40) +
                        "' may be a saved game; if so, call it 'Saved game:'");
    }
  }
}

}  // namespace

std::optional<std::string> saved_game(const Level& level) {
  const Game* saved = nullptr;
  int best = 1;
  for (const Game& game : level.games) {
    if (const int claim = claim_of(game, level.board); claim >= best) {
      best = claim;
      saved = &game;
    }
  }
  if (saved == nullptr) {
    refuse_game_among(level.notes, level.board);
    for (const Game& game : level.games) {
      refuse_game_among(game.notes, level.board);
    }
    return std::nullopt;
  }
  if (is_reverse_game(*saved)) {
    throw FormatError(
        "its saved game is a reverse or multi-player game, which cannot be played on");
  }
  if (!saved->fault.empty()) {
    throw FormatError(saved->fault);
  }
  return parse_moves(saved->moves);
}

}  // namespace soko
