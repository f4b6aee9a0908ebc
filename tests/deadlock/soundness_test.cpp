// No position that has a solution is called dead: on small levels every one that a search can meet,
// and on large ones each along a known solution.
#include <gtest/gtest.h>

#include <map>
#include <sstream>

#include "deadlock/judge.hpp"
#include "deadlock/pi_corral.hpp"
#include "support/files.hpp"
#include "support/levels.hpp"

namespace soko::test {
namespace {

using State = NaiveGame::State;

template <class Bits>
State state_of(const Grid& grid, const NaiveGame& game, const Position<Bits>& position) {
  State state(1, to_game(grid, game, position.reach.first()));
  for (const Square box : position.boxes) {
    state += to_game(grid, game, box);
  }
  std::sort(state.begin() + 1, state.end());
  return state;
}

/// Counts the verdicts on dead positions, by the test that gave them.
using Catches = std::map<std::string_view, int>;

template <class Bits>
void judge_every_position(const Board& board, Direction direction, bool with_tables,
                          Catches& catches) {
  const NaiveGame game(board);
  // A backward search is alive where a forward one can get to.
  const std::unordered_set<State> alive =
      direction == Direction::forward ? game.solvable_states() : game.reachable_states();
  Judge<Bits> judge(board, direction);
  if (with_tables) {
    catches["tabulated"] += judge.tabulate(100'000'000);
  }
  const auto check = [&](const Position<Bits>& position, std::string_view verdict) {
    const State state = state_of(judge.terrain(), game, position);
    if (!alive.contains(state)) {
      ++catches[verdict];
    } else if (!verdict.empty()) {
      ADD_FAILURE() << "dead " << verdict << (direction == Direction::forward ? "" : ", backwards")
                    << game.board_of(state) << "in" << board;
    }
  };

  std::vector<Position<Bits>> queue = judge.terrain().origins(direction);
  std::unordered_set<State> seen;
  for (std::size_t done = 0; done < queue.size() && !testing::Test::HasFailure(); ++done) {
    const Position<Bits> from = queue[done];
    judge.for_each_step(from, [&](const Position<Bits>& position, Square box, Heading heading) {
      const std::string_view verdict = judge.after_step(position, box, heading);
      check(position, verdict);
      // Going on from dead positions gives more to learn from.
      if (verdict != "dead square" &&
          seen.insert(state_of(judge.terrain(), game, position)).second) {
        queue.push_back(position);
      }
    });
  }
  // Once more, with all that was learned.
  for (const Position<Bits>& position : queue) {
    check(position, judge.at_origin(position));
    check(position, judge.without_box(position, position.boxes.first()));
  }
}

/// With as many goals as boxes on the player's floor, and at least one.
Board small_connected_level(Random& random) {
  for (;;) {
    if (Board board = filled_in(small_level(random)); !find_fault(board)) {
      return board;
    }
  }
}

TEST(Deadlocks, AgreeWithExhaustiveSearch) {
  Random random = seeded_random();
  std::array<Catches, 2> catches;
  for (int round = 0; round < rounds(1000) && !HasFailure(); ++round) {
    const Board board = small_connected_level(random);
    for (std::size_t i = 0; i < directions.size(); ++i) {
      if (round % 8 == 0) {
        judge_every_position<WideBits>(board, directions[i], round % 3 == 0, catches[i]);
      } else {
        judge_every_position<FixedBits<4>>(board, directions[i], round % 3 == 0, catches[i]);
      }
    }
  }
  // Tests that never said "dead" would be sound too.
  for (Catches& caught : catches) {
    for (const char* test :
         {"dead square", "on arrival", "on a close look", "in part", "tabulated"}) {
      EXPECT_GT(caught[test], rounds(200)) << test;
    }
  }
}

TEST(PiCorrals, KeepTheFewestPushes) {
  using Bits = FixedBits<4>;
  Random random = seeded_random();
  int narrowed = 0;
  for (int round = 0; round < rounds(1000); ++round) {
    const Board board = small_connected_level(random);
    const Judge<Bits> judge(board, Direction::forward);
    const Terrain<Bits>& terrain = judge.terrain();
    const Bits& goals = terrain.target_bits(Direction::forward);
    std::vector<std::pair<Position<Bits>, int>> queue = {
        {terrain.origins(Direction::forward).front(), 0}};
    std::set<std::uint64_t> seen;
    std::size_t done = 0;
    for (; done < queue.size() && queue[done].first.boxes != goals; ++done) {
      const Position<Bits> from = queue[done].first;
      const Bits movers =
          boxes_worth_pushing<Bits>(terrain, terrain.live(Direction::forward), from, goals);
      narrowed += movers == from.boxes ? 0 : 1;
      judge.for_each_step(from, [&](const Position<Bits>& position, Square box, Heading heading) {
        if (movers.has(terrain.next(box, opposite(heading))) &&
            seen.insert(terrain.hash_of(position)).second) {
          queue.emplace_back(position, queue[done].second + 1);
        }
      });
    }
    const std::optional<Lengths> best = best_lengths(board, Objective::pushes);
    ASSERT_EQ(done < queue.size() ? queue[done].second : -1, best ? best->pushes : -1) << board;
  }
  EXPECT_GT(narrowed, rounds(1000));
}

struct Push {
  Square box;
  Heading heading;
};

/// Follows a solution from its start or from its end. At every `stray_interval`-th step the judge
/// first sees all the other steps too, since it is from dead positions that it learns.
template <class Bits>
void follow(const Board& board, const std::string& solution, Direction direction,
            std::size_t stray_interval) {
  Judge<Bits> judge(board, direction);
  const Terrain<Bits>& terrain = judge.terrain();
  judge.tabulate(1'000'000);
  std::vector<Push> steps;
  Square player = terrain.player();
  for (const char letter : solution) {
    const Heading heading = terrain.heading_of(letter);
    player = terrain.next(player, heading);
    if (letter < 'a') {
      steps.push_back(direction == Direction::forward
                          ? Push{player, heading}
                          : Push{terrain.next(player, heading), opposite(heading)});
    }
  }
  Position<Bits> position = terrain.origins(Direction::forward).front();
  if (direction == Direction::backward) {
    std::reverse(steps.begin(), steps.end());
    position = terrain.position(terrain.target_bits(Direction::forward), player);
  }

  ASSERT_EQ(judge.at_origin(position), "");
  for (std::size_t i = 0; i < steps.size(); ++i) {
    if (i % stray_interval == 0) {
      judge.for_each_step(position, [&](const auto& other, Square box, Heading heading) {
        judge.after_step(other, box, heading);
      });
    }
    const auto [box, heading] = steps[i];
    const Square landing = terrain.next(box, heading);
    ASSERT_TRUE(position.boxes.has(box));
    position = judge.stepped(position, box, heading);
    ASSERT_EQ(judge.after_step(position, landing, heading), "") << "step " << i + 1;
    ASSERT_EQ(judge.without_box(position, landing), "") << "step " << i + 1;
  }
  ASSERT_TRUE(position.boxes == terrain.target_bits(direction));
}

void follow_both_ways(const Board& board, const std::string& solution, std::size_t stray_interval) {
  with_bits_for(Grid(board), [&]<class Bits>(const Bits&) {
    for (const Direction direction : directions) {
      SCOPED_TRACE(direction == Direction::forward ? "forwards" : "backwards");
      follow<Bits>(board, solution, direction, stray_interval);
    }
  });
}

TEST(Deadlocks, SpareTheSolutionsOfMadeLevels) {
  Random random = seeded_random();
  for (int round = 0; round < rounds(200) && !HasFailure(); ++round) {
    const int side = round % 25 == 0 ? between(random, 16, 26) : between(random, 6, 13);
    const auto [board, solution] = pulled_level(
        random, {side, side, side * side / between(random, 5, 10), between(random, 10, 25)});
    SCOPED_TRACE(testing::Message() << board << solution);
    if (!Grid(board).boxes().empty()) {
      follow_both_ways(board, solution, side < 16 ? 1 : 8);
    }
  }
}

/// In parts, so that they can run side by side.
class KnownSolutions : public testing::TestWithParam<int> {};
constexpr int parts = 4;

TEST_P(KnownSolutions, AreSpared) {
  SKIP_WITHOUT_SHARED();
  std::istringstream table(read_file(shared_path("reference/known-solutions.tsv")));
  std::map<std::string, std::vector<DrawnLevel>> files;
  std::string file;
  std::getline(table, file);
  std::size_t level = 0;
  int rows = 0;
  constexpr int interval = parts * 64 / rounds(64);
  for (std::string solution; table >> file >> level >> solution; ++rows) {
    if (rows % interval != GetParam()) {
      continue;
    }
    if (!files.contains(file)) {
      files[file] = read_levels(shared_path("levels/suite") / (file + ".xsb"));
    }
    SCOPED_TRACE(file + ' ' + std::to_string(level));
    follow_both_ways(files[file].at(level - 1).board, solution, 16);
  }
  EXPECT_TRUE(table.eof());
  EXPECT_GE(rows, 2584);
}

INSTANTIATE_TEST_SUITE_P(Deadlocks, KnownSolutions, testing::Range(0, parts));

}  // namespace
}  // namespace soko::test
