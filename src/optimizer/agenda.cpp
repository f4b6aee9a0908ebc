#include "optimizer/agenda.hpp"

#include <algorithm>
#include <array>

#include "base/invariant.hpp"
#include "base/random.hpp"

namespace soko::optimizer {
namespace {

enum class Technique : std::uint8_t { reordering, vicinity, slices };

struct Kind {
  Technique technique;
  int strays;
  // Typical of the smallest size: its work for each push, and the share of the moves that it saves.
  double ticks_per_push;
  double saving;
};

constexpr std::array<Kind, 6> kinds = {{{Technique::reordering, 0, 1'000, 0.012},
                                        {Technique::vicinity, 1, 6'000, 0.08},
                                        {Technique::vicinity, 2, 15'000, 0.02},
                                        {Technique::vicinity, 3, 25'000, 0.02},
                                        {Technique::vicinity, Vicinity::most_strays, 60'000, 0.01},
                                        {Technique::slices, 0, 20'000, 0.002}}};
constexpr std::size_t sizes = 7;
/// With no more, a slice soon holds the whole level, which ends the run.
constexpr std::size_t few_boxes = 4;

}  // namespace

Agenda::Agenda(const Path& path, std::size_t boxes, double patience, std::uint64_t seed,
               const Parameters& parameters)
    : parameters_(&parameters), patience_(patience) {
  Random random(seed);
  for (const Kind& kind : kinds) {
    double ticks = kind.ticks_per_push * static_cast<double>(path.pushes());
    for (std::size_t size = 0; size < sizes; ++size, ticks *= parameters_->agenda_growth) {
      const double luck = seed == 0 ? 1 : (1 << random.below(5)) / 4.0;
      const bool holds_level = kind.technique == Technique::slices && boxes <= few_boxes;
      const double gain =
          luck * kind.saving * static_cast<double>(path.moves().size()) * (holds_level ? 10 : 1);
      promises_.push_back({.gain = gain, .ticks = ticks, .first_gain = gain});
    }
  }
}

std::optional<Agenda::Item> Agenda::take() {
  std::optional<Item> best;
  double best_rate = 1 / patience_;
  for (Item item = 0; item < promises_.size(); ++item) {
    const Promise& promise = promises_[item];
    if (!promise.is_under_way && !promise.is_struck && promise.gain > best_rate * promise.ticks) {
      best = item;
      best_rate = promise.gain / promise.ticks;
    }
  }
  if (best) {
    promises_[*best].is_under_way = true;
  }
  return best;
}

std::unique_ptr<Pass> Agenda::start(Item item, ScratchBoard& scratch, const Path& path) {
  const Kind& kind = kinds[item / sizes];
  const auto size = static_cast<int>(item % sizes);
  const int width = 1 << (2 * size);
  switch (kind.technique) {
    case Technique::reordering:
      return reorder_runs(scratch, path, std::size_t{8} * width);
    case Technique::vicinity:
      return search_vicinity(
          scratch, path, {kind.strays, width, kind.strays == 1 ? 3 + (5 * size) : 4 + (3 * size)});
    case Technique::slices:
      break;
  }
  return resolve_slices(scratch, path, 2 + size + (size * size / 4), std::size_t{16} * width);
}

void Agenda::report(Item item, double gain, Ticks ticks) {
  SOKO_ASSERT(promises_[item].is_under_way && gain >= 0);
  Harvest& harvest = harvests_[static_cast<std::size_t>(kinds[item / sizes].technique)];
  harvest = {harvest.passes + 1, harvest.spent + ticks, harvest.gain + gain};
  note_gain(gain, /*has_new_plan=*/false);
  const Item smallest = item - (item % sizes);
  for (Item smaller = smallest; smaller < item; ++smaller) {
    promises_[smaller].gain =
        std::min(promises_[smaller].gain, gain * parameters_->agenda_gain_of_smaller);
  }
  promises_[item] = {.gain = gain * parameters_->agenda_gain_of_same,
                     .ticks = static_cast<double>(ticks),
                     .first_gain = promises_[item].first_gain};
  for (Item larger = item + 1; larger < smallest + sizes; ++larger) {
    Promise& promise = promises_[larger];
    promise.gain = (promise.gain * parameters_->agenda_kept_by_larger) +
                   (gain * parameters_->agenda_gain_of_larger);
    promise.ticks = promises_[larger - 1].ticks * parameters_->agenda_growth;
  }
}

void Agenda::note_gain(double gain, bool has_new_plan) {
  // A changed path has new chances for every pass.
  for (Promise& promise : promises_) {
    promise.gain =
        has_new_plan ? promise.first_gain : promise.gain + (gain * parameters_->agenda_gain_of_any);
  }
}

Ticks Agenda::spent() const { return harvests_[0].spent + harvests_[1].spent + harvests_[2].spent; }

void Agenda::strike(Item item) {
  for (Item larger = item; larger / sizes == item / sizes; ++larger) {
    promises_[larger].is_struck = true;
  }
}

std::vector<Counter> Agenda::counters() const {
  constexpr std::array names = {"reordering", "vicinity", "slices"};
  std::vector<Counter> counters;
  for (std::size_t technique = 0; technique < names.size(); ++technique) {
    harvests_[technique].add_counters(names[technique], counters);
  }
  return counters;
}

}  // namespace soko::optimizer
