// All the deadlock tests of one direction, in tiers by cost. Every one of them is sound: a position
// that is called dead has no solution. One thread uses one of these at a time.
#pragma once

#include <array>

#include "bounds/terrain.hpp"
#include "deadlock/corral_prover.hpp"
#include "deadlock/freeze.hpp"
#include "deadlock/frozen_walls.hpp"
#include "deadlock/patterns.hpp"
#include "runtime/parameters.hpp"

namespace soko {

/// How many positions each test has called dead.
struct Prunings {
  std::int64_t frozen = 0;
  std::int64_t patterns = 0;
  std::int64_t walled_in = 0;
  std::int64_t corrals = 0;
};

template <class Bits>
class Deadlocks {
 public:
  /// Each of its two caches stays within `cache_bytes`. The parameters must outlive it.
  Deadlocks(const Terrain<Bits>& terrain, Direction direction, PatternLog& log,
            MemoryAccount& account, const Parameters& parameters = default_parameters,
            std::uint64_t cache_bytes = UINT64_MAX);
  Deadlocks(const Deadlocks&) = delete;
  Deadlocks& operator=(const Deadlocks&) = delete;

  /// The live squares, for a box that arrives along each heading.
  [[nodiscard]] const std::array<Bits, 4>& landings() const { return landings_; }
  /// The boxes whose moves may as well come first. Often that is all of them. Only corrals near the
  /// `movers` are looked at.
  [[nodiscard]] Bits worth_moving(const Position<Bits>& position, const Bits& movers) const;

  /// The cheap tier, for every move that is generated: `box` has just arrived on a live square.
  /// `empty_targets` is as for Patterns::match().
  bool is_dead_on_arrival(const Bits& boxes, Square box, Square player, const Bits& empty_targets) {
    return tallied(parameters_->deadlock_freeze &&
                       freezes_off_target<Bits>(*terrain_, direction_, terrain_->live(direction_),
                                                boxes, box),
                   prunings_.frozen) ||
           tallied(
               parameters_->deadlock_patterns && patterns_.match(boxes, box, player, empty_targets),
               prunings_.patterns);
  }

  /// The costly tier, for a move that is played. The position must hold all of the level's boxes,
  /// and be one that the search can reach. `changed` are the squares worth a closer look.
  /// With `is_matched`, it is known to hold none of the patterns.
  bool is_dead(const Position<Bits>& position, const Bits& changed, Meter& meter,
               bool is_matched = false);
  /// What is left of that tier for a position from which boxes were taken away.
  bool is_part_dead(const Position<Bits>& position, Meter& meter) const;

  Patterns<Bits>& patterns() { return patterns_; }
  [[nodiscard]] const Prunings& prunings() const { return prunings_; }
  /// The dearest test gets only a share of the effort: what the meter shows, and this.
  void set_effort_elsewhere(std::int64_t ticks) { effort_elsewhere_ = ticks; }

  void transfer(Archive& archive) { archive(patterns_, frozen_walls_, corrals_, spent_on_walls_); }

 private:
  static bool tallied(bool is_dead, std::int64_t& count) {
    count += is_dead ? 1 : 0;
    return is_dead;
  }
  bool is_walled_in(const Position<Bits>& position, Meter& meter);
  bool holds_pattern(const Position<Bits>& position, Meter& meter);

  const Terrain<Bits>* terrain_;
  Direction direction_;
  const Parameters* parameters_;
  Prunings prunings_;
  std::array<Bits, 4> landings_;
  Patterns<Bits> patterns_;
  FrozenWalls<Bits> frozen_walls_;
  CorralProver<Bits> corrals_;
  Ticks spent_on_walls_ = 0;
  std::int64_t effort_elsewhere_ = 0;
};

}  // namespace soko
