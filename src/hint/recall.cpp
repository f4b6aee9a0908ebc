#include "hint/recall.hpp"

#include <atomic>
#include <memory>
#include <mutex>
#include <unordered_set>
#include <utility>

#include "base/invariant.hpp"
#include "hint/foresight.hpp"

namespace soko::hinting {
namespace {

/// For how long a search is kept on one thread, at the least.
constexpr std::uint64_t repeatable_work = 3'000'000;
/// For making a plan after each push that left the one before.
constexpr std::uint64_t most_replanning_work = 200'000;

/// Lets one thread at a time drive a job, so that it repeats, until it has done some work.
class Repeatable final : public Job {
 public:
  enum class Then : std::uint8_t { give_up, use_all_threads };

  Repeatable(std::unique_ptr<Job> job, std::uint64_t work, Then then)
      : job_(std::move(job)), work_(work), then_(then) {}

  Search::Step advance() override {
    if (is_past_work_) {
      return job_->advance();
    }
    const std::unique_lock turn(mutex_, std::try_to_lock);
    if (!turn) {
      return Search::Step::idle;
    }
    const Search::Step step = job_->advance();
    if (job_->work() > work_) {
      is_past_work_ = true;
      if (then_ == Then::give_up) {
        job_->cancel();
      }
    }
    return step;
  }
  void cancel() override { job_->cancel(); }
  [[nodiscard]] Progress progress() const override { return job_->progress(); }
  [[nodiscard]] std::uint64_t work() const override { return job_->work(); }
  [[nodiscard]] Result result() const override { return job_->result(); }
  [[nodiscard]] bool has_long_steps() const override { return job_->has_long_steps(); }

 private:
  const std::unique_ptr<Job> job_;
  const std::uint64_t work_;
  const Then then_;
  std::mutex mutex_;
  std::atomic<bool> is_past_work_ = false;
};

std::unique_ptr<Job> plan_afresh(const Board& position, const Limits& limits) {
  return std::make_unique<Repeatable>(std::make_unique<WayHome>(nullptr, position, limits),
                                      repeatable_work, Repeatable::Then::use_all_threads);
}

std::size_t repeated_layouts(const optimizer::Path& game) {
  std::unordered_set<std::uint64_t> layouts;
  for (std::size_t stop = 0; stop <= game.pushes(); ++stop) {
    layouts.insert(game[stop].layout);
  }
  return game.pushes() + 1 - layouts.size();
}

std::size_t shared_pushes(const optimizer::Path& first, const optimizer::Path& second) {
  std::size_t stop = 0;
  while (stop < first.pushes() && stop < second.pushes() && first.push(stop) == second.push(stop)) {
    ++stop;
  }
  return stop;
}

}  // namespace

Recall::Recall(const Board& level, const Replay& game, const KeptPlan* given, const Limits& limits)
    : StagedJob(limits), present_(game.board), given_(given), game_(level, game.moves) {
  if (const auto rest = given_ != nullptr ? given_->way_on(present_) : std::nullopt) {
    plan_use_ = PlanUse::followed;
    finish(solved_result(present_, *rest));
  } else if (game.outcome == Replay::Outcome::solved) {
    finish(solved_result(present_, ""));
  } else if (std::optional<Fault> fault = find_deadlock(present_)) {
    finish(faulty_result(Status::unsolvable, std::move(*fault)));
  } else {
    first_stop_ = stop_ = given_ != nullptr ? given_->pushes_until_strayed(game_) + 1 : 0;
    allowance_ = repeatable_work * (1 + repeated_layouts(game_.path()));
    search_on();
  }
}

void Recall::search_on() {
  SOKO_ASSERT(stop_ <= game_.path().pushes());
  for (; stop_ < game_.path().pushes(); ++stop_) {
    if (const auto limits = makes_plan_at(stop_) ? limits_in_first_half() : std::nullopt) {
      begin_search(*limits);
      return;
    }
  }
  if (const std::optional<Limits> limits = limits_left()) {
    begin_search(*limits);
  } else {
    finish(stopped_result(stop_reason()));
  }
}

bool Recall::makes_plan_at(std::size_t stop) const {
  const std::size_t count = stop - first_stop_;
  const std::size_t lowest_digit = count & ~(count - 1);
  return replanning_work_ < most_replanning_work || count == 0 ||
         game_.path().pushes() - stop < lowest_digit;
}

// From just after the push, since where the player has walked since is no part of the past.
void Recall::begin_search(const Limits& limits) {
  if (game_.path().pushes() == 0) {
    begin_stage(make_foresight_job(game_.level(), limits, plan_afresh));
    return;
  }
  auto search = std::make_unique<WayHome>(given_, game_.position_at(stop_), limits);
  way_home_ = search.get();
  const bool is_past = stop_ < game_.path().pushes();
  begin_stage(std::make_unique<Repeatable>(
      std::move(search), allowance_,
      is_past ? Repeatable::Then::give_up : Repeatable::Then::use_all_threads));
}

void Recall::stage_ended(Result result) {
  const std::size_t pushes = game_.path().pushes();
  if (result.status != Status::solved && stop_ == pushes) {
    finish(std::move(result));
    return;
  }
  if (result.status == Status::solved) {
    replanning_work_ += stop_ == first_stop_ ? 0 : result.work;
    const KeptPlan plan(game_.level(), std::string(game_.path().moves(0, stop_)) + result.solution);
    stop_ = shared_pushes(plan.path(), game_.path());
    if (stop_ == pushes) {
      plan_use_ = way_home_ != nullptr ? way_home_->plan_use() : PlanUse::made;
      finish(solved_result(present_, plan.way_through(present_, {}, pushes).value()));
      return;
    }
  } else if (result.status == Status::unsolvable) {
    stop_ = pushes - 1;  // The present is lost too, and the proof is to speak of that.
  } else {
    replanning_work_ = most_replanning_work;
  }
  ++stop_;
  search_on();
}

}  // namespace soko::hinting
