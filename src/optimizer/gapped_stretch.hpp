// A stretch of a solution with a gap in it: pushes from its first stop, and pulls from its last.
// Unlike the solver's drafts, it goes by single pushes and knows the length of every walk.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <utility>
#include <vector>

#include "board/maze.hpp"
#include "optimizer/scratch_board.hpp"

namespace soko::optimizer {

/// A push or a pull, and the steps before it.
struct Stride {
  BoxStep move;
  int walk = 0;

  [[nodiscard]] BoxStep reversed() const { return {move.to, move.from}; }
  [[nodiscard]] Square stand(Direction direction) const {
    return direction == Direction::forward ? move.stand() : move.to;
  }
  [[nodiscard]] Square player_after(Direction direction) const {
    return direction == Direction::forward ? move.from : reversed().stand();
  }
};

template <class Bits>
struct Half {
  Direction direction = Direction::forward;
  Square origin = 0;  ///< Of the player. The wall, where that may be anywhere.
  Bits boxes;         ///< After the strides.
  std::vector<Stride> strides;
  int steps = 0;

  [[nodiscard]] Square player() const {
    return strides.empty() ? origin : strides.back().player_after(direction);
  }
  void add(const Stride& stride) {
    boxes.remove(stride.move.from);
    boxes.add(stride.move.to);
    strides.push_back(stride);
    steps += stride.walk;
  }
  Stride take_back() {
    const Stride stride = strides.back();
    strides.pop_back();
    boxes.remove(stride.move.to);
    boxes.add(stride.move.from);
    steps -= stride.walk;
    return stride;
  }
};

template <class Bits>
struct GappedStretch {
  std::array<Half<Bits>, 2> halves;
  int gap_walk = 0;  ///< From one end to the other. While they differ, it ignores the boxes.

  [[nodiscard]] std::size_t pushes() const {
    return halves[0].strides.size() + halves[1].strides.size();
  }
  [[nodiscard]] int steps() const { return halves[0].steps + gap_walk + halves[1].steps; }
  /// The squares that have a box at one end only.
  [[nodiscard]] Bits flaws() const { return halves[0].boxes ^ halves[1].boxes; }

  /// A push is a pull read backwards, so a gap whose ends agree can be at any time.
  void move_gap(std::size_t time) {
    const std::size_t giver = time < halves[0].strides.size() ? 0 : 1;
    while (halves[0].strides.size() != time) {
      const Stride stride = halves[giver].take_back();
      halves[1 - giver].add({stride.reversed(), std::exchange(gap_walk, stride.walk)});
    }
  }
};

/// Changes halves, and keeps them playable.
template <class Bits>
class HalfEditor {
 public:
  HalfEditor(const Maze<Bits>& maze, ScratchBoard& scratch) : maze_(maze), scratch_(scratch) {}

  /// The shortest one's length. The wall stands for anywhere.
  std::optional<int> walk(const Bits& boxes, Square from, Square to) {
    if (from == maze_.wall() || to == maze_.wall()) {
      return 0;
    }
    const Bits open = maze_.floor_bits() - boxes;
    const Bits goal = Bits::of(to);
    Bits seen = Bits::of(from);
    int steps = 0;
    for (Bits before; !seen.meets(goal) && seen != before; ++steps) {
      before = seen;
      seen |= seen.beside(maze_.stride()) & open;
    }
    scratch_.meter().spend(steps * (maze_.stored_words() + 6));
    return seen.has(to) ? std::optional(steps) : std::nullopt;
  }

  /// False, and nothing changes, if the move cannot be made.
  bool play(Half<Bits>& half, BoxStep move) {
    const Stride stride{move};
    const Square stand = stride.stand(half.direction);
    scratch_.meter().spend(25);
    if (!half.boxes.has(move.from) || half.boxes.has(stand) ||
        half.boxes.has(leading_square(half, stride))) {
      return false;
    }
    const std::optional<int> steps = walk(half.boxes, half.player(), stand);
    if (steps) {
      half.add({move, *steps});
    }
    return steps.has_value();
  }

  /// Takes out the last runs that touch the zone, and what cannot be played without them. It gives
  /// up, with the half cut short, once more than `most_lost` strides have gone that way.
  bool cut(Half<Bits>& half, const Bits& zone, int runs, int most_lost) {
    const auto touches = [&](const Stride& stride) {
      return zone.has(stride.move.from) || zone.has(stride.move.to);
    };
    std::size_t kept = half.strides.size();
    for (std::size_t i = kept; i-- > 0 && runs > 0;) {
      if (touches(half.strides[i])) {
        kept = i;
        runs -= i > 0 && half.strides[i - 1].move.to == half.strides[i].move.from ? 0 : 1;
      }
    }
    later_.clear();
    while (half.strides.size() > kept) {
      later_.push_back(half.take_back());
    }
    scratch_.meter().spend((kept * 2) + (later_.size() * (maze_.stored_words() + 10)));
    changed_.clear();
    bool follows_on = true;
    for (auto stride = later_.rbegin(); stride != later_.rend() && most_lost >= 0; ++stride) {
      const bool is_wanted = !touches(*stride);
      if (is_wanted && follows_on && is_undisturbed(half, *stride)) {
        half.add(*stride);
      } else if (follows_on = is_wanted && play(half, stride->move); !follows_on) {
        note_change(stride->move.from);
        note_change(stride->move.to);
        most_lost -= is_wanted ? 1 : 0;
      }
    }
    return most_lost >= 0;
  }

 private:
  /// Where the box goes in a push, and the player in a pull.
  static Square leading_square(const Half<Bits>& half, const Stride& stride) {
    return half.direction == Direction::forward ? stride.move.to
                                                : stride.player_after(half.direction);
  }

  void note_change(Square square) {
    if (std::erase(changed_, square) == 0) {
      changed_.push_back(square);
    }
  }

  /// A walk stays as it was if it would be longer by way of any square that has changed.
  bool is_undisturbed(const Half<Bits>& half, const Stride& stride) {
    const Square from = half.player();
    const Square to = stride.stand(half.direction);
    scratch_.meter().spend(10 + (3 * changed_.size()));
    return from != maze_.wall() &&
           std::all_of(changed_.begin(), changed_.end(), [&](Square square) {
             const Distance* const steps = scratch_.steps_to(square);
             return steps[from] + steps[to] > stride.walk && square != stride.move.from &&
                    square != leading_square(half, stride);
           });
  }

  const Maze<Bits>& maze_;
  ScratchBoard& scratch_;
  std::vector<Stride> later_;
  std::vector<Square> changed_;  // During a cut: the squares that differ from before, at that time.
};

}  // namespace soko::optimizer
