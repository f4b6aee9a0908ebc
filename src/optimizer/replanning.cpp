#include "optimizer/replanning.hpp"

#include <algorithm>
#include <cmath>

namespace soko::optimizer {
namespace {

constexpr std::size_t narrowest_beam = 4;
constexpr std::size_t shortest_stretch = 12;

double size_of(const Beam& beam) {
  return static_cast<double>(beam.width * beam.legs) * static_cast<double>(beam.last - beam.first);
}

}  // namespace

bool Replanning::is_over(const Path& path) const {
  const auto pushes = static_cast<double>(path.pushes());
  return is_out_of_memory_ ||
         static_cast<double>(spent_in_vain_) >= std::min(patience_, pushes * pushes * 2e7);
}

// On a long solution, the passes go on gaining for longer, and new plans fail more often.
bool Replanning::is_due(const Path& path, Ticks spent_on_polish) const {
  const double share = std::clamp(
      parameters_->beam_pushes_for_equal_share / static_cast<double>(path.pushes() + 1), 0.6, 2.0);
  const Ticks delay = std::max<std::size_t>(path.pushes(), 100) * ticks_of(parameters_->beam_delay);
  return static_cast<double>(spent() + delay) < static_cast<double>(spent_on_polish) * share;
}

Ticks Replanning::ticks_for_trial(const Path& path) const {
  return (spent() / 32) + (path.pushes() * ticks_of(parameters_->beam_trial_work));
}

// Each gets effort by what it has lately gained for its effort, but never very little.
Replan Replanning::draw(const Path& path) {
  const auto rate_of = [](const Record& record) {
    return (record.recent_gain + 1) / (record.recent_ticks + 3e7);
  };
  const double ratio = std::clamp(rate_of(annealings_) / rate_of(beams_), 0.25, 4.0);
  if (widest_ < narrowest_beam ||
      static_cast<double>(annealings_.spent) <= static_cast<double>(beams_.spent) * ratio) {
    return draw_annealing(path);
  }
  return draw_beam(path);
}

std::optional<FreshStart> Replanning::draw_fresh_start(std::size_t length, Ticks spent_on_polish) {
  const Ticks effort = spent() + spent_on_polish;
  if (length + (length / 50) < length_after_leap_) {
    length_after_leap_ = length;
    spent_at_leap_ = effort;
  }
  const auto work = static_cast<Work>(static_cast<double>(effort) * parameters_->fresh_part /
                                      ticks_per_work_unit);
  if (effort < 2 * spent_at_leap_ || work < parameters_->fresh_least_work ||
      work < 2 * granted_to_fresh_starts_) {
    return std::nullopt;
  }
  granted_to_fresh_starts_ += work;
  return FreshStart{work, random_.next()};
}

Annealing Replanning::draw_annealing(const Path& path) {
  const std::size_t length = std::min(path.pushes(), parameters_->anneal_longest_stretch);
  const std::size_t first = first_of_any_stretch(path, length);
  return {.first = first,
          .last = first + length,
          .step_weight = objective_ == Objective::pushes ? random_.one_of({0, 0, 1})
                                                         : random_.one_of({1, 1, 2, 3}),
          .heat = random_.one_of({2, 4, 8}),
          .ticks = (length * ticks_of(parameters_->anneal_work_per_push)) + (annealings_.spent / 3),
          .seed = random_.next()};
}

// One that would stick out is moved in, since both ends are where plans go wrong.
std::size_t Replanning::first_of_any_stretch(const Path& path, std::size_t length) {
  const std::size_t middle = random_.below(static_cast<std::uint32_t>(path.pushes()));
  return std::min(middle - std::min(middle, length / 2), path.pushes() - length);
}

Beam Replanning::draw_beam(const Path& path) {
  Beam beam = {.last = path.pushes(), .seed = random_.next()};
  const std::size_t length =
      random_.happens(parameters_->beam_whole_chance)
          ? path.pushes()
          : std::max(shortest_stretch,
                     path.pushes() * random_.one_of({24, 16, 12, 8, 8, 6, 4, 3, 2}) / 32);
  if (length < path.pushes()) {
    beam.first = first_of_any_stretch(path, length);
    beam.last = beam.first + length;
    beam.pins_idle_boxes = random_.one_of({0, 1, 1}) != 0;
  } else {
    beam.tolerance = 25;
  }
  beam.has_waypoints = random_.below(6) != 0;
  beam.legs = beam.has_waypoints ? random_.one_of({2, 3, 4, 6}) : 2;
  beam.patience = random_.one_of({16, 16, 30, 30, 60});
  beam.step_weight = objective_ == Objective::pushes ? random_.one_of({0, 0, 1, 1, 1, 2})
                                                     : random_.one_of({1, 1, 2, 4, 4, 8});
  beam.region_weight = random_.one_of({0, 0, 8, 8, 24, 24, 48});
  beam.noise = random_.one_of({4, 12, 24});
  beam.searches_corrals = random_.one_of({0, 0, 0, 1}) != 0;
  beam.crowd_weight = random_.one_of({0, 768});
  const double part =
      static_cast<double>(beam.last - beam.first) / static_cast<double>(path.pushes());
  const double ticks = static_cast<double>(beams_.spent) * std::sqrt(part) /
                       random_.one_of({8, 32, 64, 128, 256, 256}) / (beam.searches_corrals ? 3 : 1);
  const double width = ticks * beam_sizes_ / beam_ticks_ / size_of(beam);
  beam.width = std::max(narrowest_beam,
                        static_cast<std::size_t>(std::min(width, static_cast<double>(widest_))));
  return beam;
}

bool is_mostly_new(const Replan& replan, const Path& path) {
  const Beam* const beam = std::get_if<Beam>(&replan);
  const Annealing* const annealing = std::get_if<Annealing>(&replan);
  const std::size_t pushes = beam != nullptr        ? beam->last - beam->first
                             : annealing != nullptr ? annealing->last - annealing->first
                                                    : path.pushes();
  return pushes > path.pushes() / 2;
}

void Replanning::report_pass(const Replan& replan, Ticks ticks, bool lacked_memory) {
  ++record_of(replan).passes;
  if (const Beam* const beam = std::get_if<Beam>(&replan)) {
    beam_ticks_ += static_cast<double>(ticks);
    beam_sizes_ += size_of(*beam);
    widest_ = lacked_memory ? std::min(widest_, beam->width / 2) : widest_;
  } else if (std::holds_alternative<Annealing>(replan)) {
    is_out_of_memory_ = is_out_of_memory_ || lacked_memory;
  }
}

void Replanning::report(const Replan& source, double gain, Ticks ticks) {
  spent_in_vain_ = gain > 0 ? 0 : spent_in_vain_ + ticks;
  Record& record = record_of(source);
  // The first half of its effort counts an eighth as much as the whole.
  const double kept =
      static_cast<double>(record.spent) / static_cast<double>(record.spent + (3 * ticks) + 1);
  record.recent_gain = (record.recent_gain * kept) + gain;
  record.recent_ticks = (record.recent_ticks * kept) + static_cast<double>(ticks);
  record.spent += ticks;
  record.gain += gain;
}

void Replanning::add_counters(std::vector<Counter>& counters) const {
  beams_.add_counters("beam", counters);
  annealings_.add_counters("annealing", counters);
  fresh_starts_.add_counters("fresh_start", counters);
}

}  // namespace soko::optimizer
