// Shortening a given solution.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "soko/board.hpp"
#include "soko/limits.hpp"
#include "soko/solve.hpp"

namespace soko {

/// The reason of a result whose moves do not solve the level.
inline constexpr std::string_view unfinished_game = "unfinished_game";

/// Pushes of a game, counted from 1. Both are included.
struct Stretch {
  std::int64_t first = 1;
  std::int64_t last = 0;  ///< 0 means the game's last.
};

struct OptimizeOptions {
  /// Moves, pushes and the lesser metrics, in turn, break ties. With a second part, the search goes
  /// on until that is proven too.
  Objective objective = Objective::moves;
  Limits limits;
  /// Another seed tries its passes in another order.
  std::uint64_t seed = 0;
  /// Further objectives, which are worked on side by side and share the limits. Result::bests has
  /// the best solution for each.
  std::vector<Objective> also;
  /// Further solutions. Each objective starts from the one that is best for it.
  std::vector<std::string> solutions;
  /// Change only these pushes and the walks before them. The position after them stays as it is,
  /// so the moves need not solve the level.
  std::optional<Stretch> pushes;
  /// Moves that do not solve the level are shortened too, to the same position.
  bool unfinished = false;
  /// As SolveOptions::checkpoint, in that folder's subfolder `optimize`.
  std::string checkpoint;
  /// The objectives for which the best of the given solutions is known to be optimal.
  std::vector<Objective> proven;
  /// Called with each solution that is the best so far in moves, pushes or box lines, on any of the
  /// search's threads. Not for a stretch or an unfinished game.
  std::function<void(const std::string&)> on_solution;
};

/// Shortens `solution`, plain LURD of either case, until a limit, until it is proven `optimal`, or
/// until nothing is left to try. Whenever it ends, the result is `solved` and no worse than what
/// was given, and its `reason` names the limit if there was one. Progress::best_length follows the
/// objective's first part.
///
/// An unplayable board, or moves that do not solve it, give `invalid` with the reason and message
/// of verify(), which name the first illegal move. Where the options allow an unfinished game, its
/// result is `unknown` with the reason `unfinished_game`, and has the shorter game as its solution.
Search start_optimizing(const Board& board, std::string_view solution,
                        const OptimizeOptions& options = {});
/// The same, and no worse than any solution that the level has stored.
Search start_optimizing(const Level& level, std::string_view solution,
                        const OptimizeOptions& options = {});

/// start_optimizing(board, solution, options).run(threads).
Result optimize(const Board& board, std::string_view solution, const OptimizeOptions& options = {},
                int threads = 1);
Result optimize(const Level& level, std::string_view solution, const OptimizeOptions& options = {},
                int threads = 1);

}  // namespace soko
