// The macro moves from a position that pass the cheap deadlock tests.
#pragma once

#include <algorithm>

#include "solver/feature_search/censuses.hpp"
#include "solver/feature_search/exits.hpp"
#include "solver/shared/knowledge.hpp"

namespace soko {

/// Keeps an expansion short on a large open board.
inline constexpr std::size_t most_children = 6000;

template <class Bits>
struct MoveRequest {
  Direction direction;
  const Position<Bits>& position;
  int regions;
  const Bits& focus;  ///< Only these boxes move.
  std::size_t moves_per_box = most_children;
  const Exits<Bits>* exits = nullptr;
  Bits unused_exits;
  /// If given, these thin the moves out, but for those that reach the aim.
  Censuses<Bits>* censuses = nullptr;
  Bits aim;
};

/// The move of `box` to the stop. `hash` is of the boxes before it.
template <class Bits>
Child child_at(const Terrain<Bits>& terrain, std::uint64_t hash, Square box,
               const typename BoxMover<Bits>::Stop& stop) {
  const Square player = stop.reach.first();
  return {.hash = hash ^ terrain.box_key(box) ^ terrain.box_key(stop.square) ^
                  terrain.player_key(player),
          .move = {box, stop.square, player},
          .exit = terrain.wall(),
          .regions = static_cast<std::uint16_t>(stop.regions),
          .reach = static_cast<std::uint16_t>(stop.reach.count()),
          .steps = stop.steps};
}

/// The same move, after which the box leaves the board. The mover must still be exploring it.
template <class Bits>
Child leaving(const Terrain<Bits>& terrain, const BoxMover<Bits>& mover, Child child) {
  const Square player = mover.area().first();
  child.hash ^= terrain.box_key(child.move.to) ^ terrain.player_key(child.move.player) ^
                terrain.player_key(player);
  child.exit = child.move.to;
  child.move = {child.move.from, terrain.wall(), player};
  child.regions = static_cast<std::uint16_t>(mover.regions_without_box());
  return child;
}

/// Leaves them in the workspace. `foresee` gets each one's hash at once, to prefetch by.
template <class Bits, class Foresee>
void generate_moves(Workspace<Bits>& workspace, const MoveRequest<Bits>& request, Foresee foresee) {
  const Terrain<Bits>& terrain = workspace.knowledge.terrain();
  const Direction direction = request.direction;
  const Position<Bits>& position = request.position;
  Deadlocks<Bits>& deadlocks = workspace.deadlocks(direction);
  const std::array<Bits, 4>& live = deadlocks.landings();
  const Bits& targets = terrain.target_bits(direction);
  const Bits open = terrain.floor_bits() - position.boxes;
  const Bits worth_moving = deadlocks.worth_moving(position, request.focus);
  Bits movers;
  Bits wanted;  // Squares out of reach from which a box could be moved.
  for (const Heading heading : headings) {
    const Bits landings = live[heading] & open;
    movers |= terrain.movable(direction, heading, worth_moving, position.reach, landings);
    wanted |= terrain.stepped(
        terrain.movable(direction, heading, position.boxes, open - position.reach, landings),
        player_side(direction, heading));
  }
  movers &= request.focus;
  const std::size_t stops_per_box =
      std::min(request.moves_per_box, most_children / std::max(1, movers.count()));
  const std::uint64_t hash = terrain.hash_of(position.boxes);

  BoxMover<Bits>& mover = workspace.mover;
  std::vector<Child>& children = workspace.children;
  children.clear();
  Censuses<Bits>* const censuses = request.censuses;
  if (censuses != nullptr) {
    censuses->begin_expansion(position.boxes);
  }
  mover.set_position(position, request.regions);
  constexpr int corrals_nearby = 4;
  const int corrals =
      request.focus == position.boxes ? request.regions : std::min(request.regions, corrals_nearby);
  workspace.meter().spend(terrain.flood_cost() *
                          (2 + (direction == Direction::forward ? corrals : 0)));
  for (const Square box : movers) {
    const Bits others = position.boxes.without(box);
    const Bits empty_targets = request.exits != nullptr ? Bits() : targets - others;
    const std::size_t before = children.size();
    Ticks dropped = 0;
    const auto admit = [&](Square square, Square player) {
      return (censuses == nullptr || censuses->is_first_to_reach(box, square)) &&
             !deadlocks.is_dead_on_arrival(others.with(square), square, player,
                                           empty_targets.without(square));
    };
    const auto visit = [&](const typename BoxMover<Bits>::Stop& stop) {
      std::uint32_t census = 0;
      if (censuses != nullptr) {
        const bool reaches_aim = request.aim.has(stop.square) && !request.aim.has(box);
        census = censuses->after(box, stop.square, stop.reach, workspace.meter());
        if (!reaches_aim && !censuses->takes_another_move_to(census)) {
          ++dropped;
          return;
        }
      }
      Child child = child_at(terrain, hash, box, stop);
      child.census = census;
      child.opens = stop.reach.meets(wanted);
      children.push_back(child);
      foresee(child.hash);
      if (request.unused_exits.has(stop.square) && request.exits->allows(stop, mover.area())) {
        children.push_back(leaving(terrain, mover, child));
      }
    };
    const int floods = mover.explore(direction, box, live, stops_per_box, admit, visit);
    workspace.meter().spend(60 + (floods * terrain.flood_cost() / 2) +
                            deadlocks.patterns().take_cost() +
                            (dropped * (50 + (terrain.set_cost() * 2))) +
                            ((children.size() - before) * (70 + (terrain.set_cost() * 8))));
  }
}

}  // namespace soko
