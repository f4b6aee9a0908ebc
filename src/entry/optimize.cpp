// One optimizer for each objective, side by side.
#include "soko/optimize.hpp"

#include <algorithm>
#include <utility>

#include "board/ranking.hpp"
#include "optimizer/optimize_job.hpp"

namespace soko {
namespace {

class ObjectivesJob final : public Job {
 public:
  ObjectivesJob(Board board, const std::vector<Replay>& given, const OptimizeOptions& options)
      : board_(std::move(board)), objectives_(options.also) {
    objectives_.insert(objectives_.begin(), options.objective);
    Limits each = Budget(options.limits).limits();  // With one pool for all.
    each.work = each.work == 0 ? 0 : std::max<std::uint64_t>(1, each.work / objectives_.size());
    for (const Objective objective : objectives_) {
      jobs_.push_back(make_optimize_job(board_, best_replay(given, objective)->moves,
                                        {objective, each, options.seed}));
    }
  }

  /// The one that has had the least work goes first, so one thread always takes the same course.
  Search::Step advance() override {
    std::vector<std::pair<std::uint64_t, std::size_t>> order;
    order.reserve(jobs_.size());
    for (const std::unique_ptr<Job>& job : jobs_) {
      order.emplace_back(job->work(), order.size());
    }
    std::sort(order.begin(), order.end());
    bool all_have_finished = true;
    for (const auto& [work, index] : order) {
      const Search::Step step = jobs_[index]->advance();
      if (step == Search::Step::worked) {
        return step;
      }
      all_have_finished = all_have_finished && step == Search::Step::finished;
    }
    return all_have_finished ? Search::Step::finished : Search::Step::idle;
  }

  void cancel() override {
    for (const std::unique_ptr<Job>& job : jobs_) {
      job->cancel();
    }
  }

  [[nodiscard]] Progress progress() const override {
    Progress progress = jobs_.front()->progress();
    for (std::size_t other = 1; other < jobs_.size(); ++other) {
      const Progress more = jobs_[other]->progress();
      progress.work += more.work;
      progress.positions += more.positions;
    }
    return progress;
  }

  /// Time, work and the limit that was met are those of the whole run.
  [[nodiscard]] Result result() const override {
    std::vector<Replay> found;
    std::vector<EngineStatistics> statistics;
    Result run;
    for (const std::unique_ptr<Job>& job : jobs_) {
      const Result own = job->result();
      found.push_back(verify(board_, own.solution));
      statistics.insert(statistics.end(), own.statistics.begin(), own.statistics.end());
      run.seconds = std::max(run.seconds, own.seconds);
      run.work += own.work;
      if (run.reason.empty()) {
        run.reason = own.reason;
        run.message = own.message;
      }
    }
    std::vector<Result> bests;
    for (const Objective objective : objectives_) {
      if (const Replay* const best = best_replay(found, objective)) {
        take_solution(run, *best);
        run.box_lines = best->metrics.box_lines;
      }
      run.objective = objective;
      bests.push_back(run);
    }
    Result first = bests.front();
    first.statistics = std::move(statistics);
    first.bests = std::move(bests);
    return first;
  }

  [[nodiscard]] bool has_long_steps() const override { return jobs_.front()->has_long_steps(); }

 private:
  const Board board_;
  std::vector<Objective> objectives_;
  std::vector<std::unique_ptr<Job>> jobs_;
};

}  // namespace

Search start_optimizing(const Board& board, std::string_view solution,
                        const OptimizeOptions& options) {
  std::vector<Replay> given = {verify(board, solution)};
  for (const std::string& other : options.solutions) {
    given.push_back(verify(board, other));
  }
  for (const Replay& replay : given) {
    if (replay.outcome != Replay::Outcome::solved) {
      return Search(make_finished_job({.status = Status::invalid,
                                       .objective = options.objective,
                                       .reason = replay.reason,
                                       .message = replay.message}));
    }
  }
  return Search(std::make_unique<ObjectivesJob>(board, given, options));
}

Result optimize(const Board& board, std::string_view solution, const OptimizeOptions& options,
                int threads) {
  return start_optimizing(board, solution, options).run(threads);
}

}  // namespace soko
