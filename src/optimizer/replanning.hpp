// When to plan afresh, and with which beam. No setting suits every level, and a beam's luck varies
// much, so each is drawn at random. They grow with the effort so far, so there is always more to
// try.
#pragma once

#include <cstdint>

#include "base/random.hpp"
#include "optimizer/beam.hpp"
#include "runtime/parameters.hpp"

namespace soko::optimizer {

class Replanning {
 public:
  /// It ends once nothing was gained for `patience` ticks.
  Replanning(Objective objective, double patience, std::uint64_t seed, const Parameters& parameters)
      : parameters_(&parameters), objective_(objective), patience_(patience), random_(seed) {}

  [[nodiscard]] bool is_over(const Path& path) const;
  /// Whether it is behind its share of the effort.
  [[nodiscard]] bool is_due(const Path& path, Ticks spent_on_polish) const;
  /// Whether a beam has gained much at once.
  [[nodiscard]] bool has_found_plan() const { return has_found_plan_; }
  Beam draw(const Path& path, bool is_whole);

  [[nodiscard]] Ticks ticks_for_trial(const Path& path) const;

  void report_beam(const Beam& beam, Ticks ticks, bool lacked_memory);
  /// Of a beam or a trial. `gain` is in the objective's first part.
  void report(double gain, Ticks ticks, bool is_much);
  void add_counters(std::vector<Counter>& counters) const;

 private:
  const Parameters* parameters_;
  Objective objective_;
  double patience_;
  Random random_;
  std::size_t widest_ = 1 << 18;
  // What the beams have taken, and their widths times their legs times their pushes.
  double beam_ticks_ = 3e5;
  double beam_sizes_ = 100;
  std::int64_t beams_ = 0;
  Ticks spent_ = 0;
  Ticks spent_in_vain_ = 0;
  double gain_ = 0;
  bool has_found_plan_ = false;
};

}  // namespace soko::optimizer
