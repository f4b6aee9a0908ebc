// A job that an engine runs as a part of its own work.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "runtime/job.hpp"

namespace soko {

/// Make the job with Budget::limits_for_part(). The whole limit of work is watched by the meter: a
/// job that knew it might act otherwise, and then a longer run would not begin as a shorter one.
class Errand {
 public:
  void begin(std::unique_ptr<Job> job) {
    job_ = std::move(job);
    charged_ = 0;
  }
  void end() { job_.reset(); }
  /// Null between errands.
  [[nodiscard]] Job* job() const { return job_.get(); }

  /// Does one slice, at the meter's cost. True if the job has finished.
  bool advance(Meter& meter) {
    const bool has_finished = job_->advance() == Search::Step::finished;
    const std::uint64_t work = job_->work();
    meter.spend((work - std::exchange(charged_, work) + 1) * ticks_per_work_unit);
    return has_finished;
  }

  /// Ends the job, if there is one, with the best that it has.
  std::optional<std::string> stop_for_solution() {
    if (!job_) {
      return std::nullopt;
    }
    job_->cancel();
    while (job_->advance() != Search::Step::finished) {
    }
    Result result = job_->result();
    return result.status == Status::solved ? std::optional(std::move(result.solution))
                                           : std::nullopt;
  }

 private:
  std::unique_ptr<Job> job_;
  std::uint64_t charged_ = 0;
};

}  // namespace soko
