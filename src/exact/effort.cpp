#include "exact/effort.hpp"

#include "runtime/job.hpp"

namespace soko::research {

bool Heartbeat::beat(const Progress& progress) {
  if (*on_progress_ && goes_on_ && Clock::now() - last_ >= std::chrono::milliseconds(40)) {
    last_ = Clock::now();
    goes_on_ = (*on_progress_)(progress);
  }
  return goes_on_;
}

void Effort::poll() {
  if (!heartbeat_->beat(progress_of(budget_))) {
    budget_.stop(StopReason::cancelled);
  }
  if (!meter_.report()) {
    throw Stopped();
  }
}

bool Effort::is_half_spent() const {
  return (limits().seconds > 0 && 2 * budget_.seconds() > limits().seconds) ||
         (limits().work > 0 && 2 * budget_.ticks() / ticks_per_work_unit > limits().work);
}

Result Effort::prove(const Board& board) {
  poll();
  const Limits left = budget_.limits_for_part(budget_.work_left());
  Result result = start_solving(board, {.optimal = Objective::moves, .limits = left})
                      .run(1, [&](const Progress& progress) { return heartbeat_->beat(progress); });
  if (result.optimal || result.status == Status::unsolvable) {
    budget_.charge(result.work * ticks_per_work_unit);
    return result;
  }
  for (const StopReason reason :
       {StopReason::work_limit, StopReason::memory_limit, StopReason::cancelled}) {
    if (result.reason == to_word(reason)) {
      budget_.stop(reason);
    }
  }
  budget_.stop(StopReason::time_limit);
  throw Stopped();
}

Fault Effort::limit() const {
  return {to_word(budget_.stop_reason()), to_message(budget_.stop_reason()), {}};
}

}  // namespace soko::research
