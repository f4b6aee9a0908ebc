// A level whose floor fits a rectangle of 64 squares, so that a set of squares is one word. A Grid
// ends each row with a wall and would need two; here masks keep a step from wrapping round.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <vector>

#include "board/grid.hpp"

namespace soko::optimal {

constexpr Word lowest_of(Word squares) { return squares & (Word{0} - squares); }
constexpr Word all_if(bool condition) { return Word{0} - static_cast<Word>(condition); }

class SmallBoard {
 public:
  static bool holds(const Grid& grid) {
    return side_for(grid) <= 32 && grid.size() / grid.stride() * side_for(grid) <= 64;
  }
  /// The grid must fit, and have as many boxes as goals.
  explicit SmallBoard(const Grid& grid);

  [[nodiscard]] Square square_of(unsigned bit, const Grid& grid) const {
    return static_cast<Square>((bit / side_ * grid.stride()) + (bit % side_));
  }
  /// Squares at the edge wrap round.
  [[nodiscard]] Word stepped(Word squares, Heading heading) const {
    return std::rotl(squares, turns_[heading]);
  }
  /// Every square next to one of these, walls too.
  [[nodiscard]] Word around(Word squares) const {
    return ((squares & ~first_column_) >> 1) | ((squares << 1) & ~first_column_) |
           (squares >> side_) | (squares << side_);
  }
  /// All of `open` that is connected to `seeds`, which must be part of it.
  [[nodiscard]] Word flood(Word seeds, Word open) const {
    // Several steps between tests, as the last test is wrongly predicted.
    for (Word before = 0; before != seeds;) {
      for (int step = 0; step < 4; ++step) {
        before = seeds;
        seeds |= around(seeds) & open;
      }
    }
    return seeds;
  }

  [[nodiscard]] Word floor() const { return floor_; }
  [[nodiscard]] Word player() const { return player_; }
  [[nodiscard]] Word targets(Direction direction) const { return rules(direction).targets; }

  /// Where a step along `heading` would move a box onto a live square. Boxes are not left out.
  [[nodiscard]] Word movers(Direction direction, Heading heading, Word boxes) const {
    const Heading back = opposite(heading);
    const Word before_box = stepped(boxes, back);
    return rules(direction).movers[heading] &
           (direction == Direction::forward ? before_box & ~stepped(before_box, back)
                                            : stepped(boxes, heading) & ~before_box);
  }

  /// The same along any heading.
  [[nodiscard]] Word exits(Direction direction, Word boxes) const {
    Word found = 0;
    for (const Heading heading : headings) {
      found |= movers(direction, heading, boxes);
    }
    return found;
  }

  /// Whether an area holds more boxes than there are targets within reach of it.
  [[nodiscard]] bool is_crowded(Direction direction, Word boxes) const {
    bool crowded = false;
    for (const Quota& quota : rules(direction).quotas) {
      crowded |= count_bits(boxes & quota.area) > quota.most;
    }
    return crowded;
  }

 private:
  static unsigned side_for(const Grid& grid) { return std::max(8U, grid.stride() - 1); }

  struct Quota {
    Word area = 0;
    int most = 0;
  };
  struct Rules {
    Word targets = 0;
    std::array<Word, 4> movers{};
    std::vector<Quota> quotas;
  };

  [[nodiscard]] const Rules& rules(Direction direction) const {
    return rules_[static_cast<std::size_t>(direction)];
  }
  [[nodiscard]] Rules rules_for(Direction direction, Word targets) const;

  unsigned side_;  // The bits of a row.
  std::array<int, 4> turns_;
  Word first_column_ = 0;
  Word floor_ = 0;
  Word player_ = 0;
  std::array<Word, 4> walkers_{};  // The squares from which a step along each heading finds floor.
  std::array<Rules, 2> rules_;
};

}  // namespace soko::optimal
