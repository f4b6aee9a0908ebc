// Drafts, and the lane that mends them.
#include "soko/verify.hpp"
#include "solver/checks.hpp"
#include "solver/mending/draft.hpp"
#include "solver/mending/draft_costs.hpp"
#include "solver/one_lane.hpp"
#include "solver/route.hpp"
#include "solver/solve_job.hpp"

namespace soko::test {
namespace {

class Drafting {
 public:
  using Bits = FixedBits<4>;

  explicit Drafting(const Board& board)
      : findings_(board, Grid(board)), knowledge_(findings_, budget_.memory(), meter_) {}

  [[nodiscard]] const Terrain<Bits>& terrain() const { return knowledge_.terrain(); }

  /// A whole solution, with the gap at its end.
  [[nodiscard]] Draft<Bits> draft_of(const std::string& solution) const {
    std::vector<BoxMove> pushes = knowledge_.bare_half(Direction::forward);
    Square player = terrain().player();
    for (const char letter : solution) {
      const Heading heading = terrain().heading_of(letter);
      player = terrain().next(player, heading);
      if (letter < 'a') {
        pushes.push_back({player, terrain().next(player, heading), player});
      }
    }
    return {terrain(), {pushes, {{terrain().wall(), terrain().wall(), player}}}};
  }
  Draft<Bits> after(const Draft<Bits>& draft, const Draft<Bits>::Cut& cut) {
    return draft.after(cut, knowledge_.workspace_for(slice_));
  }
  /// Throws if they cannot be played.
  std::string steps_of(const std::vector<BoxMove>& pushes) {
    return route(terrain(), pushes, meter_);
  }

 private:
  Budget budget_{{.seconds = 0}};
  Meter meter_{budget_};
  Slice slice_{meter_, 0};
  SolveFindings findings_;
  Knowledge<Bits> knowledge_;
};

TEST(Drafts, StaySolutionsWhereverTheGapIsMoved) {
  Random random = seeded_random();
  for (int round = 0; round < rounds(80); ++round) {
    const Board board = solvable_level(random, {9, 9, 6, 15});
    Drafting level(board);
    auto draft = level.draft_of(solve(board, within(ample_work)).solution);
    for (int shift = 0; shift < 4; ++shift) {
      draft = level.after(draft, {.time = random.below(draft.moves().size() + 1)});
      ASSERT_TRUE(draft.is_solution()) << board;
    }
    EXPECT_EQ(verify(board, level.steps_of(draft.moves())).outcome, Replay::Outcome::solved);
  }
}

TEST(Drafts, LoseOnlyTheMovesOfTheZoneAndThoseThatNeededThem) {
  const Board board = Board::from_xsb("#######\n#@$ . #\n#     #\n# $  .#\n#######\n");
  Drafting level(board);
  const auto whole = level.draft_of("RRllddRRR");
  const auto square = [&](int row, int column) {
    return Drafting::Bits::of(level.terrain().square_at({row, column}));
  };
  const auto cut = level.after(whole, {whole.gap_time(), square(1, 2), {1, 0}});
  EXPECT_EQ(cut.flaws(), square(1, 2) | square(1, 4));
  EXPECT_EQ(cut.strays(), square(1, 2));
  EXPECT_EQ(level.steps_of(cut.moves()), "ddRRR");
}

TEST(Drafts, KeepTheirAnchoredPulls) {
  const Board board = Board::from_xsb("#######\n#@$ . #\n#     #\n# $  .#\n#######\n");
  Drafting level(board);
  const auto whole = level.draft_of("RRllddRRR");
  auto draft = level.after(whole, {.time = 2});
  draft.anchor_pulls();
  EXPECT_EQ(draft.latest_gap_time(), 2U);
  const auto cut = level.after(draft, {2, level.terrain().floor_bits(), {9, 9}});
  EXPECT_EQ(cut.gap_time(), 0U);
  EXPECT_EQ(cut.half(Direction::backward), draft.half(Direction::backward));
}

TEST(Drafts, GrowDearerWithTheSurchargesOnTheirOwnFlaws) {
  const Board board = Board::from_xsb("#######\n#@$ . #\n#     #\n# $  .#\n#######\n");
  Drafting level(board);
  const auto whole = level.draft_of("RRllddRRR");
  const auto without_moves_from = [&](Place place) {
    const auto zone = Drafting::Bits::of(level.terrain().square_at(place));
    return level.after(whole, {whole.gap_time(), zone, {1, 0}});
  };
  const auto upper = without_moves_from({1, 2});
  const auto lower = without_moves_from({3, 2});
  DraftCosts costs(level.terrain().size(), default_parameters);
  const int plain_cost = costs.of(lower);
  ASSERT_EQ(costs.of(upper), plain_cost);
  costs.raise_surcharges(upper, upper.strays());
  EXPECT_EQ(costs.of(upper), plain_cost + default_parameters.mend_stray_cost);
  EXPECT_EQ(costs.of(lower), plain_cost);
}

TEST(Mending, AloneSolvesWhatIsSolvableAndProvesNothingBySearch) {
  Random random = seeded_random();
  for (const char* lane : {"mend", "dive", "doors"}) {
    const Portfolio portfolio = only_the_lane(lane);
    for (int round = 0; round < rounds(160); ++round) {
      // On a loose board a dive often ends where the start cannot lead.
      const bool dives = lane == std::string_view("dive");
      const Board board = round % 8 != 0 ? small_level(random)
                          : dives        ? solvable_level(random, {8, 8, 7, 15})
                                         : middling_level(random);
      const bool has_solution = round % 8 == 0 || is_solvable(board);
      const Limits limits = within(has_solution ? ample_work : 3000).limits;
      const Result result = Search(make_solve_job(board, limits, {}, &portfolio)).run();
      EXPECT_TRUE(has_solution ? solves(board, result)
                               : testing::AssertionResult(result.reason != "searched_all"))
          << lane << board;
    }
  }
}

}  // namespace
}  // namespace soko::test
