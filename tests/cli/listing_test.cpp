// The commands that go through levels without searching: verify, check and convert.
#include "cli/boards.hpp"

namespace soko::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

std::string verdict(const std::string& name, const std::string& options) {
  const Finished run = Shell().run("soko verify --json" + case_file(name) + options);
  return values_of(run.out, {"status", "first_illegal", "solution"}) + ',' +
         std::to_string(run.status);
}

TEST(VerifyCommand, TheCasesGiveTheirStatedResults) {
  const std::vector<std::array<const char*, 3>> cases = {
      {"answer-checking-rules", "--moves URR", "illegal,1,,1"},
      {"answer-checking-rules", "--moves URR --skip-blocked", "solved,null,RR,0"},
      {"answer-checking-rules", "--moves rr", "solved,null,RR,0"},
      {"answer-checking-rules", "--moves 3R", "unfinished,null,RRR,1"},
      {"already-solved", "--moves '' --level 1", "solved,null,,0"},
      {"stored-solution-does-not-replay", "--moves dRRrD", "illegal,3,dR,1"},
      {"stored-solution-does-not-replay", "--moves dRRrD --skip-blocked", "unfinished,null,dRd,1"},
      {"stored-solution-does-not-replay", "--moves dRur", "unfinished,null,dRur,1"},
      {"action-numbers", "--moves '2 4 1 4 2' --moves-format gym-sokoban", "solved,null,dRurD,0"},
      {"action-numbers", "--moves '2 4 1 4 2' --moves-format ragen", "solved,null,dRurD,0"},
      {"action-numbers", "--moves '1 3 0 3 1' --moves-format envpool", "solved,null,dRurD,0"},
      {"action-numbers", "--moves '2 1 0 1 2' --moves-format jumanji", "solved,null,dRurD,0"},
      {"action-numbers", "--moves '1 3 0 3 1' --moves-format jumanji", "illegal,3,rl,1"},
  };
  for (const auto& [name, options, expected] : cases) {
    EXPECT_EQ(verdict(name, options), expected) << options;
  }
}

TEST(VerifyCommand, GivesTheSixMetrics) {
  const auto metrics = [](const std::string& options) {
    return values_of(
        Shell().run("soko verify --json" + case_file("metrics") + options).out,
        {"moves", "pushes", "box_lines", "box_changes", "pushing_sessions", "player_lines"});
  };
  EXPECT_EQ(metrics("--level 1 --moves UULulDDldR"), "10,6,4,2,3,8");
  EXPECT_EQ(metrics("--level 2 --moves RlrR"), "4,2,2,1,2,3");
}

TEST(VerifyCommand, ShowsTheBoardAtTheFirstIllegalMove) {
  EXPECT_THAT(Shell().run("soko verify --moves RRR", easy_level).out,
              AllOf(HasSubstr("move 2 (right) pushes a box into the wall at row 2, column 5"),
                    HasSubstr("#####\n# @*#\n#####\n")));
  EXPECT_EQ(values_of(Shell().run("soko verify --moves RRR --json", easy_level).out, {"board"}),
            "#####\n# @*#\n#####");
}

TEST(VerifyCommand, ReplaysEveryStoredSolutionAndNoSavedGame) {
  const Finished run = Shell().run("soko verify --json",
                                   easy_level + "Solution\nR\n\nSaveGame\nl\n\nSolution 2\nRR\n\n" +
                                       easy_level + invalid_level + easy_level + "Solution\n2(R\n");
  EXPECT_EQ(values_of(run.out, {"level", "index", "status"}),
            "1,1,solved 1,2,illegal 2,null,no_solution 3,null,invalid 4,1,invalid");
  EXPECT_EQ(run.status, 2);
}

TEST(VerifyCommand, TakesMovesFromAFileOrAPipe) {
  const Shell shell;
  shell.write("a.xsb", corridors(12));
  shell.write("moves.txt",
              "\xEF\xBB\xBF"
              "1\r\n2R\r\n");
  EXPECT_EQ(shell.run("soko verify a.xsb --level 12 --moves-file moves.txt").status, 0);
  EXPECT_EQ(shell.run("soko verify a.xsb --level 2 --moves-file -", "rr").status, 0);
  EXPECT_THAT(shell.run("soko verify a.xsb --moves R"), FailsWith("choose one with --level"));
  EXPECT_THAT(shell.run("soko verify a.xsb --level 1 --moves Rx"), FailsWith("'x' at column 2"));
  EXPECT_THAT(shell.run("soko verify a.xsb --level 1 --moves-file none"), FailsWith("none"));
  EXPECT_THAT(shell.run("soko verify --moves-file -"), FailsWith("cannot hold both"));
}

TEST(CheckCommand, ListsSizesFaultsAndDuplicatesAcrossFiles) {
  const Shell shell;
  shell.write("a.xsb", corridors(2) + invalid_level);
  shell.write("b.xsb", " #\n#.#\n# #*\n#$#\n#@#\n # \n");
  const Finished run = shell.run("soko check a.xsb b.xsb --json");
  EXPECT_EQ(values_of(run.out, {"status", "width", "height", "boxes", "reason", "duplicate_of"}),
            "valid,5,3,1,null,null valid,6,3,1,null,null invalid,5,3,1,no_player,null "
            R"(valid,4,6,2,null,{"file":"a.xsb","level":2})");
  EXPECT_THAT(run, FailsWith("a.xsb: level 3: no player in the board at line 9"));
  EXPECT_THAT(shell.run("soko check a.xsb b.xsb").out,
              AllOf(HasSubstr("duplicate of level 2 of a.xsb"),
                    HasSubstr("4 levels: 3 valid, 1 invalid, 1 duplicate\n")));
}

TEST(CheckCommand, AWarningHasAReasonAndAMessage) {
  const Finished run = Shell().run("soko check --json", "## ##\n#@ $.#\n######\n");
  const nlohmann::json warning = run.records().at(0).at("warnings").at(0);
  EXPECT_EQ(warning.at("reason"), "open_wall");
  EXPECT_THAT(warning.at("message").get<std::string>(), HasSubstr("line 1, column 3"));
  EXPECT_EQ(run.status, 0);
}

const std::string annotated =
    "Collection: Set\nAuthor: All\nCopyright: 2020\n\nOne\n\n#####\n#@$.#\n#####\nTitle: One\n"
    "Author: Me\nA note.\n\nSolution\nR\n\nSaveGame\nl*r\n";

TEST(ConvertCommand, AChainOfFormatsLosesNothing) {
  const Finished run = Shell().run(
      "soko convert -o a.jsonl && soko convert a.jsonl --to rle | soko convert --to xsb | "
      "soko convert --to sok",
      annotated);
  EXPECT_EQ(run.out, annotated);
  EXPECT_EQ(run.err, "");
}

TEST(ConvertCommand, WarnsOfWhatIsDroppedUnlessAskedForBareBoards) {
  EXPECT_THAT(Shell().run("soko convert --to slc", annotated).err,
              HasSubstr("slc cannot hold level notes, solutions or saved games"));
  const Finished bare = Shell().run("soko convert --to xsb --bare", annotated);
  EXPECT_EQ(bare.out + bare.err, "#####\n#@$.#\n#####\n");
  EXPECT_THAT(Shell().run("soko convert", annotated), FailsWith("a format with --to"));
  EXPECT_THAT(Shell().run("soko convert --to sok --json", annotated), FailsWith("not both"));
}

TEST(ConvertCommand, JoinedFilesKeepTheirOwnCredits) {
  const Shell shell;
  shell.write("a.sok", "Author: Ann\nCopyright: hers\n\nA\n\n" + easy_level);
  shell.write("b.sok", "Author: Bob\n\nB\n\n" + easy_level);
  EXPECT_EQ(values_of(shell.run("soko convert a.sok b.sok --to sok | soko convert --to json").out,
                      {"title", "author", "notes"}),
            "A,Ann,Copyright: hers B,Bob,null");
}

TEST(ConvertCommand, ADamagedLevelIsReportedAndKept) {
  const Finished run = Shell().run("soko convert --to xsb", "#####\n#@$x#\n#####\n\n" + easy_level);
  EXPECT_THAT(run, FailsWith("line 2, column 4"));
  EXPECT_EQ(run.out, "#####\n#@$x#\n#####\n\n#####\n#@$.#\n#####\n");
}

TEST(ConvertCommand, WarnsOfAGuessAndNotOfAnOpenWall) {
  EXPECT_THAT(Shell().run("soko convert --to xsb", "#######\n#@2-$.#\n#######\n").err,
              HasSubstr("at line 2 was taken as a run length"));
  EXPECT_EQ(Shell().run("soko convert --to xsb", "## ##\n#@ $.#\n######\n").err, "");
}

TEST(ConvertCommand, FromSettlesAnAmbiguousBoard) {
  EXPECT_THAT(Shell().run("soko convert --to xsb", "+$*\n"), FailsWith("--from"));
  EXPECT_EQ(Shell().run("soko convert --to xsb --from reasoning-gym", "+$*\n").out, "#*@\n");
}

}  // namespace
}  // namespace soko::test
