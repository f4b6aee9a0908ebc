#include "runtime/staged_job.hpp"

#include <utility>

namespace soko {

Search::Step StagedJob::advance() {
  std::unique_lock lock(mutex_);
  const std::shared_ptr<Job> stage = stage_;
  if (!stage) {
    return Search::Step::finished;
  }
  lock.unlock();
  if (const Search::Step step = stage->advance(); step != Search::Step::finished) {
    return step;
  }
  lock.lock();
  if (stage == stage_) {
    Result result = stage->result();
    positions_ += stage->progress().positions;
    budget_.charge(result.work * ticks_per_work_unit);
    statistics_.insert(statistics_.end(), result.statistics.begin(), result.statistics.end());
    stage_.reset();
    stage_ended(std::move(result));
    if (!stage_) {
      last_stage_ = stage;
    }
  }
  return stage_ ? Search::Step::worked : Search::Step::finished;
}

void StagedJob::cancel() {
  budget_.stop(StopReason::cancelled);
  const std::scoped_lock lock(mutex_);
  if (stage_) {
    stage_->cancel();
  }
}

Progress StagedJob::progress() const {
  const std::scoped_lock lock(mutex_);
  Progress progress = progress_of(budget_);
  progress.positions = positions_;
  if (stage_) {
    Progress current = stage_->progress();
    progress.work += current.work;
    progress.positions += current.positions;
    progress.best_position = std::move(current.best_position);
    if (shows_bounds_) {
      progress.lower_bound = current.lower_bound;
      progress.best_length = current.best_length;
      progress.best_solution = std::move(current.best_solution);
    }
  } else if (last_stage_) {
    progress.best_position = last_stage_->progress().best_position;
  }
  return progress;
}

std::uint64_t StagedJob::work() const {
  const std::scoped_lock lock(mutex_);
  return progress_of(budget_).work + (stage_ ? stage_->work() : 0);
}

Result StagedJob::result() const {
  const std::scoped_lock lock(mutex_);
  return result_;
}

std::string StagedJob::lessons() const {
  const std::scoped_lock lock(mutex_);
  return last_stage_ ? last_stage_->lessons() : "";
}

bool StagedJob::has_long_steps() const {
  const std::scoped_lock lock(mutex_);
  return stage_ && stage_->has_long_steps();
}

const Result& StagedJob::finish(Result result) {
  result_ = std::move(result);
  result_.seconds = budget_.seconds();
  result_.work = progress_of(budget_).work;
  result_.statistics = std::move(statistics_);
  return result_;
}

std::optional<Limits> StagedJob::limits_left(std::uint64_t most_work) {
  if (!budget_.charge(0)) {
    return std::nullopt;
  }
  return budget_.limits_for_part(budget_.work_left(most_work));
}

std::optional<Limits> StagedJob::limits_in_first_half() {
  std::optional<Limits> limits = limits_left();
  const double kept_seconds = whole_limits().seconds / 2;
  const std::uint64_t kept_work = whole_limits().work / 2;
  if (!limits || (kept_seconds > 0 && limits->seconds <= kept_seconds) ||
      (kept_work > 0 && limits->work <= kept_work)) {
    return std::nullopt;
  }
  limits->seconds -= kept_seconds;
  limits->work -= kept_work;
  return limits;
}

}  // namespace soko
