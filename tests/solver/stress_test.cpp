// Long lives and rough endings. The sanitizers find what these leak, or race on.
#include "solver/checks.hpp"

namespace soko::test {
namespace {

constexpr std::array<std::optional<Objective>, 3> objectives = {std::nullopt, Objective::pushes,
                                                                Objective::moves};

TEST(SolverStress, AThousandSolvesInOneProcessOnMoreThreadsThanCores) {
  Random random = seeded_random();
  const auto pool = std::make_shared<MemoryPool>(256 << 20);
  int solved = 0;
  for (int round = 0; round < 1000; ++round) {
    // Threads are hired only once a solve has taken a millisecond.
    const Board board =
        round % 50 == 0 ? middling_level(random) : solvable_level(random, {7, 7, 3, 10});
    SolveOptions options = within(30'000);
    options.limits.memory = pool;
    options.optimal = objectives[round % objectives.size()];
    const Result result = solve(board, options, 9);
    ASSERT_TRUE(solves(board, result) || result.reason == "work_limit") << board;
    ASSERT_EQ(pool->used(), 0U);
    solved += result.status == Status::solved ? 1 : 0;
  }
  EXPECT_GT(solved, 950);
}

TEST(SolverStress, ASearchMayEndAtEveryLookAtItsBudget) {
  // A meter reports every 200 units, and between slices, of which the shortest is half as long.
  constexpr std::uint64_t step = 100;
  Random random(2);
  const Board board = middling_level(random);
  for (const std::optional<Objective> objective : objectives) {
    int stopped = 0;
    for (std::uint64_t work = 1; work < step * rounds(160); work += step) {
      SolveOptions options = within(work);
      options.limits.memory = std::make_shared<MemoryPool>(256 << 20);
      options.optimal = objective;
      const Result result = solve(board, options);
      ASSERT_TRUE(solves(board, result) || result.reason == "work_limit") << work;
      ASSERT_EQ(options.limits.memory->used(), 0U);
      stopped += result.reason == "work_limit" ? 1 : 0;
    }
    EXPECT_GT(stopped, 0);
  }
}

}  // namespace
}  // namespace soko::test
