// The part of a drawn board that walls do not shut off from a square.
//
// This runs for each of a million levels, whose squares a processor cannot predict. So the loops
// over squares here, and in those who use this, count and select instead of branching.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "soko/board.hpp"

namespace soko::formats {

/// Below 16, and 0 for plain floor.
inline int code_of(Tile tile) {
  return int{tile.wall} | int{tile.goal} << 1 | int{tile.box} << 2 | int{tile.player} << 3;
}

/// Boxes are no obstacle here.
class Region {
 public:
  Region(const Board& board, Place start);

  [[nodiscard]] bool contains(Place place) const { return marks_[index_of(place)] == inside; }
  /// Its nearest square on the board's edge; nothing if walls enclose it.
  [[nodiscard]] std::optional<Place> gap() const { return gap_; }

 private:
  /// Visiting a square doubles its mark if that is `open`, and changes no other.
  static constexpr std::uint8_t open = 1;
  static constexpr std::uint8_t inside = 2;
  static constexpr std::uint8_t beyond_edge = 4;

  [[nodiscard]] std::size_t index_of(Place place) const {
    return static_cast<std::size_t>(((place.row + 1) * stride_) + place.column + 1);
  }

  int stride_;
  std::vector<std::uint8_t> marks_;  ///< With a frame around the board.
  std::optional<Place> gap_;
};

/// The smallest rectangle around the board's squares that match. At least one must.
struct Extent {
  template <class Predicate>
  Extent(const Board& board, Predicate matches) : last{board.height() - 1, board.width() - 1} {
    const auto holds_none = [&](Place from, Place to) {
      for (Place place = from; place.row <= to.row; ++place.row) {
        for (place.column = from.column; place.column <= to.column; ++place.column) {
          if (matches(place)) {
            return false;
          }
        }
      }
      return true;
    };
    while (holds_none(first, {first.row, last.column})) {
      ++first.row;
    }
    while (holds_none({last.row, first.column}, last)) {
      --last.row;
    }
    while (holds_none(first, {last.row, first.column})) {
      ++first.column;
    }
    while (holds_none({first.row, last.column}, last)) {
      --last.column;
    }
  }

  [[nodiscard]] int width() const { return last.column - first.column + 1; }
  [[nodiscard]] int height() const { return last.row - first.row + 1; }

  Place first;
  Place last;
};

/// The squares that stay, in the smallest rectangle, with `filling` between them.
template <class Predicate>
Board cut_out(const Board& board, Predicate stays, Tile filling) {
  const Extent extent(board, stays);
  Board part(extent.width(), extent.height());
  for (int row = 0; row < part.height(); ++row) {
    for (int column = 0; column < part.width(); ++column) {
      const Place place = {extent.first.row + row, extent.first.column + column};
      const std::array<Tile, 2> choices = {filling, board[place]};
      part[{row, column}] = choices[stays(place) ? 1 : 0];
    }
  }
  return part;
}

}  // namespace soko::formats
