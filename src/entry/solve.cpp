// Chooses the job behind start_solving().
#include "soko/solve.hpp"

#include <stdexcept>
#include <utility>

#include "board/ranking.hpp"
#include "entry/via.hpp"
#include "optimal/certificate/certify_job.hpp"
#include "optimal/optimal_job.hpp"
#include "optimal/quick_solve_job.hpp"

namespace soko {
namespace {

std::unique_ptr<Job> make_search(const Board& board, const SolveOptions& options,
                                 const std::vector<std::string>& solutions,
                                 const std::vector<Waypoint>& waypoints = {}) {
  if (!waypoints.empty()) {
    return make_via_job(board, waypoints, options.limits, options.seed);
  }
  const auto make = [&](const Limits& limits) {
    const RunOptions run{options.seed, options.checkpoint, options.lessons};
    return options.optimal ? make_optimal_job(board, *options.optimal, limits, run, solutions)
                           : make_quick_solve_job(board, limits, run);
  };
  return options.certificate.empty()
             ? make(options.limits)
             : make_certified_job(board, options.limits, options.certificate, make);
}

/// A search of the position after some moves, which speaks of the whole game, and is no worse than
/// the solutions that are known.
class GameJob final : public Job {
 public:
  /// Each known solution begins with the played moves.
  GameJob(Board board, Replay played, const std::vector<Replay>& known, const SolveOptions& options,
          const std::vector<Waypoint>& waypoints)
      : board_(std::move(board)),
        objective_(options.optimal.value_or(Objective::moves)),
        played_(std::move(played)) {
    std::vector<std::string> rests;
    if (const Replay* const best = best_replay(known, objective_)) {
      known_ = *best;
      rests.push_back(best->moves.substr(played_.moves.size()));
    }
    rest_ = make_search(played_.board, options, rests, waypoints);
  }

  Search::Step advance() override { return rest_->advance(); }
  void cancel() override { rest_->cancel(); }
  [[nodiscard]] std::string lessons() const override { return rest_->lessons(); }
  [[nodiscard]] bool has_long_steps() const override { return rest_->has_long_steps(); }

  [[nodiscard]] Progress progress() const override {
    Progress progress = rest_->progress();
    add_played(progress.lower_bound);
    add_played(progress.best_length);
    if (progress.best_length) {
      progress.best_solution.insert(0, played_.moves);
    }
    return progress;
  }

  [[nodiscard]] Result result() const override {
    Result result = rest_->result();
    add_played(result.lower_bound);
    std::vector<Replay> solutions = {known_};
    if (result.status == Status::solved) {
      solutions.push_back(verify(board_, played_.moves + result.solution));
    }
    if (const Replay* const best = best_replay(solutions, objective_)) {
      if (result.status != Status::solved) {
        result.message += "; this solution was known before";
      }
      take_solution(result, *best);
    } else if (result.status == Status::solved) {
      throw std::logic_error("the given moves and the rest do not solve the level");
    } else if (result.status == Status::unsolvable) {
      result.message.insert(0, "after the given moves, ");
    }
    return result;
  }

 private:
  void add_played(std::optional<std::int64_t>& length) const {
    if (length) {
      *length += rank_of(played_.metrics, objective_).front();
    }
  }

  const Board board_;
  const Objective objective_;
  const Replay played_;
  Replay known_;  // The best. It is `invalid` if there is none.
  std::unique_ptr<Job> rest_;
};

}  // namespace

Search start_solving(const Board& board, const SolveOptions& options) {
  if (options.optimal == Objective::box_lines) {
    throw std::invalid_argument("box lines can be optimized, but not proven fewest");
  }
  if (!options.via.empty() && (options.optimal || !options.certificate.empty() ||
                               !options.checkpoint.empty() || !options.lessons.empty())) {
    throw std::invalid_argument(
        "a search via given positions proves nothing of the level, so it takes no optimal, "
        "certificate or checkpoint");
  }
  if ((options.moves.empty() && options.solutions.empty() && options.via.empty()) ||
      find_fault(board)) {
    return Search(make_search(board, options, {}));
  }
  const auto refused = [&](std::string reason, std::string message) {
    return Search(make_finished_job({.status = Status::invalid,
                                     .objective = options.optimal,
                                     .reason = std::move(reason),
                                     .message = std::move(message)}));
  };
  Replay played = verify(board, options.moves);
  if (played.outcome == Replay::Outcome::invalid || played.outcome == Replay::Outcome::illegal) {
    return refused(played.reason, played.message);
  }
  std::vector<Waypoint> waypoints;
  if (const std::optional<Fault> fault = find_waypoints(board, options.via, waypoints)) {
    return refused(fault->reason, fault->message);
  }
  std::vector<Replay> known;
  for (const std::string& solution : options.solutions) {
    Replay replay = verify(board, solution);
    if (replay.outcome != Replay::Outcome::solved) {
      return refused("bad_solution", "the given moves are no solution: " + replay.message);
    }
    if (replay.moves.starts_with(played.moves) &&
        passes_through(played.board, replay.moves.substr(played.moves.size()), waypoints)) {
      known.push_back(std::move(replay));
    }
  }
  return Search(std::make_unique<GameJob>(board, std::move(played), known, options, waypoints));
}

Result solve(const Board& board, const SolveOptions& options, int threads) {
  return start_solving(board, options).run(threads);
}

}  // namespace soko
