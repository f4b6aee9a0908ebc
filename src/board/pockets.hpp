// Whether a box parts the floor on two of its sides. Boxes pass the same squares in one position
// after another, so the last answers are kept. Each carries its own proof, which is checked in a
// few set operations, so they change nothing but the time.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <vector>

#include "board/maze.hpp"

namespace soko {

template <class Bits>
class Pockets {
 public:
  explicit Pockets(const Maze<Bits>& maze)
      : maze_(&maze),
        slots_(std::min(std::bit_ceil(maze.size()),
                        std::bit_floor(most_words / (2 * maze.stored_words())))) {}

  /// The whole region of `open` that holds one of the two squares, which are beside `box`. Empty if
  /// they are in the same region.
  Bits between(Square box, Square first, Square second, const Bits& open) {
    const std::size_t length = maze_->stored_words();
    if (memos_.empty()) [[unlikely]] {
      memos_.resize(slots_ * 2 * length);
    }
    Word* const last_link = &memos_[(box & (slots_ - 1)) * 2 * length];
    Word* const last_pocket = last_link + length;
    if (const Bits link = Bits::load(last_link, length);
        link.has(first) && link.has(second) && open.includes(link)) {
      return {};
    }
    if (const Bits pocket = Bits::load(last_pocket, length);
        pocket.has(first) != pocket.has(second) &&
        ((pocket | pocket.beside(maze_->stride())) & open) == pocket) {
      return pocket;
    }
    // Flooding from both in turns takes as long as the smaller region, not the whole floor.
    Bits one = Bits::of(first);
    Bits other = Bits::of(second);
    for (;;) {
      const bool is_one_whole = !one.grow(open, maze_->stride());
      const bool is_other_whole = !other.grow(open, maze_->stride());
      if (one.meets(other)) {
        (one | other).store(last_link, length);
        return {};
      }
      if (is_one_whole || is_other_whole) {
        const Bits& pocket = is_one_whole ? one : other;
        pocket.store(last_pocket, length);
        return pocket;
      }
    }
  }

 private:
  static constexpr std::size_t most_words = std::size_t{1} << 15;

  const Maze<Bits>* maze_;
  std::size_t slots_;
  std::vector<Word> memos_;  // For each slot, two connected sets of squares.
};

}  // namespace soko
