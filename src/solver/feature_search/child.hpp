// A move that a search may play next, with what came free while generating it.
#pragma once

#include <cstdint>

#include "board/grid.hpp"
#include "solver/feature_search/rank.hpp"

namespace soko {

struct Child {
  std::uint64_t hash = 0;
  Rank rank;
  /// `player` is the first square of the player's region. For a box that is taken off the board,
  /// `to` is the grid's wall and `exit` the square where it left.
  BoxMove move;
  Square exit = 0;
  std::uint16_t regions = 0;
  std::uint16_t reach = 0;  ///< The number of squares in the player's region.
  std::uint16_t steps = 0;
  std::uint32_t census = 0;  ///< Only in a search by chambers.
  bool opens = false;        ///< It lets the player move a box in a way that was not at hand.
  bool astray = false;       ///< After it the boxes cannot all reach the search's aim.
  bool advised = false;
  bool tested = false;  ///< By the costly deadlock tests.
  bool dead = false;
};

}  // namespace soko
