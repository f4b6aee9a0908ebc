// What a host gives to be optimized: solutions, or games that end in some other position, as when
// YASC has a range of pushes shortened.
#pragma once

#include <string>
#include <vector>

#include "soko/solve.hpp"
#include "soko/verify.hpp"

namespace soko::plugin {

class Task {
 public:
  /// Throws Refusal if there is no game, or one has an illegal move.
  Task(const Board& level, const std::vector<std::string>& games, Objective objective);

  /// The given games that end as the first does.
  [[nodiscard]] const std::vector<std::string>& games() const { return games_; }
  [[nodiscard]] const std::string& best() const { return best_.moves; }
  /// It must end as those do.
  [[nodiscard]] bool is_improved_by(Replay game) const;

 private:
  Objective objective_;
  std::vector<std::string> games_;
  Replay best_;
};

}  // namespace soko::plugin
