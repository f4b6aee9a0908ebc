// What is tried before the lanes: the brief search on small levels, and the porter on large ones.
#include <functional>

#include "bounds/fixtures.hpp"
#include "deadlock/diagnosis.hpp"
#include "optimal/tiny_lane.hpp"
#include "soko/verify.hpp"
#include "solver/checks.hpp"
#include "solver/porter/porter.hpp"
#include "solver/solve_job.hpp"

namespace soko::test {
namespace {

std::optional<std::string> carried(const Board& board) {
  Budget budget({.seconds = 0});
  Meter meter(budget);
  MemoryAccount account(budget.memory());
  return carry_boxes(Grid(with_fixtures_as_walls(board)), account, meter);
}

/// The player is at the top left.
Board drawn_by(int width, int height, const std::function<Tile(int row, int column)>& tile_at) {
  Board board(width, height);
  for (int row = 0; row < height; ++row) {
    for (int column = 0; column < width; ++column) {
      board[{row, column}] = tile_at(row, column);
    }
  }
  board[{0, 0}].player = true;
  return board;
}

/// Ten rows of eight boxes, with a free square between any two.
bool is_in_hall(int row, int column) {
  return row % 2 == 1 && row < 20 && column % 2 == 0 && column >= 2 && column <= 16;
}

TEST(BriefSearch, GivesTheFewestMovesOrTheLanesRefutation) {
  Random random = seeded_random();
  for (int round = 0; round < rounds(300); ++round) {
    const Board board = small_level(random);
    const Result result = solve(board, within(ample_work));
    const Result of_lanes = Search(make_solve_job(board, within(ample_work).limits)).run();
    ASSERT_TRUE(is_right(board, result));
    EXPECT_EQ(result.message, of_lanes.message) << board;
    SolveOptions proving = within(ample_work);
    proving.optimal = Objective::moves;
    EXPECT_EQ(result.moves, solve(board, proving).moves) << board;
    EXPECT_FALSE(result.optimal || result.objective);
  }
}

TEST(BriefSearch, LayersAgreeWithTheSearchFromBothEndsOnFloorsOfAnyShape) {
  Random random = seeded_random();
  SolveOptions by_layers = within(ample_work);
  by_layers.optimal = Objective::moves;
  SolveOptions without_layers = by_layers;
  without_layers.optimal = Objective::moves_then_pushes;
  for (const auto& [width, height] :
       {std::pair{9, 7}, {10, 6}, {12, 5}, {16, 4}, {21, 3}, {32, 2}}) {
    for (int round = 0; round < rounds(24); ++round) {
      const LevelShape shape = {width, height, between(random, 1, 3), 10};
      const Board board =
          round % 3 == 0 ? scattered_level(random, shape) : solvable_level(random, shape);
      const Result result = solve(board, by_layers);
      const Result other = solve(board, without_layers);
      EXPECT_EQ(result.status, other.status) << board;
      EXPECT_EQ(result.moves, other.moves) << board;
    }
  }
}

TEST(TinyLane, SolvesAndRefutesAsExhaustiveSearchDoes) {
  const Portfolio alone = {optimal::portfolio_with_tiny_lane(default_parameters).back()};
  Random random = seeded_random();
  int solved = 0;
  int refuted = 0;
  for (int round = 0; round < rounds(600); ++round) {
    const Board board = small_level(random);
    const Result result =
        Search(make_solve_job(board, within(ample_work).limits, {}, &alone)).run();
    ASSERT_TRUE(is_right(board, result));
    solved += result.pushes > 0 ? 1 : 0;
    refuted += result.reason == searched_all().reason ? 1 : 0;
  }
  EXPECT_GT(solved, 0);
  EXPECT_GT(refuted, 0);
}

TEST(Porter, WalksLittleMoreThanItPushesInAHallHoweverThatIsTurned) {
  const Board hall = drawn_by(48, 21, [](int row, int column) {
    return Tile{.goal = row % 2 == 1 && column >= 40, .box = is_in_hall(row, column)};
  });
  constexpr int pushes = 10 * 4 * (38 + 31);
  for (int symmetry = 0; symmetry < 8; ++symmetry) {
    const Board board = turned(hall, symmetry);
    const Result result = solve(board, within(20'000));
    ASSERT_TRUE(solves(board, result));
    EXPECT_EQ(result.pushes, pushes);
    EXPECT_LT(result.moves, pushes * 21 / 10);
  }
}

TEST(Porter, FillsAStoreRoomFromTheBack) {
  const Board board = drawn_by(36, 21, [](int row, int column) {
    return Tile{.wall = column == 22 && row != 14,
                .goal = row < 10 && column >= 28,
                .box = is_in_hall(row, column)};
  });
  EXPECT_EQ(verify(board, carried(board).value()).outcome, Replay::Outcome::solved);
}

TEST(Porter, ShiftsBoxesOffGoalsWhereNoneCanGoRound) {
  const Board board = Board::from_xsb("####   ##\n#    # ##\n#@$ * . #\n#########\n");
  EXPECT_EQ(verify(board, carried(board).value()).outcome, Replay::Outcome::solved);
}

TEST(Porter, GivesASolutionOrNothing) {
  Random random = seeded_random();
  int solved = 0;
  for (int round = 0; round < rounds(1600); ++round) {
    const LevelShape shape = {between(random, 4, 24), between(random, 4, 16), 1,
                              between(random, 0, 25)};
    const LevelShape filled = {shape.width, shape.height,
                               between(random, 1, shape.width * shape.height / 6),
                               shape.wall_percent};
    const Board board =
        round % 4 == 0 ? scattered_level(random, filled) : solvable_level(random, filled);
    const Board walled = with_fixtures_as_walls(board);
    if (find_walled_off(walled, Grid(walled))) {
      continue;
    }
    if (const std::optional<std::string> moves = carried(board)) {
      ASSERT_EQ(verify(board, *moves).outcome, Replay::Outcome::solved) << board;
      ++solved;
    }
  }
  EXPECT_GT(solved, rounds(1600) / 4);
}

}  // namespace
}  // namespace soko::test
