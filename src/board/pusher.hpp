// From pushes to the player's steps.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/budget.hpp"
#include "board/grid.hpp"
#include "board/walk.hpp"

namespace soko {

/// One box, one square.
struct Push {
  Square box = 0;
  Heading heading = 0;

  friend bool operator==(const Push&, const Push&) = default;
};

/// In LURD with capitals for pushes.
std::int64_t count_pushes(std::string_view moves);

/// Plays pushes from the start, with a shortest walk before each.
class Pusher {
 public:
  /// The grid must outlive it.
  explicit Pusher(const Grid& grid) : Pusher(grid, grid.boxes(), grid.player()) {}
  /// From another position.
  Pusher(const Grid& grid, const std::vector<Square>& boxes, Square player);

  /// False, and nothing changes, if the boxes bar the way.
  bool walk_to(Square square);
  /// The push must be possible. Returns the length of the walk.
  std::size_t play(Push push);

  /// By square: 1 for floor without a box.
  [[nodiscard]] const std::vector<std::uint8_t>& open_map() const { return is_open_; }
  [[nodiscard]] Square player() const { return player_; }
  /// As LURD.
  [[nodiscard]] const std::string& steps() const { return steps_; }

 private:
  const Grid* grid_;
  std::vector<std::uint8_t> is_open_;
  Square player_;
  WalkFinder walker_;
  std::string walk_;
  std::string steps_;
};

std::string join_by_walks(const Grid& grid, const std::vector<Push>& pushes, Meter& meter);

}  // namespace soko
