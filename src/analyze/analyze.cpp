// An analysis as a job: the solver first, and then an engine for each question.
#include "soko/analyze.hpp"

#include <algorithm>
#include <stdexcept>
#include <tuple>
#include <utility>

#include "analyze/engines.hpp"
#include "analyze/routings.hpp"
#include "optimal/quick_solve_job.hpp"
#include "runtime/staged_job.hpp"
#include "soko/results.hpp"
#include "soko/verify.hpp"

namespace soko {
namespace analyzing {
namespace {

/// What is asked of a level once it is solved.
class Questions final : public Problem {
 public:
  Questions(std::shared_ptr<Findings> findings, Result solved)
      : findings_(std::move(findings)), solved_(std::move(solved)) {}

  void set_up(Scheduler& scheduler, Budget& /*budget*/, Meter& /*meter*/,
              std::uint64_t /*seed*/) override {
    scheduler.add(make_difficulty_engine(*findings_, solved_), {.name = "difficulty"});
    if (findings_->wants_only_difficulty()) {
      return;
    }
    scheduler.add(make_fewest_pushes_engine(*findings_), {.name = "fewest-pushes"});
    scheduler.add(make_shortest_ways_engine(*findings_), {.name = "shortest-ways"});
    scheduler.add(make_idle_boxes_engine(*findings_), {.name = "idle-boxes"});
    // By then, most levels have had all their shortest ways found.
    const Ticks a_square = 50'000;
    const auto squares = static_cast<Ticks>(findings_->board().width()) *
                         static_cast<Ticks>(findings_->board().height());
    scheduler.add(make_spare_squares_engine(*findings_),
                  {.name = "spare-squares", .delay = a_square * std::max<Ticks>(squares, 1000)});
  }

  [[nodiscard]] bool is_settled() const override { return findings_->is_complete(); }

  Result verdict(StopReason reason) override {
    Result result = findings_->best();
    if (!is_settled()) {
      // Short of another limit, only memory closes an engine that has no answer.
      reason = reason == StopReason::none ? StopReason::memory_limit : reason;
      result.reason = to_word(reason);
      result.message = to_message(reason);
    }
    return result;
  }

  void describe(Progress& progress) const override {
    const Result best = findings_->best();
    progress.lower_bound = best.lower_bound;
    progress.best_length = best.pushes;
  }

  void report(EngineStatistics& shared) override { shared.stage = "analyze"; }

 private:
  std::shared_ptr<Findings> findings_;
  const Result solved_;
};

class AnalysisJob final : public StagedJob {
 public:
  AnalysisJob(std::shared_ptr<Findings> findings, const AnalyzeOptions& options)
      : StagedJob(options.limits, /*shows_bounds=*/true), findings_(std::move(findings)) {
    const Board& board = findings_->board();
    if (!options.intended || find_fault(board)) {
      begin_stage(make_quick_solve_job(board, whole_limits()));
    } else if (Replay replay = verify(board, *options.intended);
               replay.outcome == Replay::Outcome::solved) {
      begin_stage(make_finished_job(solved_result(board, replay.moves)));
      findings_->set_intended(std::move(replay.moves));
    } else {
      begin_stage(make_finished_job(faulty_result(
          Status::invalid, {replay.reason, "the intended solution: " + replay.message, {}})));
    }
  }

 private:
  void stage_ended(Result result) override {
    if (!std::exchange(has_verdict_, true)) {
      findings_->begin(result);
      if (result.status == Status::solved) {
        auto questions = std::make_unique<Questions>(findings_, std::move(result));
        if (const std::optional<Limits> limits = limits_left()) {
          begin_stage(
              make_job(std::move(questions), findings_->board(), Objective::pushes, *limits, {}));
          return;
        }
        result = questions->verdict(stop_reason());
      } else {
        result = findings_->best();
      }
    }
    findings_->set_result(finish(std::move(result)));
  }

  std::shared_ptr<Findings> findings_;
  bool has_verdict_ = false;
};

}  // namespace
}  // namespace analyzing

AnalysisView::AnalysisView(std::shared_ptr<const analyzing::Findings> findings)
    : findings_(std::move(findings)) {}

Analysis AnalysisView::analysis() const { return findings_->analysis(); }

AnalysisSearch::AnalysisSearch(std::unique_ptr<Job> job, AnalysisView view)
    : Search(std::move(job)), view_(std::move(view)) {}

AnalysisSearch start_analyzing(const Board& board, const AnalyzeOptions& options) {
  const auto findings = std::make_shared<analyzing::Findings>(board, options);
  return {std::make_unique<analyzing::AnalysisJob>(findings, options), AnalysisView(findings)};
}

Analysis analyze(const Board& board, const AnalyzeOptions& options, int threads) {
  AnalysisSearch search = start_analyzing(board, options);
  search.run(threads);
  return search.analysis();
}

std::optional<std::string> intended_solution(const Level& level) {
  const std::vector<Replay> stored = replay_solutions(level);
  const Replay* const shortest = shortest_solution(stored, Objective::pushes);
  return shortest != nullptr ? std::optional(shortest->moves) : std::nullopt;
}

bool is_easier(const Analysis& first, const Analysis& second) {
  const auto rank = [](const Analysis& one) {
    return std::tuple(one.result.status == Status::invalid, one.result.status == Status::unsolvable,
                      !one.difficulty, one.difficulty ? one.difficulty->score : 0);
  };
  return rank(first) < rank(second);
}

std::vector<std::vector<Place>> box_routes(const Board& board, std::string_view moves) {
  const Replay replay = verify(board, moves);
  if (replay.outcome == Replay::Outcome::invalid || replay.outcome == Replay::Outcome::illegal) {
    throw std::invalid_argument(replay.message);
  }
  const Grid grid(board);
  std::vector<std::vector<Place>> routes;
  std::vector<std::size_t> route_at(grid.size());
  for (const Place box : board.boxes()) {
    route_at[grid.square_at(box)] = routes.size();
    routes.push_back({box});
  }
  for (const Push push : analyzing::pushes_of(grid, replay.moves)) {
    const Square landing = grid.next(push.box, push.heading);
    route_at[landing] = route_at[push.box];
    routes[route_at[landing]].push_back(grid.place_of(landing));
  }
  return routes;
}

}  // namespace soko
