// `soko solve --certificate` and `soko-check`, and starting from a known solution.
#include "cli/boards.hpp"

namespace soko::test {
namespace {

using testing::HasSubstr;

class CertificateCommands : public testing::Test {
 protected:
  CertificateCommands() {
    shell.write("two.xsb", "######\n#@$ .#\n######\n\n#####\n#$@.#\n#####\n");
  }

  Shell shell;
};

TEST_F(CertificateCommands, WriteAndCheckEachProof) {
  const Finished solved =
      shell.run("soko solve two.xsb --optimal pushes,moves --certificate proofs --json");
  EXPECT_EQ(solved.status, 1);
  const auto check = [&](std::size_t nth) {
    return shell.run("soko-check " + solved.records().at(nth).at("certificate").get<std::string>());
  };
  EXPECT_EQ(
      check(0).out,
      R"({"valid":true,"board":"######\n#@$ .#\n######\n","claim":"pushes","bound":2,"optimal":true,"message":null})"
      "\n");
  EXPECT_EQ(check(1).status, 0);
  EXPECT_THAT(check(1).out, HasSubstr(R"("claim":"unsolvable","bound":null,)"));
}

TEST_F(CertificateCommands, GiveNullForWhatIsUnprovenAndCertifyOnResuming) {
  EXPECT_THAT(shell.run("soko solve two.xsb --level 1 --certificate proofs --json").out,
              HasSubstr(R"("certificate":null)"));
  shell.run("soko solve two.xsb --optimal moves -o out.jsonl");
  EXPECT_THAT(shell.read("out.jsonl"), testing::Not(HasSubstr("certificate")));
  shell.run("soko solve two.xsb --optimal moves -o out.jsonl --resume --certificate proofs");
  const std::string certified = shell.read("out.jsonl");
  for (const nlohmann::json& record : parse_json_lines(certified)) {
    EXPECT_TRUE(shell.has(record.at("certificate")));
  }
  shell.run("soko solve two.xsb --optimal moves -o out.jsonl --resume --certificate proofs");
  EXPECT_EQ(shell.read("out.jsonl"), certified);
}

TEST_F(CertificateCommands, TellAFalseClaimFromAFileThatCannotBeRead) {
  shell.run("soko solve two.xsb --level 1 --optimal pushes --certificate proofs");
  const Finished raised =
      shell.run("sed '/^solution/d; s/pushes 2/pushes 3/' proofs/* > raised; soko-check raised");
  EXPECT_EQ(raised.status, 1);
  EXPECT_THAT(raised.out, testing::StartsWith(R"({"valid":false,)"));
  for (const auto& [file, why] : {std::pair("two.xsb", "line 1: this is not a certificate"),
                                  {"missing", "No such file"},
                                  {"proofs", "directory"},
                                  {"huge", "limit of 256 MB"}}) {
    const Finished refused = shell.run(std::string("truncate -s 1G huge; soko-check ") + file);
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err, HasSubstr(why));
    EXPECT_EQ(refused.records().at(0).at("valid"), false);
  }
}

TEST_F(CertificateCommands, SayWhetherTheCertificateIsOfTheLevel) {
  shell.run("soko solve two.xsb --level 1 --optimal pushes --certificate proofs");
  const auto verdict_for = [&](const std::string& levels, const std::string& options = "") {
    const Finished run = shell.run("soko-check proofs/* -" + options, levels);
    return std::to_string(run.status) + ' ' + values_of(run.out, {"valid", "level"});
  };
  for (const char* same :
       {"######\n#@$ .#\n######", "\xEF\xBB\xBF######\r\n#@$-.#  \r\n######\r\n",
        "######\r#pb_.#\r######\r", "; 1\n\t ####\r\r\n\t#@$ .#\r\r\n\t ####\r\r\nTitle: #1\n",
        "#####\n\n#1\n  ######\n  #@$ .#\n  ######\nSolution\nRR\n", "6#|#@$-.#|6#",
        "; 1\n2(3#)|#@$ .#|\n6#\nSolution\n2R\n", "2-6#|2-#pb-.#|8#|"}) {
    EXPECT_EQ(verdict_for(same), "0 true,1") << same;
  }
  for (const char* other :
       {"######\n#@ $.#\n######", "######\n#. $@#\n######", "######\n#@$ .#\n## ###\n######",
        "######\n#@$ .#\n######\n#$#.##\n######", "#######\n# @$ .#\n#######", "7#|#@$2-.#|7#"}) {
    EXPECT_EQ(verdict_for(other), "1 false,null") << other;
  }
  for (const char* unread : {"", "6#|#@$-.#|2(3#", "99999(99999#)|#@$-.#", "6#|#@$0-.#|6#",
                             "######\n#@$ .#\n######\n#$x.##\n######"}) {
    EXPECT_EQ(verdict_for(unread), "2 false,null") << unread;
  }
  const std::string second = "#####\n#$@.#\n#####\n\n######\n#@$ .#\n######\n";
  EXPECT_EQ(verdict_for(second), "0 true,2");
  EXPECT_EQ(verdict_for(second, " --level 2"), "0 true,2");
  EXPECT_EQ(verdict_for(second, " --level 1"), "1 false,null");
  EXPECT_EQ(verdict_for(second, " --level 3"), "2 false,null");
  EXPECT_EQ(shell.run("soko-check proofs/* two.xsb").status, 0);
  EXPECT_THAT(shell.run("soko-check proofs/* missing").err, HasSubstr("levels' file: No such"));
  for (const std::string wrong : {"--level 1", "two.xsb --level", "two.xsb --level 0", "a b"}) {
    EXPECT_THAT(shell.run("soko-check proofs/* " + wrong).err, HasSubstr("Usage:"));
  }
}

TEST_F(CertificateCommands, RefuseAFolderThatCannotBeMade) {
  const Finished refused = shell.run("soko solve two.xsb --certificate two.xsb/proofs");
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("cannot keep certificates in two.xsb/proofs"));
}

TEST(OptimalCommand, IsNeverWorseThanAStoredOrGivenSolution) {
  const Shell shell;
  const std::string board = "########\n#      #\n#@$   .#\n# $   .#\n########\n";
  const std::string solution = "RRRRlllldRRRR";
  shell.write("bare.xsb", board);
  shell.write("stored.sok", board + "\nSolution\n" + solution + '\n');
  const std::string briefly = " --optimal moves --work-limit 1 --threads 1 --json";
  for (const std::string& source : {std::string("stored.sok"), "bare.xsb --solution " + solution}) {
    EXPECT_EQ(shell.run("soko solve " + source + briefly).records().at(0).at("moves"), 13)
        << source;
  }
  EXPECT_EQ(shell.run("soko solve bare.xsb --solution RR" + briefly).records().at(0).at("reason"),
            "bad_solution");
  EXPECT_THAT(shell.run("soko solve bare.xsb --solution RR").err, HasSubstr("are no solution"));
}

}  // namespace
}  // namespace soko::test
