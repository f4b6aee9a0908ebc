#include "solver/scheduler.hpp"

#include <algorithm>

namespace soko {
namespace {

constexpr Ticks shortest_slice = 100'000;
constexpr Ticks longest_slice = 8'000'000;
constexpr Ticks usual_share = 10;

}  // namespace

Scheduler::Scheduler(const std::vector<Recipe>& recipes) : recipes_(&recipes) {
  for (const Recipe& recipe : recipes) {
    lanes_.push_back({.recipe = &recipe, .due = recipe.delay * ticks_per_work_unit});
  }
}

std::optional<Scheduler::Slice> Scheduler::begin_slice() {
  Turns* next = nullptr;
  for (Turns& lane : lanes_) {
    if (!lane.is_busy && !lane.is_closed && (next == nullptr || lane.due < next->due)) {
      next = &lane;
    }
  }
  if (next == nullptr) {
    if (!may_open_lanes_) {
      return std::nullopt;
    }
    // With another seed a scout breaks its ties differently, and so finds other boards.
    const Recipe* recipe = nullptr;
    do {
      recipe = &(*recipes_)[next_twin_++ % recipes_->size()];
    } while (recipe->legs.size() < 2 || recipe->runs_once);
    const Turns twin{.recipe = recipe, .due = lanes_.back().due};
    next = &lanes_.emplace_back(twin);
  }
  next->is_busy = true;
  return Slice{static_cast<std::size_t>(next - lanes_.data()),
               std::clamp(next->spent / 8, shortest_slice, longest_slice)};
}

void Scheduler::end_slice(std::size_t lane, Ticks spent) {
  Turns& turns = lanes_[lane];
  turns.is_busy = false;
  turns.spent += spent;
  turns.due += spent * usual_share / turns.recipe->share;
}

bool Scheduler::has_open_lanes() const {
  return std::any_of(lanes_.begin(), lanes_.end(),
                     [](const Turns& lane) { return !lane.is_closed; });
}

}  // namespace soko
