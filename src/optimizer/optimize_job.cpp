#include "optimizer/optimize_job.hpp"

#include <algorithm>
#include <atomic>
#include <deque>
#include <mutex>
#include <optional>
#include <string>
#include <tuple>
#include <unordered_set>
#include <utility>
#include <vector>

#include "board/avx2_twin.hpp"
#include "board/ranking.hpp"
#include "optimizer/agenda.hpp"
#include "optimizer/replanning.hpp"
#include "soko/verify.hpp"

namespace soko::optimizer {
namespace {

constexpr Ticks slice_ticks = 2'000'000;
/// Walks are straightened after the limit, so only while that takes a few milliseconds.
constexpr std::size_t most_moves_straightened = 50'000;

/// The objective, and then the count that breaks its ties.
std::pair<std::size_t, std::size_t> lengths_of(const Path& path, Objective objective) {
  const std::size_t moves = path.moves().size();
  if (objective == Objective::moves) {
    return {moves, path.pushes()};
  }
  return {objective == Objective::pushes ? path.pushes() : path.box_lines(), moves};
}

/// In a cost, a very large saving in one part would spill over into the part before.
auto standing_of(const Path& path, Objective objective) {
  return std::make_tuple(lengths_of(path, objective), path.pushes(), path.cost());
}

/// One pass: an item of the agenda, a new plan, or the trial of another solution.
struct Task {
  std::optional<Agenda::Item> item;
  Replan replan;  // With a rival, where that came from.
  std::optional<std::string> rival;
  Ticks ticks = 0;  // For the rival.
};

/// What a thread needs to go on with a pass. Any thread may take it up.
struct Worker {
  explicit Worker(MemoryPool& pool) : account(pool) {}

  MemoryAccount account;
  std::optional<ScratchBoard> scratch;
  std::unique_ptr<Planner> planner;
  std::optional<Task> task;
  Ticks spent_before = 0;
  std::shared_ptr<const Path> path;
  std::unique_ptr<Pass> pass;
  std::optional<Task> trial;  // Of its last new plan.
};

class Optimizing final : public Problem {
 public:
  Optimizing(std::shared_ptr<Standings> standings, Objective objective, const OptimizerTerms& terms)
      : standings_(std::move(standings)),
        objective_(without_second_part(objective)),
        has_second_part_(objective != objective_),
        terms_(terms) {}

  void set_up(Scheduler& scheduler, Budget& budget, Meter& meter, std::uint64_t seed) override {
    budget_ = &budget;
    account_.emplace(budget.memory());
    tables_.emplace(standings_->board(), objective_, meter, terms_.exit);
    if (terms_.is_thorough) {
      straighten();  // A prover may end the run before any pass has shown that it is careless.
    }
    const std::shared_ptr<const Replay> given = standings_->best(objective_);
    last_seen_ = given;
    best_ = path_of(given->moves, meter);
    if (std::string moves = without_loops(*best_, *account_, meter);
        moves.size() < given->moves.size()) {
      best_ = path_of(std::move(moves), meter);
      post();
    }
    agenda_.emplace(*best_, tables_->grid.boxes().size(), terms_.patience, seed,
                    parameters_of(meter));
    if (terms_.replans) {
      replanning_.emplace(tables_->grid, objective_, terms_.patience, seed + best_->cost(),
                          parameters_of(meter));
    }
    scheduler.add(std::make_unique<PassEngine>(*this),
                  {.name = "passes", .shortest_slice = slice_ticks, .is_finite = true});
  }

  [[nodiscard]] bool is_settled() const override { return is_done_.load(); }

  Result verdict(StopReason reason) override {
    for (Worker& worker : workers_) {
      conclude(worker, /*lacked_memory=*/false);
      worker.planner.reset();
      worker.scratch.reset();
    }
    straighten();
    Result result;
    take_solution(result, *standings_->best(objective_));
    if (!is_done_) {
      reason = reason == StopReason::none && lacked_memory_ ? StopReason::memory_limit : reason;
      result.reason = to_word(reason);
      result.message = to_message(reason);
    }
    return result;
  }

  void describe(Progress& progress) const override {
    const std::shared_ptr<const Replay> best = standings_->best(objective_);
    progress.best_length = rank_of(best->metrics, objective_).front();
    progress.best_solution = best->moves;
  }
  void report(EngineStatistics& shared) override {
    shared.stage = "optimize";
    shared.progress = {{"best_length", standings_->ceiling(objective_)}};
    if (agenda_) {
      shared.counters = agenda_->counters();
    }
    if (replanning_) {
      replanning_->add_counters(shared.counters);
    }
  }
  /// Enough to end a pass's step. Many polishes end at their limit, and a process's first
  /// exception costs an easy level a tenth of its memory.
  [[nodiscard]] Ticks grace() const override { return 2 * Meter::report_interval; }

 private:
  /// Makes one pass after another. The problem keeps its worker, for what it has found at the end.
  class PassEngine final : public Engine {
   public:
    explicit PassEngine(Optimizing& problem) : problem_(&problem) {
      const std::scoped_lock lock(problem.mutex_);
      worker_ = &problem.workers_.emplace_back(problem.budget_->memory());
    }

    Step step(Slice& slice) override { return problem_->work(*worker_, slice); }
    [[nodiscard]] std::uint64_t held_bytes() const override { return worker_->account.held(); }
    void shrink() override {
      problem_->conclude(*worker_, /*lacked_memory=*/true);
      worker_->planner.reset();
      worker_->scratch.reset();
    }
    [[nodiscard]] std::unique_ptr<Engine> copy(std::uint64_t /*seed*/) const override {
      return std::make_unique<PassEngine>(*problem_);
    }

   private:
    Optimizing* problem_;
    Worker* worker_;
  };

  Engine::Step work(Worker& worker, Slice& slice) {
    if (!worker.task && !take_task(worker, slice.meter)) {
      return Engine::Step::waiting;
    }
    if (!worker.scratch) {
      worker.scratch.emplace(*tables_, worker.account, slice.meter);
    }
    if (!worker.pass) {
      worker.pass = start_pass(worker);
    }
    if (worker.pass->step(slice) == Steppable::Step::ran_dry) {
      conclude(worker, /*lacked_memory=*/false);
    }
    return Engine::Step::paused;
  }

  std::unique_ptr<Pass> start_pass(Worker& worker) const {
    Task& task = *worker.task;
    if (task.item) {
      return Agenda::start(*task.item, *worker.scratch, *worker.path);
    }
    if (task.rival) {
      return try_rival(*worker.scratch, *worker.path, std::move(*task.rival), task.ticks);
    }
    if (const Annealing* const annealing = std::get_if<Annealing>(&task.replan)) {
      return anneal(*worker.scratch, *worker.path, *annealing);
    }
    if (const FreshStart* const start = std::get_if<FreshStart>(&task.replan)) {
      return start_afresh(standings_->board(), *start, worker.scratch->meter());
    }
    if (!worker.planner) {
      worker.planner = make_planner(*worker.scratch);
    }
    return worker.planner->start(*worker.path, std::get<Beam>(task.replan));
  }

  bool take_task(Worker& worker, const Meter& meter) {
    const std::scoped_lock lock(mutex_);
    take_news();
    // The first passes each gain much, and side by side they would mostly gain the same.
    if (passes_under_way_ == 0 ||
        budget_->ticks() >= ticks_of(parameters_of(meter).agenda_solo_work)) {
      worker.task = next_task(worker);
    }
    if (worker.task) {
      ++passes_under_way_;
      worker.spent_before = meter.spent();
      worker.path = best_;
    }
    return worker.task.has_value();
  }

  /// A prover, or the optimizer of another objective, may have found a better solution.
  void take_news() {
    if (std::shared_ptr<const Replay> best = standings_->best(objective_); best != last_seen_) {
      const std::shared_ptr<const Path> before = best_;
      adopt(best->moves, /*is_from_best=*/false);
      last_seen_ = std::move(best);
      const double gain = gain_over(*before);
      agenda_->note_gain(gain, gain >= 1);
    }
  }

  std::optional<Task> next_task(Worker& worker) {
    if (worker.trial) {
      worker.trial->ticks = replanning_->ticks_for_trial(*best_);
      return std::exchange(worker.trial, std::nullopt);
    }
    const bool may_replan = replanning_ && !replanning_->is_over(*best_) &&
                            (has_second_part_ || !standings_->is_proven(objective_));
    if (!may_replan || !replanning_->is_due(*best_, agenda_->spent())) {
      if (const std::optional<Agenda::Item> item = agenda_->take()) {
        return Task{.item = item};
      }
    }
    if (!may_replan) {
      return std::nullopt;
    }
    if (terms_.is_thorough && !terms_.exit) {
      if (const std::optional<FreshStart> start = replanning_->draw_fresh_start(
              lengths_of(*best_, objective_).first, agenda_->spent())) {
        return Task{.replan = *start};
      }
    }
    // The best solution in the other count often has another plan.
    const Objective other = objective_ == Objective::moves ? Objective::pushes : Objective::moves;
    if (const auto rival = standings_->best(other); ++turns_ % 16 == 0 && is_new(rival->moves)) {
      return Task{.rival = rival->moves, .ticks = replanning_->ticks_for_trial(*best_)};
    }
    return Task{.replan = replanning_->draw(*best_)};
  }

  /// On a small level, beams find the same solutions again and again.
  bool is_new(const std::string& moves) {
    std::uint64_t hash = 0;
    for (const char letter : moves) {
      hash = mix(hash + static_cast<std::uint64_t>(letter));
    }
    return moves != best_->moves() && tried_.insert(hash).second;
  }

  std::shared_ptr<const Path> path_of(std::string moves, Meter& meter) {
    return std::make_shared<Path>(tables_->grid, tables_->prices, std::move(moves), *account_,
                                  meter);
  }

  /// Keeps what the worker's pass has found, however far it got.
  void conclude(Worker& worker, bool lacked_memory) {
    if (!worker.task) {
      return;
    }
    const Task task = *std::exchange(worker.task, std::nullopt);
    const Ticks spent = worker.scratch ? worker.scratch->meter().spent() - worker.spent_before : 0;
    std::unique_lock lock(mutex_, std::defer_lock);
    double gain = 0;
    try {
      if (std::unique_ptr<Pass> pass = std::move(worker.pass)) {
        const bool was_exhaustive = pass->was_exhaustive();
        std::optional<std::string> moves = pass->findings();
        pass.reset();
        lock.lock();
        if (const std::shared_ptr<const Path> before = best_; moves) {
          adopt(*moves, task.item && worker.path == best_);
          gain = gain_over(*before);
          if (!task.item && !task.rival && gain < 1 && is_new(*moves)) {
            worker.trial = {.replan = task.replan, .rival = moves};
          }
        }
        if (was_exhaustive) {
          end_with_proof();
        }
      }
    } catch (const std::bad_alloc&) {
      lacked_memory = true;
    }
    if (!lock.owns_lock()) {
      lock.lock();
    }
    // Beside other passes, it may only have been crowded out.
    const bool is_too_large = --passes_under_way_ == 0 && lacked_memory;
    lacked_memory_ = lacked_memory_ || is_too_large;
    report_pass(task, *std::exchange(worker.path, nullptr), gain, spent, is_too_large);
  }

  void report_pass(const Task& task, const Path& path, double gain, Ticks spent,
                   bool is_too_large) {
    if (task.item) {
      agenda_->report(*task.item, gain, spent);
      if (is_too_large) {
        agenda_->strike(*task.item);
      }
      return;
    }
    if (!task.rival) {
      replanning_->report_pass(task.replan, spent, is_too_large);
    }
    replanning_->report(task.replan, gain, spent);
    agenda_->note_gain(gain, gain >= 1 && (task.rival || is_mostly_new(task.replan, path)));
  }

  void end_with_proof() {
    is_done_ = true;
    if (!terms_.exit && best_->moves().size() < most_moves_straightened) {
      standings_->raise_floor(objective_,
                              static_cast<std::int64_t>(lengths_of(*best_, objective_).first));
    }
  }

  /// This must go through even after a limit.
  [[nodiscard]] Limits without_end() const {
    return {.seconds = 0, .memory = budget_->limits().memory};
  }

  void adopt(const std::string& moves, bool is_from_best) {
    Budget unlimited(without_end());
    Meter meter(unlimited);
    std::shared_ptr<const Path> path = path_of(moves, meter);
    if (!is_from_best) {
      path = path_of(best_of_both(*best_, *path, *account_, meter), meter);
    }
    if (standing_of(*path, objective_) < standing_of(*best_, objective_)) {
      best_ = std::move(path);
      post();
    }
    // The meter has not seen the splice that made the moves.
    budget_->charge(meter.spent() * 4);
  }

  void post() {
    standings_->post(best_->moves());
    if (auto best = standings_->best(objective_); best->moves == best_->moves()) {
      last_seen_ = std::move(best);
    }
  }

  /// In the objective, with a little for the count that breaks its ties.
  [[nodiscard]] double gain_over(const Path& earlier) const {
    const auto drop = [](std::size_t from, std::size_t to) {
      return from > to ? static_cast<double>(from - to) : 0;
    };
    const auto before = lengths_of(earlier, objective_);
    const auto now = lengths_of(*best_, objective_);
    return drop(before.first, now.first) + (drop(before.second, now.second) / 16);
  }

  /// Makes each walk of the best solution as straight as can be, which costs do not count.
  void straighten() try {
    const std::shared_ptr<const Replay> best = standings_->best(objective_);
    if (!tables_ || best->moves.size() > most_moves_straightened) {
      return;
    }
    Budget unlimited(without_end());
    Meter meter(unlimited);
    const std::shared_ptr<const Path> path = path_of(best->moves, meter);
    const std::vector<BoxStep> pushes = path->first_pushes(path->pushes());
    const std::string moves =
        ScratchBoard(*tables_, *account_, meter).splice(*path, pushes, pushes.size());
    if (moves != best->moves) {
      standings_->post(moves);
    }
  } catch (const std::bad_alloc&) {
    lacked_memory_ = true;
  }

  const std::shared_ptr<Standings> standings_;
  const Objective objective_;
  const bool has_second_part_;
  const OptimizerTerms terms_;
  std::atomic<bool> is_done_ = false;  // No shorter solution exists.
  Budget* budget_ = nullptr;
  std::optional<MemoryAccount> account_;
  std::optional<LevelTables> tables_;

  std::mutex mutex_;
  std::shared_ptr<const Path> best_;
  std::shared_ptr<const Replay> last_seen_;  // Of the standings.
  std::optional<Agenda> agenda_;
  std::optional<Replanning> replanning_;
  std::unordered_set<std::uint64_t> tried_;
  std::uint64_t turns_ = 0;
  std::deque<Worker> workers_;
  int passes_under_way_ = 0;
  bool lacked_memory_ = false;
};

}  // namespace
}  // namespace soko::optimizer

namespace soko {

std::unique_ptr<Problem> make_optimizing(std::shared_ptr<optimizer::Standings> standings,
                                         Objective objective, const OptimizerTerms& terms) {
  return std::make_unique<optimizer::Optimizing>(std::move(standings), objective, terms);
}

std::unique_ptr<Job> make_optimize_job(const Board& board, std::string_view solution,
                                       const OptimizeOptions& options,
                                       const OptimizerTerms& terms) {
  if (const auto twin = avx2_twin<make_optimize_job>()) {
    return twin(board, solution, options, terms);
  }
  Replay given = verify(board, solution);
  if (given.outcome != Replay::Outcome::solved) {
    return make_finished_job(faulty_result(Status::invalid, {given.reason, given.message, {}}));
  }
  auto standings = std::make_shared<optimizer::Standings>(board);
  standings->post(std::move(given));
  return make_job(
      make_optimizing(std::move(standings), without_second_part(options.objective), terms), board,
      options.objective, options.limits, {.seed = options.seed});
}

}  // namespace soko
