// `soko path`, `soko magnetic`, and the two programs that do the same without arguments.
#include <gmock/gmock.h>

#include <csignal>
#include <nlohmann/json.hpp>

#include "support/files.hpp"
#include "support/levels.hpp"
#include "support/shell.hpp"
#include "tasks/magnetic/boards.hpp"

namespace soko::test {
namespace {

using testing::HasSubstr;

constexpr std::array path_programs = {"soko path", "agent"};
constexpr std::array magnetic_programs = {"soko magnetic", "ez-sokoban"};

const std::string one_push = "1 4\n.ox.\n";
const std::string no_way = "1 2\nox\n";
/// Sixteen boxes far from their goals: no machine finishes this.
std::string endless_case() {
  std::vector<std::string> rows(40, std::string(40, '.'));
  rows[2].replace(2, 16, 16, 'o');
  rows[37].replace(22, 16, 16, 'x');
  std::string text = "40 40\n";
  for (const std::string& row : rows) {
    text += row + '\n';
  }
  return text;
}

std::string with_careless_editing(const std::string& text) {
  std::string edited = "\xEF\xBB\xBF";
  for (const char symbol : text.substr(0, text.find_last_not_of('\n') + 1)) {
    edited += symbol == '\n' ? "  \r\n" : std::string(1, symbol);
  }
  return edited;
}

class JudgeTasks : public testing::Test {
 protected:
  void expect_answer(const std::string& command, const std::string& input,
                     const std::string& answer) const {
    const Finished run = shell.run(command, input);
    EXPECT_EQ(run.status, 0) << command << '\n' << run;
    EXPECT_EQ(run.out, answer) << command;
    EXPECT_EQ(run.err, "") << command;
  }

  void expect_refusal(const std::string& command, const std::string& input,
                      const std::string& complaint, const std::string& answers = "") const {
    const Finished run = shell.run(command, input);
    EXPECT_EQ(run.status, 2) << command << '\n' << input << run;
    EXPECT_EQ(run.out, answers) << command << '\n' << input;
    EXPECT_THAT(run.err, HasSubstr(complaint)) << command;
    EXPECT_EQ(std::count(run.err.begin(), run.err.end(), '\n'), 1) << run;
  }

  /// Returns how many there were.
  int expect_answers_in(const std::filesystem::path& folder) const {
    int inputs = 0;
    for (std::filesystem::path file : std::filesystem::directory_iterator(folder)) {
      if (file.extension() != ".in") {
        continue;
      }
      ++inputs;
      SCOPED_TRACE(file);
      const auto [command, program] =
          file.stem().string().starts_with("walk") ? path_programs : magnetic_programs;
      const std::string input = read_file(file);
      const std::string answer = read_file(file.replace_extension(".ans"));
      shell.write("input", input);
      expect_answer(std::string(command) + " input", "", answer);
      expect_answer(std::string(command) + " -", with_careless_editing(input), answer);
      expect_answer(program, input, answer);
      for (const std::string saving :
           {"iconv -t UTF-16", "iconv -t UTF-16BE", "sed 's/$/\\r\\r/'"}) {
        expect_answer(saving + " | " + command, input, answer);
        expect_answer(saving + " | " + program, input, answer);
      }
    }
    return inputs;
  }

  Shell shell;
};

TEST_F(JudgeTasks, TheSamplesGiveTheirAnswers) {
  EXPECT_EQ(expect_answers_in(case_path("samples")), 4);
}

TEST_F(JudgeTasks, TheOfficialTestsGiveTheirAnswers) {
  SKIP_WITHOUT_SHARED();
  EXPECT_GE(expect_answers_in(shared_path("levels/magnetic")), 2);
}

TEST_F(JudgeTasks, FilesThatCannotBeReadOrWrittenAreNamed) {
  for (const std::string command : {"soko path", "soko magnetic"}) {
    expect_refusal(command + " missing.txt", "", "missing.txt");
    expect_refusal("mkdir -p folder; " + command + " folder", "", "folder");
    expect_refusal("echo '?' > odd.txt; " + command + " odd.txt", "", "odd.txt: line 1, column 1");
    expect_refusal(command + " odd.txt -o odd.txt --force", "", "also an input");
  }
  for (const std::string program : path_programs) {
    expect_refusal(program + " >&-", "@.", "write");
  }
  for (const std::string program : magnetic_programs) {
    expect_refusal(program + " >&-", "1\n" + one_push, "write");
  }
}

TEST_F(JudgeTasks, AnswersGoToAFileOnRequest) {
  expect_answer("soko path -o walk.txt", "@ .", "");
  EXPECT_EQ(shell.read("walk.txt"), "R R\n");
  expect_refusal("soko path -o walk.txt", ". @", "--force");
  expect_refusal("soko path -o walk.txt --force", ".", "no player");
  EXPECT_EQ(shell.read("walk.txt"), "R R\n");

  expect_answer("soko magnetic -o pushes.jsonl", "1\n" + one_push, "");
  EXPECT_EQ(parse_json_lines(shell.read("pushes.jsonl")).at(0)["pushes"], 1);
  expect_answer("soko magnetic -o pushes.jsonl --force", "0\n", "");
  EXPECT_EQ(shell.read("pushes.jsonl"), "");
}

TEST_F(JudgeTasks, PathAnswersTheEdgeCases) {
  const std::vector<DrawnLevel> levels = read_levels(case_path("walking.txt"));
  const std::array answers = {"no path\n", "\n", "D R R U\n", "no path\n"};
  ASSERT_EQ(levels.size(), answers.size());
  for (const std::string program : path_programs) {
    for (std::size_t i = 0; i < levels.size(); ++i) {
      expect_answer(program, levels[i].board.to_xsb(), answers[i]);
    }
    expect_answer(program + " --compact", levels[2].board.to_xsb(), "DRRU\n");
    expect_answer(program, read_levels(case_path("already-solved.txt")).at(1).board.to_xsb(),
                  "R R\n");
  }
}

TEST_F(JudgeTasks, PathRefusesBadInput) {
  for (const char* program : path_programs) {
    expect_refusal(program, "", "no level found");
    expect_refusal(program, "####\n#@x.\n", "line 2, column 3: unknown character 'x'");
    expect_refusal(program, "####\n# .#\n", "line 1: no player");
    expect_refusal(program, "#@.\n# @\n",
                   "line 2, column 3: a second player; the first is at line 1, column 2");
  }
}

TEST_F(JudgeTasks, PathWritesJson) {
  nlohmann::json record = shell.run("soko path --json", "@\n .").records().at(0);
  EXPECT_GE(record["seconds"], 0);
  record.erase("seconds");
  EXPECT_EQ(record, nlohmann::json::parse(R"({"file":"-","level":1,"title":null,"status":"solved",
                "solution":"dr","moves":2,"pushes":0,"objective":null,"optimal":null,
                "lower_bound":null,"reason":null,"message":null,"work":0})"));

  const Finished blocked = shell.run("soko path --json", "@#.");
  EXPECT_EQ(blocked.status, 0);
  EXPECT_EQ(blocked.records().at(0)["status"], "unsolvable");
  EXPECT_EQ(blocked.records().at(0)["moves"], nullptr);

  const Finished invalid = shell.run("soko path --json", "#.");
  EXPECT_EQ(invalid.status, 2);
  EXPECT_EQ(invalid.records().at(0)["reason"], "no_player");
}

TEST_F(JudgeTasks, PathNeverTakesALimitForNoPath) {
  const std::string corridor = '@' + std::string(1'000'000, ' ') + '.';
  for (const std::string limit : {"--work-limit 1", "--memory-limit 1", "--time-limit 1e-9"}) {
    const Finished run = shell.run("soko path " + limit, corridor);
    EXPECT_EQ(run.status, 3) << limit;
    EXPECT_EQ(run.out, "unknown\n");
    EXPECT_THAT(run.err, HasSubstr("limit was reached"));
  }
  expect_answer("soko path --compact", corridor, std::string(1'000'001, 'R') + '\n');
}

TEST_F(JudgeTasks, MagneticRefusesABadCaseAndAnswersTheOthers) {
  const std::vector<std::pair<std::string, std::string>> faults = {
      {"1 2\n..\n", "line 4: case 2: no box"},
      {"1 3\noox\n", "line 4: case 2: 2 boxes and 1 goal"},
      {"1 5\no.oxx\n", "line 5, column 3: case 2"},
      {"1 5\noox.x\n", "line 5, column 5: case 2"}};
  for (const char* program : magnetic_programs) {
    for (const auto& [bad_case, complaint] : faults) {
      expect_refusal(program, "3\n" + one_push + bad_case + '\n' + no_way, complaint,
                     "Case #1: 1\nCase #3: -1\n");
    }
  }
}

TEST_F(JudgeTasks, MagneticKeepsItsAnswersWhenTheTextLeavesTheFormat) {
  const std::vector<std::pair<std::string, std::string>> faults = {
      {"", "line 3: the input ends after 1 of the 2 cases"},
      {"2 4\n.ox.\n", "line 5: case 2 ends after 1 of its 2 rows"},
      {"1 4\n.ox\n", "line 5: a row of 3 squares"},
      {"1 4\n.$x.\n", "line 5, column 2: unknown character '$'"},
      {"200 200\n", "16384 squares"}};
  for (const char* program : magnetic_programs) {
    expect_refusal(program, "", "the input is empty");
    for (const auto& [bad_case, complaint] : faults) {
      expect_refusal(program, "2\n" + one_push + bad_case, complaint, "Case #1: 1\n");
    }
  }
}

TEST_F(JudgeTasks, MagneticJsonHoldsPushesThatReplay) {
  const Finished run = shell.run("soko magnetic --json",
                                 "3\n4 5\n.....\n#o...\n.o.xx\n#....\n" + no_way + "1 1\no\n");
  EXPECT_EQ(run.status, 2);
  const std::vector<nlohmann::json> records = run.records();
  ASSERT_EQ(records.size(), 3U);
  EXPECT_EQ(records[0]["pushes"], 8);
  EXPECT_EQ(records[0]["solution"].size(), 8U);
  MagneticGame game(magnetic_board({".....", "#o...", ".o.xx", "#...."}));
  for (const nlohmann::json& push : records[0]["solution"]) {
    EXPECT_FALSE(game.push({{push["row"].get<int>() - 1, push["column"].get<int>() - 1},
                            push["direction"].get<std::string>().at(0)}));
  }
  EXPECT_TRUE(game.solved());
  EXPECT_EQ(records[1]["status"], "unsolvable");
  EXPECT_EQ(records[1]["pushes"], nullptr);
  EXPECT_EQ(records[2]["level"], 3);
  EXPECT_EQ(records[2]["status"], "invalid");
  EXPECT_EQ(records[2]["reason"], "unequal_boxes_and_goals");
}

TEST_F(JudgeTasks, MagneticShowsEachPush) {
  expect_answer("soko magnetic --show", "2\n1 6\n.ox...\n" + no_way,
                "Case #1: 1\n.ox...\n\nPush 1: row 1, column 2, right\n..w...\n\n"
                "Case #2: -1\nox\n\n");
  const Finished parting = shell.run("soko magnetic --show", "1\n2 3\n.ox\n.ox\n");
  EXPECT_THAT(parting.out, HasSubstr(", right (apart)\n"));
  EXPECT_THAT(parting.out, testing::EndsWith(", right\n..w\n..w\n\n"));
  expect_refusal("soko magnetic --show --json", "0\n", "not both");
}

TEST_F(JudgeTasks, MagneticAnswersOnlyTheSelectedCases) {
  const std::string input = "3\n" + endless_case() + one_push + no_way;
  expect_answer("soko magnetic --level 2-", input, "Case #2: 1\nCase #3: -1\n");
  expect_refusal("soko magnetic --level 2,4", input, "no case 4", "Case #2: 1\n");
}

TEST_F(JudgeTasks, MagneticNeverPrintsMinusOneForALimit) {
  for (const std::string limit : {"--work-limit 2000", "--memory-limit 16"}) {
    const Finished run = shell.run("soko magnetic " + limit, "2\n" + endless_case() + no_way);
    EXPECT_EQ(run.status, 3) << run;
    EXPECT_EQ(run.out, "Case #1: unknown\nCase #2: -1\n");
    EXPECT_THAT(run.err, HasSubstr("case 1: the " + limit.substr(2, limit.find('-', 2) - 2)));
  }
  const Finished timed =
      shell.run("soko magnetic --time-limit 0.01 --json", "1\n" + endless_case());
  EXPECT_EQ(timed.status, 3);
  EXPECT_EQ(timed.records().at(0)["reason"], "time_limit");
}

TEST_F(JudgeTasks, MagneticAnswersAtOnceAndStopsWhenInterrupted) {
  for (const std::string& more : {std::string(), endless_case()}) {
    Process process(shell, "soko magnetic");
    process.type("2\n" + one_push + more);
    ASSERT_TRUE(process.wait_for("Case #1: 1\n"));
    process.send(SIGINT);
    EXPECT_FALSE(process.wait_for("-1"));
    EXPECT_EQ(process.finish().status, 130);
  }
}

TEST_F(JudgeTasks, MagneticStopsWhenNobodyReadsOn) {
  const Finished run = shell.run("soko magnetic | head -1; exit ${PIPESTATUS[0]}",
                                 "2\n" + one_push + endless_case());
  EXPECT_EQ(run.status, 141);
  EXPECT_EQ(run.out + run.err, "Case #1: 1\n");
}

}  // namespace
}  // namespace soko::test
