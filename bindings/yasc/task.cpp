#include "task.hpp"

#include <utility>

#include "protocol.hpp"
#include "soko/results.hpp"

namespace soko::plugin {

Task::Task(const Board& level, const std::vector<std::string>& games, Objective objective)
    : objective_(objective) {
  if (games.empty()) {
    throw Refusal(Outcome::invalid, "there is no game to optimize");
  }
  std::vector<Replay> replays;
  bool are_solutions = false;
  for (const std::string& game : games) {
    Replay replay = verify(level, game);
    if (replay.outcome == Replay::Outcome::invalid || replay.outcome == Replay::Outcome::illegal) {
      throw Refusal(Outcome::invalid, replay.message);
    }
    const bool solves = replay.outcome == Replay::Outcome::solved;
    are_solutions = replays.empty() ? solves : are_solutions;
    if (replays.empty() || (are_solutions ? solves : replay.board == replays.front().board)) {
      replay.outcome = Replay::Outcome::solved;  // To be ranked, it need only get where it should.
      games_.push_back(replay.moves);
      replays.push_back(std::move(replay));
    }
  }
  best_ = *shortest_solution(replays, objective_);
}

bool Task::is_improved_by(Replay game) const {
  game.outcome = Replay::Outcome::solved;
  // Of equals the first is the shortest, so the new game comes last.
  const std::vector<Replay> replays = {best_, std::move(game)};
  return shortest_solution(replays, objective_) == &replays.back();
}

}  // namespace soko::plugin
