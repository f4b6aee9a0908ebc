// What an author does to a collection with `convert`, `check` and `render`.
#include "cli/boards.hpp"

namespace soko::test {
namespace {

using testing::HasSubstr;

class Finishing : public testing::Test {
 protected:
  void SetUp() override {
    shell.write("a.sok",
                "Corner\n\n#####\n#@  #\n# $ #\n#  .#\n#####\n#####\n\nSolution\ndRurD\n\n"
                "Lane\n\n######\n#@$ .#\n######\n\nSolution\nRR\n\n"
                "Turned\n\n#####\n#  @#\n# $ #\n#.  #\n#####\n\nSolution by Ann\nlDrdL\n");
  }

  [[nodiscard]] std::string converted(const std::string& options,
                                      const std::vector<std::string>& keys) const {
    return values_of(shell.run("soko convert a.sok --json " + options).out, keys);
  }

  [[nodiscard]] std::string replayed(const std::string& options) const {
    const Finished run =
        shell.run("soko convert a.sok --to sok " + options + " | soko verify --json");
    return values_of(run.out, {"level", "status", "moves"});
  }

  Shell shell;
};

TEST_F(Finishing, GamesGoAlongWhenLevelsAreTurnedAndTrimmed) {
  EXPECT_EQ(converted("--level 2 --turn 90", {"board"}), "###\n#@#\n#$#\n# #\n#.#\n###");
  EXPECT_EQ(converted("--level 1 --trim --mirror", {"board"}), "#####\n#  @#\n# $ #\n#.  #\n#####");
  EXPECT_EQ(replayed("--turn 270 --mirror --trim"), "1,solved,5 2,solved,2 3,solved,5");
}

TEST_F(Finishing, ADuplicateLeavesItsSolution) {
  EXPECT_EQ(replayed("--unique"), "1,solved,5 1,solved,5 2,solved,2");
  EXPECT_EQ(converted("--unique --level 3,2,1", {"title"}), "Turned Lane");
  EXPECT_EQ(shell.run("soko convert a.sok --unique --bare --json").records().size(), 2U);
}

TEST_F(Finishing, TheOrderAndTheCreditsAreAsGiven) {
  EXPECT_EQ(converted("--level 3,1-2", {"title"}), "Turned Corner Lane");
  EXPECT_EQ(converted("--level 2,1 --renumber --title Yard", {"title"}), "Yard 1 Yard 2");
  EXPECT_EQ(converted("--level 2 --title Road --author Bo", {"title", "author"}), "Road,Bo");
  const std::string whole = shell.run("soko convert a.sok --to sok --title Yard --author Bo").out;
  EXPECT_THAT(whole, testing::AllOf(HasSubstr("Collection: Yard"), HasSubstr("Author: Bo"),
                                    HasSubstr("Corner")));
}

TEST_F(Finishing, APositionKeepsTheRestOfItsSolution) {
  EXPECT_EQ(converted("--level 2 --moves r", {"board"}), "######\n# @$.#\n######");
  EXPECT_EQ(replayed("--level 1 --moves dr --turn 90"), "1,solved,3");
  EXPECT_THAT(shell.run("soko convert a.sok --json --level 1 --moves r").err, HasSubstr("1 game"));
  EXPECT_EQ(shell.run("soko convert a.sok --json --level 2 --moves u").status, 1);
  EXPECT_THAT(shell.run("soko convert a.sok --json --moves r"), FailsWith("--level"));
}

TEST_F(Finishing, CheckFindsNearDuplicates) {
  const Finished run = shell.run("soko check " + case_file("near-duplicates"));
  EXPECT_THAT(run.out, HasSubstr("area\": valid, 6x4, 1 box, near-duplicate of level 1"));
  EXPECT_THAT(run.out, HasSubstr("added\": valid, 8x4, 1 box, near-duplicate of level 1"));
  EXPECT_THAT(run.out, HasSubstr("1 duplicate, 2 near-duplicates"));
}

}  // namespace
}  // namespace soko::test
