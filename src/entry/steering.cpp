#include "soko/steering.hpp"

#include <optional>
#include <utility>

#include "runtime/job.hpp"
#include "soko/path.hpp"

namespace soko {
namespace {

/// Gives `search` the board with its one goal on `to`, if the board lets anything go there.
template <class FindWay>
Result way_to(Board board, Place to, FindWay search) {
  if (board.players().size() != 1) {
    return faulty_result(Status::invalid, find_fault(board).value_or(Fault()));
  }
  if (board.contains(to) && !board[to].wall) {
    for (const Place goal : board.goals()) {
      board[goal].goal = false;
    }
    board[to].goal = true;
    if (Result result = search(board);
        result.status == Status::solved || result.status == Status::unknown) {
      return result;
    }
  }
  return faulty_result(Status::unsolvable, {"no_way", "there is no way to that square", {}});
}

}  // namespace

Result walk(const Board& board, Place to) {
  return way_to(board, to, [](const Board& aimed) { return find_path(aimed); });
}

// Moving one box is a level of its own, in which the other boxes are walls.
Result carry(const Board& board, Place from, Place to, const Limits& limits) {
  Board alone = board;
  for (const Place box : board.boxes()) {
    if (box != from) {
      alone[box] = {.wall = true};
    }
  }
  return way_to(std::move(alone), to, [&](const Board& aimed) {
    return solve(aimed, {Objective::pushes_then_moves, limits});
  });
}

}  // namespace soko
