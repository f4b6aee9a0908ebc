// Following hints wins, though no plan is handed back.
#include <gtest/gtest.h>

#include <limits>
#include <set>

#include "soko/hint.hpp"
#include "soko/verify.hpp"
#include "support/files.hpp"
#include "support/levels.hpp"

namespace soko::test {
namespace {

/// Each hint must leave fewer pushes to go than the one before.
void expect_steady_win(const Board& board, std::string moves, const std::string& stored = "") {
  SCOPED_TRACE(board.to_xsb() + moves + ' ' + stored);
  for (std::int64_t left = std::numeric_limits<std::int64_t>::max(); left > 0;) {
    const Hint found = hint(board, moves, {.seconds = 0}, 1 + static_cast<int>(left % 3), stored);
    ASSERT_EQ(found.position.status, Status::solved) << moves;
    ASSERT_LT(found.position.pushes, left) << moves;
    left = found.position.pushes;
    moves += found.next;
  }
  EXPECT_EQ(verify(board, moves).outcome, Replay::Outcome::solved);
}

/// Random moves, less those that lose.
std::string own_play(Random& random, const Board& board, int tries) {
  std::string moves;
  while (tries-- > 0) {
    moves += "lurd"[between(random, 0, 3)];
  }
  moves = verify(board, moves, /*skip_blocked=*/true).moves;
  moves.resize(moves.size() - hint(board, moves, {.seconds = 0}).undo.value_or(0));
  return moves;
}

Board xsokoban(std::size_t number) {
  return read_levels(shared_path("levels/suite/xsokoban.xsb")).at(number - 1).board;
}

TEST(Following, WinsSteadilyFromTheStartAndAfterOwnPlayOnAnyNumberOfThreads) {
  Random random(5);
  int won = 0;
  for (int round = 0; round < rounds(200); ++round) {
    const Board board = small_level(random);
    const Hint first = hint(board, "", {.seconds = 0});
    if (first.position.status == Status::solved) {
      expect_steady_win(board, "");
      expect_steady_win(board, own_play(random, board, 30));
      expect_steady_win(board, own_play(random, board, 30), first.plan);
      ++won;
    }
  }
  EXPECT_GT(won, rounds(200) / 8);
}

TEST(Following, WinsAfterMoreOwnPushesThanAreRecalledOneByOne) {
  const Board board = read_levels(source_path("examples/first-steps.xsb")).at(3).board;
  Random random(6);
  std::string moves;
  while (verify(board, moves).metrics.pushes < rounds(100)) {
    const std::string longer = verify(board, moves + "lurd"[between(random, 0, 3)], true).moves;
    const Replay after = verify(board, longer);
    if (longer == moves || longer.back() >= 'a' ||
        solve(after.board, {.limits = {.seconds = 0}}).status == Status::solved) {
      moves = longer;
    }
  }
  for (int hints = 0; verify(board, moves).outcome != Replay::Outcome::solved; ++hints) {
    ASSERT_LT(hints, 200) << moves;
    moves += hint(board, moves, {.seconds = 0}).next;
  }
}

/// Each position is given as a level of its own, and none may come twice.
void expect_win_without_a_past(Board board) {
  for (std::set<std::string> visited; board.boxes() != board.goals();) {
    ASSERT_TRUE(visited.insert(board.to_xsb()).second) << board;
    const Hint found = hint(board, "", {.seconds = 0});
    ASSERT_EQ(found.position.status, Status::solved) << board;
    board = verify(board, found.next).board;
  }
}

TEST(Following, WinsWhenEachPositionIsGivenAsALevel) {
  for (const DrawnLevel& level : read_levels(source_path("examples/first-steps.xsb"))) {
    expect_win_without_a_past(level.board);
  }
}

TEST(Following, WinsOnXSokobanWhereFreshSolutionsGoRound) {
  SKIP_WITHOUT_SHARED();
  expect_steady_win(xsokoban(7), "ldRRRRRdD");
}

TEST(Following, ThePastTakesNoMoreThanHalfOfALimit) {
  const Board board = read_levels(source_path("examples/first-steps.xsb")).at(3).board;
  const Hint first = hint(board, "", {.seconds = 0});
  const std::string nearly_all = first.plan.substr(0, first.plan.size() - 1);
  const Hint last = hint(board, nearly_all, {.work = first.position.work / 10});
  EXPECT_EQ(last.next, first.plan.substr(nearly_all.size()));
}

}  // namespace
}  // namespace soko::test
