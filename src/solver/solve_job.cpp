#include "solver/solve_job.hpp"

#include <optional>
#include <utility>

#include "base/random.hpp"
#include "board/avx2_twin.hpp"
#include "bounds/fixtures.hpp"
#include "deadlock/diagnosis.hpp"
#include "solver/shared/knowledge.hpp"
#include "solver/shared/solver_lessons.hpp"

namespace soko {
namespace {

/// Raise it with any change to what is transferred, or to what the lanes make of it. A checkpoint
/// of another revision then gives its lessons alone.
constexpr int revision_of_working_state = 9;

template <class Bits>
class Solving final : public Problem {
 public:
  Solving(const Board& board, const Grid& grid, const Portfolio* portfolio)
      : findings_(board, grid), portfolio_(portfolio) {}

  void set_up(Scheduler& scheduler, Budget& budget, Meter& meter, std::uint64_t seed) override {
    if (portfolio_ == nullptr) {
      const Parameters* const tuned = budget.limits().parameters.get();
      portfolio_ =
          tuned != nullptr ? &tuned_.emplace(portfolio_for(*tuned)) : &standard_portfolio();
    }
    if (std::optional<Fault> fault = diagnose(budget.memory(), meter)) {
      findings_.settle(faulty_result(Status::unsolvable, std::move(*fault)));
    } else if (!knowledge_) {
      findings_.settle(solved_result(findings_.board(), ""));
    } else {
      Random seeds(seed);
      for (const Recipe& recipe : *portfolio_) {
        const auto make = std::get<MakeLane<Bits>>(recipe.algorithm);
        scheduler.add(make(recipe, *knowledge_, seeds.next()), recipe.terms);
      }
    }
  }

  [[nodiscard]] bool is_settled() const override { return findings_.is_settled(); }
  void note_unsolvable() override {
    findings_.settle(faulty_result(Status::unsolvable, searched_all()));
  }
  Result verdict(StopReason reason) override {
    return findings_.result().value_or(
        stopped_result(reason == StopReason::none ? StopReason::memory_limit : reason));
  }
  void describe(Progress& progress) const override {
    progress.best_position = findings_.best_position();
  }
  void report(EngineStatistics& shared) override {
    shared.stage = "solve";
    shared.progress = {{"boxes", std::ssize(findings_.grid().boxes())},
                       {"most_on_goals", findings_.most_on_goals()}};
    if (knowledge_) {
      knowledge_->report(shared);
    }
  }

  std::vector<Store> stores() override {
    return {{&knowledge_->meetings(), 0.5}, {&*knowledge_, 0.3}};
  }
  void dismiss_workers(std::size_t first) override { knowledge_->dismiss_workers(first); }

  void teach(Lessons& lessons) override {
    if (knowledge_) {
      SolverLessons{findings_, knowledge_->patterns(), knowledge_->records()}.teach(lessons);
    }
  }
  void learn(const Lessons& lessons) override {
    SolverLessons{findings_, knowledge_->patterns(), knowledge_->records()}.learn(lessons);
  }
  [[nodiscard]] std::string layout() const override {
    return "solver " + std::to_string(revision_of_working_state) + ", " + Archive::layout();
  }
  void transfer(Archive& archive) override { archive(*knowledge_); }

 private:
  /// Makes the knowledge, unless the level is solved already or has an evident fault.
  std::optional<Fault> diagnose(MemoryPool& pool, Meter& meter) {
    // Faults are told of the level as it was drawn, with its fixtures as boxes.
    const Grid as_drawn(findings_.board());
    std::optional<Fault> fault = find_walled_off(findings_.board(), as_drawn);
    if (fault || (as_drawn.boxes() == as_drawn.goals() && !findings_.grid().exit())) {
      return fault;
    }
    const bool has_fixtures = as_drawn.floor().size() != findings_.grid().floor().size();
    if (has_fixtures) {
      fault = Diagnosis<WideBits>::of({as_drawn, meter}, meter);
    }
    if (!fault) {
      knowledge_.emplace(findings_, pool, meter);
    }
    return has_fixtures || findings_.grid().has_bars()
               ? fault
               : Diagnosis<Bits>::of(knowledge_->terrain(), meter);
  }

  SolveFindings findings_;
  const Portfolio* portfolio_;
  std::optional<Portfolio> tuned_;
  std::optional<Knowledge<Bits>> knowledge_;
};

}  // namespace

std::unique_ptr<Job> make_solve_job(const Board& board, const Limits& limits,
                                    const RunOptions& options, const Portfolio* portfolio) {
  if (const auto twin = avx2_twin<make_solve_job>()) {
    return twin(board, limits, options, portfolio);
  }
  if (std::optional<Fault> fault = find_fault(board)) {
    return make_finished_job(faulty_result(Status::invalid, std::move(*fault)));
  }
  return make_solve_job_on(Grid(with_fixtures_as_walls(board)), board, limits, options, portfolio);
}

std::unique_ptr<Job> make_solve_job_on(const Grid& grid, const Board& board, const Limits& limits,
                                       const RunOptions& options, const Portfolio* portfolio) {
  return with_bits_for(grid, [&]<class Bits>(const Bits& /*kind*/) {
    return make_job(std::make_unique<Solving<Bits>>(board, grid, portfolio), board, std::nullopt,
                    limits, options);
  });
}

}  // namespace soko
