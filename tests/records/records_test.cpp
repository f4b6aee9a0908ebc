#include "soko/records.hpp"

#include <gmock/gmock.h>

#include <csignal>
#include <thread>

#include "soko/games.hpp"
#include "soko/results.hpp"
#include "soko/transform.hpp"
#include "support/files.hpp"
#include "support/levels.hpp"
#include "support/shell.hpp"

namespace soko::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* tiny = "#####\n#@  #\n# $ #\n#  .#\n#####\n";
/// Its fewest moves and pushes are 10 and 6; its fewest pushes and moves, 4 and 20.
constexpr const char* two_optima = "#######\n#   . #\n## $  #\n#  #$ #\n#  .@ #\n#######\n";

std::string case_text(const std::string& name) {
  return read_file(source_path("tests/cases/records/" + name));
}

std::vector<std::string> titles_of(const Level& level) {
  std::vector<std::string> titles;
  titles.reserve(level.games.size());
  for (const Game& game : level.games) {
    titles.push_back(game.title);
  }
  return titles;
}

RecordsOptions for_both() {
  return {.objectives = {Objective::moves, Objective::pushes}, .threads = 1};
}

/// Its fewest moves are never proven, and the solution has a needless step at its start.
std::string endless_level() {
  std::string rows = std::string(21, '#') + "\n#@" + std::string(18, ' ') + "#\n";
  for (int row = 0; row < 5; ++row) {
    rows += "# $. $. $. $. $. $. #\n#" + std::string(19, ' ') + "#\n";
  }
  rows += std::string(21, '#') + '\n';
  return rows + "\nSolution mine\nrl" + solve(Board::from_xsb(rows)).solution + '\n';
}

TEST(Records, OnlySokosOwnBeatenSolutionsGo) {
  const Collection given = read_collection(
      std::string(two_optima) +
      "\nSolution 12/6\nrlUULulDDldR\n\nSolution 14/6\nrlrlUULulDDldR\nSolver: soko 0.2.0\n\n"
      "Solution 16/6\nrlrlrlUULulDDldR\nSolver: soko 0.2.0\nI like this one\n\n"
      "Renamed\nrlrlrlrlUULulDDldR\nSolver: soko 0.2.0\n\nSolution broken\nUUUU\n\nSaveGame\nUU\n");
  const RecordsReport report = improve_records(given, for_both());
  const Level& level = report.collection.levels.at(0);
  EXPECT_THAT(titles_of(level),
              ElementsAre("Solution 12/6", "Solution 16/6", "Renamed", "Solution broken",
                          "SaveGame", "Solution 10/6", "Solution 20/4"));
  EXPECT_THAT(level.games.back().notes, HasSubstr("Based on: \"Solution 12/6\""));
  EXPECT_THAT(report.warnings, ElementsAre(HasSubstr("Solution broken")));
  EXPECT_THAT(report.levels.at(0).improved_by, ElementsAre("soko", "soko"));
  EXPECT_EQ(report.levels.at(0).before.at(0).moves, 12);

  const RecordsReport moves_only = improve_records(report.collection, {.threads = 1});
  EXPECT_EQ(moves_only.collection.levels.at(0).games, level.games);
  EXPECT_TRUE(moves_only.levels.at(0).after.at(0).optimal);
  EXPECT_EQ(moves_only.levels.at(0).after.at(0).work, 0U);
}

TEST(Records, AProofHoldsOnlyForItsBoardAndItsSolution) {
  const Collection proven = improve_records(read_collection(two_optima), for_both()).collection;
  Collection opened = proven;
  opened.levels.at(0).board[{3, 3}].wall = false;
  EXPECT_GT(improve_records(opened, for_both()).levels.at(0).after.at(0).work, 0U);
  Collection deleted = proven;
  deleted.levels.at(0).games = {{"Solution", "rlUULulDDldR"}};
  EXPECT_EQ(improve_records(deleted, for_both()).levels.at(0).after.at(0).moves, 10);
}

TEST(Records, TakesSolutionsInEveryOrientationWithTheirCredit) {
  const Collection mine =
      read_collection(std::string("First\n\n") + tiny + "\nSecond\n\n" + two_optima);
  for (int way = 0; way < 8; ++way) {
    Level theirs = mine.levels.at(1);
    theirs.games = {{"Solution", "UULulDDldR", "Author: A friend"}, {"Solution", "UU"}};
    RecordsOptions options = {.threads = 1};
    options.with = {{"friend.sok", {.levels = {soko::turned(theirs, {way % 4, way >= 4})}}}};
    const RecordsReport report = improve_records(mine, options);
    const Game credited = {"Solution", "UULulDDldR", "Author: A friend\nSource: friend.sok"};
    EXPECT_THAT(report.collection.levels.at(1).games, ElementsAre(credited));
    EXPECT_THAT(report.levels.at(1).improved_by, ElementsAre("friend.sok"));
    EXPECT_THAT(improve_records(report.collection, options).collection.levels.at(1).games,
                ElementsAre(credited));
  }
}

TEST(Records, UpdateIsTheWholeJobAndASecondRunChangesNothing) {
  const Shell shell;
  shell.write("mine.sok", case_text("mine.sok") + "\n=1+1\n\n" + two_optima + "\nLost\n\n" +
                              "#####\n#$@.#\n#####\n");
  shell.write("friend.sok", case_text("friend.sok"));
  const std::string command =
      "soko optimize mine.sok --for both --update --total-time 600 --with friend.sok";
  const Finished run = shell.run(command + " -o table.csv");
  EXPECT_EQ(run.status, 1) << run;
  EXPECT_THAT(run.out, HasSubstr("3 levels: 2 improved, 2 optimal, 1 without a solution"));
  EXPECT_THAT(shell.read("table.csv"), HasSubstr("'=1+1"));
  const std::string text = shell.read("mine.sok");
  EXPECT_THAT(titles_of(read_collection(text).levels.at(0)),
              ElementsAre("Solution mine", "Solution friend"));
  EXPECT_THAT(shell.run(command).out, HasSubstr("0 improved"));
  EXPECT_EQ(shell.read("mine.sok"), text);
  EXPECT_EQ(shell.run("ls -A | grep -e sok -e csv").out, "friend.sok\nmine.sok\ntable.csv\n");
}

TEST(Records, RefusesWhatItCannotDoAndLeavesTheFile) {
  const Shell shell;
  shell.write("a.sok", tiny);
  shell.write("a.xsb", tiny);
  for (const char* rest : {"a.xsb", "a.sok a.sok", "a.sok --with none.sok", "a.sok --moves R",
                           "a.sok -o a.sok --force", "a.sok -o b.sok", "a.sok --pushes 1-2"}) {
    EXPECT_EQ(shell.run(std::string("soko optimize --update ") + rest).status, 2) << rest;
  }
  EXPECT_EQ(shell.read("a.sok"), tiny);
  EXPECT_EQ(shell.run("soko optimize a.sok --total-time 60 -o b.sok").status, 0);
  EXPECT_EQ(shell.read("a.sok"), tiny);
  EXPECT_THAT(shell.read("b.sok"), HasSubstr("Solution 5/2"));
}

TEST(Records, KeepsLineEndsAndMarksANewEncoding) {
  const Shell shell;
  shell.write("a.sok", "Caf\xe9\r\n\r\n#####\r\n#@$.#\r\n#####\r\n");
  update_records((shell.folder() / "a.sok").string());
  EXPECT_THAT(shell.read("a.sok"), testing::StartsWith("\xef\xbb\xbf"
                                                       "Caf\xc3\xa9\r\n"));
}

TEST(Records, GainsAreSavedAsTheyComeAndWhatOthersSaveMeanwhileStays) {
  const Shell shell;
  shell.write("a.sok", endless_level());
  bool has_edited = false;
  const auto watch = [&](const RecordsProgress& /*progress*/) {
    const std::string text = shell.read("a.sok");
    if (text.find("Optimizer: soko") != std::string::npos) {
      shell.write("a.sok", std::string("New\n\n") + tiny + "\nSolution late\ndudRurD\n\n" + text);
      has_edited = true;
    }
    return !has_edited;
  };
  update_records((shell.folder() / "a.sok").string(), {.total_seconds = 600, .threads = 2}, watch);
  ASSERT_TRUE(has_edited);
  const std::vector<Level> levels = read_collection(shell.read("a.sok")).levels;
  ASSERT_EQ(levels.size(), 2U);
  EXPECT_THAT(titles_of(levels[0]), ElementsAre("Solution late"));
  EXPECT_THAT(titles_of(levels[1]), ElementsAre("Solution mine", HasSubstr("/")));
}

TEST(Records, AKillLeavesAWholeFileWithTheGains) {
  const Shell shell;
  shell.write("a.sok", endless_level());
  Process process(shell, "soko optimize a.sok --update --total-time 100 --threads 1");
  for (int look = 0; look < 5000 && shell.read("a.sok").find("soko") == std::string::npos; ++look) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  process.send(SIGKILL);
  process.finish();
  EXPECT_THAT(shell.run("soko verify a.sok").out, HasSubstr("2 of 2 solved"));
  EXPECT_EQ(shell.run("soko optimize a.sok --update --work-limit 1000").status, 0);
}

TEST(ReverseGames, AreVerifiedAndBecomeForwardSolutions) {
  const Shell shell;
  shell.write("a.sok", case_text("reverse-solution.sok"));
  EXPECT_THAT(shell.run("soko verify a.sok --json").out, HasSubstr(R"("solution":"rRR")"));
  EXPECT_EQ(shell.run("soko optimize a.sok --update").status, 0);
  const Level level = read_collection(shell.read("a.sok")).levels.at(0);
  EXPECT_THAT(titles_of(level), ElementsAre("Solution reverse", "Solution 3/2"));
  EXPECT_EQ(level.games.at(0).moves, "[rrr]LL");
}

TEST(ReverseGames, SayWhereTheyGoWrong) {
  const Board board = Board::from_xsb("#######\n#@ $ .#\n#     #\n#######\n");
  for (const auto& [moves, reason] : {std::pair("[3r]2L", ""),
                                      {"[]rrrL[dr][ul]Ld*rr", ""},
                                      {"[rrr]L", "boxes_off_goals"},
                                      {"[rrrr]LL", "bad_jump"},
                                      {"[u]", "bad_jump"},
                                      {"[rr]L", "nothing_to_pull"},
                                      {"[rrr]r", "walk_into_box"},
                                      {"[rrr]LLLL", "walk_into_wall"},
                                      {"[rrrLL", "bad_moves"}}) {
    EXPECT_EQ(replay_game(board, {"Solution", moves}).reason, reason) << moves;
  }
  EXPECT_EQ(replay_game(board, {"Solution", "[rr]L"}).first_illegal, 3);
  EXPECT_FALSE(stands_for_solution({"SaveGame", "[rrr]L"}, board));
  EXPECT_TRUE(stands_for_solution({"SaveGame", "[rrr]LL"}, board));
}

TEST(ReverseGames, AnySolutionPlayedBackwardsGivesItselfBack) {
  Random random(5);
  for (int round = 0; round < 40; ++round) {
    const Board board = solvable_level(random, {6, 5, between(random, 1, 3), 15});
    const std::string forward = solve(board).solution;
    const std::string back = soko::turned(std::string(forward.rbegin(), forward.rend()), {2});
    EXPECT_EQ(replay_game(board, {"Solution", '[' + forward + ']' + back}).moves, forward) << board;
  }
}

}  // namespace
}  // namespace soko::test
