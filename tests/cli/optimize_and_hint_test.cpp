#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "support/files.hpp"
#include "support/shell.hpp"

namespace soko::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

constexpr const char* tiny = "#####\n#@  #\n# $ #\n#  .#\n#####\n";
/// Its fewest moves and pushes are 10 and 6; its fewest pushes and moves, 4 and 20.
constexpr const char* two_optima = "#######\n#   . #\n## $  #\n#  #$ #\n#  .@ #\n#######\n";

/// The run has that exit status, and its one record those values.
void expect_record(const Finished& run, int status, const char* values) {
  EXPECT_EQ(run.status, status) << run;
  const std::vector<json> records = run.records();
  ASSERT_EQ(records.size(), 1U) << run;
  const json expected = json::parse(values);
  for (const auto& item : expected.items()) {
    EXPECT_EQ(records.front().at(item.key()), item.value()) << item.key() << run;
  }
}

TEST(OptimizeCommand, ShortensGivenMovesForEitherObjective) {
  const Shell shell;
  expect_record(shell.run("soko optimize --json --moves ruulDuulldRurr3dLuU", two_optima), 0,
                R"({"status":"solved","moves":10,"pushes":6,"objective":"moves","optimal":null,
                    "original_moves":20,"original_pushes":4})");
  expect_record(shell.run("soko optimize --json --moves UULulDDldR --for pushes", two_optima), 0,
                R"({"moves":20,"pushes":4,"objective":"pushes"})");
}

TEST(OptimizeCommand, ALimitIsItsOrdinaryEnd) {
  expect_record(Shell().run("soko optimize --json --moves dudRurD --time-limit 1e-9", tiny), 0,
                R"({"status":"solved","solution":"dudRurD","reason":"time_limit"})");
}

TEST(OptimizeCommand, RefusesMovesThatDoNotSolve) {
  const Shell shell;
  expect_record(shell.run("soko optimize --json --moves dRRrD", tiny), 1,
                R"({"status":"invalid","solution":null,"first_illegal":3})");
  for (const char* moves : {"dRur", "u"}) {
    EXPECT_EQ(shell.run(std::string("soko optimize --moves ") + moves, tiny).status, 1) << moves;
  }
  EXPECT_EQ(shell.run("soko optimize --moves R", "@$$..\n#####\n#####\n").status, 1);
  EXPECT_EQ(shell.run("soko optimize --moves dRx", tiny).status, 2);
  expect_record(shell.run("soko optimize --json", tiny), 2, R"({"reason":"no_solution"})");
}

TEST(OptimizeCommand, StartsFromTheBestStoredSolutionThatReplays) {
  const Shell shell;
  shell.write("a.sok", std::string(two_optima) +
                           "\nSolution\nUUU\n\nSolution\nruulDuulldRurrdddLuU\n\n"
                           "Solution\nrlUULulDDldR\n");
  const Finished by_moves = shell.run("soko optimize a.sok --json -o b.sok");
  expect_record(by_moves, 0, R"({"moves":10,"original_moves":12})");
  EXPECT_THAT(by_moves.err, HasSubstr("a.sok: level 1: passed over solution 1: move 3 "));
  EXPECT_EQ(shell.run("soko verify b.sok --json").records().size(), 4U);
  expect_record(shell.run("soko optimize a.sok --json --for pushes"), 0,
                R"({"original_moves":20})");
}

TEST(OptimizeCommand, NeverOverwritesItsMoves) {
  const Shell shell;
  shell.write("moves.txt", "dudRurD\n");
  EXPECT_EQ(shell.run("soko optimize --moves-file moves.txt -o moves.txt --force", tiny).status, 2);
  EXPECT_EQ(shell.read("moves.txt"), "dudRurD\n");
}

TEST(HintCommand, GivesTheNextPush) {
  const Shell shell;
  expect_record(shell.run("soko hint --json --moves dR", tiny), 0,
                R"({"status":"solved","hint":"urD","undo":null,"solution":"urD"})");
  expect_record(shell.run("soko hint --json --moves dRurD", tiny), 0, R"({"hint":""})");
  expect_record(shell.run("soko hint --json --moves '2 4' --moves-format gym-sokoban", tiny), 0,
                R"({"actions":[1,4,2]})");
  EXPECT_THAT(
      shell.run("soko hint --moves dR", tiny).out,
      HasSubstr("push the box at row 3, column 4 down; the level can be won in 3 moves\nurD\n"));
}

TEST(HintCommand, SaysHowManyMovesToTakeBack) {
  const Shell shell;
  expect_record(shell.run("soko hint --json --moves ddrUl", tiny), 1,
                R"({"status":"unsolvable","hint":null,"undo":2,"reason":"dead_square"})");
  EXPECT_THAT(shell.run("soko hint --moves ddrUl", tiny).out, HasSubstr("Take back 2 moves.\n"));
  EXPECT_THAT(shell.run("soko hint", "#####\n#$@.#\n#####\n").out,
              HasSubstr("lost from the start"));
}

TEST(HintCommand, SaysWhenItCannotTell) {
  expect_record(Shell().run("soko hint --json --level 4 --work-limit 1",
                            read_file(source_path("examples/first-steps.xsb"))),
                3, R"({"status":"unknown","hint":null,"reason":"work_limit"})");
}

TEST(HintCommand, TakesMovesForOneLevelOnlyAndOnlyLegalOnes) {
  const Shell shell;
  const std::string both = std::string(tiny) + '\n' + two_optima;
  EXPECT_EQ(shell.run("soko hint --json", both).records().size(), 2U);
  EXPECT_EQ(shell.run("soko hint --moves d", both).status, 2);
  expect_record(shell.run("soko hint --json --moves dRR", tiny), 2,
                R"({"status":"invalid","first_illegal":3})");
}

}  // namespace
}  // namespace soko::test
