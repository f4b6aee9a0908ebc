// PI-corral pruning (Brian Damgaard's idea). A corral is floor that the player cannot reach. If it
// has work left in it, and each first push of its fence goes inward and can be made now, then one
// of those pushes may as well come first. That keeps the fewest pushes, but not the fewest moves.
#pragma once

#include <limits>
#include <optional>

#include "board/maze.hpp"
#include "bounds/live_squares.hpp"

namespace soko {

/// Grows the corral by whatever stands in the way of a push, until each possible first push is
/// inward and at hand. Nothing if the player can push a fence box along the outside, or if
/// it still grows after so many rounds.
template <class Bits>
std::optional<Position<Bits>> closed_corral(const Maze<Bits>& maze, const LiveSquares<Bits>& live,
                                            const Position<Bits>& position, const Bits& outward,
                                            Bits inside, int rounds) {
  const Bits unreached = maze.floor_bits() - position.boxes - position.reach;
  Bits fence;
  for (; rounds > 0; --rounds) {
    fence |= maze.around(inside) & position.boxes;
    if (fence.meets(outward)) {
      return std::nullopt;
    }
    const Bits outside = maze.floor_bits() - inside - fence;
    Bits in_the_way;
    for (const Heading heading : headings) {
      const Heading back = opposite(heading);
      const Bits pushable =
          maze.movable(Direction::forward, heading, fence, outside, live.after[heading] - fence);
      in_the_way |= maze.stepped(pushable, back) - position.reach;
      in_the_way |=
          maze.stepped(pushable & maze.stepped(position.reach, heading), heading) - inside;
    }
    if (in_the_way.empty()) {
      return Position<Bits>{fence, inside};
    }
    fence |= in_the_way & position.boxes;
    if (in_the_way.meets(unreached)) {
      inside |= maze.flood(in_the_way & unreached, unreached);
    }
  }
  return std::nullopt;
}

/// The boxes whose pushes are worth trying: the fence of the tightest PI-corral, or else all.
/// `goals_to_fill` are the goals that count as work while they are empty. Unless all boxes are
/// `movers`, only corrals that one of those can be pushed into are looked at.
template <class Bits>
Bits boxes_worth_pushing(const Maze<Bits>& maze, const LiveSquares<Bits>& live,
                         const Position<Bits>& position, const Bits& goals_to_fill,
                         const Bits& movers) {
  const Bits open = maze.floor_bits() - position.boxes;
  const Bits unreached = open - position.reach;
  if (unreached.empty()) {
    return position.boxes;
  }
  Bits outward;
  Bits pushable;
  for (const Heading heading : headings) {
    const Bits landings = live.after[heading] & open;
    const Bits boxes =
        maze.movable(Direction::forward, heading, position.boxes, position.reach, landings);
    pushable |= boxes;
    outward |= boxes & maze.stepped(position.reach, opposite(heading));
  }
  Bits best = position.boxes;
  int fewest = std::numeric_limits<int>::max();
  // On a crowded board a corral may spread everywhere, and then prunes little.
  const bool is_thorough = movers == position.boxes;
  const int rounds = is_thorough ? std::numeric_limits<int>::max() : 4;
  for (Bits seeds = is_thorough ? unreached
                                : maze.around((pushable & movers) - outward) & unreached;
       seeds.any();) {
    const Bits region = maze.flood(seeds.first(), unreached);
    seeds -= region;
    const auto corral = closed_corral(maze, live, position, outward, region, rounds);
    if (!corral || (maze.target_bits(Direction::forward).includes(corral->boxes) &&
                    !corral->reach.meets(goals_to_fill))) {
      continue;
    }
    if (const int choices = (corral->boxes & pushable).count(); choices < fewest) {
      fewest = choices;
      best = corral->boxes;
    }
  }
  return best;
}

template <class Bits>
Bits boxes_worth_pushing(const Maze<Bits>& maze, const LiveSquares<Bits>& live,
                         const Position<Bits>& position, const Bits& goals_to_fill) {
  return boxes_worth_pushing(maze, live, position, goals_to_fill, position.boxes);
}

}  // namespace soko
