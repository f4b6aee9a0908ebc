// Divides a floor into chambers, such that it hardly matters where in its chamber a box stands. A
// chamber is open floor, a strip along a wall, a length of corridor, or a single doorway.
#pragma once

#include <cstdint>
#include <vector>

#include "board/grid.hpp"
#include "runtime/parameters.hpp"

namespace soko {

class Chambers {
 public:
  /// Only `live` squares are joined. No one division suits every level, so by chance large chambers
  /// are cut into blocks, and neighbours are merged.
  Chambers(const Grid& grid, const std::vector<Square>& live, const Parameters& parameters,
           std::uint64_t seed);

  /// One square stands for each chamber.
  [[nodiscard]] Square chamber_of(Square square) const { return chambers_[square]; }
  /// The doorways, and the squares that no box may use. A box that moves within its chamber seldom
  /// changes which of these the player can reach.
  [[nodiscard]] const std::vector<Square>& landmarks() const { return landmarks_; }

 private:
  Square find_chamber(Square square);

  std::vector<Square> chambers_;
  std::vector<Square> landmarks_;
};

}  // namespace soko
