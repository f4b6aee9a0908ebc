// What each lane, each deadlock test and the policy is worth: the solver runs without each in turn.
// It counts work, not time, so its table is the same on every machine.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <exception>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "read_boards.hpp"
#include "soko/batch.hpp"
#include "solver/solve_job.hpp"

namespace {

using soko::Board;
using soko::DeadlockTests;
using soko::Portfolio;
using soko::Result;

struct Variant {
  std::string left_out;
  Portfolio portfolio;
};

/// A lane "x-too" is the other team's copy of "x".
std::string_view name_without_too(const soko::Recipe& lane) {
  const std::string_view name = lane.terms.name;
  return name.substr(0, name.rfind("-too"));
}

Portfolio without(bool soko::Strategy::* setting, Portfolio portfolio) {
  for (soko::Recipe& lane : portfolio.lanes) {
    for (soko::Phase& phase : lane.phases) {
      phase.strategy.*setting = false;
    }
  }
  return portfolio;
}

std::vector<Variant> variants_of(const Portfolio& whole) {
  std::vector<Variant> variants = {{"the policy", without(&soko::Strategy::learned, whole)},
                                   {"samples", without(&soko::Strategy::samples, whole)}};
  for (const soko::Recipe& lane : whole.lanes) {
    if (name_without_too(lane) == lane.terms.name) {
      Variant& variant = variants.emplace_back(Variant{lane.terms.name, whole});
      std::erase_if(variant.portfolio.lanes, [&](const soko::Recipe& other) {
        return name_without_too(other) == lane.terms.name;
      });
    }
  }
  const std::array<std::pair<const char*, bool DeadlockTests::*>, 6> tests = {
      {{"dead squares", &DeadlockTests::dead_squares},
       {"freeze", &DeadlockTests::freeze},
       {"patterns", &DeadlockTests::patterns},
       {"PI-corrals", &DeadlockTests::pi_corrals},
       {"frozen walls", &DeadlockTests::frozen_walls},
       {"corral search", &DeadlockTests::corral_search}}};
  for (const auto& [name, test] : tests) {
    variants.emplace_back(Variant{name, whole}).portfolio.deadlock_tests.*test = false;
  }
  return variants;
}

std::vector<Result> solve_all(const std::vector<Board>& boards, const Portfolio& portfolio,
                              std::uint64_t work, std::uint64_t seed = 0) {
  // Each search is run here, since threads lent by the batch would make its work vary.
  soko::Batch<const Board*> batch({}, [&](const Board* board, const soko::Limits& /*shared*/) {
    return soko::Search(soko::make_solve_job(*board, {.seconds = 0, .work = work}, {.seed = seed},
                                             portfolio))
        .run();
  });
  for (const Board& board : boards) {
    batch.add(&board);
  }
  std::vector<Result> results;
  while (auto finished = batch.next()) {
    results.push_back(std::move(finished->result));
  }
  return results;
}

std::vector<std::size_t> solved_among(const std::vector<Result>& results) {
  std::vector<std::size_t> solved;
  for (std::size_t i = 0; i < results.size(); ++i) {
    if (results[i].status == soko::Status::solved) {
      solved.push_back(i);
    }
  }
  return solved;
}

void print_row(const std::string& left_out, const std::vector<Result>& results,
               const std::vector<Result>& of_whole) {
  int unsolved = 0;
  double total = 0;
  double whole_total = 0;
  double log_ratios = 0;
  for (std::size_t i = 0; i < results.size(); ++i) {
    const auto work = static_cast<double>(results[i].work + 1);
    const auto whole_work = static_cast<double>(of_whole[i].work + 1);
    unsolved += results[i].status == soko::Status::solved ? 0 : 1;
    total += work;
    whole_total += whole_work;
    log_ratios += std::log(work / whole_work);
  }
  std::printf("| %s | %d | %.2f | %.2f |\n", left_out.c_str(), unsolved, total / whole_total,
              std::exp(log_ratios / static_cast<double>(results.size())));
  std::fflush(stdout);
}

/// Lanes overlap, so leaving out one shows little. This shows what each can do that no other can.
void print_lanes_alone(const std::vector<Board>& boards, std::uint64_t work) {
  std::vector<soko::Recipe> lanes = soko::standard_portfolio().lanes;
  std::erase_if(lanes, [](const soko::Recipe& lane) {
    return lane.terms.name == std::string_view("tables") ||
           name_without_too(lane) != lane.terms.name;
  });
  std::vector<std::vector<std::size_t>> solved_by_lane;
  std::vector<int> solvers(boards.size());
  for (const soko::Recipe& lane : lanes) {
    const std::vector<std::size_t>& solved =
        solved_by_lane.emplace_back(solved_among(solve_all(boards, {.lanes = {lane}}, work)));
    for (const std::size_t level : solved) {
      ++solvers[level];
    }
  }
  std::puts("\n| Lane | Solves alone | That no other does |\n|---|---|---|");
  for (std::size_t i = 0; i < lanes.size(); ++i) {
    const std::vector<std::size_t>& solved = solved_by_lane[i];
    std::printf(
        "| %s | %zu | %td |\n", lanes[i].terms.name, solved.size(),
        std::ranges::count_if(solved, [&](std::size_t level) { return solvers[level] == 1; }));
  }
}

void print_policy_alone(const std::vector<Board>& boards, std::uint64_t work) {
  std::puts("\n| Lane | Solves alone without the policy |\n|---|---|");
  for (const soko::Recipe& lane : soko::standard_portfolio().lanes) {
    if (std::ranges::any_of(lane.phases,
                            [](const soko::Phase& phase) { return phase.strategy.learned; })) {
      const Portfolio unguided = without(&soko::Strategy::learned, {.lanes = {lane}});
      std::printf("| %s | %zu |\n", lane.terms.name,
                  solved_among(solve_all(boards, unguided, work)).size());
    }
  }
}

void print_parts_left_out(const std::vector<Board>& all_boards, std::uint64_t work) {
  std::vector<Board> boards;
  for (const std::size_t level :
       solved_among(solve_all(all_boards, soko::standard_portfolio(), work))) {
    boards.push_back(all_boards[level]);
  }
  std::printf("%zu of %zu levels are solved, and make up the table.\n", boards.size(),
              all_boards.size());
  if (boards.empty()) {
    return;
  }
  // The seed that picked the levels was lucky on them, so the rows have another.
  const Portfolio& whole = soko::standard_portfolio();
  const std::vector<Result> of_whole = solve_all(boards, whole, work, 1);
  std::puts("| Left out | Unsolved | Total work | Work, geometric mean |\n|---|---|---|---|");
  print_row("nothing", of_whole, of_whole);
  print_row("nothing, with another seed", solve_all(boards, whole, work, 2), of_whole);
  for (const Variant& variant : variants_of(whole)) {
    print_row(variant.left_out, solve_all(boards, variant.portfolio, work, 1), of_whole);
  }
}

}  // namespace

int main(int argc, char** argv) try {
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  if (arguments.size() < 3 || std::stoll(arguments[0]) < 1 || std::stoll(arguments[1]) < 1) {
    std::fputs("usage: ablation WORK_LIMIT N FILE..., of which every N-th level is taken\n",
               stderr);
    return 2;
  }
  const std::size_t stride = std::stoul(arguments[1]);
  std::vector<Board> boards;
  std::size_t seen = 0;
  for (std::size_t i = 2; i < arguments.size(); ++i) {
    for (Board& board : read_boards(arguments[i])) {
      if (seen++ % stride == 0) {
        boards.push_back(std::move(board));
      }
    }
  }
  const std::uint64_t work = std::stoull(arguments[0]);
  print_parts_left_out(boards, work);
  const std::uint64_t work_alone = (work + 4) / 5;
  print_lanes_alone(boards, work_alone);
  print_policy_alone(boards, work_alone);
} catch (const std::exception& error) {
  std::fprintf(stderr, "ablation: %s\n", error.what());
  return 2;
}
