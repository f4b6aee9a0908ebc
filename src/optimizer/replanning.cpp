#include "optimizer/replanning.hpp"

#include <algorithm>
#include <cmath>
#include <initializer_list>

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
  return widest_ < narrowest_beam ||
         static_cast<double>(spent_in_vain_) >= std::min(patience_, pushes * pushes * 2e7);
}

// On a long solution, the passes go on gaining for longer, and beams get lost more often.
bool Replanning::is_due(const Path& path, Ticks spent_on_polish) const {
  const double share = std::clamp(
      parameters_->beam_pushes_for_equal_share / static_cast<double>(path.pushes() + 1), 0.6, 2.0);
  return static_cast<double>(spent_ + (path.pushes() * ticks_of(parameters_->beam_delay))) <
         static_cast<double>(spent_on_polish) * share;
}

Ticks Replanning::ticks_for_trial(const Path& path) const {
  return (spent_ / 32) + (path.pushes() * ticks_of(parameters_->beam_trial_work));
}

Beam Replanning::draw(const Path& path, bool is_whole) {
  const auto one_of = [&](std::initializer_list<int> choices) {
    return choices.begin()[random_.below(static_cast<std::uint32_t>(choices.size()))];
  };
  Beam beam = {.last = path.pushes(), .seed = random_.next()};
  const std::size_t length =
      random_.below(100) < (is_whole ? 67 : parameters_->beam_whole_chance)
          ? path.pushes()
          : std::max(shortest_stretch, path.pushes() * one_of({24, 16, 12, 8, 8, 6, 4, 3, 2}) / 32);
  if (length < path.pushes()) {
    // A stretch that would stick out is moved in, since both ends are where plans go wrong.
    const std::size_t middle = random_.below(static_cast<std::uint32_t>(path.pushes()));
    beam.first = std::min(middle - std::min(middle, length / 2), path.pushes() - length);
    beam.last = beam.first + length;
    beam.pins_idle_boxes = one_of({0, 1, 1}) != 0;
  } else {
    beam.tolerance = 25;
  }
  beam.has_waypoints = random_.below(6) != 0;
  beam.legs = beam.has_waypoints ? one_of({2, 3, 4, 6}) : 2;
  beam.patience = one_of({16, 16, 30, 30, 60});
  beam.step_weight =
      objective_ == Objective::pushes ? one_of({0, 0, 1, 1, 1, 2}) : one_of({1, 1, 2, 4, 4, 8});
  beam.step_weight = is_whole ? one_of({1, 1, 2}) : beam.step_weight;
  beam.region_weight = one_of({0, 0, 8, 8, 24, 24, 48});
  beam.noise = one_of({4, 12, 24});
  beam.searches_corrals = one_of({0, 0, 0, 1}) != 0;
  beam.crowd_weight = one_of({0, 768});
  const double part =
      static_cast<double>(beam.last - beam.first) / static_cast<double>(path.pushes());
  const double ticks = static_cast<double>(spent_) * std::sqrt(part) /
                       one_of({8, 32, 64, 128, 256, 256}) / (beam.searches_corrals ? 3 : 1);
  const double width = ticks * beam_sizes_ / beam_ticks_ / size_of(beam);
  beam.width = std::max(narrowest_beam * (is_whole ? 3 : 1),
                        static_cast<std::size_t>(std::min(width, static_cast<double>(widest_))));
  return beam;
}

void Replanning::report_beam(const Beam& beam, Ticks ticks, bool lacked_memory) {
  ++beams_;
  beam_ticks_ += static_cast<double>(ticks);
  beam_sizes_ += size_of(beam);
  widest_ = lacked_memory ? std::min(widest_, beam.width / 2) : widest_;
}

void Replanning::report(double gain, Ticks ticks, bool is_much) {
  has_found_plan_ = has_found_plan_ || is_much;
  spent_ += ticks;
  spent_in_vain_ = gain > 0 ? 0 : spent_in_vain_ + ticks;
  gain_ += gain;
}

void Replanning::add_counters(std::vector<Counter>& counters) const {
  counters.push_back({"beam_passes", beams_});
  counters.push_back({"beam_work", static_cast<std::int64_t>(spent_ / ticks_per_work_unit)});
  counters.push_back({"beam_saved", static_cast<std::int64_t>(gain_)});
}

}  // namespace soko::optimizer
