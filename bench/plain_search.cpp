// The yardstick for the small-level path: a plain uniform-cost search over pushes for the fewest
// moves, which prunes only dead squares. It runs both on each level of a file, checks that
// they agree, and prints their processor times.
#include <algorithm>
#include <cstdio>
#include <ctime>
#include <fstream>
#include <functional>
#include <queue>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "board/grid.hpp"
#include "read_boards.hpp"
#include "soko/solve.hpp"

namespace {

using soko::Grid;
using soko::Heading;
using soko::Square;

/// The boxes' squares in rising order, then the player's. Up to six boxes need no allocation.
using State = std::u16string;

std::vector<bool> live_squares(const Grid& grid) {
  std::vector<bool> is_live(grid.size());
  for (std::vector<Square> stack = grid.goals(); !stack.empty();) {
    const Square square = stack.back();
    stack.pop_back();
    is_live[square] = true;
    for (const Heading heading : soko::headings) {
      const Square before = grid.next(square, heading);
      if (!is_live[before] && grid.next(before, heading) != grid.wall()) {
        stack.push_back(before);
      }
    }
  }
  return is_live;
}

constexpr int unvisited = -1;
constexpr int blocked = -2;

void count_steps(const Grid& grid, const State& state, std::vector<int>& steps,
                 std::vector<Square>& queue) {
  steps.assign(grid.size(), unvisited);
  steps[grid.wall()] = blocked;
  for (const Square square : state) {
    steps[square] = blocked;
  }
  steps[state.back()] = 0;
  queue.assign(1, state.back());
  for (std::size_t done = 0; done < queue.size(); ++done) {
    for (const Heading heading : soko::headings) {
      if (const Square next = grid.next(queue[done], heading); steps[next] == unvisited) {
        steps[next] = steps[queue[done]] + 1;
        queue.push_back(next);
      }
    }
  }
}

/// -1 if there is no solution.
int fewest_moves(const soko::Board& board) {
  const Grid grid(board);
  const std::vector<bool> is_live = live_squares(grid);
  State start(grid.boxes().begin(), grid.boxes().end());
  start.push_back(grid.player());
  using Entry = std::pair<int, State>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  std::unordered_map<State, int> best = {{start, 0}};
  std::vector<int> steps;
  std::vector<Square> queue;
  for (open.emplace(0, start); !open.empty();) {
    const auto [moves, state] = open.top();
    open.pop();
    if (moves > best[state]) {
      continue;
    }
    if (std::equal(state.begin(), state.end() - 1, grid.goals().begin(), grid.goals().end())) {
      return moves;
    }
    count_steps(grid, state, steps, queue);
    for (std::size_t box = 0; box + 1 < state.size(); ++box) {
      for (const Heading heading : soko::headings) {
        const int walk = steps[grid.next(state[box], soko::opposite(heading))];
        const Square landing = grid.next(state[box], heading);
        if (walk < 0 || steps[landing] == blocked || !is_live[landing]) {
          continue;
        }
        State child = state;
        child.back() = std::exchange(child[box], landing);
        std::sort(child.begin(), child.end() - 1);
        const int cost = moves + walk + 1;
        if (const auto [at, is_new] = best.try_emplace(child, cost); is_new || cost < at->second) {
          at->second = cost;
          open.emplace(cost, child);
        }
      }
    }
  }
  return -1;
}

double processor_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2 || !std::ifstream(argv[1])) {
    std::fputs("usage: plain_search FILE, which holds small levels\n", stderr);
    return 2;
  }
  const std::vector<soko::Board> boards = read_boards(argv[1]);
  std::vector<std::int64_t> lengths;
  const double start = processor_seconds();
  for (const soko::Board& board : boards) {
    const soko::Result result = soko::solve(board, {.optimal = soko::Objective::moves});
    lengths.push_back(result.optimal ? result.moves : -1);
  }
  const double ours = processor_seconds() - start;
  for (std::size_t level = 0; level < boards.size(); ++level) {
    if (fewest_moves(boards[level]) != lengths[level]) {
      std::fprintf(stderr, "the searches disagree on level %zu\n", level + 1);
      return 1;
    }
  }
  const double plain = processor_seconds() - start - ours;
  std::printf("%zu levels: soko %.3f s, plain search %.2f s, %.1f times as fast\n", boards.size(),
              ours, plain, plain / ours);
}
