// Time, work and cancellation. Searches count their effort in ticks and decide by that count
// alone, so that a run repeats; the clock only ever ends it.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <exception>
#include <memory>

#include "soko/limits.hpp"

namespace soko {

/// An estimate of effort: very roughly a nanosecond.
using Ticks = std::uint64_t;
inline constexpr Ticks ticks_per_work_unit = 1000;

enum class StopReason : std::uint8_t { none, time_limit, work_limit, memory_limit, cancelled };

/// The word for scripts, and the same for people.
const char* to_word(StopReason reason);
const char* to_message(StopReason reason);

/// Unwinds a search from wherever it is when its budget ends.
struct Stopped : std::exception {};

/// For small work that must not fail because searches have filled the shared pool.
Limits without_limits();

/// One search's limits, shared by its threads.
class Budget {
 public:
  /// Once it has ended, each meter may still spend `grace`.
  explicit Budget(const Limits& limits, Ticks grace = 0);

  /// Adds the effort and looks at the clock. False once the search must end.
  bool charge(Ticks ticks);
  /// The first reason given stands.
  void stop(StopReason reason);

  [[nodiscard]] StopReason stop_reason() const { return stop_reason_.load(); }
  [[nodiscard]] bool has_stopped() const { return has_stopped_.load(); }
  /// For a search within this one, which must not outlive it: the time that is left, and `work` in
  /// place of the limit of work. It stops when this one does.
  [[nodiscard]] Limits limits_for_part(std::uint64_t work) const;
  /// No more than `most`, and at least 1. As in Limits, 0 stands for no limit.
  [[nodiscard]] std::uint64_t work_left(std::uint64_t most = 0) const;
  [[nodiscard]] Ticks grace() const { return grace_; }
  [[nodiscard]] double seconds() const;
  [[nodiscard]] Ticks ticks() const { return ticks_.load(std::memory_order_relaxed); }
  [[nodiscard]] MemoryPool& memory() const { return *limits_.memory; }
  [[nodiscard]] const Limits& limits() const { return limits_; }

 private:
  Limits limits_;
  Ticks grace_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::atomic<Ticks> ticks_ = 0;
  std::atomic<StopReason> stop_reason_ = StopReason::none;
  std::atomic<bool> has_stopped_ = false;
};

/// One thread's count of effort. It reports to the budget now and then.
class Meter {
 public:
  static constexpr Ticks report_interval = 200'000;

  explicit Meter(Budget& budget) : budget_(&budget), allowed_until_(budget.grace()) {}

  /// Throws Stopped if the budget has ended.
  void spend(Ticks ticks) {
    spent_ += ticks;
    if (spent_ - reported_ >= report_interval) [[unlikely]] {
      report_or_stop();
    }
  }
  /// False if the budget has ended.
  bool report();
  [[nodiscard]] Ticks spent() const { return spent_; }
  [[nodiscard]] Budget& budget() const { return *budget_; }

 private:
  [[gnu::cold]] void report_or_stop();

  Budget* budget_;
  Ticks allowed_until_;
  Ticks spent_ = 0;
  Ticks reported_ = 0;
};

}  // namespace soko
