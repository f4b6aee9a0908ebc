// Solving classic levels.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "soko/board.hpp"
#include "soko/limits.hpp"
#include "soko/statistics.hpp"

namespace soko {

enum class Status : std::uint8_t {
  solved,      ///< The solution was replayed.
  unsolvable,  ///< Proven.
  unknown,     ///< A limit or a cancellation ended the search.
  invalid,     ///< Not a playable level.
};

enum class Objective : std::uint8_t {
  pushes,
  moves,
  pushes_then_moves,
  moves_then_pushes,
  box_lines,  ///< Only for optimize().
};

std::string_view to_string(Status status);
/// `pushes`, `moves`, `pushes,moves`, `moves,pushes` or `box-lines`.
std::string_view to_string(Objective objective);
std::optional<Objective> objective_from_string(std::string_view name);

struct Result {
  Status status = Status::unknown;
  /// LURD: lower case walks, upper case pushes. With the two counts, set only when solved.
  std::string solution;
  std::int64_t moves = 0;
  std::int64_t pushes = 0;

  std::optional<Objective> objective;  ///< What was asked for.
  bool optimal = false;                ///< The solution is proven best for the objective.
  /// Bounds the objective's first part.
  std::optional<std::int64_t> lower_bound;

  std::string reason;         ///< A fixed word for scripts; empty if all went as asked.
  std::string message;        ///< The same for people.
  std::vector<Place> places;  ///< The squares that the message speaks of.

  double seconds = 0;
  std::uint64_t work = 0;  ///< As Progress::work. With one thread it is the same on every run.
  /// The path of the certificate, if one was asked for and written.
  std::string certificate;
  /// If Limits::statistics asked for them.
  std::vector<EngineStatistics> statistics;
  /// These two are set by optimize(): the solution's, and the best for each objective in order.
  std::optional<std::int64_t> box_lines;
  std::vector<Result> bests;
};

struct SolveOptions {
  std::optional<Objective> optimal;
  Limits limits;
  /// Another seed gives another search.
  std::uint64_t seed = 0;
  /// A folder, in UTF-8, which is made if it is missing. While the level is unfinished, the search
  /// keeps a file there, at least every minute and when it stops, and it goes on from one that it
  /// finds. A file that is damaged or of another level is left alone, and the result is `unknown`
  /// with the reason `bad_checkpoint`. That is also the reason if the last one cannot be written.
  std::string checkpoint;
  /// From Search::lessons() of other searches of this level. They are refused as a checkpoint is.
  std::vector<std::string> lessons;
  /// A folder, in UTF-8, which is made if it is missing. An `unsolvable`, or a proven optimum, gets
  /// a file there that `soko-check` checks. A second search finds it, within what is left of the
  /// limits; if it cannot, Result::message says why.
  std::string certificate;
  /// Known solutions, in plain LURD. The result is no worse than any of them. One that does not
  /// solve the level gives `invalid`, with the reason `bad_solution`.
  std::vector<std::string> solutions;
  /// The moves made so far, in plain LURD of either case. The solution begins with them, and its
  /// counts and all bounds include them. So `optimal` and `unsolvable` are proofs about this game,
  /// and a certificate is of the position after them. An illegal move gives `invalid`.
  std::string moves;
  /// Positions that the solution passes through, in order and after `moves`. Each is a drawing of
  /// the level with its boxes elsewhere; the player, if drawn, must be able to walk to its square.
  /// Any other gives `invalid` with the reason `bad_position`, and one that cannot be reached gives
  /// `unknown` with `unreachable_position`. Known solutions count only if they pass through them.
  std::vector<Board> via;
};

class Job;
struct Level;

/// A search that runs only while it is driven: by run(), or by any threads that call advance().
class Search {
 public:
  enum class Step : std::uint8_t {
    worked,    ///< A slice was done, and there is more.
    idle,      ///< Other threads hold all the work there is just now; come back later.
    finished,  ///< result() is ready.
  };

  explicit Search(std::unique_ptr<Job> job);
  Search(Search&& other) noexcept;
  Search& operator=(Search&& other) noexcept;
  Search(const Search&) = delete;
  Search& operator=(const Search&) = delete;
  ~Search();

  /// Works for a few milliseconds. Any number of threads may call it at once.
  Step advance();
  /// Advances until finished, on the calling thread and `threads` - 1 more. 0 means all cores.
  Result run(int threads = 1, const ProgressCallback& on_progress = {});

  /// These two may be called from any thread at any time.
  void cancel();
  [[nodiscard]] Progress progress() const;
  /// Once advance() has said `finished`.
  [[nodiscard]] Result result() const;
  /// Once advance() has said `finished`: the deadlocks, bounds and best solution that it knows,
  /// with those that it was given, as text for SolveOptions::lessons on any machine.
  [[nodiscard]] std::string lessons() const;

 private:
  std::unique_ptr<Job> job_;
};

/// The time limit starts to run now. An unplayable board gives a search that ends as `invalid`.
/// Throws std::invalid_argument for Objective::box_lines, and for `via` together with `optimal`,
/// `certificate`, `checkpoint` or `lessons`.
Search start_solving(const Board& board, const SolveOptions& options = {});
/// The same, and no worse than any solution that the level has stored.
Search start_solving(const Level& level, const SolveOptions& options = {});

/// start_solving(board, options).run(threads).
Result solve(const Board& board, const SolveOptions& options = {}, int threads = 1);
Result solve(const Level& level, const SolveOptions& options = {}, int threads = 1);

}  // namespace soko
