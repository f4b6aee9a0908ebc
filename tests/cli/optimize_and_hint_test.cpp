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
                R"({"status":"solved","moves":10,"pushes":6,"objective":"moves","optimal":"moves",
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

TEST(OptimizeCommand, ShortensAStretchOrAnUnfinishedGame) {
  const Shell shell;
  expect_record(shell.run("soko optimize --json --moves rldRlurrD --pushes 2-2", tiny), 0,
                R"({"status":"solved","solution":"rldRurD","optimal":null})");
  expect_record(shell.run("soko optimize --json --moves rldRudu --unfinished", tiny), 0,
                R"({"reason":"unfinished_game","solution":"dRu","original_moves":7})");
  shell.write("a.sok", std::string(tiny) + "\nSaveGame\nrldRudu\n");
  EXPECT_EQ(shell.run("soko optimize a.sok --saved-game -o b.sok").status, 0);
  EXPECT_THAT(shell.read("b.sok"), HasSubstr("SaveGame 3/1\ndRu\n"));
  for (const std::string stretch : {"2", "2-1", "0-1", "1-3"}) {
    EXPECT_EQ(shell.run("soko optimize --moves dRurD --pushes " + stretch, tiny).status, 2);
  }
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

TEST(OptimizeCommand, SavesBoxLines) {
  const Shell shell;
  const char* hall = "7#|#@4-#|#-$3-#|#5-#|#3-.-#|7#\n";
  expect_record(shell.run("soko optimize --json --for box-lines --moves dRurDldRurD", hall), 0,
                R"({"box_lines":2,"original_box_lines":4,"moves":7,"variant":"box-lines"})");
  EXPECT_THAT(shell.run("soko optimize --for box-lines --moves dRurDldRurD", hall).out,
              HasSubstr("7 moves, 4 pushes, 2 box lines, from 11, 4 and 4"));
}

TEST(OptimizeCommand, KeepsTheBestForMovesAndForPushes) {
  const Shell shell;
  shell.write("a.sok", std::string(two_optima) + "\nSolution\nrlUULulDDldR\n");
  const Finished both = shell.run("soko optimize a.sok --for both --json -o b.sok");
  expect_record(both, 0, R"({"moves":10,"pushes":6,"objective":"moves","variant":"both"})");
  EXPECT_EQ(both.records().at(0).at("best_for_pushes").at("pushes"), 4);
  const std::vector<json> stored = shell.run("soko verify b.sok --json").records();
  ASSERT_EQ(stored.size(), 3U);
  EXPECT_EQ(stored[1].at("pushes"), 4);
  EXPECT_EQ(stored[2].at("moves"), 10);
  EXPECT_THAT(shell.run("soko optimize a.sok --for both").out,
              HasSubstr("best for pushes: 20 moves, 4 pushes, optimal in pushes\n"));
}

TEST(OptimizeCommand, ResumesOnlyItsOwnVariant) {
  const Shell shell;
  shell.write("a.sok", std::string(tiny) + "\nSolution\ndudRurD\n");
  for (const std::string output : {"b.sok", "b.jsonl"}) {
    const std::string resume = " a.sok --resume -o " + output;
    ASSERT_EQ(shell.run("soko optimize --for box-lines" + resume).status, 0);
    const std::string written = shell.read(output);
    EXPECT_EQ(shell.run("soko optimize --for box-lines" + resume).status, 0);
    EXPECT_THAT(shell.run("soko solve" + resume).err, HasSubstr("another objective (box-lines)"));
    EXPECT_EQ(shell.read(output), written);
  }
}

TEST(SolveCommand, GoesOnFromMovesOrASavedGame) {
  const Shell shell;
  expect_record(shell.run("soko solve --json --optimal moves --moves rlr", tiny), 0,
                R"({"solution":"rlrDldR","moves":7,"lower_bound":7,"given_moves":3})");
  expect_record(shell.run("soko solve --json --moves ddrU", tiny), 1, R"({"status":"unsolvable"})");
  expect_record(shell.run("soko solve --json --moves u", tiny), 2,
                R"({"reason":"walk_into_wall"})");
  shell.write("a.sok", std::string(tiny) + "\nSaved game\nrlrD*ul\n");
  expect_record(shell.run("soko solve a.sok --json --saved-game"), 0, R"({"solution":"rlrDldR"})");
  expect_record(shell.run("soko solve a.sok --json"), 0, R"({"moves":5})");
  expect_record(shell.run("soko hint a.sok --json --saved-game"), 0, R"({"hint":"ldR"})");
  EXPECT_EQ(shell.run("soko solve a.sok --saved-game --moves d").status, 2);
}

TEST(SolveCommand, NeverStoresAProofAboutAGameAsOneAboutItsLevel) {
  const Shell shell;
  shell.write("a.xsb", tiny);
  EXPECT_EQ(shell.run("soko solve a.xsb --moves ddrU -o lost.sok").status, 1);
  EXPECT_THAT(shell.read("lost.sok"), testing::Not(HasSubstr("unsolvable")));
  EXPECT_EQ(shell.run("soko solve a.xsb --moves rlr --optimal moves -o long.sok").status, 0);
  EXPECT_THAT(shell.read("long.sok"), testing::Not(HasSubstr("ptimal")));
  EXPECT_EQ(shell.run("soko solve a.xsb --moves ddrU -o lost.jsonl").status, 1);
  EXPECT_EQ(shell.run("soko solve a.xsb --resume -o lost.jsonl").status, 2);
}

TEST(HintCommand, KeepsItsPlan) {
  const Shell shell;
  expect_record(shell.run("soko hint --json --moves ru --plan ruulDuulldRurr3dLuU", two_optima), 0,
                R"({"hint":"ulD","plan":"ruulDuulldRurrdddLuU","plan_use":"followed","work":0})");
  expect_record(shell.run("soko hint --json --moves ddrUl --plan dRurD", tiny), 1,
                R"({"undo":2,"plan":"ddrluRurD","undo_plan":"ddrluRurD"})");
  expect_record(shell.run("soko hint --json --plan dRur", tiny), 2, R"({"reason":"bad_plan"})");
  EXPECT_THAT(shell.run("soko hint --plan dRx", tiny).err, HasSubstr("--plan: "));
}

TEST(HintCommand, StartsFromAStoredSolutionAndKeepsThePlanInAFile) {
  const Shell shell;
  shell.write("a.sok", std::string(two_optima) + "\nSolution\nruulDuulldRurr3dLuU\n");
  expect_record(shell.run("soko hint a.sok --json --moves lr --keep-plan plan"), 0,
                R"({"hint":"ruulD","work":0})");
  EXPECT_EQ(shell.read("plan"), "lrruulDuulldRurrdddLuU\n");
  expect_record(shell.run("soko hint --json --moves lrruulD --keep-plan plan", two_optima), 0,
                R"({"hint":"uulldR","work":0})");
  EXPECT_EQ(shell.run("soko hint --keep-plan plan", tiny).status, 2);
  EXPECT_EQ(shell.read("plan"), "lrruulDuulldRurrdddLuU\n");
  EXPECT_EQ(shell.run("soko hint a.sok --keep-plan a.sok").status, 2);
}

TEST(HintCommand, TellsAsMuchAsIsAsked) {
  const Shell shell;
  const std::string ask = "soko hint --plan dRurD ";
  expect_record(shell.run(ask + "--json", tiny), 0,
                R"({"box":[3,3],"box_stop":[4,4],"box_goal":[4,4],"box_moves":"dRurD"})");
  EXPECT_THAT(shell.run(ask + "--show box", tiny).out,
              testing::EndsWith("move the box at row 3, column 3\n"));
  EXPECT_THAT(shell.run(ask + "--show place", tiny).out,
              testing::EndsWith(" to the goal at row 4, column 4\n"));
  EXPECT_THAT(shell.run(ask + "--show moves", tiny).out, testing::EndsWith("4\ndRurD\n"));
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
