// Grids, floods, pushes, pulls and hashes, against the naive game on boards of every kind of size.
#include "board/maze.hpp"

#include <gtest/gtest.h>

#include <map>

#include "board/box_mover.hpp"
#include "support/levels.hpp"
#include "support/positions.hpp"

namespace soko::test {
namespace {

using State = NaiveGame::State;

/// Strides on both sides of a word, and sizes on both sides of each kind of bitboard.
Board any_board(Random& random) {
  constexpr std::array<std::pair<int, int>, 12> sizes = {{{4, 3},
                                                          {7, 6},
                                                          {15, 8},
                                                          {16, 8},
                                                          {15, 15},
                                                          {16, 16},
                                                          {31, 16},
                                                          {32, 16},
                                                          {62, 4},
                                                          {63, 4},
                                                          {64, 3},
                                                          {127, 3}}};
  const auto [width, height] = sizes[random.below(sizes.size())];
  const LevelShape shape{width, height, 1 + (width * height * between(random, 0, 25) / 100),
                         between(random, 0, height < 5 ? 10 : 30)};
  return turned(scattered_level(random, shape), between(random, 0, 7));
}

/// Calls `check(maze, game)` on random boards, each with the kind of bitboard that a search takes.
template <class Check>
void on_random_mazes(int count, Check check) {
  Random random = seeded_random();
  for (int round = 0; round < count && !testing::Test::HasFailure(); ++round) {
    const Board board = filled_in(any_board(random));
    SCOPED_TRACE(board);
    const Grid grid(board);
    with_bits_for(grid,
                  [&]<class Bits>(const Bits&) { check(Maze<Bits>(grid), NaiveGame(board)); });
  }
}

/// The parts of the free floor, as the engine's squares.
std::set<std::set<int>> naive_regions(const Grid& grid, const NaiveGame& game, State state) {
  std::set<std::set<int>> regions;
  std::set<char16_t> seen(state.begin() + 1, state.end());
  for (const Square square : grid.floor()) {
    state[0] = to_game(grid, game, square);
    if (!seen.contains(state[0])) {
      std::set<int> region;
      for (const char16_t member : game.reach(state)) {
        seen.insert(member);
        region.insert(to_grid(grid, game, member));
      }
      regions.insert(region);
    }
  }
  return regions;
}

TEST(Grid, HoldsTheFloorThatThePlayerCouldWalk) {
  Random random = seeded_random();
  for (int round = 0; round < rounds(200); ++round) {
    const Board board = any_board(random);
    SCOPED_TRACE(board);
    const Board inside = filled_in(board);
    const NaiveGame game(board);
    const Grid grid(board);
    std::size_t floor = 0;
    for (int index = 0; index < board.width() * board.height(); ++index) {
      const Place place = game.place_of(index);
      const Square square = grid.square_at(place);
      ASSERT_EQ(square == grid.wall(), bool{inside[place].wall}) << place;
      if (inside[place].wall) {
        continue;
      }
      ++floor;
      ASSERT_EQ(grid.place_of(square), place);
      ASSERT_EQ(std::count(grid.boxes().begin(), grid.boxes().end(), square), board[place].box);
      ASSERT_EQ(std::count(grid.goals().begin(), grid.goals().end(), square), board[place].goal);
      ASSERT_EQ(square == grid.player(), bool{board[place].player});
      for (const Heading heading : headings) {
        const auto next = game.after_move(State(1, index), grid.letter(heading));
        ASSERT_EQ(grid.next(square, heading),
                  next ? to_grid(grid, game, next->at(0)) : grid.wall());
        ASSERT_EQ(grid.heading_of(grid.letter(heading)), heading);
      }
    }
    ASSERT_EQ(grid.floor().size(), floor);
    ASSERT_EQ(grid.boxes().size(), inside.boxes().size());
    ASSERT_EQ(grid.goals().size(), inside.goals().size());
  }
}

TEST(Grid, FitsTheWidestBitboardInEveryShapeOfTheLargestBoard) {
  for (const int height : {1, 2, 3, 64, 127, 128, 129, 5461, 16384}) {
    Board board(max_board_squares / height, height);
    board[{0, 0}].player = true;
    const Maze<WideBits> maze{Grid(board)};
    EXPECT_LE(maze.words(), WideBits::capacity) << height;
    EXPECT_EQ(maze.position({}, maze.player()).reach.count(), board.width() * height);
  }
}

TEST(Maze, FindsTheRegionsInWhichSearchesBegin) {
  on_random_mazes(rounds(200), []<class Bits>(const Maze<Bits>& maze, const NaiveGame& game) {
    const Position<Bits> start = position_of<Bits>(maze, game, game.start());
    const std::vector<Position<Bits>> starts = maze.origins(Direction::forward);
    ASSERT_EQ(starts.size(), 1U);
    ASSERT_TRUE(starts[0].boxes == start.boxes && starts[0].reach == start.reach);
    ASSERT_EQ(maze.count_regions(start), std::ssize(naive_regions(maze, game, game.start())));

    std::set<std::set<int>> regions;
    for (const Position<Bits>& ending : maze.origins(Direction::backward)) {
      ASSERT_EQ(Maze<Bits>::squares_of(ending.boxes), maze.goals());
      ASSERT_TRUE(regions.insert(squares_in(ending.reach)).second);
    }
    const std::vector<State> endings = game.endings();
    ASSERT_EQ(regions,
              endings.empty() ? decltype(regions)() : naive_regions(maze, game, endings[0]));
  });
}

TEST(Maze, GeneratesExactlyTheLegalPushesAndPulls) {
  int moves = 0;
  on_random_mazes(rounds(200), [&]<class Bits>(const Maze<Bits>& maze, const NaiveGame& game) {
    const Position<Bits> start = position_of<Bits>(maze, game, game.start());
    for (const Direction direction : directions) {
      for (const Heading heading : headings) {
        std::set<int> expected;
        State state = game.start();
        for (const Square player : start.reach) {
          state[0] = to_game(maze, game, player);
          if (after_box_step(maze, game, state, direction, heading)) {
            expected.insert(maze.next(player, opposite(player_side(direction, heading))));
          }
        }
        moves += static_cast<int>(expected.size());
        ASSERT_EQ(squares_in(maze.movable(direction, heading, start.boxes, start.reach,
                                          maze.floor_bits() - start.boxes)),
                  expected);
      }
    }
  });
  EXPECT_GT(moves, rounds(2000));
}

TEST(Maze, HashesPositionsApartAndBoxByBox) {
  Random random = seeded_random();
  for (int round = 0; round < rounds(40); ++round) {
    const Board board = filled_in(solvable_level(random, {5, 4, 3, 15}));
    const NaiveGame game(board);
    const Maze<FixedBits<4>> maze{Grid(board)};
    std::map<std::uint64_t, State> by_hash;
    std::set<State> positions;
    for (State state : game.reachable_states()) {
      const auto position = position_of<FixedBits<4>>(maze, game, state);
      std::uint64_t hash = maze.player_key(position.reach.first());
      for (const char16_t box : state.substr(1)) {
        hash ^= maze.box_key(to_grid(maze, game, box));
      }
      ASSERT_EQ(maze.hash_of(position), hash);
      state[0] = *game.reach(state).begin();
      positions.insert(state);
      ASSERT_EQ(by_hash.emplace(hash, state).first->second, state);
    }
    ASSERT_EQ(by_hash.size(), positions.size());
  }
}

struct Stop {
  int steps = 0;
  int regions = 0;
  friend bool operator==(const Stop&, const Stop&) = default;
};
/// By the box's square and the player's reach.
using Stops = std::map<std::pair<int, std::set<int>>, Stop>;

Stops naive_stops(const Grid& grid, const NaiveGame& game, Direction direction, Square box,
                  Square forbidden) {
  struct Node {
    State state;
    Square box;
    int steps;
  };
  Stops stops;
  std::set<std::pair<Square, char16_t>> seen = {{box, *game.reach(game.start()).begin()}};
  std::vector<Node> queue = {{game.start(), box, 0}};
  for (std::size_t done = 0; done < queue.size(); ++done) {
    Node node = queue[done];
    const std::set<char16_t> reach = game.reach(node.state);
    for (const Heading heading : headings) {
      const Square player = grid.next(node.box, player_side(direction, heading));
      if (player == grid.wall() || !reach.contains(to_game(grid, game, player))) {
        continue;
      }
      node.state[0] = to_game(grid, game, player);
      const auto next = after_box_step(grid, game, node.state, direction, heading);
      const Square landing = grid.next(node.box, heading);
      if (next && landing != forbidden &&
          seen.emplace(landing, *game.reach(*next).begin()).second) {
        queue.push_back({*next, landing, node.steps + 1});
        stops[{landing, squares_in(position_of<WideBits>(grid, game, *next).reach)}] = {
            node.steps + 1, static_cast<int>(naive_regions(grid, game, *next).size())};
      }
    }
  }
  return stops;
}

template <class Bits>
void expect_naive_stops(const Board& board, Random& random) {
  const NaiveGame game(board);
  const Maze<Bits> maze{Grid(board)};
  const Position<Bits> start = position_of<Bits>(maze, game, game.start());
  const std::array<Bits, 4> live = {maze.floor_bits(), maze.floor_bits(), maze.floor_bits(),
                                    maze.floor_bits()};
  BoxMover<Bits> mover(maze);
  // An earlier position must leave no trace.
  mover.set_position(maze.position(Bits::of(maze.floor().back()), maze.floor().front()), 1);
  mover.set_position(start, maze.count_regions(start));
  for (const Direction direction : directions) {
    for (const Square box : start.boxes) {
      const Square forbidden = maze.floor()[random.below(maze.floor().size())];
      const auto explore = [&](std::size_t limit) {
        Stops stops;
        mover.explore(
            direction, box, live, limit, [&](Square square, Square) { return square != forbidden; },
            [&](const auto& stop) {
              const Stop found{stop.steps, stop.regions};
              EXPECT_TRUE(stops.insert({{stop.square, squares_in(stop.reach)}, found}).second);
            });
        return stops;
      };
      if (!maze.around(Bits::of(box)).meets(start.reach)) {
        continue;
      }
      Stops expected = naive_stops(maze, game, direction, box, forbidden);
      ASSERT_EQ(explore(maze.size() * 4), expected) << maze.place_of(box);
      std::erase_if(expected, [](const auto& stop) { return stop.second.steps > 1; });
      ASSERT_EQ(explore(0), expected) << maze.place_of(box);
    }
  }
}

TEST(BoxMover, FindsEveryStopWithItsDistanceReachAndRegions) {
  Random random = seeded_random();
  for (int round = 0; round < rounds(600) && !HasFailure(); ++round) {
    const LevelShape shape{between(random, 3, 9), between(random, 3, 7), between(random, 1, 5),
                           between(random, 15, 40)};
    const Board board = filled_in(scattered_level(random, shape));
    SCOPED_TRACE(board);
    if (board.boxes().empty()) {
      continue;
    }
    if (round % 4 == 0) {
      expect_naive_stops<WideBits>(board, random);
    } else {
      expect_naive_stops<FixedBits<4>>(board, random);
    }
  }
}

}  // namespace
}  // namespace soko::test
