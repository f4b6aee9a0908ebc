// Search constants, and the statistics that show what they do.
#include "soko/parameters.hpp"

#include <gmock/gmock.h>

#include <set>
#include <stdexcept>

#include "optimal/yardsticks.hpp"
#include "solver/checks.hpp"

namespace soko::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

std::string setting_of(const Parameter& parameter, double value) {
  return std::string(parameter.name) + '=' + std::to_string(value);
}

SolveOptions tuned(const std::vector<std::string>& settings, std::uint64_t work = ample_work) {
  SolveOptions options = within(work);
  options.limits.parameters = parameters_with(settings);
  options.limits.statistics = true;
  return options;
}

const EngineStatistics* engine_named(const Result& result, std::string_view name) {
  const auto found = std::ranges::find(result.statistics, name, &EngineStatistics::name);
  return found == result.statistics.end() ? nullptr : &*found;
}

std::int64_t counter_named(const std::vector<Counter>& counters, std::string_view name) {
  const auto found = std::ranges::find(counters, name, &Counter::name);
  return found == counters.end() ? -1 : found->value;
}

TEST(SearchConstants, HaveOneNameEachAndADefaultInTheirRange) {
  std::set<std::string_view> names;
  for (const Parameter& parameter : list_parameters()) {
    EXPECT_TRUE(names.insert(parameter.name).second) << parameter.name;
    EXPECT_LE(parameter.least, parameter.default_value) << parameter.name;
    EXPECT_LE(parameter.default_value, parameter.most) << parameter.name;
    EXPECT_FALSE(parameter.help.empty()) << parameter.name;
  }
}

TEST(SearchConstants, RefuseABadSettingByName) {
  const auto expect_refusal = [](const std::string& setting, const char* why) {
    EXPECT_THAT([&] { parameters_with({setting}); },
                ThrowsMessage<std::invalid_argument>(AllOf(HasSubstr(setting), HasSubstr(why))));
  };
  expect_refusal("mend.share", "NAME=VALUE");
  expect_refusal("mend.shares=1", "no search constant");
  for (const std::string value : {"", "x", "5x", "1,5", "1.5", "-1", "101", "nan", "1e999"}) {
    expect_refusal("mend.pin_chance=" + value, "a whole number from 0 to 100");
  }
}

TEST(SearchConstants, SetToTheirDefaultsChangeNothing) {
  std::vector<std::string> settings;
  for (const Parameter& parameter : list_parameters()) {
    settings.push_back(setting_of(parameter, parameter.default_value));
  }
  Random random = seeded_random();
  const Board board = middling_level(random);
  EXPECT_EQ(solve(board, tuned(settings)).work, solve(board, within(ample_work)).work);
}

TEST(SearchConstants, AtTheEndsOfTheirRangesMakeNoAnswerWrong) {
  Random random = seeded_random();
  int proven = 0;
  for (int round = 0; round < rounds(192); ++round) {
    // Without their delays, all engines get to work on a small level.
    std::vector<std::string> settings;
    for (const Parameter& parameter : list_parameters()) {
      if (const std::uint32_t luck = random.below(6);
          luck < 2 || parameter.name.ends_with(".delay")) {
        settings.push_back(setting_of(parameter, luck == 0 ? parameter.most : parameter.least));
      }
    }
    SCOPED_TRACE(testing::PrintToString(settings));
    SolveOptions options = tuned(settings, 20'000);
    const Board larger = middling_level(random);
    const Result found = solve(larger, options);
    ASSERT_TRUE(found.status == Status::unknown || solves(larger, found)) << larger;

    const Board board = small_level(random);
    const Result plain = solve(board, options);
    ASSERT_TRUE(plain.status == Status::unknown || is_right(board, plain));
    const Objective objective = all_objectives[random.below(all_objectives.size())];
    options.optimal = objective;
    if (const Result best = solve(board, options); best.optimal) {
      ++proven;
      ASSERT_EQ(cost_of(Lengths{best.moves, best.pushes}, objective), Truth(board).cost(objective))
          << board;
    } else {
      ASSERT_TRUE(best.status == Status::unknown || is_right(board, best));
    }
  }
  EXPECT_GT(proven, rounds(48));
}

TEST(SearchConstants, LeaveOutALaneWithoutAShare) {
  const Board board = Board::from_xsb("#@$ .#");
  EXPECT_NE(engine_named(solve(board, tuned({"brief.most_floor=0"})), "courier"), nullptr);
  EXPECT_EQ(engine_named(solve(board, tuned({"brief.most_floor=0", "courier.share=0"})), "courier"),
            nullptr);
}

TEST(Statistics, AreLeftOutUnlessAskedFor) {
  EXPECT_TRUE(solve(Board::from_xsb("#@$ .#"), within(ample_work)).statistics.empty());
}

TEST(Statistics, AccountForAllTheWorkOfEachStage) {
  Random random = seeded_random();
  const Result result = solve(middling_level(random), tuned({}));
  std::uint64_t work = 0;
  std::set<std::string> stages;
  int solvers = 0;
  for (const EngineStatistics& engine : result.statistics) {
    work += engine.work;
    stages.insert(engine.stage);
    solvers += engine.settled && engine.stage == "solve" ? 1 : 0;
  }
  EXPECT_EQ(work, result.work);
  EXPECT_THAT(stages, testing::UnorderedElementsAre("solve", "optimize"));
  EXPECT_EQ(solvers, 1);
}

TEST(Statistics, ShowWhatAnUnfinishedSearchHasDone) {
  const Result result =
      solve(small_chessboard(), tuned({"brief.most_floor=0", "mend.delay=0"}, 4000));
  ASSERT_EQ(result.status, Status::unknown);
  EXPECT_GT(counter_named(engine_named(result, "mend")->counters, "searches"), 0);
  EXPECT_EQ(counter_named(engine_named(result, "mend")->counters, "drafts"), 1);
  const std::vector<Counter>& progress = engine_named(result, "shared")->progress;
  EXPECT_LT(counter_named(progress, "most_on_goals"), counter_named(progress, "boxes"));
}

TEST(Statistics, ShowTheBoundsOfAProof) {
  SolveOptions options = tuned({});
  options.optimal = Objective::pushes;
  const Result result = solve(Board::from_xsb("#@$  .#"), options);
  EXPECT_EQ(counter_named(engine_named(result, "two-way")->progress, "floor"), 3);
  EXPECT_EQ(counter_named(engine_named(result, "shared")->progress, "ceiling"), 3);
}

}  // namespace
}  // namespace soko::test
