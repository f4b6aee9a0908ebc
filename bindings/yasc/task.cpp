#include "task.hpp"

#include "protocol.hpp"
#include "soko/path.hpp"
#include "soko/results.hpp"

namespace soko::plugin {
namespace {

Board with_goals_at(Board board, const std::vector<Place>& goals) {
  for (const Place goal : board.goals()) {
    board[goal].goal = false;
  }
  for (const Place goal : goals) {
    board[goal].goal = true;
  }
  return board;
}

}  // namespace

Task::Task(const Board& level, const std::vector<std::string>& games, Objective objective)
    : objective_(objective) {
  if (games.empty()) {
    throw Refusal(Outcome::invalid, "there is no game to optimize");
  }
  for (const std::string& game : games) {
    const Replay replay = verify(level, game);
    if (replay.outcome == Replay::Outcome::invalid || replay.outcome == Replay::Outcome::illegal) {
      throw Refusal(Outcome::invalid, replay.message);
    }
    const std::optional<Place> last_square = replay.outcome == Replay::Outcome::solved
                                                 ? std::nullopt
                                                 : std::optional(replay.board.players().front());
    if (games_.empty()) {
      board_ = with_goals_at(level, replay.board.boxes());
      last_square_ = last_square;
    }
    if (replay.board.boxes() == board_.goals() && last_square == last_square_) {
      games_.push_back(replay.moves);
    }
  }
}

std::optional<Replay> Task::improvement(std::string solution) const {
  if (last_square_) {
    const Result walk = find_path(with_goals_at(verify(board_, solution).board, {*last_square_}));
    if (walk.status != Status::solved) {
      return std::nullopt;
    }
    solution += walk.solution;
  }
  // Of equals the first is the shortest, so the new game comes last.
  std::vector<Replay> replays;
  for (const std::string& game : games_) {
    replays.push_back(verify(board_, game));
  }
  replays.push_back(verify(board_, solution));
  const bool is_improved = shortest_solution(replays, objective_) == &replays.back();
  return is_improved ? std::optional(replays.back()) : std::nullopt;
}

}  // namespace soko::plugin
