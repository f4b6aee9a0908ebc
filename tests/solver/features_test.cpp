// What the measures say of a position, and that a child's value is the one it has when it is
// played.
#include "solver/feature_search/features.hpp"

#include <gmock/gmock.h>

#include "solver/feature_search/frontier.hpp"
#include "support/levels.hpp"

namespace soko::test {
namespace {

class Measuring {
 public:
  using Bits = FixedBits<4>;

  explicit Measuring(const Board& board)
      : findings_(board, Grid(board)), knowledge_(findings_, budget_.memory(), meter_) {}

  [[nodiscard]] const Terrain<Bits>& terrain() const { return knowledge_.terrain(); }
  [[nodiscard]] Position<Bits> start() const { return terrain().origins(Direction::forward)[0]; }

  Feature<Bits> feature(Measure measure) {
    const Course<Bits> course{.strategy = &strategy_,
                              .aim = terrain().target_bits(Direction::forward)};
    return FeatureMaker<Bits>(knowledge_, course, account_, meter_).make(measure);
  }
  int value(Feature<Bits>& feature, const Position<Bits>& position) {
    return feature.measure({position, terrain().count_regions(position), {}}, {}, meter_);
  }
  int value_at_start(Measure measure) {
    Feature<Bits> made = feature(measure);
    return value(made, start());
  }
  /// As it is foreseen from the start.
  int value_after(Feature<Bits>& feature, const BoxMove& move, const Position<Bits>& after) {
    Child child{.move = move,
                .regions = static_cast<std::uint16_t>(terrain().count_regions(after)),
                .reach = static_cast<std::uint16_t>(after.reach.count())};
    int foreseen = 0;
    feature.measure({start(), terrain().count_regions(start()), {&child, 1}}, {&foreseen, 1},
                    meter_);
    return foreseen;
  }

 private:
  Budget budget_{{.seconds = 0}};
  Meter meter_{budget_};
  MemoryAccount account_{budget_.memory()};
  Strategy strategy_;
  SolveFindings findings_;
  Knowledge<Bits> knowledge_;
};

TEST(Measures, CountWhatTheySay) {
  Measuring level(Board::from_xsb(R"(
##########
#@     $.#
# $  # $.#
#      ###
#   *  ..#
#  $     #
##########
)"));
  EXPECT_EQ(level.value_at_start(Measure::regions), 2);
  EXPECT_EQ(level.value_at_start(Measure::shut_off), 2);
  EXPECT_EQ(level.value_at_start(Measure::misplaced), 4);
  EXPECT_EQ(level.value_at_start(Measure::boxes), 5);
  EXPECT_EQ(level.value_at_start(Measure::wedged), 0);
  // The three along the outer wall, or against it, cannot move up or down.
  EXPECT_EQ(level.value_at_start(Measure::cramped), 3);
  // The lone box and the lone wall are islands. The box on its goal touches the shore by a corner.
  EXPECT_EQ(level.feature(Measure::clumped).highest - level.value_at_start(Measure::clumped), 2);
}

TEST(Measures, ForeseeEachChildsOwnValue) {
  using enum Measure;
  Random random = seeded_random();
  for (int round = 0; round < rounds(40); ++round) {
    const Board board = solvable_level(random, {9, 9, 6, 10});
    Measuring level(board);
    const auto& terrain = level.terrain();
    for (const Measure measure :
         {regions, shut_off, clumped, wedged, cramped, misplaced, distance, unswept, near_origin}) {
      auto feature = level.feature(measure);
      for (const Square from : terrain.boxes()) {
        const Square to = terrain.floor()[random.below(terrain.floor().size())];
        if (level.start().boxes.has(to)) {
          continue;
        }
        const auto after = terrain.position(level.start().boxes.without(from).with(to), from);
        const int foreseen = level.value_after(feature, {from, to, from}, after);
        ASSERT_EQ(std::min(foreseen, feature.highest),
                  std::min(level.value(feature, after), feature.highest))
            << static_cast<int>(measure) << board;
      }
    }
  }
}

std::vector<int> turns_of_three_cells(bool equal_shares, int total) {
  MemoryPool pool(1 << 24);
  MemoryAccount account(pool);
  Frontier frontier(account, equal_shares ? Frontier::Shares::equal : Frontier::Shares::by_place,
                    /*has_long_ranks=*/false);
  const std::vector<Candidate> plenty(2000);
  for (const std::uint32_t name : {2, 0, 1}) {
    frontier.add(frontier.cell_named({name}), name, plenty);
  }
  frontier.set_best_cell(frontier.cell_named({0}));
  std::vector<int> turns(3);
  for (int turn = 0; turn < total; ++turn) {
    ++turns[frontier.take().value().node];
  }
  return turns;
}

TEST(Frontier, GivesHalfTheTurnsToTheBestCellAndSharesOutTheRest) {
  EXPECT_THAT(turns_of_three_cells(false, 980), testing::ElementsAre(490 + 360, 90, 40));
  EXPECT_THAT(turns_of_three_cells(true, 600), testing::ElementsAre(300 + 100, 100, 100));
}

TEST(Frontier, OrdersByTheLastBitOfALongRank) {
  MemoryPool pool(1 << 24);
  MemoryAccount account(pool);
  Frontier frontier(account, Frontier::Shares::by_place, /*has_long_ranks=*/true);
  const std::vector<Candidate> candidates = {
      {{7, UINT64_MAX}}, {{7, 1}}, {{0, 0}, /*weight=*/1}, {{7, 0}}, {{6, UINT64_MAX}}};
  for (std::uint32_t node = 0; node < candidates.size(); ++node) {
    frontier.add(frontier.cell_named({}), node, {&candidates[node], 1});
  }
  for (const std::uint32_t node : {4, 3, 1, 0, 2}) {
    const Frontier::Turn turn = frontier.take().value();
    EXPECT_EQ(turn.node, node);
    EXPECT_TRUE(turn.candidate.rank == candidates[node].rank);
  }
}

}  // namespace
}  // namespace soko::test
