// When to plan afresh, and in which way. No setting suits every level, and luck
// varies much, so each is drawn at random. They grow with the effort so far, so there is always
// more to try.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <variant>

#include "base/random.hpp"
#include "optimizer/annealing.hpp"
#include "optimizer/beam.hpp"
#include "optimizer/fresh_start.hpp"
#include "optimizer/harvest.hpp"
#include "runtime/parameters.hpp"

namespace soko::optimizer {

using Replan = std::variant<Beam, Annealing, FreshStart>;

/// Whether it takes on more than half of the path.
bool is_mostly_new(const Replan& replan, const Path& path);

class Replanning {
 public:
  /// It ends once nothing was gained for `patience` ticks.
  Replanning(const Grid& grid, Objective objective, double patience, std::uint64_t seed,
             const Parameters& parameters)
      : parameters_(&parameters),
        objective_(objective),
        patience_(patience),
        random_(seed),
        widest_(suits_planner(grid) ? 1 << 18 : 0) {}

  [[nodiscard]] bool is_over(const Path& path) const;
  /// Whether it is behind its share of the effort.
  [[nodiscard]] bool is_due(const Path& path, Ticks spent_on_polish) const;
  Replan draw(const Path& path);
  /// One is due now and then, once the path has hardly shortened in the later half of the effort.
  std::optional<FreshStart> draw_fresh_start(std::size_t length, Ticks spent_on_polish);

  [[nodiscard]] Ticks ticks_for_trial(const Path& path) const;

  void report_pass(const Replan& replan, Ticks ticks, bool lacked_memory);
  /// Of that pass, or of the trial of its findings. `gain` is in the objective's first part.
  void report(const Replan& source, double gain, Ticks ticks);
  void add_counters(std::vector<Counter>& counters) const;

 private:
  struct Record : Harvest {
    double recent_gain = 0;
    double recent_ticks = 0;
  };

  [[nodiscard]] Ticks spent() const { return beams_.spent + annealings_.spent; }
  Record& record_of(const Replan& replan) {
    return *std::array{&beams_, &annealings_, &fresh_starts_}[replan.index()];
  }
  Annealing draw_annealing(const Path& path);
  Beam draw_beam(const Path& path);
  std::size_t first_of_any_stretch(const Path& path, std::size_t length);

  const Parameters* parameters_;
  Objective objective_;
  double patience_;
  Random random_;
  std::size_t widest_;
  // What the beams have taken, and their widths times their legs times their pushes.
  double beam_ticks_ = 3e5;
  double beam_sizes_ = 100;
  Record beams_;
  Record annealings_;
  Record fresh_starts_;
  Work granted_to_fresh_starts_ = 0;
  std::size_t length_after_leap_ = SIZE_MAX;  // A leap shortens the path by a fiftieth.
  Ticks spent_at_leap_ = 0;
  Ticks spent_in_vain_ = 0;
  bool is_out_of_memory_ = false;
};

}  // namespace soko::optimizer
