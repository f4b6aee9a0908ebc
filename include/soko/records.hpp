// Keeping a collection's best solutions, and improving them run after run.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "soko/formats.hpp"
#include "soko/level.hpp"
#include "soko/limits.hpp"
#include "soko/solve.hpp"

namespace soko {

/// Somebody else's solutions.
struct SolutionSource {
  std::string name;  ///< For the credit, such as the name of its file.
  Collection collection;
};

struct RecordsOptions {
  std::vector<Objective> objectives = {Objective::moves};
  /// Time and work are for each level. Memory and `cancelled` are for them all.
  Limits limits;
  /// For the whole collection; 0 means none. With it, levels take turns, and those that are
  /// likeliest to gain get most. Without it, each has one turn.
  double total_seconds = 0;
  int threads = 0;  ///< 0 means all cores.
  int jobs = 0;     ///< The most levels under way at once; 0 means one a thread.
  std::uint64_t seed = 0;
  std::string checkpoint;  ///< As SolveOptions::checkpoint.
  /// Their solutions are taken for the boards that are the same, however turned, mirrored or
  /// decorated.
  std::vector<SolutionSource> with;
  /// Which levels to work on, by their number from 1. If empty, all.
  std::function<bool(std::int64_t)> selects;
};

struct LevelRecords {
  std::int64_t number = 0;
  std::string title;
  std::string board_hash;
  /// The best for each objective. Time and work are those of the level.
  std::vector<Result> before;
  std::vector<Result> after;
  /// For each objective: `soko`, or the source's name, if its best has improved; else empty.
  std::vector<std::string> improved_by;
};

struct RecordsReport {
  std::vector<LevelRecords> levels;  ///< The selected ones.
  /// Such as of a solution that does not replay, which is passed over.
  std::vector<std::string> warnings;
  Collection collection;  ///< With all gains.
};

struct RecordsProgress {
  double seconds = 0;
  std::int64_t levels = 0;
  std::int64_t open = 0;  ///< Those that may get another turn, or are having one.
  std::int64_t improved = 0;
};
/// Called about twenty times a second on the calling thread. Returning false ends the run well.
using RecordsCallback = std::function<bool(const RecordsProgress&)>;

/// Solves the levels that have no solution, and shortens the others' best. Nothing is removed from
/// the collection but soko's own solutions that are beaten and that nobody has renamed or
/// annotated.
RecordsReport improve_records(Collection collection, const RecordsOptions& options = {},
                              const RecordsCallback& on_progress = {});

/// The same for a .sok, whose path is UTF-8. Each gain is saved within about a second, in one
/// atomic step, into the file as it is then, so that what others save meanwhile stays. Throws
/// FormatError if it cannot be read, or not be written back whole, and std::system_error.
RecordsReport update_records(const std::string& path, const RecordsOptions& options = {},
                             const RecordsCallback& on_progress = {},
                             const ReadOptions& reading = {});

/// A header and a row for each level, as CSV in which no text can be taken for a formula.
std::string records_table(std::string_view file, const std::vector<LevelRecords>& levels);
/// The same as JSON Lines.
std::string records_lines(std::string_view file, const std::vector<LevelRecords>& levels);

}  // namespace soko
