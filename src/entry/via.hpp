// Solving by way of given positions, a leg at a time, so that their difficulties only add up.
#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "runtime/job.hpp"

namespace soko {

/// A position to pass through, in the level's own rows and columns.
struct Waypoint {
  std::vector<Place> boxes;  ///< In reading order.
  std::optional<Place> player;

  /// The boxes stand there, and the player can walk there.
  [[nodiscard]] bool is_met_in(const Board& position) const;
};

/// Adds a waypoint for each drawing, or says why one is no position of the level.
std::optional<Fault> find_waypoints(const Board& level, const std::vector<Board>& drawings,
                                    std::vector<Waypoint>& waypoints);

/// Whether the moves, which are legal LURD with capitals for pushes, meet them all in order.
bool passes_through(Board board, std::string_view moves, const std::vector<Waypoint>& waypoints);

/// Never `unsolvable`, since what cannot be done by way of these may be done without them.
std::unique_ptr<Job> make_via_job(const Board& board, std::vector<Waypoint> waypoints,
                                  const Limits& limits, std::uint64_t seed);

}  // namespace soko
