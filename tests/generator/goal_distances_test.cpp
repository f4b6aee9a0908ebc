// The backward search against the naive game.
#include "exact/goal_distances.hpp"

#include <gtest/gtest.h>

#include "support/levels.hpp"
#include "support/naive_game.hpp"

namespace soko::test {
namespace {

struct Backwards {
  Backwards(const Board& board, Objective measure)
      : distances(Grid(board), measure, account, meter) {}

  Budget budget{{.seconds = 0}};
  Meter meter{budget};
  MemoryAccount account{budget.memory()};
  GoalDistances distances;
};

std::int64_t length_in(Objective measure, std::int64_t moves, std::int64_t pushes) {
  return measure == Objective::moves ? moves : pushes;
}

Board drawn(Board board, const GoalDistances& distances, GoalDistances::State state) {
  for (const Place box : board.boxes()) {
    board[box].box = false;
  }
  board[board.players().front()].player = false;
  const auto place_of = [&grid = distances.grid()](GoalDistances::Cell cell) {
    return grid.place_of(grid.floor()[cell - 1U]);
  };
  for (const GoalDistances::Cell box : distances.boxes_of(state)) {
    board[place_of(box)].box = true;
  }
  board[place_of(state.player)].player = true;
  return board;
}

class GoalDistancesTest : public testing::TestWithParam<Objective> {};

TEST_P(GoalDistancesTest, LayersHoldEverySolvablePositionAtItsOptimalLength) {
  Random random = seeded_random();
  for (int round = 0; round < rounds(40); ++round) {
    const Board board = filled_in(solvable_level(random, {5, 4, between(random, 1, 3), 15}));
    Backwards search(board, GetParam());
    GoalDistances& distances = search.distances;
    if (distances.grid().goals().size() != board.goals().size()) {
      continue;  // A box is out of reach.
    }
    do {
      const auto layer = distances.layer();
      const GoalDistances::State state = layer[random.below(layer.size())];
      const Board position = drawn(board, distances, state);
      const Lengths best = best_lengths(position, GetParam()).value();
      ASSERT_EQ(distances.depth(), length_in(GetParam(), best.moves, best.pushes)) << position;
    } while (distances.deepen());
    EXPECT_EQ(distances.state_count(), NaiveGame(board).solvable_states().size()) << board;
  }
}

INSTANTIATE_TEST_SUITE_P(Measures, GoalDistancesTest,
                         testing::Values(Objective::moves, Objective::pushes));

}  // namespace
}  // namespace soko::test
