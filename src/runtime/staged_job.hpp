// A job made of other jobs, one after another, that share its limits.
#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "runtime/job.hpp"

namespace soko {

class StagedJob : public Job {
 public:
  Search::Step advance() final;
  void cancel() final;
  /// Work adds up over the stages. Their lengths and bounds are left out, unless `shows_bounds`.
  [[nodiscard]] Progress progress() const final;
  [[nodiscard]] std::uint64_t work() const final;
  [[nodiscard]] Result result() const final;
  /// The last stage's.
  [[nodiscard]] std::string lessons() const final;
  [[nodiscard]] bool has_long_steps() const final;

 protected:
  explicit StagedJob(const Limits& limits, bool shows_bounds = false)
      : budget_(limits), shows_bounds_(shows_bounds) {}

  /// The constructor of the derived class ends by calling one of these two, and so does each
  /// stage_ended().
  void begin_stage(std::unique_ptr<Job> stage) { stage_ = std::move(stage); }
  /// Returns it with the time and the work of all the stages.
  const Result& finish(Result result);
  /// Called by one thread, while the others wait.
  virtual void stage_ended(Result result) = 0;

  /// What is left, cut down to `most_work` unless that is 0. Nothing if a limit has been reached.
  std::optional<Limits> limits_left(std::uint64_t most_work = 0);
  /// What is left of the first half of the time and the work. Nothing once that has gone.
  std::optional<Limits> limits_in_first_half();
  /// The limit that has been reached.
  [[nodiscard]] StopReason stop_reason() const { return budget_.stop_reason(); }
  /// For the first stage, which is left to notice by itself if it has come too late.
  [[nodiscard]] const Limits& whole_limits() const { return budget_.limits(); }

 private:
  Budget budget_;
  const bool shows_bounds_;
  mutable std::mutex mutex_;
  // Shared, because other threads may still be inside a stage when one learns that it has ended.
  std::shared_ptr<Job> stage_;
  // Freeing a large search takes a while, and the result should not wait for that.
  std::shared_ptr<Job> last_stage_;
  std::uint64_t positions_ = 0;
  std::vector<EngineStatistics> statistics_;
  Result result_;
};

}  // namespace soko
