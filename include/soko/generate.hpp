// New levels of a given length or difficulty. docs/internals/other-searches.md has the method.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "soko/board.hpp"
#include "soko/level.hpp"
#include "soko/limits.hpp"
#include "soko/solve.hpp"
#include "soko/verify.hpp"

namespace soko {

enum class GenerateMethod : std::uint8_t {
  layers,  ///< A breadth-first search back from the goals. Its levels are the more intricate.
  haul,    ///< Long pulls, one box at a time. Quick for many boxes and pushes; it counts no moves.
};

/// What leaves a level's walls and goals the same.
enum class Symmetry : std::uint8_t {
  none,
  mirror,  ///< Left to right.
  turn,    ///< By 180 degrees.
};

struct GenerateOptions {
  /// Walls included.
  int width = 10;
  int height = 10;
  int boxes = 4;
  /// The range of the optimal length, ends included: of moves or of pushes, not of both.
  std::optional<std::int64_t> min_moves;
  std::optional<std::int64_t> max_moves;
  std::optional<std::int64_t> min_pushes;
  std::optional<std::int64_t> max_pushes;
  std::uint64_t seed = 0;
  /// Time and work are per level.
  Limits limits;
  /// False for a format that cannot hold such a level: see holds_player_on_goal().
  bool player_may_start_on_goal = true;

  /// The range of Difficulty::score, ends included.
  std::optional<double> min_difficulty;
  std::optional<double> max_difficulty;
  /// Keeps a level whose solution could not be proven shortest. The range is then that solution's.
  bool keep_unproven = false;
  /// If not set: `haul` for 8 boxes and 60 pushes or more, and else `layers`.
  std::optional<GenerateMethod> method;

  /// Instead of new rooms, makes harder variations of this level, of its size and boxes. Each has
  /// at most `changes` changes: a wall added or taken away, or a box, a goal or the player moved.
  std::optional<Board> harder_than;
  int changes = 3;

  Symmetry symmetry = Symmetry::none;
  /// Instead of new rooms, keeps this drawing's size and walls. If it has goals, it keeps them too,
  /// and `boxes` is not used.
  std::optional<Board> outline;
  /// Keeps a room as it was dug, with its spare squares, and seeks no idea. That is quicker.
  bool loose = false;
  /// As trimmed() does. Otherwise a new room is a full rectangle.
  bool trim = false;
  /// The sequence is then `count` levels, spread over the range of difficulty, easiest first. The
  /// first call of next() makes them all.
  bool ramp = false;
  /// How many levels are wanted. Only a ramp ends there by itself.
  std::int64_t count = 1;
  /// For as_level().
  std::string title;
  std::string author;
};

struct GeneratedLevel {
  Board board;           ///< No box starts on a goal, unless a given level was made harder.
  std::string solution;  ///< LURD. It was replayed.
  Metrics metrics;
  /// `moves` or `pushes`: if `is_proven`, no solution has fewer. It is what the range was given in,
  /// if one was.
  Objective optimal = Objective::moves;
  /// False only with GenerateOptions::keep_unproven.
  bool is_proven = true;
  /// In `optimal`, no solution is shorter than this.
  std::int64_t lower_bound = 0;
  /// Set if the options spoke of difficulty.
  std::optional<double> difficulty;
};

/// As a file holds it, with `number` counted from 1. The level's one game is the solution, with its
/// metrics in the notes.
Level as_level(const GeneratedLevel& generated, const GenerateOptions& options,
               std::int64_t number);

/// Its solution, as a search would give it.
Result as_result(const GeneratedLevel& generated);

/// Says in a variation's notes which level it comes from, and who made that.
void credit_original(Level& variation, const Level& original,
                     const CollectionInfo& collection = {});

/// A sequence of levels, no two alike under turning and mirroring. The options and what is excluded
/// decide the sequence; the number of threads does not.
class Generator {
 public:
  /// Throws std::invalid_argument for a request that no level can meet. With one thread, all work
  /// is done inside next(); more of them work a little ahead. 0 means all cores.
  explicit Generator(const GenerateOptions& options, int threads = 1);
  Generator(Generator&& other) noexcept;
  Generator& operator=(Generator&& other) noexcept;
  ~Generator();

  /// Keeps out every level with this board's walls and goals, however they are turned or mirrored.
  void exclude(const Board& board);

  /// Nothing if no new level was found. It may be called again, and then goes on looking.
  std::optional<GeneratedLevel> next(const ProgressCallback& on_progress = {});
  /// Why next() last gave nothing: `not_found`, `cancelled`, a limit such as `time_limit`, or
  /// `unsolvable` for a level that was to be made harder.
  [[nodiscard]] const Fault& failure() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace soko
