// A solution as the optimizer sees it: its moves, and after each push the layout and the cost.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/budget.hpp"
#include "base/memory.hpp"
#include "board/grid.hpp"
#include "soko/solve.hpp"

namespace soko::optimizer {

/// The metrics as one number, weighted so that each only breaks the ties of the one before.
using Cost = std::int64_t;

/// Afterwards the player stands on `from`. The start of a game counts as a push that goes nowhere.
struct BoxStep {
  Square from = 0;
  Square to = 0;

  friend bool operator==(const BoxStep&, const BoxStep&) = default;
  /// Where the player must stand to make it.
  [[nodiscard]] Square stand() const { return static_cast<Square>((2 * from) - to); }
};

class Prices {
 public:
  explicit Prices(Objective objective, bool has_exit = false)
      : objective_(objective),
        has_exit_(has_exit),
        step_(objective == Objective::moves ? first : second),
        push_(objective == Objective::box_lines ? second + third : first + second),
        box_line_(objective == Objective::box_lines ? first : third) {}

  /// One in the objective.
  static constexpr Cost first = Cost{1} << 36;
  static constexpr Cost second = Cost{1} << 18;

  [[nodiscard]] Objective objective() const { return objective_; }
  /// The player must end on a given square, so the walk after the last push counts.
  [[nodiscard]] bool has_exit() const { return has_exit_; }
  [[nodiscard]] Cost step() const { return step_; }
  /// Of one that carries on a line.
  [[nodiscard]] Cost push() const { return push_; }
  /// Then the way that the player faces is a part of a position.
  [[nodiscard]] bool lines_come_first() const { return objective_ == Objective::box_lines; }
  /// Of `next`, made after `previous` and a walk of `walk` steps.
  [[nodiscard]] Cost of(BoxStep previous, int walk, BoxStep next) const {
    const bool changes_box = previous.to != next.from;
    return (walk * step_) + push_ + (changes_box ? box_change : 0) +
           (changes_box || walk != 0 ? box_line_ : 0) + (walk != 0 ? pushing_session : 0);
  }

 private:
  static constexpr Cost third = 1 << 10;
  static constexpr Cost box_change = 1 << 5;
  static constexpr Cost pushing_session = 1;

  Objective objective_;
  bool has_exit_;
  Cost step_;
  Cost push_;
  Cost box_line_;
};

/// Stop i is the position after i pushes.
class Path {
 public:
  struct Stop {
    Cost cost = 0;
    std::uint64_t layout = 0;  ///< The hash of the boxes.
    std::uint32_t moves = 0;
    BoxStep last;
  };

  /// `moves` must be legal, with pushes in upper case. A walk after the last push is dropped,
  /// unless there is an exit.
  Path(const Grid& grid, Prices prices, std::string moves, MemoryAccount& account, Meter& meter);

  [[nodiscard]] const std::string& moves() const { return moves_; }
  /// The moves from one stop to a later one.
  [[nodiscard]] std::string_view moves(std::size_t first, std::size_t last) const {
    return std::string_view(moves_).substr(stops_[first].moves,
                                           stops_[last].moves - stops_[first].moves);
  }
  [[nodiscard]] std::string_view last_walk() const {
    return std::string_view(moves_).substr(stops_[pushes()].moves);
  }
  [[nodiscard]] std::size_t pushes() const { return stops_.size() - 1; }
  [[nodiscard]] std::size_t box_lines() const { return box_lines_; }
  [[nodiscard]] Cost cost() const { return cost_; }
  const Stop& operator[](std::size_t stop) const { return stops_[stop]; }

  /// The push that leaves a stop, and the steps before it.
  [[nodiscard]] BoxStep push(std::size_t stop) const { return stops_[stop + 1].last; }
  [[nodiscard]] int walk(std::size_t stop) const {
    return stop == pushes() ? static_cast<int>(last_walk().size())
                            : static_cast<int>(stops_[stop + 1].moves - stops_[stop].moves) - 1;
  }
  [[nodiscard]] std::vector<BoxStep> first_pushes(std::size_t count) const {
    std::vector<BoxStep> made(count);
    for (std::size_t stop = 0; stop < count; ++stop) {
      made[stop] = push(stop);
    }
    return made;
  }
  /// A run is a series of pushes of one box. True at both ends of the path.
  [[nodiscard]] bool is_between_runs(std::size_t stop) const {
    return stop == pushes() || stops_[stop].last.to != push(stop).from;
  }

 private:
  std::string moves_;
  Block<Stop> stops_;
  std::size_t box_lines_ = 0;
  Cost cost_ = 0;
};

/// The path's moves, less all that lie between two visits to one position. A random player's
/// solution is nearly all such loops, which the passes would search through one push at a time.
std::string without_loops(const Path& path, MemoryAccount& account, Meter& meter);

/// Two solutions of one level: between each two stops that they share, the cheaper one's moves.
/// This is how improvements that threads make at the same time are all kept.
std::string best_of_both(const Path& kept, const Path& offered, MemoryAccount& account,
                         Meter& meter);

}  // namespace soko::optimizer
