// Planning a stretch of the path afresh, by beam searches from its two ends in turn.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "optimizer/pass.hpp"

namespace soko::optimizer {

struct Beam {
  /// What a push weighs, made or still to be made.
  static constexpr int push_weight = 16;

  std::size_t first = 0;  ///< Stops of the path.
  std::size_t last = 0;
  bool pins_idle_boxes = false;  ///< Those that the path leaves alone between the two.
  std::size_t width = 1;         ///< Positions for each number of pushes.
  int legs = 2;                  ///< Searches, each from the other end than the last.
  bool has_waypoints = true;     ///< A leg heads for a position of the last, not for the far end.
  int patience = 16;             ///< Pushes without progress after which a leg ends.
  int step_weight = 1;
  int region_weight = 0;  ///< Of each area of free floor.
  int noise = 0;          ///< The most that chance adds to a position's weight.
  int tolerance = 0;      ///< The percentage by which a new way may weigh more than the path's.
  bool searches_corrals = true;
  int crowd_weight = 0;  ///< Of a whole layer of lighter positions with the player on its square.
  std::uint64_t seed = 0;
};

/// One thread's deadlock tests, which learn from beam to beam.
class Planner {
 public:
  Planner() = default;
  Planner(const Planner&) = delete;
  Planner& operator=(const Planner&) = delete;
  virtual ~Planner() = default;

  /// Its findings may be dearer than the path, since another plan may yet be polished.
  virtual std::unique_ptr<Pass> start(const Path& path, const Beam& beam) = 0;
};

bool suits_planner(const Grid& grid);
/// The scratch board must outlive it.
std::unique_ptr<Planner> make_planner(ScratchBoard& scratch);

}  // namespace soko::optimizer
