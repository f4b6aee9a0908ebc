// A playable board as searches see it: cut down to the floor that the player could walk if there
// were no boxes, and numbered so that a step is an addition.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "board/bits.hpp"
#include "soko/board.hpp"

namespace soko {

/// 0 to 3: left, up, right, down in the grid, which may be the board transposed.
using Heading = unsigned;
inline constexpr std::array<Heading, 4> headings = {0, 1, 2, 3};
constexpr Heading opposite(Heading heading) { return heading ^ 2U; }

/// Forward searches push boxes to the goals; backward ones pull them to where they start.
enum class Direction : std::uint8_t { forward, backward };
constexpr Direction opposite(Direction direction) {
  return direction == Direction::forward ? Direction::backward : Direction::forward;
}
/// The side of a box on which the player stands, both before and after moving it along `heading`.
constexpr Heading player_side(Direction direction, Heading heading) {
  return direction == Direction::forward ? opposite(heading) : heading;
}

/// One box taken any distance while the others stand still.
struct BoxMove {
  Square from = 0;
  Square to = 0;
  Square player = 0;  ///< Any square of the player's region afterwards.

  friend bool operator==(const BoxMove&, const BoxMove&) = default;
};

class Grid {
 public:
  /// The board must have a player.
  explicit Grid(const Board& board);

  /// Squares are below size(). Each row ends in one square of wall.
  [[nodiscard]] std::size_t size() const { return is_floor_.size(); }
  [[nodiscard]] unsigned stride() const { return stride_; }
  [[nodiscard]] std::size_t words() const { return (size() + 63) / 64; }

  /// A square that is not floor. It stands for every wall and for all that is off the board.
  [[nodiscard]] Square wall() const { return static_cast<Square>(stride_ - 1); }
  /// The neighbouring floor, or wall(). Next to a wall is wall().
  [[nodiscard]] Square next(Square square, Heading heading) const {
    return neighbours_[square][heading];
  }
  [[nodiscard]] bool is_floor(Square square) const { return is_floor_[square] != 0; }
  /// One byte a square, 1 for floor.
  [[nodiscard]] const std::vector<std::uint8_t>& floor_map() const { return is_floor_; }

  /// Each in rising order. Boxes and goals that the player can never reach are left out.
  [[nodiscard]] const std::vector<Square>& floor() const { return floor_; }
  [[nodiscard]] const std::vector<Square>& boxes() const { return boxes_; }
  [[nodiscard]] const std::vector<Square>& goals() const { return goals_; }
  [[nodiscard]] Square player() const { return player_; }
  /// Where a search in this direction must bring the boxes.
  [[nodiscard]] const std::vector<Square>& targets(Direction direction) const {
    return direction == Direction::forward ? goals_ : boxes_;
  }

  /// Asks that the player can walk there once the boxes are on the goals. Only the solver heeds it.
  void set_exit(Square square) { exit_ = square; }
  [[nodiscard]] std::optional<Square> exit() const { return exit_; }

  /// Makes a harder puzzle without this push. Distances and live squares heed it, and so searches
  /// do.
  void bar(Square box, Heading heading) {
    barred_.resize(size());
    barred_[box] |= static_cast<std::uint8_t>(1U << heading);
  }
  [[nodiscard]] bool has_bars() const { return !barred_.empty(); }
  /// A pull is barred if the push that it undoes is.
  [[nodiscard]] bool bars_arrival(Direction direction, Square landing, Heading heading) const {
    const bool is_push = direction == Direction::forward;
    return has_bars() && ((barred_[is_push ? next(landing, opposite(heading)) : landing] >>
                           (is_push ? heading : opposite(heading))) &
                          1U) != 0;
  }

  [[nodiscard]] Place place_of(Square square) const;
  /// wall() for a place that is not this grid's floor.
  [[nodiscard]] Square square_at(Place place) const;
  /// The lower-case LURD letter on the board, and back.
  [[nodiscard]] char letter(Heading heading) const { return "lurd"[heading ^ transposed_]; }
  [[nodiscard]] Heading heading_of(char letter) const;

  /// Zobrist keys: a position's hash is the exclusive or of its boxes' keys and its player's.
  [[nodiscard]] std::uint64_t box_key(Square square) const { return keys_[square]; }
  [[nodiscard]] std::uint64_t player_key(Square square) const {
    return std::rotl(keys_[square], 29);
  }

 private:
  void link_neighbours();

  Place corner_;
  unsigned transposed_ = 0;
  unsigned stride_ = 0;
  Square player_ = 0;
  std::optional<Square> exit_;
  std::vector<std::uint8_t> is_floor_;
  std::vector<std::uint8_t> barred_;
  std::vector<std::array<Square, 4>> neighbours_;
  std::vector<std::uint64_t> keys_;
  std::vector<Square> floor_;
  std::vector<Square> boxes_;
  std::vector<Square> goals_;
};

}  // namespace soko
