#include "base/budget.hpp"

#include <algorithm>
#include <limits>

namespace soko {

const char* to_word(StopReason reason) {
  switch (reason) {
    case StopReason::time_limit:
      return "time_limit";
    case StopReason::work_limit:
      return "work_limit";
    case StopReason::memory_limit:
      return "memory_limit";
    case StopReason::cancelled:
      return "cancelled";
    case StopReason::none:
      break;
  }
  return "";
}

const char* to_message(StopReason reason) {
  switch (reason) {
    case StopReason::time_limit:
      return "the time limit was reached";
    case StopReason::work_limit:
      return "the work limit was reached";
    case StopReason::memory_limit:
      return "the memory limit was reached";
    case StopReason::cancelled:
      return "the search was cancelled";
    case StopReason::none:
      break;
  }
  return "";
}

Limits without_limits() {
  return {.seconds = 0,
          .memory = std::make_shared<MemoryPool>(std::numeric_limits<std::int64_t>::max())};
}

Budget::Budget(const Limits& limits, Ticks grace) : limits_(limits), grace_(grace) {
  if (!limits_.memory) {
    limits_.memory = default_memory_pool();
  }
}

bool Budget::charge(Ticks ticks) {
  const Ticks total = ticks_.fetch_add(ticks, std::memory_order_relaxed) + ticks;
  if (limits_.cancelled != nullptr && limits_.cancelled->load()) {
    stop(StopReason::cancelled);
  } else if (limits_.work != 0 && total / ticks_per_work_unit >= limits_.work) {
    stop(StopReason::work_limit);
  } else if (limits_.seconds > 0 && seconds() >= limits_.seconds) {
    stop(StopReason::time_limit);
  }
  return stop_reason() == StopReason::none;
}

void Budget::stop(StopReason reason) {
  StopReason expected = StopReason::none;
  stop_reason_.compare_exchange_strong(expected, reason);
  has_stopped_.store(true);
}

Limits Budget::limits_for_part(std::uint64_t work) const {
  Limits limits = limits_;
  if (limits.seconds > 0) {
    limits.seconds = std::max(limits.seconds - seconds(), std::numeric_limits<double>::min());
  }
  if (limits.cancelled == nullptr) {
    limits.cancelled = &has_stopped_;
  }
  limits.work = work;
  return limits;
}

std::uint64_t Budget::work_left(std::uint64_t most) const {
  if (limits_.work == 0) {
    return most;
  }
  const std::uint64_t left =
      limits_.work - std::min(ticks() / ticks_per_work_unit, limits_.work - 1);
  return most == 0 ? left : std::min(left, most);
}

double Budget::seconds() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

bool Meter::report() {
  const Ticks news = spent_ - reported_;
  reported_ = spent_;
  if (!budget_->charge(news)) {
    return false;
  }
  allowed_until_ = spent_ + budget_->grace();
  return true;
}

void Meter::report_or_stop() {
  if (!report() && spent_ >= allowed_until_) {
    throw Stopped();
  }
}

}  // namespace soko
