// Macro moves: everywhere one box can be pushed, or pulled, while the others stand still.
//
// It is a breadth-first search over the box's square and the player's side. On most squares a look
// at the eight neighbours shows that the player can walk round the box, and then the player's reach
// and the number of regions follow without a flood.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "board/maze.hpp"
#include "board/pockets.hpp"

namespace soko {

/// For the open squares around a box, the sides joined to each side by way of the corners. Bit h of
/// the index is side h, and bit 4 + h the corner between sides h and h + 1.
inline constexpr auto sides_joined_nearby = [] {
  std::array<std::array<std::uint8_t, 4>, 256> table{};
  for (unsigned ring = 0; ring < 256; ++ring) {
    for (const Heading side : headings) {
      unsigned joined = ring & (1U << side);
      for (unsigned round = 0; round < 12; ++round) {
        const unsigned corner = round % 4;
        const unsigned pair = (1U << corner) | (1U << ((corner + 1) % 4));
        if ((ring & pair) == pair && (ring & (16U << corner)) != 0 && (joined & pair) != 0) {
          joined |= pair;
        }
      }
      table[ring][side] = static_cast<std::uint8_t>(joined);
    }
  }
  return table;
}();

/// Which of the eight squares around this one are open, as the index of that table.
[[gnu::always_inline]] inline unsigned ring_around(const Grid& grid,
                                                   const std::vector<std::uint8_t>& is_open,
                                                   Square square) {
  unsigned ring = 0;
  for (const Heading side : headings) {
    const Square next = grid.next(square, side);
    ring |= (is_open[next] + (is_open[grid.next(next, (side + 1) % 4)] * 16U)) << side;
  }
  return ring;
}
constexpr bool is_corridor(unsigned open_sides) { return open_sides == 5 || open_sides == 10; }

template <class Bits>
class BoxMover {
 public:
  struct Stop {
    Square square = 0;
    std::uint16_t steps = 0;
    int regions = 0;  ///< Of free floor, with the box here.
    Bits reach;
  };

  explicit BoxMover(const Maze<Bits>& maze)
      : maze_(&maze), is_open_(maze.floor_map()), pockets_(maze), seen_sides_(maze.size()) {}

  void set_position(const Position<Bits>& position, int regions) {
    const Bits changed = position.boxes ^ position_.boxes;
    for (const Square square : changed) {
      is_open_[square] ^= 1U;
    }
    position_ = position;
    regions_ = regions;
  }

  /// `admit(square, player)` may refuse a stop and all beyond it; `visit(stop)` gets the others,
  /// nearest first. Every single step is tried; after `limit` stops, longer moves are left out.
  /// If either throws, the mover is of no more use. Returns the number of floods that it took.
  template <class Admit, class Visit>
  int explore(Direction direction, Square box, const std::array<Bits, 4>& live, std::size_t limit,
              Admit admit, Visit visit) {
    floods_ = 0;
    lift(box);
    for (std::size_t done = 0; done < stands_.size() && (done == 0 || stands_.size() < limit);
         ++done) {
      const Stand stand = stands_[done];
      for (unsigned rest = stand.sides; rest != 0; rest &= rest - 1) {
        const auto side = static_cast<Heading>(std::countr_zero(rest));
        const Heading heading = player_side(direction, side);
        const Square landing = maze_->next(stand.square, heading);
        const Square player = maze_->next(landing, side);
        if ((is_open_[landing] & is_open_[player]) == 0 ||
            ((seen_sides_[landing] >> side) & 1U) != 0 || !live[heading].has(landing) ||
            !admit(landing, player)) {
          continue;
        }
        arrive(direction, done, landing, side);
        visit(stop_);
      }
    }
    for (const Stand& stand : stands_) {
      seen_sides_[stand.square] = 0;
    }
    is_open_[box] = 0;
    return floods_;
  }

  /// While a box is explored: the player's reach, and the number of regions, if it were gone.
  [[nodiscard]] const Bits& area() const { return area_; }
  [[nodiscard]] int regions_without_box() const { return regions_elsewhere_ + 1; }

 private:
  struct Stand {
    Square square;
    std::uint16_t steps;
    std::uint8_t sides;
    bool in_corridor;  // Exactly two sides are open.
  };

  [[nodiscard]] unsigned sides_in(const Bits& region, Square square) const {
    unsigned sides = 0;
    for (const Heading side : headings) {
      sides |= (region.has(maze_->next(square, side)) ? 1U : 0U) << side;
    }
    return sides;
  }

  void lift(Square box) {
    area_ = position_.reach.with(box);
    regions_elsewhere_ = regions_ - 1;
    for (const Heading side : headings) {
      const Square next = maze_->next(box, side);
      if (is_open_[next] != 0 && !area_.has(next)) {
        area_ |= maze_->flood(next, maze_->floor_bits() - position_.boxes);
        --regions_elsewhere_;
        ++floods_;
      }
    }
    is_open_[box] = 1;
    seen_sides_[box] = static_cast<std::uint8_t>(sides_in(position_.reach, box));
    stands_.assign(1, {box, 0, seen_sides_[box], false});
  }

  void arrive(Direction direction, std::size_t from, Square square, Heading side) {
    const unsigned ring = ring_around(*maze_, is_open_, square);
    const unsigned open_sides = ring & 15U;
    unsigned sides = sides_joined_nearby[ring][side];
    const bool in_corridor = is_corridor(open_sides);
    const Stand before = stands_[from];
    // Along a corridor the box splits the floor just as it did one step before.
    const bool as_before = in_corridor && before.in_corridor && from + 1 == stands_.size();
    if (sides == open_sides || (as_before && stop_.regions == regions_without_box())) {
      sides = open_sides;
      stop_.reach = area_.without(square);
      stop_.regions = regions_without_box();
    } else if (as_before) {
      stop_.reach = direction == Direction::forward ? stop_.reach.with(before.square)
                                                    : stop_.reach.without(square);
    } else {
      sides = split_area(square, side, ring);
    }
    stop_.square = square;
    stop_.steps = static_cast<std::uint16_t>(before.steps + 1);
    seen_sides_[square] |= static_cast<std::uint8_t>(sides);
    stands_.push_back({square, stop_.steps, static_cast<std::uint8_t>(sides), in_corridor});
  }

  /// Takes the pockets that the box cuts off out of the area, one by one.
  unsigned split_area(Square square, Heading side, unsigned ring) {
    ++floods_;
    const Square player = maze_->next(square, side);
    Bits open = area_.without(square);
    bool is_player_in_pocket = false;
    stop_.regions = regions_without_box();
    Square known = player;  // It stands for what is still open, and has been looked at.
    for (unsigned rest = ring & 15U & ~unsigned{sides_joined_nearby[ring][side]}; rest != 0;) {
      const auto other_side = static_cast<Heading>(std::countr_zero(rest));
      rest &= ~unsigned{sides_joined_nearby[ring][other_side]};
      const Square other = maze_->next(square, other_side);
      if (!open.has(other)) {
        continue;
      }
      const Bits pocket = pockets_.between(square, known, other, open);
      stop_.regions += pocket.any() ? 1 : 0;
      open -= pocket;
      known = pocket.has(known) ? other : known;
      if (pocket.has(player)) {
        is_player_in_pocket = true;
        stop_.reach = pocket;
      }
    }
    if (!is_player_in_pocket) {
      stop_.reach = open;
    }
    return sides_in(stop_.reach, square);
  }

  const Maze<Bits>* maze_;
  Position<Bits> position_;
  int regions_ = 1;
  std::vector<std::uint8_t> is_open_;

  Pockets<Bits> pockets_;
  Bits area_;
  int regions_elsewhere_ = 0;
  int floods_ = 0;
  Stop stop_;
  std::vector<Stand> stands_;
  std::vector<std::uint8_t> seen_sides_;
};

}  // namespace soko
