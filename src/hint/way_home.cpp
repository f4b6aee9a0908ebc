#include "hint/way_home.hpp"

#include <array>
#include <utility>

#include "hint/rejoin.hpp"
#include "optimal/quick_solve_job.hpp"

namespace soko::hinting {
namespace {

struct Turn {
  PlanUse use;
  std::uint64_t work;  ///< 0 for all that is left.
};

/// Most ways back are found at once. Only the solver can prove a position lost, so it comes before
/// the long search for one.
constexpr std::array<Turn, 4> turns = {{{PlanUse::rejoined, 30'000},
                                        {PlanUse::made, 200'000},
                                        {PlanUse::rejoined, 1'500'000},
                                        {PlanUse::made, 0}}};

/// A player is led astray by a needless push, and does not notice two milliseconds.
constexpr std::uint64_t extra_polish = 2'000;

}  // namespace

WayHome::WayHome(const KeptPlan* plan, Board position, const Limits& limits)
    : StagedJob(limits), plan_(plan), position_(std::move(position)) {
  if (const auto rest = plan_ != nullptr ? plan_->way_on(position_) : std::nullopt) {
    finish(solved_result(position_, *rest));
  } else if (std::optional<Fault> fault = find_deadlock(position_)) {
    finish(faulty_result(Status::unsolvable, std::move(*fault)));
  } else {
    next_turn_ = plan_ != nullptr ? 0 : turns.size() - 1;
    begin_turn({});
  }
}

void WayHome::stage_ended(Result result) {
  work_ += result.work;
  if (result.status != Status::unknown || next_turn_ == turns.size()) {
    finish(std::move(result));
  } else {
    begin_turn(result);
  }
}

void WayHome::begin_turn(const Result& so_far) {
  const Turn turn = turns.at(next_turn_++);
  const std::optional<Limits> limits = limits_left(turn.work);
  if (!limits) {
    finish(stopped_result(limit_reached(so_far)));
    return;
  }
  plan_use_ = turn.use;
  begin_stage(turn.use == PlanUse::rejoined ? make_rejoin_job(*plan_, position_, *limits)
                                            : make_planning_job(position_, *limits, extra_polish));
}

/// The last turn may have ended at its own share of the work, just as the whole job was stopped.
StopReason WayHome::limit_reached(const Result& last) const {
  const Limits& limits = whole_limits();
  if (last.reason == to_word(StopReason::cancelled) ||
      (limits.cancelled != nullptr && limits.cancelled->load())) {
    return StopReason::cancelled;
  }
  if (limits.work != 0 && work_ >= limits.work) {
    return StopReason::work_limit;
  }
  return limits.seconds > 0 ? StopReason::time_limit : StopReason::cancelled;
}

}  // namespace soko::hinting
