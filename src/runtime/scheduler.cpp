#include "runtime/scheduler.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "base/invariant.hpp"

namespace soko {
namespace {

constexpr double usual_share = 10;
/// With less, a further thread would cost the others more in memory than it brings in work.
constexpr std::uint64_t least_bytes_per_worker = 6 << 20;

}  // namespace

Scheduler::Slot::Slot(std::unique_ptr<Engine> made, Terms given, Budget& budget)
    : engine(std::move(made)), terms(given), meter(budget), due(static_cast<double>(terms.delay)) {}

std::unique_ptr<Engine> Scheduler::Slot::close() {
  if (meter.budget().limits().statistics) {
    engine->report(last_report);
  }
  return std::move(engine);
}

EngineStatistics Scheduler::Slot::statistics() const {
  EngineStatistics statistics = last_report;
  statistics.name = terms.name;
  // Unlike `spent`, the meter has seen nothing of an earlier run's.
  statistics.work = meter.spent() / ticks_per_work_unit;
  statistics.positions = positions;
  if (engine) {
    engine->report(statistics);
  }
  statistics.counters.push_back({"shrinkings", shrinkings});
  return statistics;
}

Scheduler::Scheduler(Budget& budget, std::uint64_t seed)
    : budget_(&budget),
      parameters_(&parameters_of(budget.limits())),
      seeds_(mix(seed + 1)),
      workers_(2),
      most_workers_(static_cast<std::size_t>(
          std::clamp<std::uint64_t>(budget.memory().limit() / least_bytes_per_worker, 2, 4096))) {}

void Scheduler::add(std::unique_ptr<Engine> engine, Terms terms) {
  SOKO_ASSERT(engine && terms.share > 0 && terms.team < 2);
  slots_.emplace_back(std::move(engine), terms, *budget_);
}

// The lag lets one team run ahead for a while, as ticks do not all take the same time.
Ticks Scheduler::horizon_at(Ticks clock) const {
  const Ticks lag =
      ticks_of(parameters_->schedule_least_lag) + (clock / parameters_->schedule_lag_divisor);
  return clock - std::min(clock, lag);
}

std::optional<Scheduler::Turn> Scheduler::begin_slice() {
  if (busy_ >= most_workers_) {
    return std::nullopt;
  }
  if (are_teams_in_step_) {
    const bool is_second_next =
        workers_[0].is_busy || (!workers_[1].is_busy && workers_[1].clock < workers_[0].clock);
    const std::size_t team = is_second_next ? 1 : 0;
    if (Slot* const slot = busy_ < 2 ? furthest_behind(team) : nullptr) {
      if (workers_[1 - team].clock < horizon_at(workers_[team].clock)) {
        return std::nullopt;
      }
      return begin(*slot, team);
    }
    are_teams_in_step_ = false;
  }
  Slot* slot = open_copy(claim_of_one_thread());
  slot = slot != nullptr ? slot : furthest_behind(std::nullopt);
  slot = slot != nullptr ? slot : open_copy(0);
  if (slot == nullptr) {
    return std::nullopt;
  }
  const auto worker = static_cast<std::size_t>(
      std::find_if(workers_.begin(), workers_.end(), [](Worker one) { return !one.is_busy; }) -
      workers_.begin());
  workers_.resize(std::max(workers_.size(), worker + 1));
  return begin(*slot, worker);
}

Scheduler::Slot* Scheduler::furthest_behind(std::optional<std::size_t> team) {
  Slot* next = nullptr;
  for (Slot& slot : slots_) {
    if (slot.engine && !slot.is_busy && !is_waiting(slot) && (!team || slot.terms.team == *team) &&
        (next == nullptr || slot.due < next->due)) {
      next = &slot;
    }
  }
  return next;
}

double Scheduler::claim_of_one_thread() const {
  double claims = 0;
  for (const Slot& slot : slots_) {
    claims += slot.engine && !slot.is_copy ? slot.terms.share / slot.weight : 0;
  }
  // Two threads are kept busy by the two teams.
  return workers_.size() > 2 ? claims / static_cast<double>(workers_.size()) : claims;
}

// The copy goes to the engine that has the fewest threads for its share.
Scheduler::Slot* Scheduler::open_copy(double least_claim) {
  const auto claim = [](const Slot& slot) {
    return slot.terms.share / slot.weight / (slot.copies + 1);
  };
  for (;;) {
    Slot* original = nullptr;
    for (Slot& slot : slots_) {
      if (slot.engine && slot.may_copy && is_waiting(slot)) {
        return nullptr;
      }
      if (slot.engine && slot.may_copy && !slot.is_copy && claim(slot) > least_claim &&
          (least_claim == 0 || slot.spent > 0) &&
          (original == nullptr || claim(slot) > claim(*original))) {
        original = &slot;
      }
    }
    if (original == nullptr) {
      return nullptr;
    }
    if (std::unique_ptr<Engine> engine = original->engine->copy(seeds_.next())) {
      ++original->copies;
      Slot& slot = slots_.emplace_back(std::move(engine), original->terms, *budget_);
      slot.is_copy = true;
      slot.original = original;
      slot.due = original->due;
      return &slot;
    }
    original->may_copy = false;
  }
}

Scheduler::Turn Scheduler::begin(Slot& slot, std::size_t worker) {
  SOKO_ASSERT(slot.engine && !slot.is_busy && !workers_[worker].is_busy);
  slot.is_busy = workers_[worker].is_busy = true;
  ++busy_;
  const Ticks length =
      std::clamp(slot.spent / parameters_->schedule_slice_divisor, slot.terms.shortest_slice,
                 ticks_of(parameters_->schedule_longest_slice));
  const Ticks clock = workers_[worker].clock;
  return {slot,
          {slot.meter, slot.meter.spent() + length, worker, clock,
           are_teams_in_step_ ? horizon_at(clock) : std::numeric_limits<Ticks>::max()},
          slot.meter.spent(),
          slices_};
}

void Scheduler::end_slice(const Turn& turn, Engine::Step step) {
  Slot& slot = turn.slot;
  Worker& worker = workers_[turn.slice.worker];
  SOKO_ASSERT(slot.is_busy && worker.is_busy && turn.slice.weight > 0);
  slot.is_busy = worker.is_busy = false;
  --busy_;
  const Ticks spent = slot.meter.spent() - turn.meter_at_start;
  worker.clock += slot.terms.is_urgent ? spent / 16 : spent;
  // Else a team whose every slice fails at once would keep the other from its turn.
  worker.clock += slot.is_broken ? ticks_of(parameters_->schedule_longest_slice) : 0;
  slot.spent += spent;
  slot.positions += turn.slice.positions;
  slot.weight = turn.slice.weight;
  const int sharers = (slot.is_copy ? slot.original->copies : slot.copies) + 1;
  slot.due += static_cast<double>(spent) * slot.weight * sharers * usual_share / slot.terms.share;
  if (step == Engine::Step::waiting) {
    slot.waiting_at = turn.slices_at_start;
  } else {
    slot.waiting_at.reset();
    ++slices_;
  }
}

bool Scheduler::has_work() const {
  return busy_ != 0 || std::any_of(slots_.begin(), slots_.end(), [&](const Slot& slot) {
           return slot.engine && !is_waiting(slot);
         });
}

void Scheduler::halve_workers() {
  SOKO_ASSERT(!is_busy());
  most_workers_ = std::max<std::size_t>(1, std::min(most_workers_, workers_.size()) / 2);
  workers_.resize(std::max<std::size_t>(2, most_workers_));
  for (; slots_.back().is_copy; slots_.pop_back()) {
    if (slots_.back().engine) {
      slots_.back().engine->shrink();
    }
  }
  for (Slot& slot : slots_) {
    slot.copies = 0;
    slot.waiting_at.reset();
  }
}

void Scheduler::transfer(Archive& archive, Meter& meter) {
  SOKO_ASSERT(!is_busy());
  archive(are_teams_in_step_, workers_[0].clock, workers_[1].clock, seeds_);
  for (Slot& slot : slots_) {
    if (slot.is_copy) {
      break;
    }
    archive(slot.spent, slot.due, slot.weight);
    if (archive.agree_on(slot.engine != nullptr)) {
      Slice slice{meter, 0, slot.terms.team};
      slot.engine->transfer(archive, slice);
    } else {
      slot.engine.reset();
    }
  }
}

}  // namespace soko
