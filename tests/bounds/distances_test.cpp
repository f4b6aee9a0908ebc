// What is known of a lone box, against the naive game with that box and the player everywhere.
#include "bounds/distances.hpp"

#include <gtest/gtest.h>

#include <map>

#include "bounds/live_squares.hpp"
#include "support/levels.hpp"
#include "support/positions.hpp"

namespace soko::test {
namespace {

using State = NaiveGame::State;

struct Floor {
  explicit Floor(Random& random)
      : board(filled_in(scattered_level(
            random, {between(random, 3, 8), between(random, 3, 6), 3, between(random, 10, 35)}))),
        game(board),
        grid(board),
        sides(grid) {}

  [[nodiscard]] State state(Square box, Square player) const {
    return {to_game(grid, game, player), to_game(grid, game, box)};
  }

  /// By state, the fewest pushes or pulls to the target: every move is relaxed until none helps.
  [[nodiscard]] std::map<State, int> naive_distances(Direction direction, Square target) const {
    std::map<State, int> distances;
    for (const Square box : grid.floor()) {
      for (const Square player : grid.floor()) {
        distances[state(box, player)] = box == target ? 0 : unreachable;
      }
    }
    std::vector<std::tuple<int*, const int*, int>> moves;
    for (auto& [from, distance] : distances) {
      for (const Heading heading : headings) {
        if (from[0] == from[1]) {
          continue;
        }
        if (const auto next = after_box_step(grid, game, from, direction, heading)) {
          moves.emplace_back(&distance, &distances.at(*next), 1);
        }
        if (const auto next = game.after_move(from, grid.letter(heading));
            next && next->at(1) == from[1]) {
          moves.emplace_back(&distance, &distances.at(*next), 0);
        }
      }
    }
    for (bool improved = true; std::exchange(improved, false);) {
      for (const auto& [from, to, cost] : moves) {
        improved = improved || *to + cost < *from;
        *from = std::min(*from, *to + cost);
      }
    }
    return distances;
  }

  /// For each target, square and side.
  [[nodiscard]] std::vector<SideDistances> naive_tables(Direction direction) const {
    std::vector<SideDistances> tables;
    for (const Square target : grid.targets(direction)) {
      const std::map<State, int> distances = naive_distances(direction, target);
      SideDistances& table = tables.emplace_back(grid.size());
      for (const Square box : grid.floor()) {
        for (const Heading side : headings) {
          const Square player = grid.next(box, side);
          const int from_wall = box == target ? 0 : unreachable;
          table[box][side] = static_cast<Distance>(
              player == grid.wall() ? from_wall : distances.at(state(box, player)));
        }
      }
    }
    return tables;
  }

  Board board;
  NaiveGame game;
  Grid grid;
  Sides sides;
};

TEST(Sides, KnowsWhereThePlayerCanGoRoundABox) {
  Random random = seeded_random();
  for (int round = 0; round < rounds(60); ++round) {
    const Floor floor(random);
    const Grid& grid = floor.grid;
    SCOPED_TRACE(floor.board);
    for (const Square box : grid.floor()) {
      for (const Square player : grid.floor()) {
        if (player == box) {
          continue;
        }
        const std::set<char16_t> reach = floor.game.reach(floor.state(box, player));
        unsigned expected = 0;
        for (const Heading side : headings) {
          const Square next = grid.next(box, side);
          if (next != grid.wall() && reach.contains(to_game(grid, floor.game, next))) {
            expected |= 1U << side;
          }
        }
        ASSERT_EQ(floor.sides.reachable(box, player), expected) << grid.place_of(box);
        for (const Heading side : headings) {
          ASSERT_TRUE(grid.next(box, side) != player || floor.sides.linked(box, side) == expected);
        }
      }
    }
  }
}

void expect_naive_tables(const Floor& floor, Direction direction) {
  Unlimited unlimited;
  const Grid& grid = floor.grid;
  const std::vector<Square>& targets = grid.targets(direction);
  const std::vector<SideDistances> naive = floor.naive_tables(direction);
  const SideDistances to_any = distances_to(floor.sides, direction, targets, unlimited.meter);
  const auto choices = reachable_targets(floor.sides, direction, targets, unlimited.meter);
  const PushDistances table(floor.sides, direction, targets, unlimited.account, unlimited.meter);
  const LiveSquares<FixedBits<4>> live(floor.sides, direction, unlimited.meter);
  for (const Square box : grid.floor()) {
    std::array<Distance, 4> least = {unreachable, unreachable, unreachable, unreachable};
    for (std::size_t i = 0; i < targets.size(); ++i) {
      const Distance distance = *std::min_element(naive[i][box].begin(), naive[i][box].end());
      ASSERT_EQ(table.row(box)[i], distance) << grid.place_of(box);
      ASSERT_EQ(((choices[box] >> i) & 1U) != 0, distance != unreachable) << grid.place_of(box);
      for (const Heading side : headings) {
        least[side] = std::min(least[side], naive[i][box][side]);
      }
    }
    ASSERT_EQ(to_any[box], least) << grid.place_of(box);
    ASSERT_EQ(live.any.has(box), choices[box] != 0);
    for (const Heading heading : headings) {
      ASSERT_EQ(live.after[heading].has(box),
                least[player_side(direction, heading)] != unreachable);
    }
  }
}

TEST(Distances, AreTheFewestPushesAndPullsOfALoneBox) {
  Random random = seeded_random();
  for (int round = 0; round < rounds(100) && !HasFailure(); ++round) {
    const Floor floor(random);
    SCOPED_TRACE(floor.board);
    expect_naive_tables(floor, Direction::forward);
    expect_naive_tables(floor, Direction::backward);
  }
}

TEST(Distances, OfWalksAreOneMoreThanTheNearestNeighbours) {
  Random random = seeded_random();
  Unlimited unlimited;
  for (int round = 0; round < rounds(100); ++round) {
    const Grid grid = Floor(random).grid;
    const std::vector<Distance> distances = walking_distances(grid, grid.player(), unlimited.meter);
    for (const Square square : grid.floor()) {
      int least = unreachable;
      for (const Heading heading : headings) {
        least = std::min<int>(least, distances[grid.next(square, heading)]);
      }
      ASSERT_EQ(distances[square], square == grid.player() ? 0 : least + 1);
    }
  }
}

TEST(Distances, NeverTakeALongWayForNone) {
  const Grid grid(Board::from_xsb("@$" + std::string(max_board_squares - 3, ' ') + '.'));
  Unlimited unlimited;
  const Square box = grid.boxes().front();
  EXPECT_LT(
      nearest(distances_to(Sides(grid), Direction::forward, grid.goals(), unlimited.meter)[box]),
      unreachable);
  EXPECT_LT(walking_distances(grid, grid.goals().front(), unlimited.meter)[box], unreachable);
}

}  // namespace
}  // namespace soko::test
