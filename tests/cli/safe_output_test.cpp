// No failure, retry or interruption leaves an output worse than it was.
#include <csignal>
#include <sstream>

#include "cli/boards.hpp"

namespace soko::test {
namespace {

using testing::HasSubstr;

class SafeOutput : public testing::Test {
 protected:
  /// As if a signal, and not its work limit, had ended each search.
  void mark_cancelled(const std::string& name) const {
    ASSERT_EQ(shell.run("grep -q work_limit " + name + " && sed -i s/work_limit/cancelled/ " + name)
                  .status,
              0);
  }

  Shell shell;
};

TEST_F(SafeOutput, ResumingWithLessWorkKeepsTheBetterSolutionAndBound) {
  shell.write("a.xsb", endless_level());
  // The solution begins by pushing a box aside, so there are pushes to save.
  const Finished rest =
      shell.run("sed '2s/@/ /; 3s/ [$] / @$/' a.xsb | soko solve - --threads 1 --json");
  shell.write("a.sok", endless_level() + "Solution\ndR" + values_of(rest.out, {"solution"}) + '\n');
  for (const std::string command : {"soko optimize a.sok", "soko optimize a.sok --for pushes,moves",
                                    "soko solve a.xsb --optimal moves"}) {
    for (const std::string name : {"out.jsonl", "out.sok"}) {
      const auto run = [&](const std::string& options) {
        const Finished finished = shell.run(command + " --threads 1 --json -o " + name + options);
        return name == "out.sok" ? finished.out : shell.read(name);
      };
      const std::vector<std::string> keys = {"status", "moves", "pushes", "lower_bound"};
      const std::string little = values_of(run(" --force --work-limit 1"), keys);
      const std::string much = values_of(run(" --force --work-limit 100000"), keys);
      ASSERT_NE(little, much) << command;
      mark_cancelled(name);
      const std::string resumed = run(" --resume --work-limit 1");
      EXPECT_EQ(values_of(resumed, keys), much) << command << ' ' << name;
      EXPECT_EQ(values_of(resumed, {"reason"}), "work_limit");
    }
  }
}

TEST_F(SafeOutput, AHeldSolutionThatDoesNotSolveIsNotPassedOn) {
  shell.write("a.xsb", corridors(2));
  shell.run("soko solve a.xsb --level 2 --optimal moves -o out.jsonl");
  shell.run(R"(sed -i 's/"RR"/"R"/; s/"reason":null/"reason":"cancelled"/' out.jsonl)");
  EXPECT_EQ(shell.run("soko solve a.xsb --level 2 --optimal moves -o out.jsonl --resume").status,
            0);
  EXPECT_EQ(values_of(shell.read("out.jsonl"), {"solution"}), "RR");
}

TEST_F(SafeOutput, AWorseRecordLeftByADeadRunDoesNotReplaceABetterOne) {
  shell.write("a.xsb", endless_level());
  const std::string command = "soko solve a.xsb --optimal moves --threads 1 --work-limit ";
  shell.run(command + "100000 -o out.jsonl; " + command + "1 --json > out.jsonl.resuming");
  const std::string before = shell.read("out.jsonl");
  shell.run(command + "1 -o out.jsonl --resume");
  EXPECT_EQ(shell.read("out.jsonl"), before);
}

TEST_F(SafeOutput, LinksAndModesSurviveMergingAndOverwriting) {
  shell.write("a.xsb", corridors(3));
  for (const std::string command :
       {"solve a.xsb --resume", "solve a.xsb --force", "convert a.xsb --force"}) {
    for (const std::string link : {"ln -s", "ln"}) {
      shell.run("rm -f *.sok; soko solve a.xsb --level 2 -o real.sok; chmod 640 real.sok; " + link +
                " real.sok out.sok");
      ASSERT_EQ(shell.run("soko " + command + " -o out.sok").status, 0);
      EXPECT_EQ(shell.run("[ real.sok -ef out.sok ] && stat -c %a real.sok; ls").out,
                "640\na.xsb\nout.sok\nreal.sok\n")
          << command << ", " << link;
      EXPECT_EQ(values_of(shell.run("soko check --json real.sok").out, {"level"}), "1 2 3");
    }
  }
}

TEST_F(SafeOutput, AFailedWriteLeavesTheOldFile) {
  shell.write("a.xsb", corridors(100));
  for (const std::string command :
       {"solve a.xsb", "convert a.xsb", "check a.xsb", "verify a.xsb"}) {
    for (const std::string linking : {"true", "ln out.jsonl twin"}) {
      shell.run("rm -f out.* twin; echo precious > out.jsonl; " + linking);
      const Finished run = shell.run("ulimit -f 2; soko " + command + " -o out.jsonl --force");
      EXPECT_EQ(run.status, 2);
      EXPECT_THAT(run.err, HasSubstr("cannot write out.jsonl"));
      EXPECT_EQ(shell.read("out.jsonl"), "precious\n") << command;
      // The results of searches are worth keeping too.
      EXPECT_EQ(shell.run("ls out.*").out,
                command == "solve a.xsb" ? "out.jsonl\nout.jsonl.partial\n" : "out.jsonl\n");
    }
  }
}

TEST_F(SafeOutput, AKillWhileOverwritingLosesNeitherFile) {
  shell.write("a.xsb", easy_level + endless_level());
  shell.write("out.sok", "precious");
  const std::string command = "soko solve a.xsb --optimal moves -o out.sok --json ";
  Process process(shell, command + "--force --time-limit 0");
  ASSERT_TRUE(process.wait_for("\"level\":1"));
  EXPECT_THAT(shell.run(command + "--force --level 1"), FailsWith("another run is writing"));
  process.send(SIGKILL);
  process.finish();
  EXPECT_EQ(shell.read("out.sok.previous"), "precious");
  EXPECT_EQ(values_of(shell.run(command + "--resume --work-limit 1").out, {"level"}), "2");
}

TEST_F(SafeOutput, WhatKilledRunsLeaveGoesWithTheNextWholeRunAndTheUsersFilesStay) {
  shell.write("a.xsb", easy_level + endless_level());
  const std::string command = "soko solve a.xsb --optimal moves -o out.sok --json ";
  for (const std::string& last :
       {command + "--force --work-limit 1", command + "--resume --work-limit 1",
        std::string("soko convert a.xsb -o out.sok --force"),
        "rm out.sok; " + command + "--work-limit 1"}) {
    shell.run("echo precious > out.sok; echo mine | tee out.sok.partial > out.sok.previous");
    for (int kills = 0; kills < 3; ++kills) {
      Process process(shell, command + "--force --time-limit 0");
      ASSERT_TRUE(process.wait_for("\"level\":1"));
      process.send(SIGKILL);
      process.finish();
      EXPECT_EQ(shell.read("out.sok.previous-2"), "precious\n");
    }
    shell.run(last);
    EXPECT_EQ(shell.run("ls -A | grep out.sok").out, "out.sok\nout.sok.partial\nout.sok.previous\n")
        << last;
    EXPECT_EQ(shell.run("cat out.sok.p*").out, "mine\nmine\n");
  }
}

TEST_F(SafeOutput, OverwritingForgetsAKilledResumption) {
  shell.write("a.xsb", corridors(2));
  shell.run("soko solve a.xsb -o out.jsonl; cp out.jsonl out.jsonl.resuming");
  ASSERT_EQ(shell.run("soko solve a.xsb --level 1 -o out.jsonl --force").status, 0);
  EXPECT_FALSE(shell.has("out.jsonl.resuming"));
}

TEST_F(SafeOutput, NoNoteStandsWhereSokExpectsATitle) {
  shell.write("a.sok",
              unsolvable_level + easy_level + "Solution\nR\n\n" + invalid_level + corridors(2));
  shell.run("soko solve a.sok -o out.sok");
  // A title is the last text line before a board, if it follows an empty line or no other text.
  std::istringstream lines(shell.read("out.sok"));
  int adjoining_texts = 0;
  int boards = 0;
  std::string previous;
  for (std::string line; std::getline(lines, line); previous = line) {
    if (line.starts_with('#')) {
      boards += previous.starts_with('#') ? 0 : 1;
      EXPECT_NE(std::exchange(adjoining_texts, 0), 1) << "before board " << boards;
    } else if (line.find_first_not_of("lurdLURD") != std::string::npos && !line.starts_with("::")) {
      adjoining_texts = previous.empty() ? 1 : adjoining_texts + 1;
    } else if (!line.empty()) {
      adjoining_texts = 0;
    }
  }
  EXPECT_EQ(boards, 5);
  EXPECT_EQ(values_of(shell.run("soko check --json out.sok").out, {"title"}),
            "null null null null null");
}

TEST_F(SafeOutput, CtrlCOnATerminalEndsAShellLoopOnceTheOutputIsWhole) {
  shell.write("a.xsb", easy_level + endless_level());
  shell.write("loop",
              "for limit in 0 1; do\n"
              "  soko solve a.xsb --optimal moves --time-limit $limit --json -o $limit.sok\n"
              "done\n");
  Process process(shell, "--default-signal=INT setsid --ctty bash loop <&1",
                  Process::Screen::terminal);
  ASSERT_TRUE(process.wait_for("1 solved |"));
  process.press('\x03');
  EXPECT_EQ(process.finish().status, 130);
  EXPECT_THAT(shell.read("0.sok"), HasSubstr("cancelled"));
  EXPECT_FALSE(shell.has("1.sok"));
}

TEST_F(SafeOutput, ASignalFromAProgramGivesAnExitStatus) {
  shell.write("a.xsb", easy_level + endless_level());
  shell.write("send.py",
              "import subprocess as s\n"
              "run = s.Popen('soko solve a.xsb --optimal moves --json'.split(), stdout=s.PIPE)\n"
              "run.stdout.readline()\nrun.send_signal(2)\nrun.stdout.read()\nprint(run.wait())\n");
  EXPECT_EQ(shell.run("python3 send.py").out, "130\n");
}

}  // namespace
}  // namespace soko::test
