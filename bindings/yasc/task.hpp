// What a host gives to be optimized: solutions, or games that end in some other position, as when
// YASC has a range of pushes shortened.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "soko/solve.hpp"
#include "soko/verify.hpp"

namespace soko::plugin {

class Task {
 public:
  /// Throws Refusal if there is no game, or one has an illegal move.
  Task(const Board& level, const std::vector<std::string>& games, Objective objective);

  /// The level, with its goals where the games leave the boxes.
  [[nodiscard]] const Board& board() const { return board_; }
  /// The given games that end as the first does.
  [[nodiscard]] const std::vector<std::string>& games() const { return games_; }
  /// From a solution of board(), a game that ends as the given ones do. Nothing unless it is better
  /// than all of them.
  [[nodiscard]] std::optional<Replay> improvement(std::string solution) const;

 private:
  Objective objective_;
  Board board_;
  std::vector<std::string> games_;
  std::optional<Place> last_square_;  // The player's. A solution may end on any.
};

}  // namespace soko::plugin
