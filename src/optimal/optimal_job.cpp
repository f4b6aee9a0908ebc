#include "optimal/optimal_job.hpp"

#include <algorithm>
#include <array>
#include <mutex>
#include <optional>
#include <stdexcept>
#include <utility>

#include "base/invariant.hpp"
#include "base/random.hpp"
#include "board/avx2_twin.hpp"
#include "bounds/fixtures.hpp"
#include "deadlock/diagnosis.hpp"
#include "optimal/portfolio.hpp"
#include "optimal/searches/descent.hpp"

namespace soko::optimal {

Fault why_unsolvable(const Board& board, Meter& meter) {
  const Grid grid(board);
  if (std::optional<Fault> fault = find_walled_off(board, grid)) {
    return std::move(*fault);
  }
  const std::optional<Fault> fault = with_bits_for(grid, [&]<class Bits>(const Bits& /*kind*/) {
    return Diagnosis<Bits>::of(Terrain<Bits>(grid, meter), meter);
  });
  return fault.value_or(searched_all());
}

namespace {

/// The floor and the ceiling, for any thread.
class SharedBounds {
 public:
  SharedBounds(Board board, Objective objective, optimizer::Standings* standings)
      : board_(std::move(board)), objective_(objective), costs_(objective), standings_(standings) {}

  [[nodiscard]] const Board& board() const { return board_; }
  [[nodiscard]] Bounds bounds() const {
    const std::scoped_lock lock(mutex_);
    Bounds bounds = bounds_;
    if (standings_ != nullptr) {
      const std::shared_ptr<const Replay> best = standings_->best(objective_);
      bounds.ceiling = costs_.of(best->metrics.moves, best->metrics.pushes);
      bounds.solution = {best, &best->moves};
    }
    return bounds;
  }
  /// The best solution, or the refutation.
  [[nodiscard]] Result best() const {
    const std::scoped_lock lock(mutex_);
    return best_;
  }

  void offer(const std::string& moves) {
    if (standings_ != nullptr) {
      standings_->post(moves);
      return;
    }
    Result solved = solved_result(board_, moves);
    const std::scoped_lock lock(mutex_);
    if (const Cost cost = costs_.of(solved.moves, solved.pushes); cost < bounds_.ceiling) {
      bounds_.ceiling = cost;
      bounds_.solution = std::make_shared<std::string>(solved.solution);
      best_ = std::move(solved);
    }
  }

  void advise(std::shared_ptr<const std::vector<Push>> needless) {
    const std::scoped_lock lock(mutex_);
    bounds_.needless = std::move(needless);
  }

  void raise_floor(Cost floor, Meter& meter) {
    std::optional<Fault> refutation;
    if (floor == endless_cost) {
      refutation = why_unsolvable(board_, meter);
    }
    const std::scoped_lock lock(mutex_);
    bounds_.floor = std::max(bounds_.floor, floor);
    SOKO_ASSERT(bounds_.floor <= bounds_.ceiling);
    if (standings_ != nullptr) {
      standings_->raise_floor(objective_, first_part(floor));
    }
    if (refutation) {
      best_ = faulty_result(Status::unsolvable, std::move(*refutation));
    }
  }

 private:
  const Board board_;
  const Objective objective_;
  const ObjectiveCosts costs_;
  optimizer::Standings* standings_;  // If not null, it holds the solutions.
  mutable std::mutex mutex_;
  Bounds bounds_;
  Result best_;
};

/// A prover speaks through its floor, so that it has no more to give proves nothing.
class ProverEngine final : public Engine {
 public:
  ProverEngine(ProverRecipe recipe, Teamwork teamwork, SharedBounds& shared, MemoryPool& pool)
      : recipe_(std::move(recipe)), teamwork_(teamwork), shared_(&shared), account_(pool) {}

  Step step(Slice& slice) override {
    const Bounds known = shared_->bounds();
    if (recipe_.is_for_second_part && first_part(known.floor) != first_part(known.ceiling)) {
      return Step::waiting;
    }
    if (!prover_) {
      prover_ = recipe_.make(teamwork_, account_, slice.meter);
    }
    if (!prover_) {
      return Step::gave_up;
    }
    prover_->known = known;
    const Step step = prover_->step(slice);
    if (step == Step::waiting) {
      return step;
    }
    const Findings findings = std::exchange(prover_->findings, {});
    solutions_ += findings.solution ? 1 : 0;
    raisings_ += findings.floor > known.floor ? 1 : 0;
    if (findings.needless) {
      shared_->advise(findings.needless);
    }
    if (findings.solution) {
      shared_->offer(*findings.solution);
    }
    shared_->raise_floor(findings.floor, slice.meter);
    floor_ = std::max(floor_, findings.floor);

    const double lag = lag_behind(shared_->bounds().floor);
    const Parameters& parameters = parameters_of(slice.meter);
    slice.weight = (lag > 1 ? parameters.prove_trailing_weight * lag * lag : 1) * (1 + restarts_);
    return is_in_the_way(lag, parameters.prove_trial_megabytes << 20) ? Step::gave_up : step;
  }

  [[nodiscard]] std::uint64_t held_bytes() const override { return account_.held(); }
  /// One that cannot forget starts afresh from the floor that is known, and gets fewer turns.
  void shrink() override {
    if (forgets()) {
      return;
    }
    prover_.reset();
    ++restarts_;
    ++teamwork_.seed;
  }
  [[nodiscard]] std::unique_ptr<Engine> copy(std::uint64_t seed) const override {
    return recipe_.takes_copies
               ? std::make_unique<ProverEngine>(recipe_, Teamwork{teamwork_.log, seed}, *shared_,
                                                account_.pool())
               : nullptr;
  }
  void report(EngineStatistics& statistics) const override {
    if (floor_ != endless_cost) {
      statistics.progress = {{"floor", first_part(floor_)}};
    }
    statistics.counters = {{"floor_raisings", raisings_}, {"solutions", solutions_}};
  }

 private:
  /// False unless that frees a good part of what it holds.
  bool forgets() try {
    const std::uint64_t before = account_.held();
    Budget unlimited(without_limits());
    Meter meter(unlimited);
    return prover_ && prover_->forget(meter) && account_.held() < before / 3 * 2;
  } catch (const std::bad_alloc&) {
    return false;
  }

  /// The best floor over its own, in the part that is not settled. 1 if it proves none.
  [[nodiscard]] double lag_behind(Cost best) const {
    const bool by_first_part = first_part(floor_) < first_part(best);
    const auto count = [&](Cost cost) {
      return 1 + static_cast<double>(by_first_part ? first_part(cost) : second_part(cost));
    };
    return floor_ == 0 ? 1 : count(best) / count(floor_);
  }

  [[nodiscard]] bool is_in_the_way(double lag, std::uint64_t fair_trial_bytes) const {
    const MemoryPool& pool = account_.pool();
    return (lag > 2 && account_.held() > fair_trial_bytes) ||
           (lag > 1 && pool.used() > pool.limit() / 4 * 3 && account_.held() > pool.used() / 3);
  }

  ProverRecipe recipe_;
  Teamwork teamwork_;
  SharedBounds* shared_;
  MemoryAccount account_;
  std::shared_ptr<Prover> prover_;
  Cost floor_ = 0;
  int restarts_ = 0;
  std::int64_t raisings_ = 0;  // Of the shared floor.
  std::int64_t solutions_ = 0;
};

class Proving final : public Problem {
 public:
  Proving(const Board& board, Objective objective, const std::vector<std::string>& solutions,
          optimizer::Standings* standings = nullptr)
      : objective_(objective),
        has_descent_(standings == nullptr),
        shared_(board, objective, standings) {
    for (const std::string& moves : solutions) {
      shared_.offer(moves);
    }
    const Board walled = with_fixtures_as_walls(board);
    grid_.emplace(walled);
    if (find_walled_off(walled, *grid_)) {
      raise_floor(endless_cost);
    } else if (grid_->boxes() == grid_->goals()) {
      shared_.offer("");
    }
  }

  void set_up(Scheduler& scheduler, Budget& budget, Meter& /*meter*/, std::uint64_t seed) override {
    if (has_descent_) {
      descent_ = std::make_shared<Descent>(shared_.board(), objective_, budget, seed);
    }
    log_.emplace(budget.memory());
    Random seeds(seed);
    for (const ProverRecipe& recipe :
         portfolio(shared_.board(), *grid_, objective_, budget, descent_)) {
      scheduler.add(std::make_unique<ProverEngine>(recipe, Teamwork{&*log_, seeds.next()}, shared_,
                                                   budget.memory()),
                    recipe.terms);
    }
  }

  [[nodiscard]] bool is_settled() const override {
    const Bounds bounds = shared_.bounds();
    return bounds.floor >= bounds.ceiling;
  }

  Result verdict(StopReason reason) override {
    if (const auto moves = descent_ && !is_settled() ? descent_->last_solution() : std::nullopt) {
      shared_.offer(*moves);
    }
    const Bounds bounds = shared_.bounds();
    if (bounds.floor > bounds.ceiling) {
      throw std::logic_error("a lower bound is above the length of a solution");
    }
    Result result = shared_.best();
    if (bounds.floor == endless_cost) {
      return result;
    }
    result.optimal = bounds.floor == bounds.ceiling;
    result.lower_bound = first_part(bounds.floor);
    if (!result.optimal) {
      reason = reason == StopReason::none ? StopReason::memory_limit : reason;
      result.reason = to_word(reason);
      result.message = to_message(reason);
    }
    return result;
  }

  void describe(Progress& progress) const override {
    const Bounds bounds = shared_.bounds();
    if (bounds.floor != endless_cost) {
      progress.lower_bound = first_part(bounds.floor);
    }
    if (bounds.ceiling != endless_cost) {
      progress.best_length = first_part(bounds.ceiling);
      progress.best_solution = *bounds.solution;
    }
  }

  void report(EngineStatistics& shared) override {
    shared.stage = "prove";
    const Bounds bounds = shared_.bounds();
    for (const auto& [name, cost] :
         {std::pair{"floor", bounds.floor}, {"ceiling", bounds.ceiling}}) {
      if (cost != endless_cost) {
        shared.progress.push_back({name, first_part(cost)});
      }
    }
  }

  void teach(Lessons& lessons) override {
    const Bounds bounds = shared_.bounds();
    if (bounds.floor != endless_cost) {
      lessons.add(floor_topic(), std::array{first_part(bounds.floor), second_part(bounds.floor)});
    }
    if (log_) {
      log_->teach(lessons);
    }
    if (bounds.solution) {
      optimizer::teach_solution(lessons, *bounds.solution);
    } else if (descent_) {
      descent_->teach(lessons);
    }
  }

  void learn(const Lessons& lessons) override {
    for (const std::string& moves : optimizer::solutions_in(lessons, shared_.board())) {
      shared_.offer(moves);
    }
    lessons.for_each(floor_topic(), 2, [&](Lessons::Numbers parts) {
      const Cost floor = cost_of_first_part(parts[0]) + static_cast<Cost>(parts[1]);
      if (floor >= endless_cost || floor > shared_.bounds().ceiling) {
        throw BadCheckpoint("has a lower bound that cannot be true");
      }
      raise_floor(floor);
    });
    log_->learn(lessons, *grid_);
    if (descent_) {
      descent_->learn(lessons);
    }
  }

 private:
  [[nodiscard]] std::string floor_topic() const {
    return "floor-" + std::string(to_string(objective_));
  }
  void raise_floor(Cost floor) {
    Budget unlimited({.seconds = 0});
    Meter meter(unlimited);
    shared_.raise_floor(floor, meter);
  }

  Objective objective_;
  bool has_descent_;
  SharedBounds shared_;
  std::optional<Grid> grid_;  // With the fixtures as walls.
  std::optional<ConflictLog> log_;
  std::shared_ptr<Descent> descent_;
};

}  // namespace
}  // namespace soko::optimal

std::unique_ptr<soko::Problem> soko::make_proving(optimizer::Standings& standings,
                                                  Objective objective) {
  return std::make_unique<optimal::Proving>(standings.board(), objective,
                                            std::vector<std::string>(), &standings);
}

std::unique_ptr<soko::Job> soko::make_optimal_job(const Board& board, Objective objective,
                                                  const Limits& limits, const RunOptions& options,
                                                  const std::vector<std::string>& solutions) {
  if (const auto twin = avx2_twin<make_optimal_job>()) {
    return twin(board, objective, limits, options, solutions);
  }
  if (std::optional<Fault> fault = find_fault(board)) {
    Result result = faulty_result(Status::invalid, std::move(*fault));
    result.objective = objective;
    return make_finished_job(std::move(result));
  }
  return make_job(std::make_unique<optimal::Proving>(board, objective, solutions), board, objective,
                  limits, options);
}
