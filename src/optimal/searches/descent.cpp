#include "optimal/searches/descent.hpp"

#include <utility>

#include "base/memory.hpp"
#include "optimizer/optimize_job.hpp"
#include "solver/solve_job.hpp"

namespace soko::optimal {

Steppable::Step Descent::step(Slice& slice) {
  if (errand_.job() == nullptr) {
    begin_round();
  }
  while (!slice.is_over()) {
    if (errand_.advance(slice.meter)) {
      return end_round();
    }
    if (errand_.job()->progress().best_length == first_part(known.floor) &&
        first_part(known.floor) < first_part(known.ceiling)) {
      errand_.job()->cancel();
    }
  }
  return Step::paused;
}

std::optional<std::string> Descent::last_solution() { return errand_.stop_for_solution(); }

void Descent::teach(Lessons& lessons) const {
  const std::string own =
      errand_.job() != nullptr && !is_optimizing_ ? errand_.job()->lessons() : "";
  for (const std::string& bytes : own.empty() ? options_.lessons : std::vector{own}) {
    lessons.text += unpack_lessons(*board_, bytes).text;
  }
}

void Descent::begin_round() {
  const double patience = parameters_of(budget_->limits()).descent_patience * ticks_per_work_unit;
  is_optimizing_ = known.solution != nullptr;
  if (is_optimizing_) {
    options_.lessons.clear();
    round_work_ *= 2;
  }
  errand_.begin(
      is_optimizing_
          ? make_optimize_job(*board_, *known.solution,
                              {objective_, budget_->limits_for_part(round_work_), options_.seed++},
                              {.patience = patience, .replans = true})
          : make_solve_job(*board_, budget_->limits_for_part(0), options_));
}

Steppable::Step Descent::end_round() {
  Result result = errand_.job()->result();
  if (result.status == Status::unknown) {
    // There are none if the solver has refused those that it was given.
    options_.lessons = {errand_.job()->lessons()};
    std::erase(options_.lessons, "");
  }
  errand_.end();
  const bool lacked_memory = result.reason == to_word(StopReason::memory_limit);
  if (result.status == Status::solved) {
    findings.solution = std::move(result.solution);
    return is_optimizing_ && (result.reason.empty() || lacked_memory) ? Step::gave_up
                                                                      : Step::paused;
  }
  if (lacked_memory) {
    throw OutOfMemory();
  }
  findings.floor = result.status == Status::unsolvable ? endless_cost : 0;
  return Step::paused;
}

}  // namespace soko::optimal
