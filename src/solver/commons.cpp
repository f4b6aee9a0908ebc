#include "solver/commons.hpp"

namespace soko {

template <class Bits>
Commons<Bits>::Commons(Grid grid, MemoryPool& pool, Meter& meter)
    : terrain_(std::move(grid), meter),
      account_(pool),
      trail_(account_),
      meetings_(account_),
      patterns_{PatternLog(account_), PatternLog(account_)} {
  Trail::Writer writer(trail_);
  const std::shared_ptr<MeetingTable::Slots> slots = meetings_.open(0, meter);
  for (const Direction direction : {Direction::forward, Direction::backward}) {
    for (const Position<Bits>& origin : terrain_.origins(direction)) {
      const std::uint64_t hash = terrain_.hash_of(origin);
      const BoxMove stand{terrain_.wall(), terrain_.wall(), origin.reach.first()};
      const TrailId id = writer.write({no_trail, stand, static_cast<std::uint16_t>(hash)});
      slots->note(direction, hash, id);
      origins_[index(direction)].push_back({origin, id});
      meter.spend(terrain_.flood_cost() + terrain_.boxes().size());
    }
  }
}

template <class Bits>
const DistanceTable& Commons<Bits>::distances(Direction direction, Meter& meter) {
  return distances_[index(direction)].get([&] {
    return DistanceTable(terrain_.sides(), direction, terrain_.targets(direction), account_, meter);
  });
}

template <class Bits>
const std::vector<std::uint64_t>& Commons<Bits>::choices(Direction direction, Meter& meter) {
  return choices_[index(direction)].get([&] {
    return reachable_targets(terrain_.sides(), direction, terrain_.targets(direction), meter);
  });
}

template <class Bits>
std::optional<std::vector<BoxMove>> Commons<Bits>::join(Direction direction,
                                                        const std::vector<BoxMove>& moves,
                                                        const Position<Bits>& position,
                                                        TrailId other) const {
  const std::vector<BoxMove> other_moves = trail_.moves_to(other);
  Bits boxes = terrain_.target_bits(direction);
  for (std::size_t i = 1; i < other_moves.size(); ++i) {
    boxes = terrain_.boxes_after(boxes, other_moves[i]);
  }
  if (boxes != position.boxes || !position.reach.has(other_moves.back().player)) {
    return std::nullopt;
  }
  const std::vector<BoxMove>& pushes = direction == Direction::forward ? moves : other_moves;
  const std::vector<BoxMove>& pulls = direction == Direction::forward ? other_moves : moves;
  std::vector<BoxMove> solution(pushes.begin() + 1, pushes.end());
  for (std::size_t i = pulls.size() - 1; i > 0; --i) {
    solution.push_back({pulls[i].to, pulls[i].from, pulls[i - 1].player});
  }
  return solution;
}

SOKO_INSTANTIATE_FOR_BITS(Commons);

}  // namespace soko
