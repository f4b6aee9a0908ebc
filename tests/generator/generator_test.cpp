// What Generator promises, on one thread and on several.
#include <gmock/gmock.h>

#include <set>
#include <stdexcept>

#include "generator/attempt.hpp"
#include "generator/room.hpp"
#include "soko/analyze.hpp"
#include "soko/generate.hpp"
#include "soko/transform.hpp"
#include "support/levels.hpp"
#include "support/naive_game.hpp"

namespace soko::test {
namespace {

using testing::HasSubstr;

GenerateOptions small_request() {
  return {
      .width = 7, .height = 7, .boxes = 2, .min_moves = 10, .seed = 5, .limits = {.seconds = 0}};
}

/// No room of this size comes near it, but nothing proves so at once.
GenerateOptions hopeless_request() { return {.min_moves = 5000, .limits = {.seconds = 0}}; }

std::vector<Board> boards_of(Generator generator, std::size_t count) {
  std::vector<Board> boards;
  while (boards.size() < count) {
    boards.push_back(generator.next().value().board);
  }
  return boards;
}

std::string least_turn(const Board& board) {
  std::set<std::string> turns;
  for (int symmetry = 0; symmetry < 8; ++symmetry) {
    turns.insert(turned(board, symmetry).to_xsb());
  }
  return *turns.begin();
}

void expect_well_formed(const GeneratedLevel& level, const GenerateOptions& options) {
  const Board& board = level.board;
  SCOPED_TRACE('\n' + board.to_xsb());
  EXPECT_EQ(board.width(), options.width);
  EXPECT_EQ(board.height(), options.height);
  EXPECT_EQ(std::ssize(board.boxes()), options.boxes);
  EXPECT_EQ(filled_in(board), board);
  for (Place place; place.row < board.height(); ++place.row) {
    for (place.column = 0; place.column < board.width(); ++place.column) {
      const bool is_edge =
          place.row % (board.height() - 1) == 0 || place.column % (board.width() - 1) == 0;
      EXPECT_TRUE(board[place].wall || !is_edge);
      EXPECT_FALSE(board[place].box && board[place].goal);
    }
  }
  const Replay replay = verify(board, level.solution);
  EXPECT_EQ(replay.outcome, Replay::Outcome::solved);
  EXPECT_EQ(replay.moves, level.solution);
  EXPECT_EQ(replay.metrics, level.metrics);
}

TEST(Generator, LengthsAreOptimalAndInRange) {
  Random random = seeded_random();
  for (int round = 0; round < rounds(40); ++round) {
    const bool in_moves = round % 2 == 0;
    const int least = in_moves ? between(random, 10, 30) : between(random, 4, 9);
    const int most = least + between(random, 0, 3);
    GenerateOptions options = {.width = between(random, 7, 8),
                               .height = between(random, 6, 8),
                               .boxes = between(random, 2, 3),
                               .seed = random.next(),
                               .limits = {.seconds = 0}};
    (in_moves ? options.min_moves : options.min_pushes) = least;
    (in_moves ? options.max_moves : options.max_pushes) = most;
    const GeneratedLevel level = Generator(options).next().value();
    expect_well_formed(level, options);
    EXPECT_EQ(level.optimal, in_moves ? Objective::moves : Objective::pushes);
    const Lengths best = best_lengths(level.board, level.optimal).value();
    const std::int64_t length = in_moves ? best.moves : best.pushes;
    EXPECT_EQ(length, in_moves ? level.metrics.moves : level.metrics.pushes) << level.board;
    EXPECT_THAT(length, testing::AllOf(testing::Ge(least), testing::Le(most))) << level.board;
  }
}

TEST(Generator, ProvesLevelsThatAreTooLargeToSearchThrough) {
  const GenerateOptions options = {
      .width = 13, .height = 13, .boxes = 6, .min_pushes = 18, .limits = {.seconds = 0}};
  const GeneratedLevel level = Generator(options).next().value();
  expect_well_formed(level, options);
  EXPECT_GE(level.metrics.pushes, 18);
  EXPECT_EQ(solve(level.board, {Objective::pushes, {.seconds = 0}}).pushes, level.metrics.pushes);
}

TEST(Generator, AMemoryLimitEndsAProofButDoesNotSteerIt) {
  const generator::Request request(
      {.width = 11, .height = 11, .boxes = 6, .min_moves = 70, .max_moves = 70, .loose = true});
  const auto effort_within = [&](std::uint64_t bytes) {
    const auto pool = std::make_shared<MemoryPool>(bytes);
    std::optional<Ticks> ticks;
    try {
      ticks = attempt(request, 2, pool, [] {}).ticks;
    } catch (const std::bad_alloc&) {
      ticks.reset();
    }
    EXPECT_EQ(pool->used(), 0U);
    return ticks;
  };
  std::uint64_t bytes = 1 << 20;
  std::optional<Ticks> effort = effort_within(bytes);
  ASSERT_EQ(effort, std::nullopt);
  while (!effort) {
    effort = effort_within(bytes *= 2);
  }
  EXPECT_EQ(effort, effort_within(std::uint64_t{4} << 30));
}

TEST(Generator, MakesCorridorsAndWideBoards) {
  for (const auto& [width, height] : {std::pair(5, 3), {3, 9}, {70, 5}, {40, 40}}) {
    const GenerateOptions options = {
        .width = width, .height = height, .boxes = 1, .limits = {.seconds = 0}};
    expect_well_formed(Generator(options).next().value(), options);
  }
}

TEST(Generator, HauledLengthsAreOptimalAndInRange) {
  Random random = seeded_random();
  for (int round = 0; round < rounds(24); ++round) {
    const int least = between(random, 6, 12);
    const GenerateOptions options = {.width = 8,
                                     .height = between(random, 7, 8),
                                     .boxes = between(random, 2, 3),
                                     .min_pushes = least,
                                     .max_pushes = least + between(random, 0, 3),
                                     .seed = random.next(),
                                     .limits = {.seconds = 0},
                                     .method = GenerateMethod::haul};
    const GeneratedLevel level = Generator(options).next().value();
    expect_well_formed(level, options);
    EXPECT_EQ(best_lengths(level.board, Objective::pushes).value().pushes, level.metrics.pushes)
        << level.board;
    EXPECT_THAT(level.metrics.pushes,
                testing::AllOf(testing::Ge(least), testing::Le(*options.max_pushes)));
  }
}

TEST(Generator, MakesLongLevelsOfManyBoxes) {
  const GenerateOptions options = {
      .width = 16, .height = 14, .boxes = 15, .min_pushes = 100, .limits = {.seconds = 0}};
  const GeneratedLevel level = Generator(options).next().value();
  expect_well_formed(level, options);
  EXPECT_TRUE(level.is_proven);
  EXPECT_EQ(level.lower_bound, level.metrics.pushes);
  EXPECT_GE(level.metrics.pushes, 100);
}

double difficulty_of(const Board& board) {
  return analyze(board, {.limits = {.seconds = 0}, .only_difficulty = true})
      .difficulty.value()
      .score;
}

TEST(Generator, MeetsARangeOfDifficulty) {
  for (const double least : {2.0, 4.0}) {
    GenerateOptions options = small_request();
    options.min_difficulty = least;
    options.max_difficulty = least + 1;
    const GeneratedLevel level = Generator(options).next().value();
    expect_well_formed(level, options);
    EXPECT_NEAR(level.difficulty.value(), least + 0.5, 0.5);
    EXPECT_EQ(level.difficulty, difficulty_of(level.board));
    EXPECT_EQ(best_lengths(level.board, Objective::moves).value().moves, level.metrics.moves);
    EXPECT_EQ(Generator(options, 2).next().value().board, level.board);
  }
}

TEST(Generator, MakesALevelHarderWithFewChanges) {
  const Board original = Board::from_xsb("#######\n#@    #\n# $ . #\n# $ . #\n#     #\n#######\n");
  for (const int changes : {2, 3}) {
    const GeneratedLevel level =
        Generator({.limits = {.seconds = 0}, .harder_than = original, .changes = changes})
            .next()
            .value();
    SCOPED_TRACE('\n' + level.board.to_xsb());
    EXPECT_GE(difficulty_of(level.board), difficulty_of(original) + 0.5);
    EXPECT_EQ(verify(level.board, level.solution).outcome, Replay::Outcome::solved);
    EXPECT_EQ(best_lengths(level.board, Objective::pushes).value().pushes, level.metrics.pushes);
    int squares_changed = 0;
    for (Place place; place.row < original.height(); ++place.row) {
      for (place.column = 0; place.column < original.width(); ++place.column) {
        squares_changed += level.board[place] == original[place] ? 0 : 1;
      }
    }
    EXPECT_LE(squares_changed, 2 * changes);
  }
}

TEST(Generator, SaysWhyALevelCannotBeMadeHarder) {
  const auto failure = [](const char* rows, std::optional<double> most) {
    Generator generator(
        {.limits = {.seconds = 0}, .max_difficulty = most, .harder_than = Board::from_xsb(rows)});
    EXPECT_FALSE(generator.next());
    return generator.failure();
  };
  EXPECT_EQ(failure("#####\n#@.$#\n#####\n", {}).reason, "unsolvable");
  EXPECT_EQ(failure("#####\n#@$.#\n#####\n", {}).reason, "not_found");
  EXPECT_THAT(failure("#####\n#@$.#\n#####\n", 0).message, HasSubstr("nothing harder"));
}

Board with_wall(Board board, Place place) {
  board[place].wall = true;
  return board;
}

Board shape_of(Board board, bool with_goals) {
  for (const Place place : generator::floor_of(board)) {
    board[place] = {.goal = with_goals && board[place].goal};
  }
  return board;
}

void expect_shortest(const GeneratedLevel& level) {
  const Lengths best = best_lengths(level.board, level.optimal).value();
  EXPECT_EQ(level.optimal == Objective::moves ? best.moves : best.pushes,
            level.optimal == Objective::moves ? level.metrics.moves : level.metrics.pushes);
  EXPECT_LE(level.solution.find_first_of("LURD"), 2U);
}

TEST(Generator, LevelsAreTightAndCentredAndKeepTheirSymmetry) {
  Random random = seeded_random();
  for (int round = 0; round < rounds(18); ++round) {
    GenerateOptions options = {.width = round % 2 == 0 ? 9 : 8,
                               .height = 7,
                               .boxes = round % 2 == 0 ? between(random, 1, 3) : 2,
                               .seed = random.next(),
                               .limits = {.seconds = 0},
                               .symmetry = static_cast<Symmetry>(round % 3)};
    (random.below(2) == 0 ? options.min_moves : options.min_pushes) = 6;
    const GeneratedLevel level = Generator(options).next().value();
    const Board& board = level.board;
    SCOPED_TRACE('\n' + board.to_xsb());
    expect_well_formed(level, options);
    expect_shortest(level);
    EXPECT_EQ(generator::centred(board), board);
    if (options.symmetry != Symmetry::none) {
      const Orientation twin =
          options.symmetry == Symmetry::turn ? Orientation{2} : Orientation{0, true};
      EXPECT_EQ(soko::turned(shape_of(board, true), twin), shape_of(board, true));
    }
    const generator::Request request(options);
    const std::int64_t pushes = best_lengths(board, Objective::pushes).value().pushes;
    for (const Place place : generator::floor_of(board)) {
      if (const Place twin = request.twin_of(place);
          board[place] == Tile{} && board[twin] == Tile{}) {
        const auto rest = best_lengths(with_wall(with_wall(board, place), twin), Objective::pushes);
        EXPECT_TRUE(!rest || rest->pushes > pushes) << place.row << ',' << place.column;
      }
    }
  }
}

TEST(Generator, ByDefaultBoxesGetInEachOthersWay) {
  Generator generator({.boxes = 3, .limits = {.seconds = 0}});
  int changes = 0;
  for (int level = 0; level < 5; ++level) {
    changes += static_cast<int>(generator.next().value().metrics.box_changes);
  }
  EXPECT_GE(changes, 5 * 8);
}

TEST(Generator, KeepsAnOutlineAndItsGoals) {
  for (const char* rows : {" #######\n##     #\n#   #  #\n#      #\n#    ###\n######\n",
                           " #######\n##     #\n# . #  #\n#  .$@ #\n#    ###\n######\n"}) {
    const Board outline = Board::from_xsb(rows);
    const bool has_goals = !outline.goals().empty();
    for (const bool in_moves : {false, true}) {
      GenerateOptions options = {.boxes = 2, .limits = {.seconds = 0}, .outline = outline};
      (in_moves ? options.min_moves : options.min_pushes) = in_moves ? 14 : 5;
      Generator generator(options);
      for (int round = 0; round < 3; ++round) {
        const GeneratedLevel level = generator.next().value();
        SCOPED_TRACE('\n' + level.board.to_xsb());
        EXPECT_EQ(shape_of(level.board, has_goals), shape_of(outline, has_goals));
        EXPECT_GE(in_moves ? level.metrics.moves : level.metrics.pushes, in_moves ? 14 : 5);
        expect_shortest(level);
      }
    }
  }
}

TEST(Generator, ARampRisesAndRepeatsNoWalls) {
  GenerateOptions options = small_request();
  options.min_difficulty = 3;
  options.max_difficulty = 4.5;
  options.ramp = true;
  options.count = 3;
  Generator generator(options);
  std::vector<Board> boards;
  std::set<std::string> walls;
  while (const std::optional<GeneratedLevel> level = generator.next()) {
    EXPECT_NEAR(level->difficulty.value(), 3.25 + (0.5 * static_cast<double>(boards.size())), 0.25);
    EXPECT_EQ(level->difficulty, difficulty_of(level->board));
    walls.insert(least_turn(shape_of(generator::centred(level->board), false)));
    boards.push_back(level->board);
  }
  EXPECT_EQ(walls.size(), 3U);
  EXPECT_EQ(boards_of(Generator(options, 2), 3), boards);
}

TEST(Generator, WallsVary) {
  for (const bool loose : {false, true}) {
    GenerateOptions options = small_request();
    options.loose = loose;
    std::set<std::string> walls;
    for (const Board& board : boards_of(Generator(options), 100)) {
      walls.insert(least_turn(shape_of(board, false)));
    }
    EXPECT_GE(walls.size(), loose ? 90U : 60U);
  }
}

TEST(Generator, TheSeedDecidesAndTheThreadsDoNot) {
  const std::vector<Board> boards = boards_of(Generator(small_request()), 100);
  EXPECT_EQ(boards_of(Generator(small_request(), 2), 100), boards);
  EXPECT_EQ(boards_of(Generator(small_request(), 5), 100), boards);
  GenerateOptions other = small_request();
  ++other.seed;
  const std::vector<Board> others = boards_of(Generator(other), 10);
  // So small a size has few tight levels.
  EXPECT_LE(std::count_if(others.begin(), others.end(),
                          [&](const Board& board) {
                            return std::find(boards.begin(), boards.end(), board) != boards.end();
                          }),
            2);
}

TEST(Generator, KeepsExcludedLevelsOutHoweverTheyAreTurned) {
  Generator generator(small_request());
  std::set<std::string> excluded;
  for (const Board& board : boards_of(Generator(small_request()), 24)) {
    generator.exclude(turned(board, static_cast<int>(excluded.size() % 8)));
    excluded.insert(least_turn(board));
  }
  for (const Board& board : boards_of(std::move(generator), 24)) {
    EXPECT_FALSE(excluded.contains(least_turn(board))) << board;
  }
}

TEST(Generator, EndsWithoutRepeatsWhenASizeHasNoMoreLevels) {
  Generator generator({.width = 5, .height = 5, .boxes = 1, .limits = {.seconds = 0}});
  std::set<std::string> seen;
  while (const std::optional<GeneratedLevel> level = generator.next()) {
    ASSERT_TRUE(seen.insert(least_turn(level->board)).second) << level->board;
  }
  EXPECT_GT(seen.size(), 10U);
  EXPECT_EQ(generator.failure().reason, "not_found");
  EXPECT_THAT(generator.failure().message, HasSubstr("repeats"));
}

TEST(Generator, GivesUpOnALengthOutOfReach) {
  Generator generator(
      {.width = 5, .height = 5, .boxes = 1, .min_moves = 40, .limits = {.seconds = 0}});
  EXPECT_FALSE(generator.next());
  EXPECT_EQ(generator.failure().reason, "not_found");
  EXPECT_THAT(generator.failure().message, HasSubstr("the longest found takes"));
}

TEST(Generator, RefusesImpossibleRequests) {
  const std::vector<std::pair<GenerateOptions, const char*>> cases = {
      {{.width = 4, .height = 4, .boxes = 4}, "no room"},
      {{.width = 5, .height = 5, .boxes = 1, .min_moves = 200}, "at most 72 positions"},
      {{.width = 5, .height = 5, .boxes = 5}, "too few for 5 boxes"},
      {{.width = -9, .height = -9}, "no room"},
      {{.width = 200, .height = 200}, "16384"},
      {{.boxes = 0}, "at least one box"},
      {{.min_moves = 9, .max_moves = 8}, "above the most"},
      {{.max_pushes = 3}, "at least 4 pushes"},
      {{.min_moves = 9, .max_pushes = 30}, "not both"},
      {{.min_pushes = -1}, "negative"},
      {{.min_moves = 1'000'000'000'000}, "limit"},
      {{.min_difficulty = 5, .max_difficulty = 4}, "above the most"},
      {{.min_difficulty = -1}, "from 0 up"},
      {{.min_moves = 9, .method = GenerateMethod::haul}, "not of moves"},
      {{.harder_than = Board::from_xsb("$.\n")}, "to make harder"},
      {{.harder_than = Board::from_xsb("@$.\n"), .changes = 0}, "one change"},
      {{.boxes = 3, .symmetry = Symmetry::mirror}, "odd width"},
      {{.outline = Board::from_xsb("#####\n#    \n#####\n")}, "no floor that its walls enclose"},
      {{.outline = Board::from_xsb("#####\n#  . \n#####\n")}, "gap in its wall"},
      {{.outline = Board::from_xsb("#######\n#. # .#\n#######\n")}, "part from the others"},
      {{.outline = Board::from_xsb("#####\n# . #\n#####\n")}, "no box can be pushed"},
      {{.boxes = 2, .outline = Board::from_xsb("####\n#  #\n#  #\n####\n")}, "too few for 2 boxes"},
      {{.boxes = 2, .outline = Board::from_xsb("######\n#    #\n######\n")}, "no solvable level"},
      {{.boxes = 1, .min_pushes = 3, .outline = Board::from_xsb("######\n#    #\n######\n")},
       "its longest takes 2"},
      {{.symmetry = Symmetry::turn, .outline = Board::from_xsb("######\n#   .#\n######\n")},
       "lacks that symmetry"},
  };
  for (const auto& request : cases) {
    EXPECT_THAT([&] { Generator{request.first}; },
                testing::ThrowsMessage<std::invalid_argument>(HasSubstr(request.second)));
  }
}

class GeneratorThreads : public testing::TestWithParam<int> {};

TEST_P(GeneratorThreads, ALimitIsNamed) {
  const auto reason = [](GenerateOptions options, const Limits& limits) {
    options.limits = limits;
    Generator generator(options, GetParam());
    EXPECT_FALSE(generator.next());
    return generator.failure().reason;
  };
  EXPECT_EQ(reason(hopeless_request(), {.seconds = 0.01}), "time_limit");
  EXPECT_EQ(reason({}, {.memory = std::make_shared<MemoryPool>(1000)}), "memory_limit");
  EXPECT_EQ(reason({.width = 6, .height = 6, .boxes = 2, .min_moves = 900}, {.work = 1}),
            "work_limit");
}

TEST_P(GeneratorThreads, TheCallbackCancels) {
  Generator generator(hopeless_request(), GetParam());
  EXPECT_FALSE(generator.next([](const Progress&) { return false; }));
  EXPECT_EQ(generator.failure().reason, "cancelled");
}

TEST_P(GeneratorThreads, ACancellationDoesNotChangeTheSequence) {
  std::atomic<bool> cancelled = false;
  GenerateOptions options = small_request();
  options.limits.cancelled = &cancelled;
  Generator generator(options, GetParam());
  for (const Board& expected : boards_of(Generator(small_request()), 5)) {
    cancelled = true;
    EXPECT_FALSE(generator.next());
    cancelled = false;
    EXPECT_EQ(generator.next().value().board, expected);
  }
}

INSTANTIATE_TEST_SUITE_P(Counts, GeneratorThreads, testing::Values(1, 3));

}  // namespace
}  // namespace soko::test
