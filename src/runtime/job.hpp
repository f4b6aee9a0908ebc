// What stands behind a Search: solving, proving a solution shortest, optimizing or hinting.
#pragma once

#include <memory>
#include <string>

#include "base/budget.hpp"
#include "soko/solve.hpp"

namespace soko {

/// The methods promise what Search's do.
class Job {
 public:
  Job() = default;
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;
  Job(Job&&) = delete;
  Job& operator=(Job&&) = delete;
  virtual ~Job() = default;

  virtual Search::Step advance() = 0;
  virtual void cancel() = 0;
  [[nodiscard]] virtual Progress progress() const = 0;
  [[nodiscard]] virtual Result result() const = 0;
  /// That of progress(), which is too dear to ask for after every slice.
  [[nodiscard]] virtual std::uint64_t work() const { return progress().work; }
  [[nodiscard]] virtual std::string lessons() const { return ""; }

  /// On a large board one call of advance() may take seconds, though it can be cancelled.
  [[nodiscard]] virtual bool has_long_steps() const { return false; }
};

/// Replays the moves. Throws std::logic_error if they do not solve the board: that is our fault.
Result solved_result(const Board& board, const std::string& moves);
Result stopped_result(StopReason reason);
/// `status` is invalid or unsolvable.
Result faulty_result(Status status, Fault fault);

/// For what needs no search.
std::unique_ptr<Job> make_finished_job(Result result);

Progress progress_of(const Budget& budget);

}  // namespace soko
