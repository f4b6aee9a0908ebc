// Choosing between results, and between stored solutions.
#include <array>
#include <tuple>
#include <utility>

#include "board/ranking.hpp"
#include "formats/moves/stored_moves.hpp"
#include "soko/games.hpp"
#include "soko/results.hpp"

namespace soko {
namespace {

/// In the order in which the objective weighs them.
std::array<std::int64_t, 3> lengths_of(const Result& result, std::optional<Objective> objective) {
  const Metrics counts = {result.moves, result.pushes, result.box_lines.value_or(0)};
  return {rank_of(counts, objective.value_or(Objective::moves)).front(), result.moves,
          result.pushes};
}

/// Lower is better.
auto rank_of_answer(const Result& result, std::optional<Objective> objective) {
  return std::pair(result.status, result.status == Status::solved ? lengths_of(result, objective)
                                                                  : std::array<std::int64_t, 3>());
}
static_assert(Status::solved < Status::unsolvable && Status::unsolvable < Status::unknown &&
              Status::unknown < Status::invalid);

}  // namespace

bool is_better(const Result& first, const Result& second) {
  const auto rank = [objective = first.objective ? first.objective
                                                 : second.objective](const Result& result) {
    return std::tuple(rank_of_answer(result, objective), !result.optimal,
                      -result.lower_bound.value_or(-1));
  };
  return rank(first) < rank(second);
}

Result best_of(const Result& earlier, Result later) {
  later.objective = later.objective ? later.objective : earlier.objective;
  const auto before = rank_of_answer(earlier, later.objective);
  const auto now = rank_of_answer(later, later.objective);
  const bool has_one_part =
      later.objective == Objective::moves || later.objective == Objective::pushes;
  const bool proof_holds = before <= now || (has_one_part && before.first == now.first &&
                                             before.second.front() == now.second.front());
  const bool was_proven = proof_holds && (earlier.optimal || earlier.status == Status::unsolvable);
  const bool is_proven_again = later.optimal || later.status == Status::unsolvable;
  if (was_proven && later.certificate.empty()) {
    later.certificate = earlier.certificate;
  }
  // Otherwise the reason stays that of the later search, which says why it got no further.
  if ((was_proven && !is_proven_again) || (before < now && later.status == Status::invalid)) {
    std::tie(later.reason, later.message, later.places) =
        std::tie(earlier.reason, earlier.message, earlier.places);
    later.optimal = earlier.optimal;
  }
  if (before < now) {
    std::tie(later.status, later.solution, later.moves, later.pushes, later.box_lines) = std::tie(
        earlier.status, earlier.solution, earlier.moves, earlier.pushes, earlier.box_lines);
  }
  const bool bound_holds =
      later.status == Status::unknown ||
      (later.status == Status::solved &&
       earlier.lower_bound.value_or(0) <= lengths_of(later, later.objective).front());
  if (bound_holds && earlier.lower_bound.value_or(-1) > later.lower_bound.value_or(-1)) {
    later.lower_bound = earlier.lower_bound;
  }
  return later;
}

Replay replay_game(const Board& board, const Game& game, bool skip_blocked) {
  return formats::replay_stored(board, game, skip_blocked);
}

std::vector<Replay> replay_solutions(const Level& level) {
  std::vector<Replay> replays;
  for (const Game& game : level.games) {
    if (stands_for_solution(game, level.board)) {
      Replay& replay = replays.emplace_back(replay_game(level.board, game));
      replay.message = "solution " + std::to_string(replays.size()) + ": " + replay.message;
    }
  }
  return replays;
}

void take_better_stored(Result& result, const Level& level) {
  const std::vector<Replay> replays = replay_solutions(level);
  const Replay* const best = best_replay(replays, result.objective.value_or(Objective::moves));
  if (best != nullptr && result.status != Status::invalid) {
    Result stored = result;
    take_solution(stored, *best);
    result = is_better(stored, result) ? stored : result;
  }
}

}  // namespace soko
