// Finds each box's way, by pulling the boxes off their goals one by one, each straight to its
// start. What is packed tightly then comes apart from the outside, and needs no plan.
#pragma once

#include <optional>
#include <vector>

#include "base/memory.hpp"
#include "board/pusher.hpp"
#include "solver/porter/consignments.hpp"

namespace soko::porter {

/// One box's way from its start to its goal.
struct Trip {
  Square goal = 0;
  ChargedVector<Push> pushes;
  /// Where the box or the player stands, from the first push to the last. Some come twice.
  ChargedVector<Square> squares;
};

/// A solution, in the order of play. Nothing if some box would have to make way for another.
std::optional<std::vector<Trip>> unload(const Grid& grid, Consignments consignments,
                                        MemoryAccount& account, Meter& meter);

}  // namespace soko::porter
