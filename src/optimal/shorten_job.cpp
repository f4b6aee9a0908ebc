#include "optimal/shorten_job.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <deque>
#include <limits>
#include <stdexcept>
#include <utility>

#include "board/avx2_twin.hpp"
#include "board/grid.hpp"
#include "board/ranking.hpp"
#include "optimal/optimal_job.hpp"
#include "optimizer/optimize_job.hpp"

namespace soko::optimal {
namespace {

using optimizer::Standings;

/// Boxes times squares. With more, a prover's first tables alone take longer than its share.
constexpr std::size_t largest_level_to_prove = 100'000;
constexpr double pushes_for_equal_share = 80;
constexpr Ticks endless_ticks = std::numeric_limits<Ticks>::max() / 2;

/// The work on one objective, and how it is divided.
class Front {
 public:
  Front(Standings& standings, Objective objective, bool was_proven)
      : standings_(&standings),
        objective_(objective),
        was_proven_(was_proven),
        given_(standings.best(objective)->metrics) {}

  [[nodiscard]] Objective objective() const { return objective_; }
  [[nodiscard]] bool is_optimal() const {
    return objective_ != Objective::box_lines && standings_->is_proven(objective_) &&
           (!has_second_part() || was_proven_ || is_fully_proven_);
  }
  [[nodiscard]] bool is_over() const { return was_proven_ || is_over_; }

  /// How much more its provers, or its optimizer, may spend just now.
  [[nodiscard]] Ticks allowance(bool is_prover, const Parameters& parameters) const {
    const Ticks allowed = is_prover ? for_provers(parameters) : for_optimizer(parameters);
    return allowed - std::min(allowed, spent_[is_prover ? 1 : 0].load());
  }
  void note_slice(bool is_prover, Ticks ticks, const Parameters& parameters) {
    spent_[is_prover ? 1 : 0] += ticks;
    if (optimizing->is_settled() || (proving && proving->is_settled())) {
      is_fully_proven_ = true;
    }
    if (Ticks unset = endless_ticks; is_optimal()) {
      optimizer_at_proof_.compare_exchange_strong(unset, spent_[0]);
      if (allowance(/*is_prover=*/false, parameters) == 0) {
        is_over_ = true;
      }
    }
    if (optimizing->is_settled() && (is_optimal() || !proving)) {
      is_over_ = true;
    }
  }

  std::unique_ptr<Problem> optimizing;
  std::unique_ptr<Problem> proving;  ///< May be null.
  Ticks head_start = 0;              ///< Of the provers.

 private:
  [[nodiscard]] bool has_second_part() const {
    return objective_ != without_second_part(objective_);
  }

  /// Most of the first effort, since a cheap proof ends the run. Then more, the nearer it seems.
  [[nodiscard]] Ticks for_provers(const Parameters& parameters) const {
    if (is_optimal()) {
      return 0;
    }
    if (optimizing->is_settled()) {
      return endless_ticks;
    }
    const auto ceiling = static_cast<double>(standings_->ceiling(objective_));
    const double gap = 1 - (static_cast<double>(standings_->floor(objective_)) / (ceiling + 1));
    const double share = parameters.shorten_prover_share / std::max(gap, 0.05);
    // A long solution is seldom proven at once, and its first passes gain much.
    const double first_share =
        std::clamp(pushes_for_equal_share / static_cast<double>(given_.pushes + 1), 0.2, 2.0);
    const auto other = static_cast<double>(spent_[0].load());
    return (first_share > 1 ? head_start : 0) +
           std::min(static_cast<Ticks>(first_share * other),
                    ticks_of(parameters.shorten_first_proving)) +
           static_cast<Ticks>(share * other);
  }

  /// After the proof only ties are left to break. A solution that nothing has improved gets less
  /// for that than its proof took.
  [[nodiscard]] Ticks for_optimizer(const Parameters& parameters) const {
    const Ticks at_proof = optimizer_at_proof_;
    const Metrics best = standings_->best(objective_)->metrics;
    const bool has_gained = best.moves != given_.moves || best.pushes != given_.pushes;
    if (at_proof == endless_ticks) {
      return endless_ticks;
    }
    // The fewest pushes say little about the moves, so there the first passes are always made.
    const Ticks first_passes = objective_ == Objective::pushes
                                   ? ticks_of(static_cast<Work>(best.pushes) * 8 + 20)
                                   : 20'000;
    return has_gained ? at_proof + (spent_[1] / 2) +
                            ticks_of(static_cast<Work>(best.moves + 500) *
                                     parameters.shorten_work_per_move)
                      : std::max(spent_[1] / 2, first_passes);
  }

  Standings* standings_;
  const Objective objective_;
  const bool was_proven_;
  const Metrics given_;
  std::array<std::atomic<Ticks>, 2> spent_{};  // By the optimizer, and by the provers.
  std::atomic<Ticks> optimizer_at_proof_ = endless_ticks;
  std::atomic<bool> is_fully_proven_ = false;
  std::atomic<bool> is_over_ = false;
};

/// Holds an engine to its front's allowance.
class RationedEngine final : public Engine {
 public:
  RationedEngine(std::unique_ptr<Engine> engine, Front& front, bool is_prover)
      : engine_(std::move(engine)), front_(&front), is_prover_(is_prover) {}

  Step step(Slice& slice) override {
    if (is_prover_ && (front_->is_over() || front_->is_optimal())) {
      return Step::gave_up;
    }
    if (front_->is_over()) {
      engine_->shrink();  // So that a pass under way hands in what it has.
      return Step::gave_up;
    }
    const Parameters& parameters = parameters_of(slice.meter);
    const Ticks before = slice.meter.spent();
    const Ticks allowance = front_->allowance(is_prover_, parameters);
    slice.until = is_prover_ ? slice.until : std::min(slice.until, before + allowance);
    const Step step = allowance == 0 ? Step::waiting : engine_->step(slice);
    front_->note_slice(is_prover_, slice.meter.spent() - before, parameters);
    return step;
  }
  [[nodiscard]] std::uint64_t held_bytes() const override { return engine_->held_bytes(); }
  void shrink() override { engine_->shrink(); }
  [[nodiscard]] std::unique_ptr<Engine> copy(std::uint64_t seed) const override {
    return std::make_unique<RationedEngine>(engine_->copy(seed), *front_, is_prover_);
  }
  void report(EngineStatistics& statistics) const override { engine_->report(statistics); }

 private:
  std::unique_ptr<Engine> engine_;
  Front* front_;
  bool is_prover_;
};

class Shortening final : public Problem {
 public:
  Shortening(const Board& board, const std::vector<Replay>& given, OptimizeOptions options,
             std::optional<Place> exit)
      : standings_(std::make_shared<Standings>(board)), options_(std::move(options)), exit_(exit) {
    for (const Replay& solution : given) {
      standings_->post(solution);
    }
    standings_->watch(options_.on_solution);
    for (const Objective objective : options_.proven) {
      standings_->raise_floor(objective, standings_->ceiling(objective));
    }
    options_.also.insert(options_.also.begin(), options_.objective);
    for (const Objective objective : options_.also) {
      const auto settles_it = [&](Objective proven) {
        return proven == objective || without_second_part(proven) == objective;
      };
      fronts_.emplace_back(*standings_, objective,
                           std::any_of(options_.proven.begin(), options_.proven.end(), settles_it));
    }
  }

  void set_up(Scheduler& scheduler, Budget& budget, Meter& meter, std::uint64_t seed) override {
    const Board& board = standings_->board();
    const std::size_t squares = static_cast<std::size_t>(board.width()) * board.height();
    const bool may_prove = !exit_ && board.boxes().size() * squares <= largest_level_to_prove;
    // A prover's first slice must not use up a small limit.
    const std::uint64_t limit = budget.limits().work;
    const bool proves_first = limit == 0 || limit >= 8'000 * fronts_.size();
    const auto add = [&](Front& front, Problem& problem, bool is_prover) {
      const std::size_t first = scheduler.slots().size();
      problem.set_up(scheduler, budget, meter, seed);
      for (std::size_t index = first; index < scheduler.slots().size(); ++index) {
        Scheduler::Slot& slot = scheduler.slots()[index];
        slot.engine = std::make_unique<RationedEngine>(std::move(slot.engine), front, is_prover);
        slot.may_copy = !is_prover;
        if (!is_prover) {
          // The provers go first whenever their allowance lets them.
          slot.terms.share = 2;
          slot.due = proves_first ? 3'500'000 : 0;
        }
      }
    };
    for (Front& front : fronts_) {
      if (front.is_over()) {
        continue;
      }
      front.optimizing = make_optimizing(standings_, front.objective(),
                                         {.replans = true, .is_thorough = true, .exit = exit_});
      add(front, *front.optimizing, /*is_prover=*/false);
      if (may_prove && front.objective() != Objective::box_lines &&
          board.boxes() != board.goals()) {
        front.head_start = proves_first ? 4'000'000 : 0;
        front.proving = make_proving(*standings_, front.objective());
        add(front, *front.proving, /*is_prover=*/true);
      }
    }
  }

  [[nodiscard]] bool is_settled() const override {
    return std::all_of(fronts_.begin(), fronts_.end(),
                       [](const Front& front) { return front.is_over(); });
  }

  Result verdict(StopReason reason) override {
    Result run;
    for (Front& front : fronts_) {
      const Result own =
          front.optimizing ? front.optimizing->verdict(reason) : stopped_result(reason);
      if (!front.is_over() && !front.is_optimal() && run.reason.empty()) {
        run.reason = own.reason;
        run.message = own.message;
      }
    }
    std::vector<Result> bests;
    for (const Front& front : fronts_) {
      const std::shared_ptr<const Replay> best = standings_->best(front.objective());
      Result& result = bests.emplace_back(run);
      take_solution(result, *best);
      result.box_lines = best->metrics.box_lines;
      result.objective = front.objective();
      result.optimal = !exit_ && front.is_optimal();
      result.lower_bound = lower_bound_of(front.objective());
      if (result.lower_bound > standings_->ceiling(front.objective())) {
        throw std::logic_error("a lower bound is above the length of a solution");
      }
    }
    Result first = bests.front();
    first.bests = std::move(bests);
    return first;
  }

  void describe(Progress& progress) const override {
    const std::shared_ptr<const Replay> best = standings_->best(options_.objective);
    progress.lower_bound = lower_bound_of(options_.objective);
    progress.best_length = rank_of(best->metrics, options_.objective).front();
    progress.best_solution = best->moves;
  }

  void report(EngineStatistics& shared) override {
    shared.stage = "optimize";
    shared.progress = {{"best_length", standings_->ceiling(options_.objective)}};
    for (Front& front : fronts_) {
      EngineStatistics own;
      if (front.optimizing) {
        front.optimizing->report(own);
      }
      shared.counters.resize(std::max(shared.counters.size(), own.counters.size()));
      for (std::size_t i = 0; i < own.counters.size(); ++i) {
        shared.counters[i] = {own.counters[i].name,
                              shared.counters[i].value + own.counters[i].value};
      }
    }
  }
  [[nodiscard]] Ticks grace() const override { return 2 * Meter::report_interval; }

  void teach(Lessons& lessons) override {
    for (Front& front : fronts_) {
      if (front.proving) {
        front.proving->teach(lessons);
      } else {
        optimizer::teach_solution(lessons, standings_->best(front.objective())->moves);
      }
    }
  }
  void learn(const Lessons& lessons) override {
    for (const std::string& moves : optimizer::solutions_in(lessons, standings_->board())) {
      standings_->post(moves);
    }
    for (Front& front : fronts_) {
      if (front.proving) {
        front.proving->learn(lessons);
      }
    }
  }

 private:
  [[nodiscard]] std::optional<std::int64_t> lower_bound_of(Objective objective) const {
    const std::int64_t floor = standings_->floor(objective);
    const bool is_known = floor > 0 || standings_->is_proven(objective);
    return is_known && !exit_ && objective != Objective::box_lines ? std::optional(floor)
                                                                   : std::nullopt;
  }

  std::shared_ptr<Standings> standings_;
  OptimizeOptions options_;  // With every objective in `also`.
  std::optional<Place> exit_;
  std::deque<Front> fronts_;
};

}  // namespace
}  // namespace soko::optimal

std::unique_ptr<soko::Job> soko::make_shorten_job(const Board& board,
                                                  const std::vector<Replay>& given,
                                                  const OptimizeOptions& options,
                                                  std::optional<Place> exit) {
  if (const auto twin = avx2_twin<make_shorten_job>()) {
    return twin(board, given, options, exit);
  }
  // The file of `solve --optimal` has the same name, and would lose its bound.
  const std::string folder =
      options.checkpoint.empty() || exit ? "" : options.checkpoint + "/optimize";
  return make_job(std::make_unique<optimal::Shortening>(board, given, options, exit), board,
                  options.objective, options.limits, {.seed = options.seed, .checkpoint = folder});
}
