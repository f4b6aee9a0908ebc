// Solving by way of given positions, held against the naive game.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "soko/solve.hpp"
#include "soko/verify.hpp"
#include "support/levels.hpp"
#include "support/naive_game.hpp"

namespace soko::test {
namespace {

Result solve_via(const Board& board, std::vector<Board> positions, SolveOptions options = {}) {
  options.limits.seconds = 0;
  options.via = std::move(positions);
  return solve(board, options);
}

bool visits(const NaiveGame& game, const std::string& moves, const NaiveGame::State& wanted) {
  NaiveGame::State state = game.start();
  for (std::size_t move = 0;
       !NaiveGame::have_same_boxes(state, wanted) || !game.reach(state).contains(wanted.front());) {
    if (move == moves.size()) {
      return false;
    }
    state = game.after_move(state, moves[move++]).value();
  }
  return true;
}

TEST(Via, PassesThePositionIfAnySolutionDoes) {
  Random random = seeded_random();
  int passed = 0;
  int only_player_astray = 0;
  for (int round = 0; round < rounds(250); ++round) {
    const Board board = solvable_level(random, {.boxes = between(random, 2, 3)});
    const NaiveGame game(board);
    const auto reachable = game.reachable_states();
    const auto solvable = game.solvable_states();
    // The boxes of the start or of a position on the way, and the player anywhere.
    std::vector<NaiveGame::State> ways(reachable.begin(), reachable.end());
    std::erase_if(ways, [&](const NaiveGame::State& state) { return !solvable.contains(state); });
    std::sort(ways.begin(), ways.end());
    NaiveGame::State state = round % 4 == 0 ? game.start() : ways[random.below(ways.size())];
    const Place place = {between(random, 0, board.height() - 1),
                         between(random, 0, board.width() - 1)};
    if (!board[place].wall && state.find(game.square_of(place)) == NaiveGame::State::npos) {
      state.front() = game.square_of(place);
    }
    SCOPED_TRACE(board.to_xsb() + '\n' + game.board_of(state).to_xsb());
    const Result result = solve_via(board, {game.board_of(state)});
    if (reachable.contains(state) && solvable.contains(state)) {
      ASSERT_EQ(result.status, Status::solved);
      EXPECT_EQ(verify(board, result.solution).outcome, Replay::Outcome::solved);
      EXPECT_TRUE(visits(game, result.solution, state)) << result.solution;
      ++passed;
    } else {
      EXPECT_EQ(result.status, Status::unknown);
      EXPECT_EQ(result.reason, "unreachable_position");
      ++only_player_astray;
    }
  }
  EXPECT_GT(passed, 0);
  EXPECT_GT(only_player_astray, 0);
}

const Board via_hall = Board::from_xsb("#######\n#     #\n#@$ . #\n#     #\n#     #\n#######\n");

Board via_hall_with_box_at(Place box) {
  Board board = via_hall;
  board[{2, 1}] = board[{2, 2}] = board[{2, 4}] = {};
  board[box].box = true;
  return board;
}

TEST(Via, KeepsADetourAndOnlyTheKnownSolutionsThatMakeIt) {
  const std::vector<Board> detour = {via_hall_with_box_at({3, 2}), via_hall_with_box_at({2, 2})};
  const Result result = solve_via(via_hall, detour, {.solutions = {"RR"}});
  EXPECT_EQ(result.pushes, 4);
  const Result known =
      solve_via(via_hall, detour, {.limits = {.work = 1}, .solutions = {"RR", result.solution}});
  EXPECT_EQ(known.solution, result.solution);
  EXPECT_THAT(solve_via(via_hall, detour, {.moves = "R"}).solution, testing::StartsWith("R"));
}

TEST(Via, NamesThePositionAtFault) {
  const Board good = via_hall_with_box_at({3, 2});
  const auto message = [&](const Board& second) {
    return solve_via(via_hall, {good, second}).message;
  };
  EXPECT_THAT(message(via_hall_with_box_at({1, 3})),
              testing::StartsWith("the solved board cannot be reached from position 2"));
  EXPECT_EQ(
      solve_via(via_hall, {via_hall, via_hall_with_box_at({1, 1}), good}).message,
      "position 3 cannot be reached from position 2, with the player where the search left it");
  Board other = good;
  other[{1, 1}].box = true;
  EXPECT_EQ(message(other), "position 2 has 2 boxes, and the level has 1");
  other[{1, 1}] = {.wall = true};
  EXPECT_EQ(message(other), "position 2 is of another board: they differ at row 2, column 2");
  EXPECT_EQ(solve_via(via_hall, {other}).status, Status::invalid);
  EXPECT_THROW(solve_via(via_hall, {good}, {.optimal = Objective::moves}), std::invalid_argument);
}

}  // namespace
}  // namespace soko::test
