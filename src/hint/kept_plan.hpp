// The solution that hints follow, and where a position stands to it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "optimizer/path.hpp"
#include "soko/verify.hpp"

namespace soko::hinting {

using optimizer::BoxStep;

/// The most of these replayed moves that hold only so many pushes.
std::string_view up_to_push(std::string_view moves, std::size_t pushes);

/// Moves from the start of a level, as verify() gives them, taken apart into pushes.
class TracedMoves {
 public:
  TracedMoves(const Board& level, std::string moves);
  TracedMoves(const TracedMoves&) = delete;
  TracedMoves& operator=(const TracedMoves&) = delete;
  ~TracedMoves() = default;

  [[nodiscard]] const Board& level() const { return level_; }
  [[nodiscard]] const Grid& grid() const { return grid_; }
  [[nodiscard]] const optimizer::Path& path() const { return path_; }
  /// Just after so many pushes.
  [[nodiscard]] Board position_at(std::size_t stop) const;

 private:
  Board level_;
  Grid grid_;
  // Moves are the caller's input, so like the board they are not held to the limits.
  Budget unlimited_;
  Meter meter_;
  MemoryAccount account_;
  optimizer::Path path_;
};

/// Its moves solve the level, from which every position that it is asked about must have come.
class KeptPlan : public TracedMoves {
 public:
  using TracedMoves::TracedMoves;

  /// For each stop of the path, how many of the position's boxes stand where it has none.
  [[nodiscard]] std::vector<int> strays_by_stop(const Board& position) const;
  /// The rest of the plan, if a walk is all that it takes to go on with it. Where the plan passes
  /// the position twice, this goes on from the second time, so that hints never go round.
  [[nodiscard]] std::optional<std::string> way_on(const Board& position) const;
  /// The pushes, which must be possible, and then the plan from `stop`, whose boxes they must
  /// leave. Nothing if the player cannot get to the plan's next push.
  [[nodiscard]] std::optional<std::string> way_through(const Board& position,
                                                       std::span<const BoxStep> pushes,
                                                       std::size_t stop) const;
  /// After how many of its pushes the game was last on the plan.
  [[nodiscard]] std::size_t pushes_until_strayed(const TracedMoves& game) const;

 private:
  [[nodiscard]] std::vector<Square> boxes_of(const Board& position) const;
  /// Whether these steps, which end at `to`, begin at `from`.
  [[nodiscard]] bool leads(std::string_view steps, Square from, Square to) const;
};

}  // namespace soko::hinting
