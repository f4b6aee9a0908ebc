// `soko solve --via`. tests/solver/via_test.cpp has the search itself.
#include "cli/boards.hpp"

namespace soko::test {
namespace {

TEST(SolveVia, ReadsPositionsAsTheyAreDrawn) {
  const Shell shell;
  shell.write("hall.xsb", "#######\n#     #\n#@$ . #\n#     #\n#     #\n#######\n");
  const auto run = [&](const std::string& positions, const std::string& more = "") {
    return shell.run("soko solve hall.xsb --json --via -" + more, positions);
  };
  const std::string down =
      "  #######\r\n  #     #\r\n  #     #\r\n  # $   #\r\n  #     #\r\n  #######\r\n";
  EXPECT_EQ(values_of(run("; Down\r\n" + down + "\r\n7#|#5-#|#-$-.@#|#5-#|#5-#|7#").out,
                      {"status", "pushes"}),
            "solved,4");
  const Finished lost = run("7#|#$4-#|#5-#|#5-#|#5-#|7#");
  EXPECT_EQ(lost.status, 3);
  EXPECT_EQ(values_of(lost.out, {"status", "reason"}), "unknown,unreachable_position");
  EXPECT_EQ(run("#####\n#@$.#\n#####").status, 2);
  EXPECT_THAT(run("#######\n#     #\n#@$ .x#\n#######"), FailsWith("line 3, column 6"));
  EXPECT_THAT(run(""), FailsWith("the input is empty"));
  EXPECT_THAT(run(down, " --optimal moves"), FailsWith("--via proves nothing"));
}

}  // namespace
}  // namespace soko::test
