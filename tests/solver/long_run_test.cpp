// Seeds, checkpoints, lessons and short memory, through the public interface.
#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>
#include <random>
#include <set>
#include <thread>

#include "soko/level.hpp"
#include "soko/optimize.hpp"
#include "solver/checks.hpp"
#include "solver/one_lane.hpp"
#include "solver/solve_job.hpp"
#include "support/files.hpp"
#include "support/hard_levels.hpp"

namespace soko::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

/// The first seeded level that takes one thread so much work, and less than ten times that.
Board level_that_takes(std::uint64_t work) {
  Random random(3);
  for (;;) {
    Board board = solvable_level(random, {14, 14, 40, 12});
    const Result result = Search(make_solve_job(board, within(10 * work).limits)).run();
    if (result.status == Status::solved && result.work > work) {
      return board;
    }
  }
}

/// Strewn at random, and unsolvable for no reason that a deadlock test sees.
Board long_proof() {
  return Board::from_xsb(R"(##########
#    #.  #
# $$   . #
# ..# #. #
# $$   ###
#.$  $   #
#@ $  $ .#
#   #  . #
##########
)");
}

class Checkpoints : public testing::Test {
 protected:
  void SetUp() override { fs::remove_all(folder_); }
  void TearDown() override { fs::remove_all(folder_); }

  [[nodiscard]] SolveOptions keeping(std::uint64_t work) const {
    SolveOptions options = within(work);
    options.checkpoint = folder_.string();
    return options;
  }
  [[nodiscard]] std::string file_of(const Board& board, const std::string& suffix = "") const {
    return (folder_ / (board_hash(board) + suffix + ".checkpoint")).string();
  }
  void put(const std::string& path, const std::string& bytes) const {
    fs::create_directories(folder_);
    std::ofstream(path, std::ios::binary) << bytes;
  }

  fs::path folder_ =
      fs::path(testing::TempDir()) / ("soko-checkpoints-" + std::to_string(std::random_device()()));
};

TEST(Seeds, GiveOtherSearchesThatEachRepeat) {
  const Board board = level_that_takes(10'000);
  std::set<std::string> solutions;
  for (SolveOptions options = within(ample_work); options.seed < 3; ++options.seed) {
    const Result result = solve(board, options);
    ASSERT_TRUE(solves(board, result));
    EXPECT_EQ(solve(board, options).work, result.work);
    solutions.insert(result.solution);
  }
  EXPECT_EQ(solutions.size(), 3U);

  const std::string moves = Search(make_solve_job(board, {.seconds = 0})).run().solution;
  std::set<std::string> shortened;
  for (std::uint64_t seed = 0; seed < 3; ++seed) {
    const Result result = optimize(board, moves, {Objective::moves, within(5'000).limits, seed});
    ASSERT_TRUE(solves(board, result));
    shortened.insert(result.solution);
  }
  EXPECT_GT(shortened.size(), 1U);
}

TEST(BestPosition, IsOfTheLevelAndOnlyGetsBetter) {
  const auto on_goals = [](const Board& position) {
    const std::vector<Place> boxes = position.boxes();
    return std::count_if(boxes.begin(), boxes.end(), [&](Place box) { return position[box].goal; });
  };
  Search search = start_solving(level_that_takes(10'000), within(10'000));
  const Board start = search.progress().best_position.value();
  auto most = on_goals(start);
  while (search.advance() != Search::Step::finished) {
    const Board best = search.progress().best_position.value();
    ASSERT_FALSE(find_fault(best));
    ASSERT_EQ(best.goals(), start.goals());
    ASSERT_GE(on_goals(best), std::exchange(most, on_goals(best)));
  }
  EXPECT_GT(most, on_goals(start));
}

TEST_F(Checkpoints, LetManyShortRunsMakeTheSearchOfOneLongOne) {
  const Board board = level_that_takes(60'000);
  const Result whole = Search(make_solve_job(board, within(ample_work).limits)).run();
  Result result;
  std::uint64_t work = 0;
  int runs = 0;
  for (; result.status == Status::unknown && runs < 20; ++runs) {
    EXPECT_EQ(fs::exists(file_of(board)), runs > 0);
    result =
        Search(make_solve_job(board, within(whole.work / 7).limits, {0, folder_.string()})).run();
    work += result.work;
  }
  EXPECT_GT(runs, 4);
  EXPECT_EQ(result.solution, whole.solution);
  EXPECT_NEAR(static_cast<double>(work) / static_cast<double>(whole.work), 1, 0.1);
  EXPECT_TRUE(fs::is_empty(folder_));
}

TEST_F(Checkpoints, KeepVerdictsRightWhateverChangesBetweenRunsOrThreads) {
  Random random = seeded_random();
  int resumed = 0;
  for (int round = 0; round < rounds(40); ++round) {
    const Board board = round % 4 == 0 ? long_proof() : middling_level(random);
    Result result;
    for (std::uint64_t work = 500; result.status == Status::unknown && work < 60'000; work *= 2) {
      SolveOptions options = keeping(work);
      options.seed = random.below(4) / 3;
      options.limits.memory = std::make_shared<MemoryPool>(300'000 << (3 * random.below(4)));
      resumed += fs::exists(file_of(board)) ? 1 : 0;
      result = solve(board, options, 1 + static_cast<int>(random.below(4)));
      ASSERT_NE(result.reason, "bad_checkpoint") << result.message;
    }
    ASSERT_TRUE(result.status == Status::unknown ||
                (round % 4 == 0 ? result.reason == "searched_all" : solves(board, result)))
        << board;
  }
  EXPECT_GT(resumed, rounds(40));
}

TEST_F(Checkpoints, ThatAreDamagedOrOfAnotherLevelAreRefusedAndLeftAlone) {
  const Board board = level_that_takes(10'000);
  ASSERT_EQ(solve(board, keeping(3000)).reason, "work_limit");
  const std::string whole = read_file(file_of(board));
  const auto expect_refusal = [&](const Board& level, const std::string& bytes, const char* why) {
    put(file_of(level), bytes);
    const Result result = solve(level, keeping(ample_work));
    EXPECT_EQ(result.status, Status::unknown);
    EXPECT_EQ(result.reason, "bad_checkpoint");
    EXPECT_THAT(result.message, testing::AllOf(HasSubstr(file_of(level)), HasSubstr(why)));
    EXPECT_TRUE(read_file(file_of(level)) == bytes);
  };
  expect_refusal(long_proof(), whole, "another level");
  expect_refusal(board, whole + '\n', "damaged");
  for (std::size_t at = 0; at < whole.size(); at = (at * 2) + 1) {
    for (const std::size_t place : {at, whole.size() - 1 - at}) {
      std::string changed = whole;
      changed[place] ^= 1;
      expect_refusal(board, changed, "damaged");
      expect_refusal(board, whole.substr(0, place), "damaged");
    }
  }
}

TEST_F(Checkpoints, OfEveryFormatStillOpen) {
  const std::string stored = read_file(SOKO_SOURCE_DIR "/tests/solver/checkpoints/1.checkpoint");
  // With the same seed its working state is used, as long as that has the solver's revision.
  for (const std::uint64_t seed : {0, 1}) {
    put(file_of(long_proof()), stored);
    SolveOptions options = keeping(200);
    options.seed = seed;
    Search search = start_solving(long_proof(), options);
    ASSERT_EQ(search.run().reason, "work_limit");
    const std::string lessons = search.lessons();
    std::istringstream lines(stored);
    int patterns = 0;
    for (std::string line; std::getline(lines, line) && !line.empty();) {
      if (line.starts_with("dead-")) {
        EXPECT_THAT(lessons, HasSubstr('\n' + line + '\n'));
        ++patterns;
      }
    }
    EXPECT_GT(patterns, 0);
    options.limits.work = ample_work;
    EXPECT_EQ(solve(long_proof(), options).reason, "searched_all");
  }
}

TEST_F(Checkpoints, NeedAFolder) {
  put((folder_ / "file").string(), "");
  SolveOptions options = within(1000);
  options.checkpoint = (folder_ / "file" / "folder").string();
  EXPECT_EQ(solve(long_proof(), options).reason, "bad_checkpoint");
}

TEST_F(Checkpoints, KeepTheBoundsAndTheSolutionOfAnOptimalSearch) {
  Random random(1);
  const Board board = middling_level(random);
  SolveOptions options = keeping(300'000);
  options.optimal = Objective::moves;
  const Result first = solve(board, options);
  ASSERT_TRUE(solves(board, first));
  ASSERT_TRUE(fs::exists(file_of(board, "-moves")));
  options.limits.work = 1000;
  const Result second = solve(board, options);
  EXPECT_EQ(second.solution, first.solution);
  EXPECT_EQ(second.lower_bound, first.lower_bound);
}

TEST(Lessons, OfOtherSeedsAddUpAndAreRefusedForAnotherLevel) {
  const Board board = Board::from_xsb(chequered_level());
  const auto lines_of = [](const std::string& lessons) {
    std::set<std::string> lines;
    std::istringstream text(lessons);
    for (std::string line; std::getline(text, line);) {
      if (line.starts_with("dead-")) {
        lines.insert(line);
      }
    }
    return lines;
  };
  SolveOptions pooled = within(1000);
  std::set<std::string> all;
  for (SolveOptions options = within(120'000); options.seed < 2; ++options.seed) {
    Search search = start_solving(board, options);
    ASSERT_EQ(search.run().reason, "work_limit");
    all.merge(lines_of(pooled.lessons.emplace_back(search.lessons())));
  }
  Search pupil = start_solving(board, pooled);
  ASSERT_EQ(pupil.run().reason, "work_limit");
  const std::set<std::string> known = lines_of(pupil.lessons());
  EXPECT_GT(all.size(), 10U);
  EXPECT_TRUE(std::includes(known.begin(), known.end(), all.begin(), all.end()));

  EXPECT_EQ(solve(Board::from_xsb("@$ ."), pooled).message,
            "item 1 of the lessons is of another level");
}

TEST(ShortMemory, MakesASearchWithALimitForgetAndGoOn) {
  const Board board = Board::from_xsb(chequered_level());
  for (const int threads : {1, 3}) {
    SolveOptions options = within(50'000 * rounds(8));
    options.limits.memory = std::make_shared<MemoryPool>(4 << 20);
    EXPECT_EQ(solve(board, options, threads).reason, "work_limit");
    options.limits.work = 0;
    EXPECT_EQ(solve(board, options, threads).reason, "memory_limit");
    EXPECT_EQ(options.limits.memory->used(), 0U);
  }
}

TEST(ManyThreads, NeverTurnAnAnswerIntoALackOfMemory) {
  const Board board = level_that_takes(10'000);
  for (const std::uint64_t megabytes : {4, 32, 1024}) {
    SolveOptions options = within(0);
    options.limits.memory = std::make_shared<MemoryPool>(megabytes << 20);
    EXPECT_TRUE(solves(board, solve(board, options, 64))) << megabytes;
  }
}

TEST(ManyThreads, ShareOneExhaustiveSearch) {
  const auto solve_by = [](std::string_view name, const Board& board) {
    const Portfolio portfolio = only_the_lane(name);
    return Search(make_solve_job(board, within(0).limits, {}, &portfolio)).run(64);
  };
  EXPECT_EQ(solve_by("exhaustive-back", long_proof()).reason, "searched_all");
  Random random = seeded_random();
  for (int round = 0; round < 4; ++round) {
    const Board board = solvable_level(random, {7, 7, 3, 10});
    EXPECT_TRUE(solves(board, solve_by(round % 2 == 0 ? "exhaustive" : "exhaustive-back", board)));
  }
}

TEST(TwoThreads, MakeTheSearchOfOne) {
  // Without a meeting to end it, what each team has learned by some time on its clock is the same.
  const Board board = level_that_takes(60'000);
  const auto winner_on = [&](int threads, std::uint64_t seed) {
    const std::vector<EngineStatistics> lanes =
        Search(make_solve_job(board, {.seconds = 0, .statistics = true}, {.seed = seed}))
            .run(threads)
            .statistics;
    const auto winner = std::ranges::find_if(lanes, &EngineStatistics::settled);
    const Recipe& recipe = standard_portfolio().at(winner - lanes.begin());
    return std::tuple(recipe.terms.team, winner->name, winner->work);
  };
  int compared = 0;
  for (std::uint64_t seed = 0; seed < 20 && compared < 2; ++seed) {
    // If both teams finish within their lag, either may be first.
    if (const auto one = winner_on(1, seed), two = winner_on(2, seed); get<0>(one) == get<0>(two)) {
      EXPECT_EQ(two, one);
      ++compared;
    }
  }
  EXPECT_EQ(compared, 2);
}

}  // namespace
}  // namespace soko::test
