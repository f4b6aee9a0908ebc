// A grid as bitboards, with the word-parallel operations that searches are made of.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "base/invariant.hpp"
#include "board/bits.hpp"
#include "board/grid.hpp"
#include "board/wide_bits.hpp"

namespace soko {

/// Instantiates a class template for every kind of bitboard, in the file that defines it.
// NOLINTBEGIN(*-macro-usage, bugprone-macro-parentheses)
#define SOKO_INSTANTIATE_FOR_BITS(Template) \
  template class Template<FixedBits<4>>;    \
  template class Template<FixedBits<8>>;    \
  template class Template<WideBits>
// NOLINTEND(*-macro-usage, bugprone-macro-parentheses)

/// Calls `function` with an empty bitboard of the smallest kind that holds the grid.
template <class Function>
auto with_bits_for(const Grid& grid, Function function) {
  if (grid.words() > 8 || grid.stride() >= 64) {
    return function(WideBits());
  }
  return grid.words() > 4 ? function(FixedBits<8>()) : function(FixedBits<4>());
}

template <class Bits>
struct Position {
  Bits boxes;
  Bits reach;  ///< Where the player can walk. Its first square stands for it in tables.

  template <class Archive>
  void transfer(Archive& archive) {
    archive(boxes, reach);
  }
};

/// One push, or one pull.
template <class Bits>
struct Shove {
  Square from;
  Square to;
  Square player;  ///< Afterwards, as are the boxes.
  Heading heading;
  Bits boxes;
};

template <class Bits>
class Maze : public Grid {
 public:
  explicit Maze(Grid grid)
      : Grid(std::move(grid)),
        floor_bits_(bits_of(floor())),
        target_bits_{bits_of(goals()), bits_of(boxes())} {}

  static Bits bits_of(const std::vector<Square>& squares) {
    Bits bits;
    for (const Square square : squares) {
      bits.add(square);
    }
    return bits;
  }
  static std::vector<Square> squares_of(const Bits& bits) {
    std::vector<Square> squares;
    for (const Square square : bits) {
      squares.push_back(square);
    }
    return squares;
  }

  [[nodiscard]] const Bits& floor_bits() const { return floor_bits_; }
  [[nodiscard]] const Bits& target_bits(Direction direction) const {
    return target_bits_[static_cast<std::size_t>(direction)];
  }
  /// The length of a stored bitboard, and so the measure of what an operation on one costs.
  [[nodiscard]] std::size_t stored_words() const { return Bits::stored_words(words()); }

  /// Every square one step along `heading`. The result may hold walls.
  [[nodiscard, gnu::always_inline]] Bits stepped(const Bits& bits, Heading heading) const {
    const unsigned step = (heading & 1U) != 0 ? stride() : 1;
    return heading < 2 ? bits.lowered(step) : bits.raised(step);
  }
  /// The floor next to any of these squares.
  [[nodiscard]] Bits around(const Bits& bits) const { return bits.beside(stride()) & floor_bits_; }
  [[nodiscard]] Bits widened(const Bits& bits) const { return bits | around(bits); }

  /// `seeds` must be a subset of `open`.
  [[nodiscard]] Bits flood(const Bits& seeds, const Bits& open) const {
    SOKO_ASSERT(open.includes(seeds));
    return seeds.flooded(open, stride());
  }
  [[nodiscard]] Bits flood(Square seed, const Bits& open) const {
    return flood(Bits::of(seed), open);
  }
  /// Calls `visit` with each connected part of `open`.
  template <class Visit>
  void for_each_region(Bits open, Visit visit) const {
    while (open.any()) {
      const Bits region = flood(open.first(), open);
      visit(region);
      open -= region;
    }
  }
  [[nodiscard]] int count_regions(const Position<Bits>& position) const {
    int regions = 1;
    for_each_region(floor_bits_ - position.boxes - position.reach, [&](const Bits&) { ++regions; });
    return regions;
  }

  [[nodiscard]] Position<Bits> position(const Bits& boxes, Square player) const {
    return {boxes, flood(player, floor_bits_ - boxes)};
  }
  /// A move to wall() takes the box off the board.
  [[nodiscard]] Bits boxes_after(const Bits& boxes, const BoxMove& move) const {
    return move.to == wall() ? boxes.without(move.from) : boxes.without(move.from).with(move.to);
  }
  /// Whether a search whose boxes are on its targets is done, with the player in that region.
  [[nodiscard]] bool may_end_in(Direction direction, const Bits& reach) const {
    const std::optional<Square> end = direction == Direction::forward ? exit() : player();
    return !end || reach.has(*end);
  }
  /// Where a search begins: the start, or the solved board with the player in each of its regions.
  [[nodiscard]] std::vector<Position<Bits>> origins(Direction direction) const {
    const Bits& boxes = target_bits(opposite(direction));
    if (direction == Direction::forward) {
      return {position(boxes, player())};
    }
    std::vector<Position<Bits>> positions;
    for_each_region(floor_bits_ - boxes, [&](const Bits& region) {
      if (may_end_in(Direction::forward, region)) {
        positions.push_back({boxes, region});
      }
    });
    return positions;
  }

  /// The boxes that a player in `reach` can push, or pull, one square along `heading` and onto
  /// `landings`, which must be free squares.
  [[nodiscard, gnu::always_inline]] Bits movable(Direction direction, Heading heading,
                                                 const Bits& boxes, const Bits& reach,
                                                 const Bits& landings) const {
    const Heading back = opposite(heading);
    if (direction == Direction::forward) {
      return boxes & stepped(reach, heading) & stepped(landings, back);
    }
    return boxes & stepped(landings & reach & stepped(reach, back), back);
  }

  /// Calls `visit` with each Shove of one of the `movers` onto a square that is `live` for its
  /// heading.
  template <class Visit>
  void for_each_shove(Direction direction, const Position<Bits>& position, const Bits& movers,
                      const std::array<Bits, 4>& live, Visit visit) const {
    for (const Heading heading : headings) {
      const Bits able =
          movable(direction, heading, movers, position.reach, live[heading] - position.boxes);
      for (const Square from : able) {
        const Square to = next(from, heading);
        visit(Shove<Bits>{from, to, next(to, player_side(direction, heading)), heading,
                          position.boxes.without(from).with(to)});
      }
    }
  }

  [[nodiscard]] std::uint64_t hash_of(const Bits& boxes) const {
    std::uint64_t hash = 0;
    for (const Square box : boxes) {
      hash ^= box_key(box);
    }
    return hash;
  }
  [[nodiscard]] std::uint64_t hash_of(const Position<Bits>& position) const {
    return hash_of(position.boxes) ^ player_key(position.reach.first());
  }

 private:
  Bits floor_bits_;
  std::array<Bits, 2> target_bits_;
};

}  // namespace soko
