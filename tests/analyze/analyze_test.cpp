// Each answer of an analysis against an exhaustive search that shares nothing with it.
#include "soko/analyze.hpp"

#include <gmock/gmock.h>

#include <map>
#include <set>

#include "analyze/engines.hpp"
#include "soko/verify.hpp"
#include "support/files.hpp"
#include "support/levels.hpp"
#include "support/naive_game.hpp"

namespace soko::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::SizeIs;

Analysis analysis_of(const Board& board) { return analyze(board, {{.seconds = 0}}); }
Analysis analysis_of(const char* rows) { return analysis_of(Board::from_xsb(rows)); }

Board with_wall(Board board, Place place) {
  board[place] = {.wall = true};
  return board;
}

/// Each shortest solution, as the squares on which every box stands in turn.
using Routes = std::vector<std::vector<Place>>;

class AllShortest {
 public:
  explicit AllShortest(const Board& board) : game_(board) {
    std::vector<std::set<NaiveGame::State>> layers = {{game_.start()}};
    std::set<NaiveGame::State> seen = {game_.start()};
    while (!layers.back().empty() &&
           std::none_of(layers.back().begin(), layers.back().end(),
                        [&](const auto& state) { return game_.is_solved(state); })) {
      std::set<NaiveGame::State> next;
      for (const NaiveGame::State& state : layers.back()) {
        for (const NaiveGame::State& pushed : pushes_from(state)) {
          if (seen.insert(pushed).second) {
            next.insert(pushed);
          }
        }
      }
      layers.push_back(next);
    }
    std::erase_if(layers.back(), [&](const auto& state) { return !game_.is_solved(state); });
    for (std::size_t depth = layers.size() - 1; depth-- > 0;) {
      std::erase_if(layers[depth], [&](const auto& state) {
        const auto next = pushes_from(state);
        return std::none_of(next.begin(), next.end(),
                            [&](const auto& pushed) { return layers[depth + 1].contains(pushed); });
      });
    }
    Routes routes;
    for (const Place box : board.boxes()) {
      routes.push_back({box});
    }
    list(game_.start(), layers, 0, routes);
  }

  std::vector<Routes> solutions;

 private:
  [[nodiscard]] std::vector<NaiveGame::State> pushes_from(NaiveGame::State state) const {
    std::vector<NaiveGame::State> all;
    for (const char16_t square : game_.reach(state)) {
      state[0] = square;
      for (const char letter : {'l', 'u', 'r', 'd'}) {
        const auto next = game_.after_move(state, letter);
        if (next && !NaiveGame::have_same_boxes(state, *next)) {
          all.push_back(*next);
        }
      }
    }
    return all;
  }

  void list(const NaiveGame::State& state, const std::vector<std::set<NaiveGame::State>>& layers,
            std::size_t depth, const Routes& routes) {
    if (!layers[depth].contains(state)) {
      return;
    }
    if (depth + 1 == layers.size()) {
      solutions.push_back(routes);
      return;
    }
    for (const NaiveGame::State& next : pushes_from(state)) {
      Routes longer = routes;
      for (std::vector<Place>& route : longer) {
        if (route.back() == game_.place_of(next[0])) {
          route.push_back(game_.place_of(next[next.find_first_not_of(state.substr(1), 1)]));
          break;
        }
      }
      list(next, layers, depth + 1, longer);
    }
  }

  NaiveGame game_;
};

/// Each box's goal, and how often it passes to the left of each wall going down rather than up.
std::vector<int> routing_of(const Board& board, const Routes& routes) {
  std::vector<int> routing;
  for (const std::vector<Place>& route : routes) {
    routing.insert(routing.end(), {route.back().row, route.back().column});
    for (Place wall; wall.row < board.height(); ++wall.row) {
      for (wall.column = 0; wall.column < board.width(); ++wall.column) {
        int passes = 0;
        for (std::size_t step = 1; step < route.size() && board[wall].wall; ++step) {
          const Place from = route[step - 1];
          const Place to = route[step];
          const bool is_beside =
              from.column < wall.column && std::min(from.row, to.row) == wall.row;
          passes += is_beside ? to.row - from.row : 0;
        }
        routing.push_back(passes);
      }
    }
  }
  return routing;
}

std::vector<Place> naive_idle_boxes(const Board& board) {
  std::vector<Place> idle = board.boxes();
  std::erase_if(idle,
                [&](Place box) { return !board[box].goal || !is_solvable(with_wall(board, box)); });
  return idle;
}

std::vector<Place> naive_spare_squares(const Board& board) {
  const std::int64_t fewest = best_lengths(board, Objective::pushes)->pushes;
  const Board inside = filled_in(board);
  std::vector<Place> spare;
  for (Place place; place.row < board.height(); ++place.row) {
    for (place.column = 0; place.column < board.width(); ++place.column) {
      if (board[place] == Tile{} && !inside[place].wall) {
        const auto best = best_lengths(with_wall(board, place), Objective::pushes);
        if (best && best->pushes == fewest) {
          spare.push_back(place);
        }
      }
    }
  }
  return spare;
}

Board level_to_analyze(Random& random, int round) {
  return round % 2 == 0 ? small_level(random)
                        : solvable_level(random, {between(random, 4, 6), between(random, 4, 5),
                                                  between(random, 1, 3), 15});
}

TEST(Analysis, AgreesWithExhaustiveSearch) {
  Random random = seeded_random();
  std::map<std::string, int> met;
  for (int round = 0; round < rounds(400); ++round) {
    const Board board = level_to_analyze(random, round);
    SCOPED_TRACE('\n' + board.to_xsb());
    const Analysis analysis = analysis_of(board);
    const std::vector<Routes> all = AllShortest(board).solutions;
    ASSERT_EQ(analysis.result.status, all.empty() ? Status::unsolvable : Status::solved);
    ASSERT_EQ(analysis.optimal_solutions, std::to_string(all.size()));
    ASSERT_EQ(analysis.idle_boxes, naive_idle_boxes(board));
    ASSERT_EQ(analysis.difficulty.has_value(), !all.empty());
    if (all.empty()) {
      ASSERT_THAT(analysis.spare_squares.value(), IsEmpty());
      continue;
    }
    ASSERT_EQ(analysis.spare_squares, naive_spare_squares(board));
    ASSERT_TRUE(analysis.result.optimal);
    ASSERT_EQ(analysis.result.reason, "");

    std::set<std::vector<int>> routings;
    for (const Routes& routes : all) {
      routings.insert(routing_of(board, routes));
    }
    std::set<std::vector<int>> listed;
    for (const std::string& moves : analysis.different_solutions.value()) {
      ASSERT_THAT(all, testing::Contains(box_routes(board, moves)));
      ASSERT_TRUE(listed.insert(routing_of(board, box_routes(board, moves))).second);
    }
    ASSERT_EQ(listed.size(), std::min(routings.size(), most_different_solutions));
    ASSERT_EQ(analysis.has_more_different_solutions, routings.size() > listed.size());
    met["idle"] += analysis.idle_boxes->empty() ? 0 : 1;
    met["spare"] += analysis.spare_squares->empty() ? 0 : 1;
    met["routings"] += routings.size() > 1 ? 1 : 0;
    met["orders"] += all.size() > routings.size() ? 1 : 0;
  }
  EXPECT_THAT(met, testing::Each(testing::Pair(testing::_, testing::Gt(0))));
}

// On a small level each of the two ways to spare squares may hide the other's faults.
TEST(Analysis, EitherWayAloneFindsTheSpareSquares) {
  Random random = seeded_random();
  for (int round = 0; round < rounds(120); ++round) {
    const Board board = level_to_analyze(random, round);
    const Result best = solve(board, {Objective::pushes, {.seconds = 0}});
    if (best.status != Status::solved) {
      continue;
    }
    for (const auto make :
         {analyzing::make_spare_squares_engine, analyzing::make_shortest_ways_engine}) {
      analyzing::Findings findings(board, {});
      findings.begin(best);
      findings.raise_lower_bound(best.pushes);
      Budget budget({.seconds = 0});
      Meter meter(budget);
      Slice slice{meter, std::numeric_limits<Ticks>::max()};
      for (const auto engine = make(findings); engine->step(slice) == Engine::Step::paused;) {
      }
      ASSERT_EQ(findings.analysis().spare_squares, naive_spare_squares(board)) << board;
    }
  }
}

TEST(Analysis, CountsPastSixtyFourBits) {
  std::string rows;
  for (const char first : {'@', '-', '-'}) {
    rows += first + ('$' + std::string(15, '-')) + ".\n-" + std::string(17, '#') + '\n';
  }
  const Analysis analysis = analysis_of(rows.c_str());
  EXPECT_EQ(analysis.optimal_solutions, "1355345464406015082330");  // 48! / 16!^3
  EXPECT_THAT(analysis.different_solutions.value(), SizeIs(1));
  EXPECT_THAT(analysis_record("", {}, analysis),
              testing::HasSubstr("\"optimal_solutions\":1355345464406015082330,"));
}

TEST(Analysis, HandlesMoreSuspectsThanAWordHolds) {
  const std::string corridor(90, '-');
  const std::string wall = '-' + std::string(88, '#') + '-';
  const Analysis analysis =
      analysis_of(('@' + corridor.substr(1) + '\n' + wall + '\n' + corridor + '\n' +
                   std::string(89, '#') + "$\n" + std::string(89, '#') + ".\n")
                      .c_str());
  // Either way round the wall will do, so only the square above the box is needed.
  EXPECT_THAT(analysis.spare_squares.value(), SizeIs(180));
  EXPECT_THAT(*analysis.spare_squares, testing::Not(testing::Contains(Place{2, 89})));
}

TEST(Analysis, ABoxIsIdleEvenIfEveryShortestSolutionPushesIt) {
  const Board relay = Board::from_xsb(
      "--------\n"
      "--------\n"
      "-@$-*-.-\n"
      "--------\n");
  const Analysis relayed = analysis_of(relay);
  EXPECT_THAT(relayed.idle_boxes.value(), ElementsAre(Place{2, 4}));
  EXPECT_THAT(box_routes(relay, relayed.result.solution)[1], SizeIs(3));
}

TEST(Analysis, FindsAShortCutOnlyWhereTheRoutingDiffers) {
  const Board board = Board::from_xsb(
      "-------\n"
      "-------\n"
      "---#---\n"
      "@$---.-\n"
      "-------\n");
  const auto short_cut = [&](const char* intended) {
    const Analysis analysis = analyze(board, {{.seconds = 0}, intended});
    EXPECT_EQ(analysis.result.pushes, 4) << analysis.result.message;
    return analysis.short_cut;
  };
  EXPECT_EQ(short_cut("RRRR"), false);
  EXPECT_EQ(short_cut("drUluRurDldRRR"), false);
  EXPECT_EQ(short_cut("drUUluRRRRurDD"), true);
}

TEST(Analysis, ALevelThatStartsSolvedHasOneEmptySolution) {
  const Analysis analysis = analysis_of("@*-\n");
  EXPECT_EQ(analysis.optimal_solutions, "1");
  EXPECT_THAT(analysis.idle_boxes.value(), ElementsAre(Place{0, 1}));
  EXPECT_THAT(analysis.spare_squares.value(), ElementsAre(Place{0, 2}));
  EXPECT_EQ(analysis.difficulty.value().score, 0);
}

TEST(Analysis, AnUnplayableBoardOrAWrongSolutionIsInvalid) {
  EXPECT_EQ(analysis_of("$.\n").result.reason, "no_player");
  EXPECT_EQ(analyze(Board()).result.status, Status::invalid);
  const Analysis analysis = analyze(Board::from_xsb("@$-.\n"), {.intended = "R"});
  EXPECT_EQ(analysis.result.status, Status::invalid);
  EXPECT_THAT(analysis.result.message, testing::HasSubstr("intended"));
  EXPECT_FALSE(analysis.idle_boxes);
}

Board example(std::size_t number) {
  return read_levels(source_path("examples/first-steps.xsb")).at(number - 1).board;
}

TEST(Analysis, ALimitLeavesAnswersOpenButNeverWrong) {
  const Board board = example(3);
  const Analysis whole = analysis_of(board);
  const auto is_open_or = [](const auto& answer, const auto& right) {
    return !answer || answer == right;
  };
  std::set<std::string> reasons;
  for (std::uint64_t step = 1; step < 1'000'000; step *= 3) {
    const auto pool = std::make_shared<MemoryPool>(step * 16);
    for (const Limits& limits : {Limits{0, step}, Limits{0, 0, pool}}) {
      const Analysis part = analyze(board, {limits});
      reasons.insert(part.result.reason);
      EXPECT_TRUE(is_open_or(part.idle_boxes, whole.idle_boxes));
      EXPECT_TRUE(is_open_or(part.spare_squares, whole.spare_squares));
      EXPECT_TRUE(is_open_or(part.optimal_solutions, whole.optimal_solutions));
      EXPECT_TRUE(!part.difficulty || part.difficulty->score == whole.difficulty->score);
      EXPECT_EQ(part.result.reason.empty(),
                part.difficulty && part.idle_boxes && part.spare_squares && part.optimal_solutions);
    }
    EXPECT_EQ(pool->used(), 0U);
  }
  EXPECT_THAT(reasons, ElementsAre("", "memory_limit", "work_limit"));
}

TEST(Analysis, RunsInSlicesAndKeepsWhatItKnowsWhenCancelled) {
  AnalysisSearch search = start_analyzing(example(3), {{.seconds = 0}});
  EXPECT_EQ(search.analysis().result.status, Status::unknown);
  while (!search.analysis().result.optimal) {
    ASSERT_EQ(search.advance(), Search::Step::worked);
  }
  EXPECT_EQ(search.progress().lower_bound, search.progress().best_length);
  search.cancel();
  EXPECT_EQ(search.advance(), Search::Step::finished);
  EXPECT_EQ(search.result().status, Status::solved);
  EXPECT_EQ(search.result().reason, "cancelled");
  EXPECT_FALSE(search.analysis().optimal_solutions);
}

TEST(Analysis, ThreadsChangeNoAnswer) {
  const auto answers = [](int threads) {
    const Analysis analysis = analyze(example(3), {{.seconds = 0}}, threads);
    return std::tuple(analysis.difficulty.value().score, analysis.spare_squares,
                      analysis.different_solutions, analysis.optimal_solutions);
  };
  EXPECT_EQ(answers(3), answers(1));
}

TEST(Difficulty, OrdersACollection) {
  const std::vector<Analysis> in_order = {
      analysis_of("@*\n"),     analysis_of("@$.\n"),
      analysis_of(example(3)), {.result = {.status = Status::unknown}},
      analysis_of("@.$\n"),    analysis_of("@\n"),
  };
  for (std::size_t first = 0; first < in_order.size(); ++first) {
    for (std::size_t second = 0; second < in_order.size(); ++second) {
      EXPECT_EQ(is_easier(in_order[first], in_order[second]), first < second) << first << second;
    }
  }
}

TEST(Difficulty, ALongerWalkAddsNothing) {
  const auto score_with = [](const std::string& passage) {
    const std::string wall(passage.size(), '#');
    return analysis_of((wall + "    \n" + passage + " $$ \n" + wall + " .. \n").c_str())
        .difficulty.value()
        .score;
  };
  EXPECT_EQ(score_with("@" + std::string(30, '-')), score_with("@"));
}

TEST(Difficulty, ALongCorridorIsEasyAndOutOfRange) {
  const Analysis corridor = analysis_of(("@$" + std::string(400, '-') + ".\n").c_str());
  const Analysis puzzle = analyze(example(3), {.only_difficulty = true});
  EXPECT_LT(corridor.difficulty.value().score, puzzle.difficulty.value().score);
  EXPECT_FALSE(corridor.difficulty->is_in_range);
  EXPECT_TRUE(puzzle.difficulty->is_in_range);
  EXPECT_FALSE(puzzle.spare_squares);
}

}  // namespace
}  // namespace soko::test
