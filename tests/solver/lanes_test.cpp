// In the portfolio the first lanes end a small level before the others start, so each is tried
// alone.
#include "soko/parameters.hpp"
#include "solver/checks.hpp"
#include "solver/one_lane.hpp"
#include "solver/solve_job.hpp"

namespace soko::test {
namespace {

Result solve_with(const Board& board, const Portfolio& portfolio, std::uint64_t work) {
  return Search(make_solve_job(board, within(work).limits, {}, &portfolio)).run();
}

std::vector<Recipe> lanes_that_never_stop() {
  std::vector<Recipe> recipes = standard_portfolio();
  std::erase_if(recipes,
                [](const Recipe& lane) { return lane.terms.name == std::string_view("tables"); });
  for (Recipe& lane : recipes) {
    lane.runs_once = false;
  }
  return recipes;
}

TEST(Lanes, EachAloneGivesTheVerdictOfExhaustiveSearch) {
  Random random = seeded_random();
  int proofs = 0;
  for (const Recipe& recipe : lanes_that_never_stop()) {
    if (recipe.algorithm == only_the_lane("mend").front().algorithm) {
      continue;  // It proves nothing.
    }
    for (int round = 0; round < rounds(160); ++round) {
      const Board board = small_level(random);
      const Result result = solve_with(board, {recipe}, ample_work);
      ASSERT_TRUE(is_right(board, result)) << recipe.terms.name;
      proofs += result.reason == "searched_all" ? 1 : 0;
    }
  }
  EXPECT_GT(proofs, rounds(20));
}

TEST(Lanes, StayRightThroughManyShortRounds) {
  Random random = seeded_random();
  for (Recipe recipe : lanes_that_never_stop()) {
    if (recipe.algorithm != standard_portfolio().front().algorithm) {
      continue;
    }
    for (Phase& phase : recipe.phases) {
      phase.patience = 1;
    }
    // The tables run beside it, as in the portfolio.
    const Portfolio recipes = {recipe, only_the_lane("tables").front()};
    for (int round = 0; round < rounds(80); ++round) {
      const Board board =
          round % 4 == 0 ? solvable_level(random, {8, 8, 7, 15}) : small_level(random);
      ASSERT_TRUE(is_right(board, solve_with(board, recipes, ample_work))) << recipe.terms.name;
    }
  }
}

TEST(Lanes, WithoutADeadlockTestDoOtherWorkToTheSameVerdict) {
  for (const std::string test :
       {"dead_squares", "freeze", "patterns", "pi_corrals", "frozen_walls", "corral_search"}) {
    Limits without = within(ample_work).limits;
    without.parameters = parameters_with({"deadlock." + test + "=0"});
    Random random(1);
    int changed = 0;
    for (int round = 0; round < 60; ++round) {
      const Board board =
          round % 10 == 0 ? solvable_level(random, {10, 10, 12, 15}) : small_level(random);
      const Limits limits = within(ample_work).limits;
      const Result result = Search(make_solve_job(board, without)).run();
      ASSERT_TRUE(is_right(board, result));
      changed += result.work == Search(make_solve_job(board, limits)).run().work ? 0 : 1;
    }
    EXPECT_GT(changed, 0) << test;
  }
}

// As in fingerprint_test.cpp, for each lane alone.
TEST(Lanes, HaveTheirFingerprint) {
  const Board board = small_chessboard();
  std::uint64_t work = 0;
  for (const Recipe& recipe : lanes_that_never_stop()) {
    const Result result = solve_with(board, {recipe}, 40'000);
    EXPECT_GT(result.work, 5'000U) << recipe.terms.name;
    work = mix(work + result.work);
  }
  EXPECT_EQ(work, 739532448382143881U);
}

}  // namespace
}  // namespace soko::test
