// `soko generate`. tests/generator holds its levels against the naive game.
#include <csignal>
#include <set>

#include "cli/boards.hpp"

namespace soko::test {
namespace {

using testing::HasSubstr;

const std::string generate_small = "soko generate --width 7 --height 7 --boxes 2 --seed 5 ";

// The three requests of cases/generator-limits-and-seeds.txt.
TEST(GenerateCommand, RefusesWhatCannotBe) {
  const Shell shell;
  EXPECT_THAT(shell.run("soko generate --width 4 --height 4 --boxes 4"), FailsWith("no room"));
  EXPECT_THAT(shell.run("soko generate --width 5 --height 5 --boxes 1 --min-moves 200 "
                        "--max-moves 200 -o out.xsb"),
              FailsWith("72 positions"));
  EXPECT_FALSE(shell.has("out.xsb"));
}

TEST(GenerateCommand, OneSeedGivesTheSameBytesAndSolutionsThatReplay) {
  const Shell shell;
  const Finished one = shell.run(generate_small + "--count 100 --threads 1");
  EXPECT_EQ(one.status, 0);
  EXPECT_EQ(shell.run(generate_small + "--count 100 --threads 2").out, one.out);
  const Finished verified = shell.run("soko verify --json", one.out);
  EXPECT_EQ(verified.status, 0);
  EXPECT_EQ(verified.records().size(), 100U);
}

TEST(GenerateCommand, RecordsAgreeWithVerifyAndSolve) {
  const Shell shell;
  ASSERT_EQ(shell.run(generate_small + "--count 9 --min-pushes 6 -o a.jsonl").status, 0);
  const auto expect_same = [&](const std::string& command, const std::vector<std::string>& keys) {
    EXPECT_EQ(values_of(shell.run(command).out, keys), values_of(shell.read("a.jsonl"), keys));
  };
  expect_same("soko verify --json a.jsonl", {"level", "title", "moves", "pushes", "box_lines",
                                             "box_changes", "pushing_sessions", "player_lines"});
  expect_same("soko solve --json --optimal pushes a.jsonl", {"board_hash", "optimal", "pushes"});
}

TEST(GenerateCommand, ExcludesEveryFileGiven) {
  const Shell shell;
  shell.run(generate_small + "--count 5 -o a.sok && " + generate_small +
            "--count 5 --exclude a.sok -o b.sok && " + generate_small +
            "--count 5 --exclude a.sok --exclude b.sok -o c.sok");
  std::set<std::string> boards;
  for (const auto& record : shell.run("soko convert --to json a.sok b.sok c.sok").records()) {
    boards.insert(record.at("board").get<std::string>());
  }
  EXPECT_EQ(boards.size(), 15U);
  EXPECT_EQ(shell.run(generate_small + "--exclude a.sok -o a.sok --force").status, 2);
  const Finished missing = shell.run(generate_small + "--exclude missing.xsb");
  EXPECT_THAT(missing, FailsWith("missing.xsb"));
  EXPECT_EQ(missing.out, "");
}

TEST(GenerateCommand, WritesWhatItFoundWhenThereAreTooFew) {
  const Finished run = Shell().run("soko generate --width 5 --height 3 --boxes 1 --count 2 --json");
  EXPECT_EQ(run.status, 3);
  EXPECT_EQ(run.records().size(), 1U);
  EXPECT_THAT(run.err, HasSubstr("made 1 of 2 levels"));
}

TEST(GenerateCommand, AHarderLevelCreditsItsOriginal) {
  const Shell shell;
  shell.write("a.sok",
              "######\n#@   #\n# $. #\n# $. #\n#    #\n######\nTitle: Yard\nAuthor: Ann\n");
  const Finished run = shell.run("soko generate --harder a.sok --changes 3 --json");
  ASSERT_EQ(run.status, 0) << run;
  EXPECT_THAT(values_of(run.out, {"notes"}), HasSubstr("A variation of \"Yard\" by Ann"));
  EXPECT_EQ(values_of(shell.run("soko analyze --json", run.out).out, {"difficulty", "pushes"}),
            values_of(run.out, {"difficulty", "pushes"}));
  EXPECT_EQ(shell.run("soko generate --harder a.sok -o a.sok --force").status, 2);
  EXPECT_EQ(shell.run("soko generate --harder -", unsolvable_level).status, 1);
  EXPECT_THAT(shell.run("soko generate --harder a.sok --boxes 3"), FailsWith("for new rooms"));
  EXPECT_THAT(shell.run("soko generate --changes 3"), FailsWith("only for --harder"));
}

TEST(GenerateCommand, FillsAnOutlineUnderTheAuthorsTitle) {
  const Shell shell;
  shell.write("o.xsb", "########\n#      #\n#      #\n#      #\n########\n########\n");
  const std::string request = "soko generate --outline o.xsb --boxes 2 --count 2 --trim ";
  ASSERT_EQ(shell.run(request + "--symmetry turn --title Yard --author Ann -o a.sok").status, 0);
  EXPECT_THAT(shell.read("a.sok"), HasSubstr("Collection: Yard"));
  EXPECT_EQ(values_of(shell.run("soko check --json a.sok").out, {"title", "height", "boxes"}),
            "Yard 1,5,2 Yard 2,5,2");
  EXPECT_THAT(shell.run(request + "--min-pushes 99"), FailsWith("its longest takes"));
  EXPECT_THAT(shell.run(request + "--width 9"), FailsWith("its own width"));
  EXPECT_EQ(shell.run("soko generate --symmetry turn --boxes 1").status, 0);
}

TEST(GenerateCommand, EndsOnCtrlCOrAClosedPipe) {
  const Shell shell;
  const std::string endless = "soko generate --count 1000000000 --json";
  Process process(shell, endless);
  ASSERT_TRUE(process.wait_for("Level 2"));
  process.send(SIGINT);
  const Finished interrupted = process.finish();
  EXPECT_EQ(interrupted.status, 130);
  EXPECT_GE(interrupted.records().size(), 2U);
  EXPECT_EQ(shell.run(endless + " | head -1; exit ${PIPESTATUS[0]}").status, 141);
}

}  // namespace
}  // namespace soko::test
