// Each exact search on its own. In a job, the quickest would hide the faults of the others.
#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "optimal/bounds/estimator.hpp"
#include "optimal/bounds/split.hpp"
#include "optimal/searches/layer_search.hpp"
#include "optimal/searches/move_search.hpp"
#include "optimal/searches/push_search.hpp"
#include "optimal/searches/split_search.hpp"
#include "optimal/searches/two_way_search.hpp"
#include "runtime/job.hpp"
#include "solver/solve_job.hpp"
#include "support/files.hpp"
#include "yardsticks.hpp"

namespace soko::test {
namespace {

using optimal::Cost;

struct Bench {
  explicit Bench(const Board& level) : board(level), grid(level) {}

  /// Runs it in short slices until it has nothing more to say.
  optimal::Bounds settle(std::unique_ptr<optimal::Prover> prover, Objective objective) {
    optimal::Bounds bounds;
    for (bool is_final = false; !is_final && bounds.floor < bounds.ceiling;) {
      Slice slice{meter, meter.spent() + 20'000};
      prover->known = bounds;
      is_final = prover->step(slice) == Steppable::Step::gave_up;
      const optimal::Findings findings = std::exchange(prover->findings, {});
      bounds.floor = std::max(bounds.floor, findings.floor);
      if (findings.solution) {
        const Result result = solved_result(board, *findings.solution);
        bounds.ceiling = cost_of(Lengths{result.moves, result.pushes}, objective);
      }
    }
    return bounds;
  }
  optimal::Bounds two_way(Objective objective) {
    return settle(optimal::make_two_way_search(grid, objective, account, meter), objective);
  }
  optimal::Bounds by_layers() {
    return settle(optimal::make_layer_search(grid, account, meter), Objective::moves);
  }
  optimal::Bounds by_moves(Objective objective) {
    return settle(optimal::make_move_search(grid, objective, account, meter), objective);
  }
  optimal::Bounds by_pushes() {
    return settle(optimal::make_push_search(grid, {}, account, meter), Objective::pushes);
  }
  optimal::Bounds by_split() {
    return settle(optimal::make_split_search(grid, {}, account, meter), Objective::pushes);
  }

  Board board;
  Grid grid;
  Budget budget{{.seconds = 0}};
  MemoryAccount account{budget.memory()};
  Meter meter{budget};
};

testing::AssertionResult meet_at(const optimal::Bounds& bounds, Cost cost) {
  if (bounds.floor == cost && bounds.ceiling == cost) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure()
         << std::hex << bounds.floor << " to " << bounds.ceiling << ", not " << cost;
}

Board searchable_level(Random& random) {
  for (;;) {
    Board board = small_level(random);
    const Grid grid(board);
    if (grid.boxes().size() == board.boxes().size() && grid.goals().size() == grid.boxes().size()) {
      return board;
    }
  }
}

TEST(Provers, EachEqualsExhaustiveSearch) {
  Random random = seeded_random();
  for (int round = 0; round < rounds(500) && !HasFailure(); ++round) {
    Bench bench(searchable_level(random));
    SCOPED_TRACE(bench.board);
    const Truth truth(bench.board);
    for (const Objective objective : all_objectives) {
      EXPECT_TRUE(meet_at(bench.two_way(objective), truth.cost(objective)));
      EXPECT_TRUE(meet_at(bench.by_moves(objective), truth.cost(objective)));
    }
    EXPECT_TRUE(meet_at(bench.by_pushes(), truth.cost(Objective::pushes)));
    EXPECT_TRUE(meet_at(bench.by_split(), truth.cost(Objective::pushes)));
  }
}

TEST(Provers, ThePushSearchLosesNoSolutionByForgetting) {
  Random random = seeded_random();
  int forgettings = 0;
  for (int round = 0; round < rounds(100) && !HasFailure(); ++round) {
    Bench bench(round % 2 == 0 ? searchable_level(random) : two_room_level(random));
    if (bench.grid.boxes().size() != bench.grid.goals().size()) {
      continue;
    }
    const Cost best = bench.two_way(Objective::pushes).ceiling;
    auto prover = optimal::make_push_search(bench.grid, {}, bench.account, bench.meter);
    for (Ticks ticks = 1000;; ticks *= 2) {
      Slice slice{bench.meter, bench.meter.spent() + ticks};
      const bool has_ended = prover->step(slice) == Steppable::Step::gave_up;
      ASSERT_LE(prover->findings.floor, best) << bench.board;
      if (has_ended || prover->findings.solution) {
        break;
      }
      if (prover->forget(bench.meter)) {
        ++forgettings;
      } else {
        prover = optimal::make_push_search(bench.grid, {}, bench.account, bench.meter);
      }
    }
    EXPECT_EQ(prover->findings.solution.has_value(), best != optimal::endless_cost) << bench.board;
  }
  EXPECT_GT(forgettings, 10);
}

TEST(Provers, AgreeOnLevelsWithMoreRoom) {
  Random random = seeded_random();
  for (int round = 0; round < rounds(240) && !HasFailure(); ++round) {
    Bench bench(warehouse_level(random, between(random, 6, 8), between(random, 5, 6),
                                between(random, 3, 5)));
    if (bench.grid.boxes() == bench.grid.goals()) {
      continue;
    }
    SCOPED_TRACE(bench.board);
    const Cost fewest_pushes = bench.two_way(Objective::pushes).ceiling;
    EXPECT_TRUE(meet_at(bench.by_pushes(), fewest_pushes));
    EXPECT_TRUE(meet_at(bench.by_split(), fewest_pushes));
    const Objective objective = all_objectives.at(1 + (round % 3));
    EXPECT_TRUE(meet_at(bench.by_moves(objective), bench.two_way(objective).ceiling));
  }
}

TEST(LayerSearch, EqualsExhaustiveSearch) {
  Random random = seeded_random();
  for (int round = 0; round < rounds(1000) && !HasFailure();) {
    Bench bench(searchable_level(random));
    if (optimal::suits_layer_search(bench.grid, Objective::moves) &&
        bench.grid.boxes() != bench.grid.goals()) {
      SCOPED_TRACE(bench.board);
      EXPECT_TRUE(meet_at(bench.by_layers(), Truth(bench.board).cost(Objective::moves)));
      ++round;
    }
  }
}

/// Eight by eight with floor along every edge, where a step could wrap round the word.
Board level_that_fills_a_word(Random& random) {
  Board board(8, 8);
  const auto free_place = [&](int margin) {
    for (;;) {
      const Place place{between(random, margin, 7 - margin), between(random, margin, 7 - margin)};
      if (board[place] == Tile{}) {
        return place;
      }
    }
  };
  for (int walls = between(random, 4, 16); walls > 0; --walls) {
    board[free_place(0)].wall = true;
  }
  for (int boxes = between(random, 1, 3); boxes > 0; --boxes) {
    board[free_place(boxes == 1 ? 0 : 1)].box = true;
    board[free_place(0)].goal = true;
  }
  board[free_place(0)].player = true;
  return board;
}

TEST(LayerSearch, AgreesWithTheTwoWaySearchAtTheEdges) {
  Random random = seeded_random();
  int solved = 0;
  for (int round = 0; round < rounds(1000) && !HasFailure(); ++round) {
    Bench bench(level_that_fills_a_word(random));
    if (bench.grid.boxes().size() != bench.board.boxes().size() ||
        bench.grid.goals().size() != bench.grid.boxes().size()) {
      continue;
    }
    SCOPED_TRACE(bench.board);
    ASSERT_TRUE(optimal::suits_layer_search(bench.grid, Objective::moves));
    const Cost fewest_moves = bench.two_way(Objective::moves).ceiling;
    EXPECT_TRUE(meet_at(bench.by_layers(), fewest_moves));
    solved += fewest_moves != optimal::endless_cost ? 1 : 0;
  }
  EXPECT_GT(solved, 0);
}

TEST(LayerSearch, GivesUpWithATrueFloorWhenItIsFull) {
  Bench bench(
      Board::from_xsb("##########\n"
                      "#@       #\n"
                      "# $ $ $  #\n"
                      "#  $ $   #\n"
                      "#        #\n"
                      "#        #\n"
                      "#        #\n"
                      "#        #\n"
                      "#   .....#\n"
                      "##########\n"));
  const optimal::Bounds bounds = bench.by_layers();
  EXPECT_EQ(bounds.ceiling, optimal::endless_cost);
  EXPECT_GT(bounds.floor, optimal::cost_of_first_part(10));
  EXPECT_LE(bounds.floor, optimal::cost_of_first_part(69));  // The fewest moves.
}

/// With a passage that leads from the level's first floor on its right edge to a far corner.
Board with_annex(const Board& level, int side) {
  Board board(level.width() + side, std::max(level.height(), side));
  for (int row = 0; row < board.height(); ++row) {
    for (int column = 0; column < board.width(); ++column) {
      const bool is_passage = row == 0 || column == board.width() - 1;
      board[{row, column}] =
          level.contains({row, column}) ? level[{row, column}] : Tile{.wall = !is_passage};
    }
  }
  return board;
}

TEST(Provers, WorkOnEveryWidthOfBitboard) {
  Random random = seeded_random();
  std::set<std::size_t> widths;
  for (int round = 0; round < 4 * rounds(30) && !HasFailure();) {
    Bench bench(with_annex(searchable_level(random), std::array{7, 12, 17, 70}.at(round % 4)));
    if (bench.grid.words() == 1) {
      continue;
    }
    SCOPED_TRACE(bench.board);
    const Truth truth(bench.board);
    const Objective objective = all_objectives.at(round++ / 4 % 4);
    EXPECT_TRUE(meet_at(bench.by_pushes(), truth.cost(Objective::pushes)));
    EXPECT_TRUE(meet_at(bench.by_moves(objective), truth.cost(objective)));
    if (bench.grid.words() <= 8) {
      EXPECT_TRUE(meet_at(bench.two_way(objective), truth.cost(objective)));
      EXPECT_TRUE(meet_at(bench.by_split(), truth.cost(Objective::pushes)));
    }
    widths.insert(
        with_bits_for(bench.grid, []<class Bits>(const Bits&) { return Bits::capacity; }));
  }
  EXPECT_EQ(widths.size(), 3U);
}

using Bits = FixedBits<4>;

/// Layers of the positions that need 0, 1, 2… pushes, by pulling with no pruning.
std::vector<std::vector<Position<Bits>>> layers_of(const Maze<Bits>& maze, std::size_t most) {
  std::vector<std::vector<Position<Bits>>> layers = {maze.origins(Direction::backward)};
  std::set<std::uint64_t> seen;
  for (const Position<Bits>& ending : layers.front()) {
    seen.insert(maze.hash_of(ending));
  }
  while (!layers.back().empty() && seen.size() < most) {
    std::vector<Position<Bits>> next;
    for (const Position<Bits>& position : layers.back()) {
      for (const Heading heading : headings) {
        for (const Square box : maze.movable(Direction::backward, heading, position.boxes,
                                             position.reach, position.reach)) {
          const Square landing = maze.next(box, heading);
          const Position<Bits> pulled =
              maze.position(position.boxes.without(box).with(landing), maze.next(landing, heading));
          if (seen.insert(maze.hash_of(pulled)).second) {
            next.push_back(pulled);
          }
        }
      }
    }
    layers.push_back(std::move(next));
  }
  return layers;
}

// One estimator sees all of a level's positions, so what it learns from one is tried on the others.
TEST(Estimator, NeverExceedsThePushesThatAPositionNeeds) {
  Random random = seeded_random();
  int raised_by_conflicts = 0;
  for (int round = 0; round < rounds(40); ++round) {
    Bench bench(warehouse_level(random, 7, between(random, 4, 6), between(random, 4, 6)));
    if (bench.grid.boxes().empty()) {
      continue;
    }
    optimal::Estimator<Bits> estimator(bench.grid, {}, bench.account, bench.meter);
    const auto estimate = [&](const Position<Bits>& position, int allowed) {
      return estimator.estimate(position, allowed, 0, 1'000'000'000, bench.meter).pushes;
    };
    int needed = 0;
    for (const std::vector<Position<Bits>>& layer : layers_of(estimator.terrain(), 4000)) {
      for (const Position<Bits>& position : layer) {
        const int matched = estimate(position, -1);
        raised_by_conflicts += estimate(position, matched) > matched ? 1 : 0;
        ASSERT_LE(estimate(position, needed - 2), needed) << bench.board;
        ASSERT_LE(estimate(position, needed), needed) << bench.board;
      }
      ++needed;
    }
  }
  EXPECT_GT(raised_by_conflicts, rounds(100));
}

TEST(Split, AddsTheTollsOfPackingToThoseOfGettingThere) {
  Random random = seeded_random();
  int with_both = 0;
  for (int round = 0; round < (with_both > 0 ? rounds(400) : 400); ++round) {
    Bench bench(two_room_level(random));
    if (bench.grid.boxes().size() != bench.grid.goals().size()) {
      continue;
    }
    const optimal::Estimator<Bits> estimator(bench.grid, {}, bench.account, bench.meter);
    optimal::Split<Bits> split(estimator.terrain(), estimator.tolls().table(), {}, bench.account);
    while (split.step(bench.meter)) {
    }
    const optimal::Packing<Bits> packing = split.packing(random, bench.meter);
    if (packing.owed > 0) {
      const Cost fewest_pushes = bench.two_way(Objective::pushes).ceiling;
      ASSERT_LE(estimator.tolls().base(bench.grid.boxes(), bench.grid.player()) + split.penalty(),
                optimal::first_part(fewest_pushes))
          << bench.board;
      ASSERT_TRUE(meet_at(bench.by_split(), fewest_pushes)) << bench.board;
      with_both += fewest_pushes != optimal::endless_cost && split.penalty() > packing.owed ? 1 : 0;
    }
  }
  EXPECT_GT(with_both, 0);
}

// A move of a few boxes alone may land on the square of a conflict that the others form. Taking the
// two for one gave verdicts that raised no bound, for ever.
TEST(Split, SettlesTheBackwardGameOfXSokoban35) {
  SKIP_WITHOUT_SHARED();
  Bench bench(read_levels(shared_path("levels/suite/xsokoban.xsb")).at(34).board);
  const optimal::Estimator<FixedBits<8>> estimator(bench.grid, {}, bench.account, bench.meter);
  optimal::Split<FixedBits<8>> split(estimator.terrain(), estimator.tolls().table(), {},
                                     bench.account);
  while (split.penalty() < 16 && bench.meter.spent() < 500'000'000 && split.step(bench.meter)) {
  }
  EXPECT_EQ(estimator.tolls().base(bench.grid.boxes(), bench.grid.player()) + split.penalty(), 378);
}

TEST(ConflictLog, SparesTheNextSearchItsWorkThroughLessons) {
  Random random = seeded_random();
  Ticks first_time = 0;
  Ticks second_time = 0;
  for (int round = 0; round < rounds(80); ++round) {
    Bench bench(two_room_level(random));
    if (bench.grid.boxes().size() != bench.grid.goals().size()) {
      continue;
    }
    const optimal::Estimator<Bits> estimator(bench.grid, {}, bench.account, bench.meter);
    Lessons lessons;
    const auto penalty_of = [&](Ticks& effort) {
      optimal::ConflictLog log(bench.budget.memory());
      log.learn(lessons, bench.grid);
      const Terrain<Bits>& terrain = estimator.terrain();
      optimal::TollBound<Bits> bound(
          terrain,
          {terrain, estimator.tolls().table(), Direction::forward, optimal::Exits::dead_ends, {}},
          0, {&log, 0}, bench.account);
      while (!bound.is_settled) {
        bound.raise(bench.meter);
      }
      effort += bound.spent;
      log.teach(lessons);
      return bound.penalty;
    };
    const int penalty = penalty_of(first_time);
    ASSERT_EQ(penalty_of(second_time), penalty) << bench.board;
  }
  EXPECT_LT(second_time, first_time);
}

TEST(BarredPushes, AreLeftOutOfTheSolversSolution) {
  const Board board = Board::from_xsb("      \n      \n@$   .\n      \n      \n");
  Grid grid(board);
  grid.bar(grid.square_at({2, 3}), grid.heading_of('r'));
  const Result result = Search(make_solve_job_on(grid, board, {}, {})).run();
  EXPECT_EQ(result.pushes, 6);
}

}  // namespace
}  // namespace soko::test
