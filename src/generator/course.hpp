// A solution as its pushes, on the floor that is left of a room.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <string>
#include <vector>

#include "board/maze.hpp"
#include "board/pusher.hpp"
#include "generator/workbench.hpp"

namespace soko::generator {

template <class Bits>
class Course {
 public:
  /// The maze and the bench must outlive it.
  Course(const Maze<Bits>& maze, const Bits& first_boxes, Workbench& bench)
      : floor(maze.floor_bits()), boxes(first_boxes), maze_(&maze), bench_(&bench) {}

  Bits floor;
  Bits boxes;
  Square player = 0;
  std::vector<Push> pushes;

  [[nodiscard]] Square stand_for(Push push) const {
    return maze_->next(push.box, opposite(push.heading));
  }

  /// Puts the player `steps` before the first push, or as near to that as the floor allows.
  void place_player(int steps) {
    player = stand_for(pushes.front());
    const Bits barred =
        bench_->request.player_may_start_on_goal ? Bits() : maze_->target_bits(Direction::forward);
    Bits ring = Bits::of(player);
    Bits open = (floor - boxes) - ring;
    for (int step = 0; step < steps || (barred.has(player) && step < most_first_steps); ++step) {
      ring = maze_->around(ring) & open;
      open -= ring;
      if (const std::vector<Square> squares = Maze<Bits>::squares_of(ring - barred);
          !squares.empty()) {
        player = squares[bench_->random.below(static_cast<std::uint32_t>(squares.size()))];
      }
    }
  }

  /// LURD, with shortest walks.
  [[nodiscard]] std::string moves() const {
    // To the player, a new wall is a box that is never pushed.
    Pusher pusher(*maze_, Maze<Bits>::squares_of(boxes | (maze_->floor_bits() - floor)), player);
    for (const Push push : pushes) {
      bench_->meter.spend(30 + (30 * pusher.play(push)));
    }
    return pusher.steps();
  }

  /// Walls up all that these pushes can do without. That leaves them a shortest solution.
  void tighten() {
    Bits trodden = Bits::of(player) | maze_->target_bits(Direction::forward) | boxes;
    Bits needed = trodden;
    Square square = player;
    for (const char move : moves()) {
      square = maze_->next(square, maze_->heading_of(move));
      trodden.add(square);
    }
    for (const Push push : pushes) {
      needed = needed.with(stand_for(push)).with(maze_->next(push.box, push.heading));
    }
    floor = with_twins(trodden);
    wall_up(needed, [this] { return can_be_walked(); });
  }

  /// Tries a wall on each square but the `needed` ones and their twins, and keeps it if
  /// `is_solvable` then. The outer squares go first, which leaves the level compact.
  template <class IsSolvable>
  void wall_up(const Bits& needed, IsSolvable is_solvable) {
    std::vector<Square> suspects = Maze<Bits>::squares_of(floor - with_twins(needed));
    const auto stride = static_cast<int>(maze_->stride());
    const int rows = static_cast<int>(maze_->size()) / stride;
    const auto rank = [&](int square) {
      return std::pair(std::abs((2 * (square / stride)) + 1 - rows) +
                           std::abs((2 * (square % stride)) + 2 - stride),
                       square);
    };
    std::sort(suspects.begin(), suspects.end(), [&](int a, int b) { return rank(a) > rank(b); });
    for (const Square square : suspects) {
      if (const Square twin = twin_of(square); twin >= square) {
        bench_->poll();
        floor = floor.without(square).without(twin);
        if (!is_solvable()) {
          floor = floor.with(square).with(twin);
        }
      }
    }
  }

  /// The room must be the maze's, without boxes or a player.
  [[nodiscard]] Board drawn_in(Board room) const {
    for (const Square square : maze_->floor()) {
      Tile& tile = room[maze_->place_of(square)];
      tile = {!floor.has(square), tile.goal, boxes.has(square), square == player};
    }
    return room;
  }

 private:
  [[nodiscard]] Square twin_of(Square square) const {
    return bench_->request.symmetry == Symmetry::none
               ? square
               : maze_->square_at(bench_->request.twin_of(maze_->place_of(square)));
  }

  [[nodiscard]] Bits with_twins(const Bits& squares) const {
    Bits both = squares;
    if (bench_->request.symmetry != Symmetry::none) {
      for (const Square square : squares) {
        both.add(twin_of(square));
      }
    }
    return both;
  }

  [[nodiscard]] bool can_be_walked() const {
    Bits open = floor - boxes;
    Square at = player;
    for (const Push push : pushes) {
      if (at != stand_for(push)) {
        bench_->meter.spend(15 * maze_->stored_words());
        if (!maze_->flood(at, open).has(stand_for(push))) {
          return false;
        }
      }
      open = open.with(push.box).without(maze_->next(push.box, push.heading));
      at = push.box;
    }
    return true;
  }

  const Maze<Bits>* maze_;
  Workbench* bench_;
};

}  // namespace soko::generator
