// Which box goes to which goal, for the fewest pushes if no box were in another's way. It is a flow
// of least cost over the floor itself, so it needs no table of distances from each box to each
// goal.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/budget.hpp"
#include "board/grid.hpp"

namespace soko::porter {

struct Consignment {
  Square start = 0;
  Square goal = 0;
};

struct Consignments {
  /// Of the boxes that must move, the lowest goal first. No shortest way leads over a later one's
  /// goal, or an earlier one's start.
  std::vector<Consignment> list;
  /// By square. A push raises it by one at the most, and each push of a shortest way does.
  std::vector<int> heights;
};

/// `is_open` has a byte for each square. Those that are 0 count as walls, whatever stands there.
/// Nothing if some box can have no goal.
std::optional<Consignments> consign(const Grid& grid, const std::vector<std::uint8_t>& is_open,
                                    Meter& meter);

}  // namespace soko::porter
