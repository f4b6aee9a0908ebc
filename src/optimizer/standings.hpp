// The best solutions of one level so far, and how short one can be at most. Optimizers and provers
// that work side by side tell each other their news here, from any thread.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "runtime/lessons.hpp"
#include "soko/solve.hpp"
#include "soko/verify.hpp"

namespace soko::optimizer {

/// Only an objective's first part counts here.
class Standings {
 public:
  explicit Standings(Board board) : board_(std::move(board)) {}

  [[nodiscard]] const Board& board() const { return board_; }
  /// It must have been replayed on the board, and solve it.
  void post(Replay solution);
  /// Throws std::logic_error unless the moves solve the board.
  void post(const std::string& moves);
  /// From now on, it is called with each solution that is a new best, by the thread that posts it.
  void watch(std::function<void(const std::string&)> on_best) { on_best_ = std::move(on_best); }
  /// The same pointer until there is a better one.
  [[nodiscard]] std::shared_ptr<const Replay> best(Objective objective) const;
  [[nodiscard]] std::int64_t ceiling(Objective objective) const;

  void raise_floor(Objective objective, std::int64_t floor);
  [[nodiscard]] std::int64_t floor(Objective objective) const;
  [[nodiscard]] bool is_proven(Objective objective) const {
    return floor(objective) >= ceiling(objective);
  }

 private:
  const Board board_;
  std::function<void(const std::string&)> on_best_;
  mutable std::mutex mutex_;
  std::array<std::shared_ptr<const Replay>, 3> bests_;
  std::array<std::int64_t, 3> floors_{};
};

void teach_solution(Lessons& lessons, const std::string& moves);
/// Throws BadCheckpoint for one that does not solve the board.
std::vector<std::string> solutions_in(const Lessons& lessons, const Board& board);

}  // namespace soko::optimizer
