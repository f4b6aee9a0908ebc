// `soko solve` on single files: its records, exit statuses, screen and errors.
#include <csignal>

#include "cli/boards.hpp"

namespace soko::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

TEST(SolveCommand, ARecordHasThePromisedKeys) {
  const Finished run = Shell().run("soko solve --json", "First\n" + easy_level);
  nlohmann::json record = run.records().at(0);
  EXPECT_GE(record.at("seconds"), 0);
  for (const char* key : {"seconds", "work", "board_hash"}) {
    EXPECT_EQ(record.erase(key), 1U);
  }
  EXPECT_EQ(record, nlohmann::json::parse(R"({"file":"-","level":1,"title":"First",
      "status":"solved","solution":"R","moves":1,"pushes":1,"objective":null,"optimal":null,
      "lower_bound":null,"reason":null,"message":null})"));
  EXPECT_EQ(run.err, "");
  EXPECT_EQ(run.status, 0);
}

TEST(SolveCommand, TheCasesGiveTheirStatedResults) {
  const Shell shell;
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"action-numbers", "solved,5,2"},
      {"already-solved", "solved,0,0 invalid,null,null"},
      {"answer-checking-rules", "solved,2,2"},
      {"box-and-goal-counts", "invalid,null,null invalid,null,null"},
      {"corral-of-finished-boxes", "solved,4,1 solved,2,2"},
      {"format-variants", "solved,5,2 solved,5,2 solved,5,2 solved,5,2 solved,5,2"},
      {"generated-but-unsolvable", "unsolvable,null,null unsolvable,null,null"},
      {"gym-array-three-and-four", "solved,5,1"},
      {"limit-is-not-unsolvable", "solved,26,8"},
      {"no-player", "invalid,null,null invalid,null,null"},
      {"open-board", "solved,2,2 unsolvable,null,null"},
      {"player-on-goal", "solved,12,3"},
  };
  for (const auto& [name, expected] : cases) {
    const std::string command = "soko solve --json" + case_file(name);
    for (const char* objective : {"moves,pushes", "pushes,moves"}) {
      const Finished run = shell.run(command + "--optimal " + objective);
      EXPECT_EQ(values_of(run.out, {"status", "moves", "pushes"}), expected) << name;
      EXPECT_EQ(values_of(shell.run(command).out, {"status"}), values_of(run.out, {"status"}));
    }
  }
  EXPECT_THAT(shell.run("soko solve" + case_file("open-board")).err,
              HasSubstr("a gap in the wall leads to line 3, column 3"));
}

TEST(SolveCommand, EachObjectiveHasItsOwnOptimum) {
  const auto solve = [](const std::string& objective) {
    return values_of(
        Shell()
            .run("soko solve --json --optimal " + objective + case_file("moves-versus-pushes"))
            .out,
        {"objective", "optimal", "lower_bound", "moves", "pushes"});
  };
  EXPECT_EQ(solve("moves,pushes"), "moves,pushes,moves,pushes,10,10,6");
  EXPECT_EQ(solve("pushes,moves"), "pushes,moves,pushes,moves,4,20,4");
  EXPECT_THAT(solve("moves"), testing::StartsWith("moves,moves,10,10,"));
  EXPECT_THAT(solve("pushes"), testing::StartsWith("pushes,pushes,4,"));
}

TEST(SolveCommand, AnErrorOutranksALimitAndALimitOutranksANo) {
  const Shell shell;
  shell.write("a.xsb", easy_level + unsolvable_level + huge_level() + invalid_level);
  const std::string command = "soko solve a.xsb --json --work-limit 1000 --level ";
  EXPECT_EQ(shell.run(command + "1").status, 0);
  EXPECT_EQ(shell.run(command + "1-2").status, 1);
  EXPECT_EQ(shell.run(command + "2,3").status, 3);
  const Finished all = shell.run(command + "1-");
  EXPECT_EQ(all.status, 2);
  EXPECT_EQ(values_of(all.out, {"status", "solution", "reason"}),
            "solved,R,null unsolvable,null,dead_square unknown,null,work_limit "
            "invalid,null,no_player");
}

TEST(SolveCommand, ALimitIsNeverAProof) {
  for (const std::string limit : {"time", "memory"}) {
    const Finished run =
        Shell().run("soko solve --json --" + limit + "-limit 0.000001", huge_level());
    EXPECT_EQ(values_of(run.out, {"status", "reason"}), "unknown," + limit + "_limit");
    EXPECT_EQ(run.status, 3);
  }
}

TEST(SolveCommand, SolutionsComeInTheNotationAskedFor) {
  const std::string command = "soko solve --optimal moves" + case_file("action-numbers");
  EXPECT_THAT(Shell().run(command + "--moves-format udlr").out, ContainsRegex("\n[UDLR]{5}\n"));
  EXPECT_EQ(values_of(Shell().run("soko solve --json --moves-format jumanji", easy_level).out,
                      {"solution", "actions"}),
            "R,[1]");
}

TEST(SolveCommand, OnlyATerminalGetsColourAndTheBoard) {
  const Shell shell;
  shell.write("a.xsb", "Title \x1B[2J\n" + easy_level);
  const auto screen = [&](const std::string& setting, Process::Screen kind) {
    return Process(shell, setting + " soko solve a.xsb", kind).finish().out;
  };
  EXPECT_THAT(screen("", Process::Screen::terminal),
              AllOf(HasSubstr("\x1B[1;32msolved"), HasSubstr("m@\x1B"), HasSubstr("1 level in"),
                    Not(HasSubstr("\x1B[2J"))));
  const auto is_plain = AllOf(HasSubstr("solved, 1 move, 1 push"), Not(HasSubstr("\x1B")));
  EXPECT_THAT(screen("NO_COLOR=1", Process::Screen::terminal), is_plain);
  EXPECT_THAT(screen("TERM=dumb", Process::Screen::terminal), is_plain);
  EXPECT_THAT(screen("", Process::Screen::pipe), is_plain);
}

TEST(SolveCommand, ATerminalShowsProgressUntilCtrlC) {
  const Shell shell;
  shell.write("a.xsb", easy_level + endless_level());
  Process process(shell, "soko solve a.xsb --optimal moves --time-limit 0",
                  Process::Screen::terminal);
  ASSERT_TRUE(process.wait_for("] 1/2, "));
  ASSERT_TRUE(process.wait_for(" left: 1 solved | "));
  process.send(SIGINT);
  const Finished run = process.finish();
  EXPECT_EQ(run.status, 130);
  EXPECT_THAT(run.out, AllOf(HasSubstr("cancelled"), HasSubstr("2 levels in")));
}

TEST(SolveCommand, BadInputAndWrongUsageGetOneClearLine) {
  const Shell shell;
  shell.write("a.xsb", easy_level);
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"soko solve missing.xsb", "cannot read missing.xsb"},
      {"soko solve .", "cannot read ."},
      {"soko solve", "standard input: no level found"},
      {"soko solve /dev/zero", "binary data"},
      {"tr . x < a.xsb | soko solve", "unknown character 'x' at line 2, column 4"},
      {"tr @ - < a.xsb | soko solve", "no player in the board at line 1"},
      {"tr . @ < a.xsb | soko solve", "2 players, at line 2, column 2 and line 2, column 4"},
      {"tr '$' - < a.xsb | soko solve", "no box"},
      {"tr . '$' < a.xsb | soko solve", "2 boxes and 0 goals"},
      {"soko solve a.xsb --level 2", "a.xsb has 1 level, so no level 2"},
      {"soko solve a.xsb --level 0", "--level: expected levels counted from 1"},
      {"soko solve a.xsb --level 3-2", "--level: expected"},
      {"soko solve a.xsb --time-limit soon", "--time-limit: expected a number"},
      {"soko solve a.xsb --time-limit=-1", "--time-limit: expected a number"},
      {"soko solve a.xsb --shard 3/2", "--shard: expected"},
      {"soko solve a.xsb --optimal steps", "expected pushes, moves,"},
      {"soko solve a.xsb --fast", "soko solve --help"},
      {"soko solve a.xsb --resume", "--resume needs -o"},
      {"soko solve a.xsb -o out.slc", "cannot hold solutions"},
      {"soko solve a.xsb -o nowhere/out.sok", "cannot write nowhere/out.sok"},
      {"soko slove a.xsb", "'slove' is not a command"},
  };
  for (const auto& [command, words] : cases) {
    EXPECT_THAT(shell.run(command), FailsWith(words)) << command;
  }
}

TEST(SolveCommand, EachLevelOptionAddsToTheSelection) {
  const Finished run = Shell().run("soko solve --json --level 4- --level 1", corridors(5));
  EXPECT_EQ(values_of(run.out, {"level"}), "1 4 5");
}

TEST(SolveCommand, AFileThatCannotBeReadDoesNotStopTheOthers) {
  const Shell shell;
  shell.write("a.xsb", corridors(2));
  const Finished run = shell.run("soko solve a.xsb missing.xsb - --json --level 2", corridors(3));
  EXPECT_THAT(run, FailsWith("missing.xsb"));
  EXPECT_EQ(values_of(run.out, {"file", "level", "solution"}), "a.xsb,2,RR -,2,RR");
}

TEST(SolveCommand, NorDoesAForbiddenFileWhenTheOutputIsAFile) {
  const Shell shell;
  shell.write("a.xsb", easy_level);
  if (shell.run("cp a.xsb locked.xsb; chmod 200 locked.xsb; cat locked.xsb").status == 0) {
    GTEST_SKIP() << "this user may read every file";
  }
  EXPECT_THAT(shell.run("soko solve locked.xsb a.xsb --json > out"), FailsWith("read locked.xsb"));
  EXPECT_EQ(values_of(shell.read("out"), {"file", "solution"}), "a.xsb,R");
  EXPECT_THAT(shell.run("soko solve locked.xsb a.xsb -o locked.xsb --force"),
              FailsWith("is also an input"));
}

}  // namespace
}  // namespace soko::test
