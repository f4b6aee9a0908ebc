// Runs a problem's engines on whatever threads call advance(). All else is done between slices, by
// one thread and without the lock, while the others are told to come back later.
#include <algorithm>
#include <atomic>
#include <mutex>
#include <utility>

#include "runtime/driving.hpp"
#include "runtime/keeper.hpp"
#include "runtime/problem.hpp"
#include "runtime/reclaim.hpp"

namespace soko {
namespace {

/// An engine can be saved as it is only if it ends its slice.
constexpr Ticks grace_for_saving = 30'000'000;
constexpr Ticks ticks_for_reclaiming = 100'000;

class Runtime final : public Job {
 public:
  Runtime(std::unique_ptr<Problem> problem, const Board& board, std::optional<Objective> objective,
          const Limits& limits, RunOptions options)
      : objective_(objective),
        is_large_(board.width() * board.height() > 1024),
        budget_(limits, options.checkpoint.empty() ? problem->grace() : grace_for_saving),
        problem_(std::move(problem)),
        scheduler_(std::in_place, budget_, 0),
        reclaimer_(budget_.memory(),
                   limits.seconds > 0 || limits.work != 0 || !options.checkpoint.empty()),
        keeper_(*problem_, budget_, board, objective, std::move(options)) {}

  Search::Step advance() override {
    std::unique_lock lock(mutex_);
    bool has_worked = false;
    if (!result_ && !is_between_slices_ && !needs_attention()) {
      has_worked = run_slice(lock);
    }
    if (!result_ && !is_between_slices_ && !scheduler_->is_busy() && needs_attention()) {
      attend(lock);
      has_worked = true;
    }
    if (result_) {
      return Search::Step::finished;
    }
    return has_worked ? Search::Step::worked : Search::Step::idle;
  }

  void cancel() override { budget_.stop(StopReason::cancelled); }

  [[nodiscard]] Progress progress() const override {
    Progress progress = progress_of(budget_);
    progress.positions = positions_.load();
    problem_->describe(progress);
    return progress;
  }

  [[nodiscard]] std::uint64_t work() const override { return progress_of(budget_).work; }

  [[nodiscard]] Result result() const override {
    const std::scoped_lock lock(mutex_);
    return result_.value_or(Result());
  }

  [[nodiscard]] std::string lessons() const override {
    const std::scoped_lock lock(mutex_);
    const bool is_at_rest = !is_between_slices_ && is_set_up_ && !scheduler_->is_busy();
    return is_at_rest ? keeper_.packed_lessons() : "";
  }

  [[nodiscard]] bool has_long_steps() const override { return is_large_; }

 private:
  bool is_ending() {
    if (problem_->is_settled() || (is_set_up_ && !scheduler_->has_work())) {
      // The threads that are in a slice leave it at their next look at the budget.
      ran_out_of_work_ = ran_out_of_work_ || budget_.stop_reason() == StopReason::none;
      budget_.stop(StopReason::cancelled);
    }
    return !budget_.charge(0);
  }
  [[nodiscard]] bool is_short_of_memory() const {
    return has_failed_allocation_ || reclaimer_.is_due(*scheduler_);
  }
  bool needs_attention() {
    return is_ending() || !is_set_up_ || is_short_of_memory() || keeper_.is_due();
  }

  bool run_slice(std::unique_lock<std::mutex>& lock) {
    std::optional<Scheduler::Turn> turn = scheduler_->begin_slice();
    if (!turn) {
      return false;
    }
    Scheduler::Slot& slot = turn->slot;
    Engine::Step step = Engine::Step::paused;
    slot.is_broken = true;
    const std::exception_ptr failure = unlocked(lock, [&] {
      within_limits([&] {
        step = slot.engine->step(turn->slice);
        slot.is_broken = false;
      });
      slot.meter.report();
    });
    positions_ += turn->slice.positions;
    if (step == Engine::Step::ran_dry &&
        dynamic_cast<const CompleteEngine*>(slot.engine.get()) != nullptr) {
      problem_->note_unsolvable();
    } else if (step == Engine::Step::ran_dry || step == Engine::Step::gave_up) {
      // Giving back gigabytes takes a while.
      unlocked(lock, [engine = slot.close()]() mutable { engine.reset(); });
    }
    settled_by_ = settled_by_ == nullptr && problem_->is_settled() ? &slot : settled_by_;
    scheduler_->end_slice(*turn, step);
    pass_on(failure);
    return true;
  }

  template <class Work>
  void within_limits(Work work) try {
    work();
  } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch): the budget knows why.
  } catch (const std::bad_alloc&) {
    has_failed_allocation_ = true;
  }

  /// A fault of ours ends the job for every thread.
  void pass_on(const std::exception_ptr& failure) {
    if (failure) {
      cancel();
      result_ = stopped_result(StopReason::cancelled);
      std::rethrow_exception(failure);
    }
  }

  void attend(std::unique_lock<std::mutex>& lock) {
    std::optional<Result> result;
    is_between_slices_ = true;
    const std::exception_ptr failure = unlocked(lock, [&] { result = between_slices(); });
    is_between_slices_ = false;
    pass_on(failure);
    result_ = std::move(result);
    if (result_) {
      result_->objective = objective_;
      result_->seconds = budget_.seconds();
      result_->work = progress_of(budget_).work;
    }
  }

  std::optional<Result> between_slices() try {
    if (!is_set_up_ && !is_ending()) {
      set_up();
    }
    if (!is_ending() && is_short_of_memory()) {
      has_failed_allocation_ = false;
      budget_.charge(ticks_for_reclaiming);
      if (!reclaimer_.reclaim(*problem_, *scheduler_)) {
        budget_.stop(StopReason::memory_limit);
      }
    }
    if (!is_ending() && keeper_.is_due()) {
      keeper_.save(*scheduler_);
    }
    return is_ending() ? std::optional(conclude()) : std::nullopt;
  } catch (const BadCheckpoint& fault) {
    return faulty_result(Status::unknown, {"bad_checkpoint", fault.what(), {}});
  }

  void set_up() {
    Meter meter(budget_);
    within_limits([&] {
      keeper_.resume([&](std::uint64_t seed) -> Scheduler& {
        problem_->set_up(scheduler_.emplace(budget_, seed), budget_, meter, seed);
        return *scheduler_;
      });
      is_set_up_ = !scheduler_->slots().empty();
    });
    if (has_failed_allocation_) {
      budget_.stop(StopReason::memory_limit);
    }
    meter.report();
  }

  Result conclude() {
    StopReason reason = budget_.stop_reason();
    if (ran_out_of_work_) {
      reason = reclaimer_.has_closed_engines() ? StopReason::memory_limit : StopReason::none;
    }
    Result result = problem_->verdict(reason);
    if (budget_.limits().statistics) {
      result.statistics = statistics();
    }
    // A checkpoint that was not read is not this run's to change.
    if (is_set_up_ && problem_->is_settled()) {
      keeper_.remove();
    } else if (std::optional<Fault> fault = is_set_up_ ? keeper_.save(*scheduler_) : std::nullopt) {
      result.reason = std::move(fault->reason);
      result.message = std::move(fault->message);
    }
    return result;
  }

  std::vector<EngineStatistics> statistics() {
    EngineStatistics shared{.name = "shared"};
    problem_->report(shared);
    // Setting up, and the tables that no one engine pays for.
    shared.work = progress_of(budget_).work;
    std::vector<EngineStatistics> all;
    for (const Scheduler::Slot& slot : scheduler_->slots()) {
      EngineStatistics& engine = all.emplace_back(slot.statistics());
      engine.stage = shared.stage;
      engine.settled = &slot == settled_by_;
      shared.work -= std::min(shared.work, engine.work);
    }
    all.push_back(std::move(shared));
    return all;
  }

  const std::optional<Objective> objective_;
  const bool is_large_;
  Budget budget_;
  std::atomic<std::uint64_t> positions_ = 0;
  std::atomic<bool> has_failed_allocation_ = false;
  std::unique_ptr<Problem> problem_;

  mutable std::mutex mutex_;
  /// While this is set, its setter alone touches the members below, but for the result.
  bool is_between_slices_ = false;
  std::optional<Result> result_;
  std::optional<Scheduler> scheduler_;
  Reclaimer reclaimer_;
  CheckpointKeeper keeper_;
  const Scheduler::Slot* settled_by_ = nullptr;
  bool is_set_up_ = false;
  bool ran_out_of_work_ = false;
};

}  // namespace

std::unique_ptr<Job> make_job(std::unique_ptr<Problem> problem, const Board& board,
                              std::optional<Objective> objective, const Limits& limits,
                              RunOptions options) {
  return std::make_unique<Runtime>(std::move(problem), board, objective, limits,
                                   std::move(options));
}

}  // namespace soko
