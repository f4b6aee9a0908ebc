// A breadth-first search of one room, back from its goals. Layer d holds the positions whose
// shortest solution takes d pushes, and each knows how few twists such a solution can have.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "generator/workbench.hpp"

namespace soko::generator {

/// A level whose solution has not been replayed. If the request is for tight levels, it has only
/// the floor that this solution needs.
struct Draft {
  Board board;
  std::string solution;
  int pushes = 0;
  int box_changes = 0;
  /// How much of an idea it has: box changes and turns, stops on a goal that are not the last, and
  /// pushes away from the goals.
  int interest = 0;
  /// Whether the search was exhaustive, so that no solution has fewer pushes.
  bool is_exact = false;
};

class Survey {
 public:
  /// A position with no box on a goal.
  using Start = std::uint32_t;

  /// The bench must outlive it.
  static std::unique_ptr<Survey> of(Board room, Workbench& bench);
  /// For a level that was found in another way. The solution keeps its pushes, and begins with one.
  static Draft tightened(const Board& level, const std::string& solution, Workbench& bench);

  Survey() = default;
  Survey(const Survey&) = delete;
  Survey& operator=(const Survey&) = delete;
  virtual ~Survey() = default;

  /// Where the room has too many positions, it goes on as a beam.
  virtual void search(int most_pushes) = 0;
  [[nodiscard]] virtual const Board& room() const = 0;
  [[nodiscard]] virtual int depth() const = 0;
  /// The room, with the boxes of a position that has the fewest on goals.
  [[nodiscard]] virtual Board least_covered() const = 0;

  /// The most interesting one in that range, give or take `noise`; or else the deepest below it.
  virtual std::optional<Start> choose(int fewest_pushes, int most_pushes, int noise) = 0;
  /// The player stands behind the first push.
  virtual Draft draft(Start start) = 0;
  /// The player stands up to `steps` from there, and a tight level has no floor that any shortest
  /// solution can do without.
  virtual Draft finished(Start start, int steps) = 0;
};

}  // namespace soko::generator
