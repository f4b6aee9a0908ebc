#include "deadlock/deadlocks.hpp"

#include "base/invariant.hpp"
#include "deadlock/pi_corral.hpp"

namespace soko {

template <class Bits>
Deadlocks<Bits>::Deadlocks(const Terrain<Bits>& terrain, Direction direction, PatternLog& log,
                           MemoryAccount& account, const Parameters& parameters,
                           std::uint64_t cache_bytes)
    : terrain_(&terrain),
      direction_(direction),
      parameters_(&parameters),
      landings_(terrain.live(direction).after),
      patterns_(terrain, direction, log, account),
      frozen_walls_(terrain, direction, account, cache_bytes),
      corrals_(terrain, direction, patterns_, account, parameters.corral_askings, cache_bytes) {
  if (!parameters.deadlock_dead_squares) {
    landings_.fill(terrain.floor_bits());
  }
}

template <class Bits>
Bits Deadlocks<Bits>::worth_moving(const Position<Bits>& position, const Bits& movers) const {
  return parameters_->deadlock_pi_corrals && direction_ == Direction::forward
             ? boxes_worth_pushing<Bits>(*terrain_, terrain_->live(direction_), position,
                                         terrain_->target_bits(direction_), movers)
             : position.boxes;
}

template <class Bits>
bool Deadlocks<Bits>::is_dead(const Position<Bits>& position, const Bits& changed, Meter& meter,
                              bool is_matched) {
  SOKO_ASSERT(position.boxes.count() == terrain_->target_bits(opposite(direction_)).count());
  SOKO_ASSERT(position.reach.any() && !position.reach.meets(position.boxes));
  const Parameters& uses = *parameters_;
  return tallied(uses.deadlock_patterns && !is_matched && holds_pattern(position, meter),
                 prunings_.patterns) ||
         tallied(uses.deadlock_frozen_walls && is_walled_in(position, meter),
                 prunings_.walled_in) ||
         tallied(uses.deadlock_corral_search && corrals_.is_dead(position, changed, meter),
                 prunings_.corrals);
}

// Patterns may have been learned since this move, or the ones before it, were generated.
template <class Bits>
bool Deadlocks<Bits>::holds_pattern(const Position<Bits>& position, Meter& meter) {
  const Bits empty_targets = terrain_->target_bits(direction_) - position.boxes;
  const Square player = position.reach.first();
  bool holds = false;
  for (const Square box : position.boxes) {
    holds = holds || patterns_.match(position.boxes, box, player, empty_targets);
  }
  meter.spend(patterns_.take_cost());
  return holds;
}

template <class Bits>
bool Deadlocks<Bits>::is_walled_in(const Position<Bits>& position, Meter& meter) {
  const Terrain<Bits>& terrain = *terrain_;
  meter.spend(terrain.flood_cost() * 3);
  const Bits floor =
      frozen_part<Bits>(terrain, direction_, terrain.live(direction_), position).reach;
  if (position.boxes - floor != terrain.target_bits(direction_) - floor) {
    return true;
  }
  // On a large level the tables for a new floor are dear, so they get only a share of the effort.
  const Ticks before = meter.spent();
  const bool may_build =
      spent_on_walls_ <= (before + effort_elsewhere_) / parameters_->deadlock_walls_divisor;
  const bool is_dead = frozen_walls_.is_dead(position, floor, may_build, meter);
  spent_on_walls_ += meter.spent() - before;
  return is_dead;
}

template <class Bits>
bool Deadlocks<Bits>::is_part_dead(const Position<Bits>& position, Meter& meter) const {
  meter.spend(terrain_->flood_cost() * 3);
  const Position<Bits> frozen =
      frozen_part<Bits>(*terrain_, direction_, terrain_->live(direction_), position);
  return !terrain_->target_bits(direction_).includes(frozen.boxes);
}

SOKO_INSTANTIATE_FOR_BITS(Deadlocks);

}  // namespace soko
