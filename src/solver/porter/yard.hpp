// A floor with boxes on it, as a byte a square. Its questions cost what they look at, where a
// bitboard's cost the whole board.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/budget.hpp"
#include "board/grid.hpp"
#include "board/walk.hpp"

namespace soko::porter {

class Yard {
 public:
  /// The grid and the meter must outlive it.
  Yard(const Grid& grid, const std::vector<Square>& boxes, Meter& meter)
      : grid_(&grid),
        meter_(&meter),
        is_open_(grid.floor_map()),
        walker_(static_cast<int>(grid.size()), static_cast<int>(grid.stride())) {
    for (const Square box : boxes) {
      put(box);
    }
  }

  [[nodiscard]] bool is_open(Square square) const { return is_open_[square] != 0; }
  void put(Square box) { is_open_[box] = 0; }
  void lift(Square box) { is_open_[box] = 1; }

  /// Shows `is_end` the squares that the player can walk to, nearest first, until it says yes or
  /// `most` have been shown. Returns whether it did.
  template <class IsEnd>
  bool walk(Square player, IsEnd is_end, std::size_t most = max_board_squares) {
    std::size_t shown = 0;
    steps_.clear();
    const bool has_ended =
        walker_
            .find(
                player, [&](int square) { return is_open_[square] != 0 && shown < most; },
                [&](int square) {
                  ++shown;
                  return is_end(static_cast<Square>(square));
                },
                steps_)
            .has_value();
    meter_->spend(30 + (8 * shown));
    return has_ended;
  }

  /// Appends the squares of the last walk, which began at `player`.
  template <class Squares>
  void trace_walk(Square player, Squares& squares) const {
    for (const char step : steps_) {
      player = grid_->next(player, static_cast<Heading>(std::string_view("lurd").find(step)));
      squares.push_back(player);
    }
  }
  [[nodiscard]] int last_walk_length() const { return static_cast<int>(steps_.size()); }

  /// Whether the player can walk to every open side of the box, so that it shuts off no floor.
  bool can_go_round(Square box, Square player) {
    auto sides = std::count_if(headings.begin(), headings.end(),
                               [&](Heading side) { return is_open(grid_->next(box, side)); });
    return walk(player, [&](Square square) {
      for (const Heading side : headings) {
        sides -= square == grid_->next(box, side) ? 1 : 0;
      }
      return sides == 0;
    });
  }

 private:
  const Grid* grid_;
  Meter* meter_;
  std::vector<std::uint8_t> is_open_;
  WalkFinder walker_;
  std::string steps_;
};

}  // namespace soko::porter
