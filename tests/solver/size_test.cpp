// Easy levels of extreme sizes and shapes: nothing but the limit of 16,384 squares may stop them.
#include "solver/checks.hpp"

namespace soko::test {
namespace {

void expect_solved(const Board& board) {
  EXPECT_TRUE(solves(board, solve(board, within(3 * ample_work))))
      << board.width() << " by " << board.height();
}

TEST(SolverSizes, TheLongestCorridorEitherWay) {
  const std::string floor(max_board_squares - 3, ' ');
  const Board corridor = Board::from_xsb("@$" + floor + '.');
  expect_solved(corridor);
  expect_solved(turned(corridor, 6));
  expect_solved(Board::from_xsb('@' + floor + "$."));
  EXPECT_EQ(solve(Board::from_xsb('.' + floor + "@$"), within(ample_work)).status,
            Status::unsolvable);
}

TEST(SolverSizes, OpenFloorsFromCornerToCorner) {
  for (const int height : {4, 64, 127, 128, 260}) {
    Board board(max_board_squares / height, height);
    board[{0, 0}].player = true;
    board[{1, 1}].box = true;
    board[{height - 1, board.width() - 1}].goal = true;
    expect_solved(board);
  }
}

TEST(SolverSizes, EveryWidthAroundAWordAndEachKindOfBitboard) {
  Random random = seeded_random();
  for (const int width : {24, 25, 31, 32, 62, 63, 64, 65, 127, 128}) {
    for (const int height : {4, 5, 8}) {
      expect_solved(turned(solvable_level(random, {width, height, 3, 5}), between(random, 0, 7)));
    }
  }
}

TEST(SolverSizes, AWalkThroughTheWholeOfAWindingBoard) {
  Board board(128, 127);
  for (int row = 1; row < board.height(); row += 2) {
    for (int column = 0; column < board.width(); ++column) {
      board[{row, column}].wall = column != (row % 4 == 1 ? board.width() - 1 : 0);
    }
  }
  board[{0, 0}].player = true;
  board[{126, 1}].box = true;
  board[{126, 0}].goal = true;
  expect_solved(board);
}

/// Aisles with alcoves, each of which holds a box and then its goal.
Board alcoves(int boxes, int per_aisle) {
  Board board((2 * per_aisle) + 1, 4 * ((boxes + per_aisle - 1) / per_aisle));
  for (int row = 0; row < board.height(); ++row) {
    for (int column = 1; column < board.width(); ++column) {
      board[{row, column}].wall = row % 4 != 0;
    }
  }
  board[{0, 0}].player = true;
  for (int i = 0; i < boxes; ++i) {
    const Place box{1 + (4 * (i / per_aisle)), 2 + (2 * (i % per_aisle))};
    board[box] = {.box = true};
    board[{box.row + 1, box.column}] = {.goal = true};
  }
  return board;
}

/// Open floor, with each box next to its goal.
Board warehouse(int boxes, int per_row) {
  Board board((3 * per_row) + 1, (2 * ((boxes + per_row - 1) / per_row)) + 1);
  board[{0, 0}].player = true;
  for (int i = 0; i < boxes; ++i) {
    const Place box{1 + (2 * (i / per_row)), 1 + (3 * (i % per_row))};
    board[box].box = true;
    board[{box.row, box.column + 1}].goal = true;
  }
  return board;
}

/// One loose box in the top row, above rows that are full of boxes on goals.
Board mostly_done(int width, int height) {
  Board board(width, height);
  for (int row = 1; row < height; ++row) {
    for (int column = 0; column < width; ++column) {
      board[{row, column}] = {.goal = true, .box = true};
    }
  }
  board[{0, 0}].player = true;
  board[{0, 1}].box = true;
  board[{0, width - 1}].goal = true;
  return board;
}

TEST(SolverSizes, MoreBoxesThanAWordHasBits) {
  for (const int boxes : {63, 64, 65, 129}) {
    expect_solved(alcoves(boxes, 12));
  }
}

TEST(SolverSizes, SevenHundredBoxes) {
  expect_solved(alcoves(std::max(rounds(700), 200), 40));
  expect_solved(mostly_done(81, 10));
}

TEST(SolverSizes, AFewDozenBoxesOnOpenFloor) { expect_solved(warehouse(24, 12)); }

TEST(SolverSizes, HundredsOfBoxesOnOpenFloor) {
  expect_solved(warehouse(129, 12));
  expect_solved(warehouse(rounds(700), 27));
}

TEST(SolverSizes, BoxesAndGoalsStrewnOverOpenFloor) {
  Random random(1);
  Board board(60, 48);
  board[{0, 0}].player = true;
  const auto any_tile = [&]() -> Tile& {
    return board[{2 * between(random, 1, 22), 2 * between(random, 1, 28)}];
  };
  for (int boxes = 0; boxes < 150;) {
    Tile& start = any_tile();
    Tile& end = any_tile();
    if (!start.box && !end.goal) {
      start.box = true;
      end.goal = true;
      ++boxes;
    }
  }
  // Trying every box's moves in every position would take many times this work.
  EXPECT_TRUE(solves(board, solve(board, within(1'000'000))));
}

TEST(SolverSizes, ThousandsOfBoxesThatAreDoneAlready) { expect_solved(mostly_done(128, 128)); }

TEST(SolverSizes, ASmallLevelInALargeFrameKeepsItsVerdictAndPlaces) {
  Random random = seeded_random();
  for (int round = 0; round < rounds(24); ++round) {
    const Board small = small_level(random);
    const Place corner{between(random, 0, 120), between(random, 0, 120)};
    Board framed(128, 128);
    for (int row = 0; row < framed.height(); ++row) {
      for (int column = 0; column < framed.width(); ++column) {
        const Place inner{row - corner.row, column - corner.column};
        framed[{row, column}] = small.contains(inner) ? small[inner] : Tile{.wall = true};
      }
    }
    Result result = solve(framed, within(ample_work));
    EXPECT_TRUE(is_right(small, result));
    for (Place& place : result.places) {
      place = {place.row - corner.row, place.column - corner.column};
    }
    EXPECT_EQ(result.places, solve(small, within(ample_work)).places) << small;
  }
}

}  // namespace
}  // namespace soko::test
