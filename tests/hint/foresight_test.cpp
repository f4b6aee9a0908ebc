// The solver's plans seldom lead round in a circle, so these come from a planner whose often do.
#include "hint/foresight.hpp"

#include <gtest/gtest.h>

#include <map>
#include <set>

#include "base/random.hpp"
#include "soko/verify.hpp"

namespace soko::hinting {
namespace {

/// Wanders at random before it solves, and remembers, so that it repeats.
class WanderingPlanner {
 public:
  explicit WanderingPlanner(std::uint64_t seed) : random_(seed) {}

  const std::string& plan_for(const Board& position) {
    std::string& plan = plans_[position.to_xsb()];
    while (plan.empty()) {
      std::string steps;
      for (std::uint32_t left = random_.below(30); left > 0; --left) {
        steps += "lurd"[random_.below(4)];
      }
      const Replay detour = verify(position, steps, /*skip_blocked=*/true);
      const Result rest = solve(detour.board, {.limits = {.seconds = 0}});
      const bool serves = rest.status == Status::solved && detour.metrics.pushes > 0;
      plan = serves ? detour.moves + rest.solution : "";
    }
    return plan;
  }

 private:
  Random random_;
  std::map<std::string, std::string> plans_;
};

template <class PlanFor>
bool first_pushes_win(Board board, PlanFor plan_for) {
  for (std::set<std::string> visited; board.boxes() != board.goals();) {
    if (!visited.insert(board.to_xsb()).second) {
      return false;
    }
    const std::string plan = plan_for(board);
    board = verify(board, plan.substr(0, plan.find_first_of("LURD") + 1)).board;
  }
  return true;
}

TEST(Foresight, LeadsOutOfEveryCircle) {
  const Board hall = Board::from_xsb(
      "########\n"
      "#      #\n"
      "# $ .  #\n"
      "# @  $ #\n"
      "#  .   #\n"
      "#      #\n"
      "########\n");
  int circles = 0;
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    WanderingPlanner planner(seed);
    const auto own_plan = [&](const Board& position) { return planner.plan_for(position); };
    const auto search = [&](const Board& position, const Limits& /*limits*/) {
      return make_finished_job(solved_result(position, own_plan(position)));
    };
    circles += first_pushes_win(hall, own_plan) ? 0 : 1;
    EXPECT_TRUE(first_pushes_win(hall, [&](const Board& position) {
      return Search(make_foresight_job(position, {.seconds = 0}, search)).run(1).solution;
    })) << seed;
  }
  EXPECT_GE(circles, 4);
}

}  // namespace
}  // namespace soko::hinting
