#include "soko/optimize.hpp"

#include <gmock/gmock.h>

#include <set>
#include <sstream>
#include <tuple>

#include "board/ranking.hpp"
#include "optimizer/annealing.hpp"
#include "optimizer/beam.hpp"
#include "optimizer/pass.hpp"
#include "optimizer/polish_job.hpp"
#include "runtime/parameters.hpp"
#include "soko/parameters.hpp"
#include "soko/verify.hpp"
#include "solver/solve_job.hpp"
#include "support/files.hpp"
#include "support/levels.hpp"
#include "support/naive_game.hpp"
#include "support/shell.hpp"

namespace soko::test {
namespace {

using optimizer::Path;
using testing::HasSubstr;

constexpr std::array<Objective, 2> objectives = {Objective::moves, Objective::pushes};

auto rank_of(const Board& board, const std::string& moves, Objective objective) {
  const Replay replay = verify(board, moves);
  EXPECT_EQ(replay.outcome, Replay::Outcome::solved) << board << moves;
  const Metrics& m = replay.metrics;
  const bool by_moves = objective == Objective::moves;
  return std::tuple(by_moves ? m.moves : m.pushes, by_moves ? m.pushes : m.moves, m.box_lines,
                    m.box_changes, m.pushing_sessions, m.player_lines);
}

Result unpolished(const Board& board, std::uint64_t work = 0) {
  return Search(make_solve_job(board, {.seconds = 0, .work = work})).run();
}

struct Game {
  Board board;
  std::string moves;
};

/// A solution that begins with random moves.
Game wandering_game(Random& random, const LevelShape& shape) {
  while (true) {
    const Board board = solvable_level(random, shape);
    std::string noise;
    for (int count = between(random, 0, 30); count > 0; --count) {
      noise += "lurd"[between(random, 0, 3)];
    }
    const Replay opening = verify(board, noise, /*skip_blocked=*/true);
    if (const Result rest = unpolished(opening.board, 20'000); rest.status == Status::solved) {
      return {board, opening.moves + rest.solution};
    }
  }
}

Game middling_game(Random& random) {
  return wandering_game(
      random, {between(random, 6, 11), between(random, 6, 11), between(random, 3, 8), 15});
}

Game courtyard() {
  const Board board = read_levels(source_path("examples/first-steps.xsb")).at(3).board;
  return {board, unpolished(board).solution};
}

Board checkerboard() {
  return Board::from_xsb(
      "#############\n"
      "#           #\n"
      "#  $.$.$.$. #\n"
      "# $.$.$.$.$ #\n"
      "# .$.$.$.$. #\n"
      "# $.$.@.$.$ #\n"
      "# .$.$.$.$. #\n"
      "# $.$.$.$.$ #\n"
      "# .$.$.$.$  #\n"
      "#           #\n"
      "#############\n");
}

const Board& tiny_board() {
  static const Board board = Board::from_xsb("#####\n#@  #\n# $ #\n#  .#\n#####\n");
  return board;
}

TEST(Optimize, SmallLevelsEndAtTheLengthsOfExhaustiveSearch) {
  Random random(1);
  for (int round = 0; round < 300; ++round) {
    const Game game = wandering_game(
        random, {between(random, 3, 6), between(random, 3, 5), between(random, 1, 3), 15});
    for (const Objective objective : objectives) {
      const Result result = optimize(game.board, game.moves, {objective, {.seconds = 0}});
      ASSERT_EQ((Lengths{result.moves, result.pushes}), best_lengths(game.board, objective))
          << game.board << game.moves;
      EXPECT_EQ(result.reason, "");
      EXPECT_TRUE(result.optimal);
    }
  }
}

/// The fewest box lines, and then moves, by Dijkstra's search over single moves.
std::pair<std::int64_t, std::int64_t> fewest_box_lines(const Board& board) {
  const NaiveGame game(board);
  using Facing = std::pair<NaiveGame::State, char>;  // With the push just made, if any.
  std::set<std::tuple<std::int64_t, std::int64_t, Facing>> queue = {{0, 0, {game.start(), ' '}}};
  for (std::set<Facing> seen;;) {
    const auto [lines, moves, facing] = queue.extract(queue.begin()).value();
    if (game.is_solved(facing.first)) {
      return {lines, moves};
    }
    if (!seen.insert(facing).second) {
      continue;
    }
    for (const char letter : {'l', 'u', 'r', 'd'}) {
      if (const auto next = game.after_move(facing.first, letter)) {
        const bool pushes = !NaiveGame::have_same_boxes(*next, facing.first);
        queue.insert({lines + (pushes && letter != facing.second ? 1 : 0),
                      moves + 1,
                      {*next, pushes ? letter : ' '}});
      }
    }
  }
}

TEST(Optimize, KeepsTheBestForEachMetricInOneRunOnAnyThreads) {
  Random random(7);
  for (int round = 0; round < rounds(120); ++round) {
    const Game game = wandering_game(
        random, {between(random, 3, 6), between(random, 3, 5), between(random, 1, 3), 15});
    SCOPED_TRACE(game.board.to_xsb() + game.moves);
    const std::vector<Result> best =
        optimize(game.board, game.moves,
                 {.limits = {.seconds = 0}, .also = {Objective::pushes, Objective::box_lines}},
                 1 + (round % 2))
            .bests;
    for (std::size_t i = 0; i < objectives.size(); ++i) {
      ASSERT_EQ((Lengths{best[i].moves, best[i].pushes}), best_lengths(game.board, objectives[i]));
    }
    const Metrics found = verify(game.board, best[2].solution).metrics;
    ASSERT_EQ(std::pair(found.box_lines, found.moves), fewest_box_lines(game.board));
  }
}

TEST(Optimize, SharesItsWorkAmongMetricsAndNeverAddsBoxLines) {
  Random random(8);
  for (int round = 0; round < rounds(20); ++round) {
    const Game game = middling_game(random);
    const std::vector<Result> best =
        optimize(game.board, game.moves,
                 {Objective::box_lines, {.seconds = 0, .work = 3000}, 0, {Objective::moves}})
            .bests;
    EXPECT_LT(best[0].work, 5000U);
    EXPECT_LE(verify(game.board, best[0].solution).metrics.box_lines,
              verify(game.board, game.moves).metrics.box_lines);
    EXPECT_LE(best[1].moves, best[0].moves);
  }
  EXPECT_EQ(optimize(tiny_board(), "dRurD", {.solutions = {"dR"}}).status, Status::invalid);
}

TEST(Optimize, IsNeverWorseWhereverItIsStopped) {
  Random random(2);
  for (int round = 0; round < 60; ++round) {
    Game game = middling_game(random);
    const Objective objective = objectives.at(round % 2);
    for (const std::uint64_t work : {1, 250, 700, 3000}) {
      const Result result =
          optimize(game.board, game.moves, {objective, {.seconds = 0, .work = work}});
      ASSERT_LE(rank_of(game.board, result.solution, objective),
                rank_of(game.board, game.moves, objective));
      EXPECT_LT(result.work, work + 1000);
      game.moves = result.solution;
    }
  }
}

TEST(Optimize, ThreadsKeepItsPromises) {
  const Game game = courtyard();
  for (const Objective objective : objectives) {
    const Result result =
        optimize(game.board, "lr" + game.moves, {objective, {.seconds = 0, .work = 80'000}}, 4);
    EXPECT_EQ(result.reason, result.optimal ? "" : "work_limit");
    EXPECT_LE(rank_of(game.board, result.solution, objective),
              rank_of(game.board, game.moves, objective));
  }
}

TEST(Optimize, RepeatsItself) {
  const Game game = courtyard();
  const OptimizeOptions options = {.limits = {.seconds = 0, .work = 20'000}};
  const Result first = optimize(game.board, game.moves, options);
  const Result second = optimize(game.board, game.moves, options);
  EXPECT_EQ(first.solution, second.solution);
  EXPECT_EQ(first.work, second.work);
}

TEST(Optimize, KeepsItsGainsWhenCancelled) {
  const Game game = courtyard();
  const std::string moves = "lrlr" + game.moves;
  Search search = start_optimizing(game.board, moves, {.limits = {.seconds = 0}});
  EXPECT_EQ(search.progress().best_length, moves.size());
  while (search.progress().best_length == moves.size()) {
    ASSERT_EQ(search.advance(), Search::Step::worked);
  }
  const Progress shown = search.progress();
  const Replay replay = verify(game.board, shown.best_solution);
  EXPECT_EQ(replay.outcome, Replay::Outcome::solved);
  EXPECT_EQ(replay.metrics.moves, shown.best_length);
  search.cancel();
  const Result result = search.run();
  EXPECT_EQ(result.status, Status::solved);
  EXPECT_EQ(result.reason, "cancelled");
  EXPECT_LT(result.solution.size(), moves.size());
}

TEST(Optimize, LivesWithinAnyMemory) {
  const Game game = courtyard();
  for (const std::uint64_t bytes : {0, 3'000, 30'000, 60'000, 100'000}) {
    const auto pool = std::make_shared<MemoryPool>(bytes);
    const Result result =
        optimize(game.board, game.moves, {.limits = {.seconds = 0, .memory = pool}});
    EXPECT_EQ(result.reason, "memory_limit") << bytes;
    EXPECT_LE(rank_of(game.board, result.solution, Objective::moves),
              rank_of(game.board, game.moves, Objective::moves));
    EXPECT_EQ(pool->used(), 0U);
  }
}

TEST(Optimize, SolvesAgainWhenItStallsOnAnyThreadsAndMemory) {
  const Board board = checkerboard();
  const std::string given = solve(board, {.limits = {.seconds = 0}}).solution;
  for (const auto& [threads, bytes] : {std::pair(1, 1U << 26), {2, 1U << 26}, {2, 1U << 19}}) {
    Limits limits = {.seconds = 0, .work = 150'000, .memory = std::make_shared<MemoryPool>(bytes)};
    limits.statistics = true;
    limits.parameters = parameters_with({"fresh.least_work=1", "fresh.part=2"});
    const Result result = optimize(board, given, {.limits = limits}, threads);
    EXPECT_LE(rank_of(board, result.solution, Objective::moves),
              rank_of(board, given, Objective::moves));
    EXPECT_EQ(limits.memory->used(), 0U);
    std::int64_t starts = 0;
    for (const EngineStatistics& engine : result.statistics) {
      for (const Counter& counter : engine.counters) {
        starts += counter.name == "fresh_start_passes" ? counter.value : 0;
      }
    }
    EXPECT_TRUE(starts > 0 || threads > 1);
  }
}

TEST(Optimize, RefusesMovesThatDoNotSolve) {
  const Result illegal = optimize(tiny_board(), "dRRrD");
  EXPECT_EQ(illegal.status, Status::invalid);
  EXPECT_THAT(illegal.message, HasSubstr("move 3 "));
  EXPECT_EQ(optimize(tiny_board(), "dRur").reason, "boxes_off_goals");
  EXPECT_EQ(optimize(tiny_board(), "dRx").reason, "bad_moves");
  EXPECT_EQ(optimize(Board::from_xsb("$ .\n"), "").status, Status::invalid);
}

TEST(Optimize, TakesEitherCaseAndDropsWhatFollowsTheWin) {
  EXPECT_EQ(optimize(tiny_board(), "DRURDUL").solution, "dRurD");
  const Board won = Board::from_xsb("     \n@*   \n     \n");
  EXPECT_EQ(optimize(won, "").status, Status::solved);
  EXPECT_EQ(optimize(won, "ud").solution, "");
  EXPECT_EQ(optimize(won, "RurrdL").solution, "");
}

TEST(Optimize, LesserMetricsBreakTies) {
  const Board board = Board::from_xsb("@     \n      \n      \n   $ .\n");
  EXPECT_EQ(optimize(board, "rdrddRR").solution, "dddrrRR");
}

TEST(Optimize, CutsLoopsAtOnce) {
  std::string moves;
  for (int lap = 0; lap < 3000; ++lap) {
    moves += "RurrdLulld";
  }
  const Board board = Board::from_xsb("     \n@$  .\n     \n");
  EXPECT_EQ(optimize(board, moves + "RRR", {.limits = {.seconds = 0, .work = 2000}}).solution,
            "RRR");
}

TEST(Optimize, BeatsYassOnFestivalsSolutions) {
  SKIP_WITHOUT_SHARED();
  const std::vector<DrawnLevel> levels = read_levels(shared_path("levels/suite/xsokoban.xsb"));
  std::istringstream table(read_file(shared_path("reference/festival-xsokoban.tsv")));
  std::string line;
  std::getline(table, line);
  std::int64_t ours = 0;
  std::int64_t theirs = 0;
  for (std::size_t level = 0; std::getline(table, line); ++level) {
    if (level % 9 == 0) {
      const std::size_t last_tab = line.rfind('\t');
      const Result result = optimize(levels.at(level).board, line.substr(last_tab + 1),
                                     {.limits = {.seconds = 0, .work = 50'000}});
      ASSERT_EQ(result.status, Status::solved);
      ours += result.moves;
      theirs += std::stoi(line.substr(line.rfind('\t', last_tab - 1) + 1));
    }
  }
  EXPECT_LT(ours, theirs);
}

TEST(Optimize, ProvesAnOptimalSolutionForLittleMoreThanTheProofAlone) {
  Random random(9);
  std::uint64_t proving = 0;
  std::uint64_t optimizing = 0;
  for (int round = 0; round < 30; ++round) {
    const Board board = solvable_level(random, {7, 7, 4, 15});
    const Objective objective = objectives.at(round % 2);
    const Objective both =
        round % 2 == 0 ? Objective::moves_then_pushes : Objective::pushes_then_moves;
    const std::string best = solve(board, {both}).solution;
    const Result result = optimize(board, best, {objective});
    EXPECT_TRUE(result.optimal);
    optimizing += result.work;
    proving += solve(board, {objective}).work;
    EXPECT_EQ(optimize(board, best, {.objective = objective, .proven = {both}}).work, 0U);
  }
  EXPECT_LE(optimizing, 2 * proving);
}

/// The fewest moves between the two positions, by breadth-first search.
std::size_t fewest_moves_between(const Board& start, const Board& end) {
  std::set<std::string> seen = {start.to_xsb()};
  std::vector<std::pair<Board, std::size_t>> queue = {{start, 0}};
  for (std::size_t done = 0;; ++done) {
    const auto [board, moves] = queue.at(done);
    if (board == end) {
      return moves;
    }
    for (const char* letter : {"l", "u", "r", "d"}) {
      if (Board next = verify(board, letter).board; seen.insert(next.to_xsb()).second) {
        queue.emplace_back(std::move(next), moves + 1);
      }
    }
  }
}

TEST(Optimize, TakesAnUnfinishedGameToItsPositionByTheShortestWay) {
  Random random(10);
  for (int round = 0; round < rounds(100); ++round) {
    const Board board = solvable_level(random, {5, 4, between(random, 1, 3), 10});
    std::string noise;
    for (int count = between(random, 0, 60); count > 0; --count) {
      noise += "lurd"[between(random, 0, 3)];
    }
    const Replay game = verify(board, noise, /*skip_blocked=*/true);
    if (game.outcome == Replay::Outcome::unfinished) {
      const Result result = optimize(board, game.moves, {.unfinished = true});
      EXPECT_EQ(result.reason, unfinished_game);
      EXPECT_FALSE(result.optimal);
      EXPECT_EQ(verify(board, result.solution).board, game.board);
      EXPECT_EQ(result.solution.size(), fewest_moves_between(board, game.board))
          << board << game.moves;
    }
  }
}

TEST(Optimize, ChangesOnlyTheStretch) {
  Random random(11);
  int gains = 0;
  for (int round = 0; round < rounds(40); ++round) {
    const Game game = middling_game(random);
    std::vector<std::size_t> ends = {0};
    for (std::size_t move = 0; move < game.moves.size(); ++move) {
      ends.resize(ends.size() + (game.moves[move] < 'a' ? 1 : 0), move + 1);
    }
    const int pushes = static_cast<int>(ends.size()) - 1;
    const int first = between(random, 1, std::max(1, pushes / 2));
    const int last = between(random, first, std::max(first, pushes));
    const Result result = optimize(game.board, game.moves,
                                   {.objective = objectives.at(round % 2),
                                    .limits = {.work = 8000},
                                    .pushes = Stretch{first, last}});
    if (pushes > 0) {
      ASSERT_EQ(verify(game.board, result.solution).outcome, Replay::Outcome::solved);
      EXPECT_TRUE(result.solution.starts_with(game.moves.substr(0, ends.at(first - 1))));
      EXPECT_TRUE(result.solution.ends_with(game.moves.substr(ends.at(last))));
      EXPECT_FALSE(result.optimal);
      gains += result.solution.size() < game.moves.size() ? 1 : 0;
    }
  }
  EXPECT_GT(gains, 0);
  EXPECT_EQ(optimize(tiny_board(), "dRurD", {.pushes = Stretch{2, 3}}).reason, "bad_stretch");
}

TEST(Optimize, GoesOnFromItsCheckpoint) {
  const Shell shell;
  const Game game = courtyard();
  const auto run = [&](std::uint64_t work) {
    return optimize(game.board, "lrlr" + game.moves,
                    {.limits = {.work = work}, .checkpoint = shell.folder().string()});
  };
  const Result first = run(30'000);
  ASSERT_EQ(first.reason, "work_limit");
  EXPECT_LE(run(300).moves, first.moves);
}

/// What a pass needs, without the job that would hide a bad one behind its final comparison.
struct Bench {
  Bench(const Board& board, Objective objective)
      : tables(board, without_second_part(objective), meter), scratch(tables, account, meter) {}

  Path path(const std::string& moves) {
    return {tables.grid, tables.prices, moves, account, meter};
  }

  Budget budget{{.seconds = 0}};
  Meter meter{budget};
  MemoryAccount account{budget.memory()};
  optimizer::LevelTables tables;
  optimizer::ScratchBoard scratch;
};

std::unique_ptr<optimizer::Pass> start_pass(int kind, optimizer::ScratchBoard& scratch,
                                            const Path& path) {
  if (kind == 0) {
    return reorder_runs(scratch, path, 32);
  }
  return kind == 1 ? resolve_slices(scratch, path, 2, 64)
                   : search_vicinity(scratch, path, {kind - 1, 2, 8});
}

TEST(Passes, EachFindsOnlyCheaperSolutionsEvenWhenCutShort) {
  Random random(3);
  std::array<int, 2 + optimizer::Vicinity::most_strays> gains = {};
  for (int round = 0; round < 60; ++round) {
    const Game game = middling_game(random);
    Bench bench(game.board, objectives.at(round % 2));
    const Path path = bench.path(game.moves);
    for (std::size_t kind = 0; kind < gains.size(); ++kind) {
      const auto pass = start_pass(static_cast<int>(kind), bench.scratch, path);
      Slice slice{bench.meter, bench.meter.spent() + (Ticks{1} << between(random, 13, 22))};
      pass->step(slice);
      if (const std::optional<std::string> moves = pass->findings()) {
        ASSERT_EQ(verify(game.board, *moves).outcome, Replay::Outcome::solved) << kind;
        ASSERT_LT(bench.path(*moves).cost(), path.cost()) << kind << game.board << game.moves;
        ++gains.at(kind);
      }
    }
  }
  EXPECT_THAT(gains, testing::Each(testing::Gt(10)));
}

TEST(Passes, BeamsFindOtherWaysThroughAnyStretch) {
  Random random(12);
  int gains = 0;
  for (int round = 0; round < 80; ++round) {
    const Game game = middling_game(random);
    Bench bench(game.board, Objective::pushes);
    const Path path = bench.path(game.moves);
    const auto pushes = static_cast<int>(path.pushes());
    if (pushes < 4) {
      continue;
    }
    const auto planner = make_planner(bench.scratch);
    const auto pass = planner->start(
        path, {.first = static_cast<std::size_t>(round % 2 * between(random, 0, pushes / 3)),
               .last = path.pushes() - (round % 3 == 0 ? 1 : 0),
               .pins_idle_boxes = round % 5 == 0,
               .width = 8,
               .legs = 3,
               .step_weight = round % 4,
               .seed = random.next()});
    Slice slice{bench.meter, bench.meter.spent() + (Ticks{1} << between(random, 18, 24))};
    pass->step(slice);
    if (const std::optional<std::string> moves = pass->findings()) {
      ASSERT_EQ(verify(game.board, *moves).outcome, Replay::Outcome::solved);
      gains += bench.path(*moves).cost() < path.cost() ? 1 : 0;
    }
  }
  EXPECT_GT(gains, 20);
}

TEST(Passes, AnnealingLightensAnyStretchOnAnySizeOfBoard) {
  Random random(13);
  std::array<int, 3> gains = {};
  for (int round = 0; round < 90; ++round) {
    constexpr std::array sides = {9, 20, 30};
    const int side = sides.at(round % 3);
    const Game game = wandering_game(random, {side, side, between(random, 3, 8), 15});
    Bench bench(game.board, Objective::moves);
    const Path path = bench.path(game.moves);
    const auto pushes = static_cast<int>(path.pushes());
    const optimizer::Annealing annealing = {
        .first = static_cast<std::size_t>(round % 2 * between(random, 0, pushes / 3)),
        .last = path.pushes() - (round % 5 < 2 && pushes > 0 ? 1 : 0),
        .step_weight = round % 4,
        .heat = 4,
        .ticks = Ticks{10'000} * side * side * 3,
        .seed = random.next()};
    const auto weight_of = [&](const Path& way) {
      return (way.pushes() * optimizer::Annealing::push_weight) +
             ((way.moves().size() - way.pushes()) * annealing.step_weight);
    };
    const auto pass = anneal(bench.scratch, path, annealing);
    Slice slice{bench.meter, bench.meter.spent() + (annealing.ticks >> between(random, 0, 4))};
    pass->step(slice);
    if (const std::optional<std::string> moves = pass->findings()) {
      ASSERT_EQ(verify(game.board, *moves).outcome, Replay::Outcome::solved) << game.board;
      ASSERT_LT(weight_of(bench.path(*moves)), weight_of(path)) << game.board << game.moves;
      ++gains.at(round % 3);
    }
  }
  EXPECT_THAT(gains, testing::Each(testing::Gt(10)));
}

TEST(Passes, MergingKeepsTheGainsOfBoth) {
  Bench bench(Board::from_xsb("        \n@$     .\n"), Objective::moves);
  EXPECT_EQ(
      best_of_both(bench.path("RRRRudRR"), bench.path("RudRRRRR"), bench.account, bench.meter),
      "RRRRRR");
}

TEST(Polish, ShortensSolutionsForASmallShareOfTheWork) {
  Random random(4);
  std::int64_t before = 0;
  std::int64_t after = 0;
  for (int round = 0; round < 30; ++round) {
    const Board board = middling_game(random).board;
    const Result rough = unpolished(board);
    const Result polished = solve(board, {.limits = {.seconds = 0}});
    ASSERT_EQ(polished.status, Status::solved);
    EXPECT_EQ(polished.reason, "");
    EXPECT_EQ(polished.objective, std::nullopt);
    EXPECT_LE(polished.moves, rough.moves);
    const auto for_moves = static_cast<Work>(default_parameters.polish_work_per_move) * rough.moves;
    EXPECT_LE(polished.work, (rough.work * 11 / 10) + std::max<Work>(for_moves + 1000, 5000));
    before += rough.moves;
    after += polished.moves;
  }
  EXPECT_LT(after, before * 9 / 10);
}

TEST(Polish, RemovesMostOfTheWasteOnACheckerboard) {
  const Board board = checkerboard();
  const auto boxes = std::ssize(board.boxes());
  ASSERT_GT(unpolished(board).pushes, 3 * boxes);
  EXPECT_LT(solve(board, {.limits = {.seconds = 0}}).pushes, 2 * boxes);
}

TEST(Polish, ALimitNeverLosesTheSolution) {
  const Board board = courtyard().board;
  Search rough(make_solve_job(board, {.seconds = 0}));
  int slices = 1;
  while (rough.advance() != Search::Step::finished) {
    ++slices;
  }
  for (const int more : {0, 1, 2}) {
    Search search(make_polished_solve_job(board, {.seconds = 0}));
    for (int slice = 0; slice < slices + more; ++slice) {
      search.advance();
    }
    search.cancel();
    const Result result = search.run();
    EXPECT_EQ(result.status, Status::solved);
    EXPECT_EQ(result.reason, "");
  }
  const Limits just_enough = {.seconds = 0, .work = rough.result().work + 1};
  EXPECT_EQ(Search(make_polished_solve_job(board, just_enough)).run().status, Status::solved);
}

}  // namespace
}  // namespace soko::test
