// Chambers, and the censuses that are taken of them.
#include "solver/feature_search/chambers.hpp"

#include <gmock/gmock.h>

#include <algorithm>

#include "soko/parameters.hpp"
#include "solver/checks.hpp"
#include "solver/feature_search/censuses.hpp"

namespace soko::test {
namespace {

Grid two_halls() {
  return Grid(
      Board::from_xsb("###############\n"
                      "#    #####    #\n"
                      "# $  #####  . #\n"
                      "# $@        . #\n"
                      "#    #####    #\n"
                      "###############\n"));
}

std::shared_ptr<const Parameters> plain_division() {
  return parameters_with({"doors.block_side=1000", "doors.join_chance=0"});
}

TEST(Chambers, PartHallsFromTheCorridorBetweenThem) {
  const Grid grid = two_halls();
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    const Chambers chambers(grid, grid.floor(), *plain_division(), seed);
    const auto chamber = [&](int row, int column) {
      return chambers.chamber_of(grid.square_at({row, column}));
    };
    EXPECT_EQ(chamber(2, 2), chamber(3, 3));
    EXPECT_EQ(chamber(3, 5), chamber(3, 9));
    EXPECT_NE(chamber(3, 3), chamber(3, 7));
    EXPECT_NE(chamber(3, 3), chamber(3, 11));
    EXPECT_THAT(chambers.landmarks(),
                testing::UnorderedElementsAre(grid.square_at({3, 4}), grid.square_at({3, 10})));
  }
}

TEST(Censuses, TellChambersAndThePlayersSideApartButNotSquares) {
  using Bits = FixedBits<4>;
  Budget budget({.seconds = 0, .parameters = plain_division()});
  Meter meter(budget);
  MemoryAccount account(budget.memory());
  const Terrain<Bits> terrain(two_halls(), meter);
  Censuses<Bits> censuses(terrain, 1, account, meter);
  const Bits& start = terrain.target_bits(Direction::backward);
  censuses.begin_expansion(start);
  const auto after = [&](Place from, Place to, Place player) {
    const BoxMove move = {terrain.square_at(from), terrain.square_at(to),
                          terrain.square_at(player)};
    const Bits reach = terrain.position(terrain.boxes_after(start, move), move.player).reach;
    return censuses.after(move.from, move.to, reach, meter);
  };
  const std::uint32_t in_corridor = after({3, 2}, {3, 6}, {3, 3});
  EXPECT_EQ(after({2, 2}, {3, 8}, {3, 3}), in_corridor);
  EXPECT_NE(after({3, 2}, {3, 6}, {3, 11}), in_corridor);
  EXPECT_NE(after({3, 2}, {3, 12}, {3, 3}), in_corridor);

  std::vector<int> weights(5);
  std::generate(weights.begin(), weights.end(), [&] { return censuses.visit(in_corridor); });
  EXPECT_THAT(weights, testing::ElementsAre(0, 1, 2, 2, 3));
}

}  // namespace
}  // namespace soko::test
