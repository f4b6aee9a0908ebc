// The portfolio. docs/internals/solver.md explains each lane.
#include <utility>

#include "board/avx2_twin.hpp"
#include "solver/exhaustive_lane.hpp"
#include "solver/feature_search/search_lane.hpp"
#include "solver/mending/mending_lane.hpp"
#include "solver/tables_lane.hpp"

namespace soko {
namespace {

using enum Measure;
using enum Direction;

Criterion operator*(int weight, Measure measure) {
  Criterion product(measure);
  product.terms.front().weight = weight;
  return product;
}

Criterion operator+(Criterion sum, const Criterion& more) {
  sum.terms.insert(sum.terms.end(), more.terms.begin(), more.terms.end());
  return sum;
}

Criterion cell(Criterion criterion) {
  criterion.parts_cells = true;
  return criterion;
}

/// Best first by the distance that is left, and nothing else.
Strategy greedy() { return {.order = {distance, regions}}; }

/// Cells take turns, and a move is free if it is the best or does something new.
Strategy probing(std::vector<Criterion> order) {
  return {
      .order = std::move(order), .greedy_advisor = true, .weighted = true, .novelty = Novel::boxes};
}

Strategy within(std::size_t moves_per_box, Strategy strategy) {
  strategy.moves_per_box = moves_per_box;
  return strategy;
}

Strategy local(Strategy strategy) {
  strategy.local = true;
  return strategy;
}

Strategy by_chambers(std::vector<Criterion> order) {
  return {.order = std::move(order),
          .greedy_advisor = true,
          .weighted = true,
          .local = true,
          .by_chambers = true};
}

Strategy sampling(Strategy strategy) {
  strategy.samples = true;
  return strategy;
}

std::vector<Phase> straight(Direction direction, Strategy strategy, std::uint64_t patience = 0) {
  return {{direction, Phase::Aim::far_end, std::move(strategy), patience}};
}

/// A scout loosens the far end, and the pursuit aims at the board that it leaves.
std::vector<Phase> halfway(const Parameters& given, Direction direction, Strategy scout,
                           Strategy pursuit) {
  return {
      {opposite(direction), Phase::Aim::away,
       sampling(within(given.search_scout_moves_per_box, std::move(scout))), given.patience_scout},
      {direction, Phase::Aim::find, sampling(std::move(pursuit)), given.patience_pursuit}};
}

/// Brings the boxes to the aim, and keeps the floor in one piece meanwhile.
Strategy keep_open(const Parameters& given) {
  return within(given.search_pursuit_moves_per_box,
                probing({cell(regions), cell(misplaced), distance}));
}

/// A few boxes at a time, for levels that are large but hold no great difficulty.
std::vector<Phase> hasty(const Parameters& given) {
  Strategy strategy = local(within(given.search_pursuit_moves_per_box, probing({cell(distance)})));
  strategy.boxes_at_once = given.search_hasty_boxes;
  strategy.rough = true;
  return {{backward, Phase::Aim::far_end, strategy, given.patience_hasty},
          {forward, Phase::Aim::far_end, strategy, given.patience_hasty}};
}

std::vector<Phase> in_packing_order(const Parameters& given) {
  Strategy unpack = probing({cell(boxes), cell(regions), cramped, near_origin});
  unpack.advisors = {regions};
  unpack.explorer = true;
  const Strategy pack{
      .order = {cell(unpacked), cell(regions), clumped, cell(out_of_order), cramped, distance},
      .advisors = {unpacked, regions},
      .explorer = true,
      .weighted = true,
      .novelty = Novel::boxes};
  return {{backward, Phase::Aim::exits, unpack, given.patience_unpacking},
          {forward, Phase::Aim::packing, pack, given.patience_packing}};
}

std::vector<Phase> by_deliveries(const Parameters& given) {
  std::vector<Phase> phases = in_packing_order(given);
  for (Phase& phase : phases) {
    phase.strategy.delivers = true;
    phase.patience = phase.aim == Phase::Aim::exits ? given.patience_courier_unpacking
                                                    : given.patience_courier_packing;
  }
  return phases;
}

std::vector<Phase> mending(const Parameters& given, const std::vector<Strategy>& scouts,
                           const std::vector<Strategy>& pursuits) {
  std::vector<Phase> phases;
  phases.reserve(scouts.size() + pursuits.size());
  for (const Strategy& scout : scouts) {
    phases.push_back({.aim = Phase::Aim::away,
                      .strategy = sampling(within(given.search_scout_moves_per_box, scout)),
                      .patience = given.patience_draft_scout});
  }
  for (const Strategy& pursuit : pursuits) {
    phases.push_back({.aim = Phase::Aim::find,
                      .strategy = sampling(pursuit),
                      .patience = given.patience_draft_pursuit});
  }
  return phases;
}

/// The same with searches that go by chambers.
std::vector<Phase> mending_by_chambers(const Parameters& given) {
  const Criterion crowding = clumped + (given.weight_blame * blame);
  const auto scout = [&](std::vector<Criterion> order) {
    return Phase{.aim = Phase::Aim::away,
                 .strategy = by_chambers(std::move(order)),
                 .patience = given.doors_draft_patience};
  };
  return {scout({cell((2 * regions) + crowding), near_origin}),
          scout({cell(shut_off), cell(crowding), near_origin}),
          {.aim = Phase::Aim::find,
           .strategy = by_chambers({distance, regions}),
           .patience = given.doors_draft_patience}};
}

/// Dives pull as many boxes off the goals as they can, and leave the player room.
std::vector<Phase> after_dives(const Parameters& given, std::vector<Phase> phases) {
  for (Strategy dive : {probing({cell(shut_off), cell(unmoved), near_origin}),
                        probing({cell(shut_off), cell(unmoved), cramped, near_origin})}) {
    dive.novelty = Novel::holes;
    phases.push_back({backward, Phase::Aim::anchor,
                      local(within(given.search_scout_moves_per_box, dive)), given.patience_dive});
  }
  return phases;
}

}  // namespace

[[gnu::cold]] Portfolio portfolio_for(const Parameters& given) {
  const Criterion blamed = given.weight_blame * blame;
  const Criterion strays = given.weight_misplaced * misplaced;
  const Strategy loosen = local(probing({cell(regions), blame, cell(wedged), near_origin}));
  const Strategy scatter = probing({cell(regions), cell(clumped + blamed), near_origin});
  const Strategy open =
      local(probing({cell(regions), cell(shut_off + blamed), cell(cramped), near_origin}));

  const Strategy keep_loose = within(given.search_pursuit_moves_per_box,
                                     probing({cell(regions), cell(misplaced), wedged, distance}));
  const Strategy keep_near = local(within(given.search_pursuit_moves_per_box,
                                          probing({cell(regions), cell(strays + cramped),
                                                   distance + (given.weight_cramped * cramped)})));
  const Strategy sweep = local(
      within(given.search_sweep_moves_per_box, probing({cell(regions), cell(unswept), misplaced})));
  const Strategy move_all = local(probing({cell(shut_off), unmoved}));
  const auto nearby = [&](std::vector<Criterion> order) {
    return local(within(given.search_pursuit_moves_per_box, probing(std::move(order))));
  };
  const std::vector<Phase> mend =
      mending(given, {loosen, scatter, open, move_all},
              {keep_near, nearby({cell(misplaced), cell(regions), distance}),
               nearby({cell(distance), regions}),
               nearby({cell(strays + (given.weight_regions * regions) + distance)})});
  const Habits by_squares = {given.patience_mending,         given.mend_attempts,
                             given.draft_pool_chance,        given.mend_scout_chance,
                             given.mend_pin_chance,          100,
                             given.mend_boxes_for_full_share};
  const Habits at_doors = {given.doors_patience,
                           given.doors_attempts,
                           given.doors_pool_chance,
                           given.doors_scout_chance,
                           given.doors_pin_chance,
                           given.doors_pin_chance,
                           given.doors_boxes_for_full_share};
  constexpr Algorithm search = algorithm<SearchLane>;
  constexpr Algorithm mends = algorithm<MendingLane>;
  constexpr Algorithm exhausts = algorithm<ExhaustiveLane>;
  const auto terms = [](const char* name, int share, Work delay, std::size_t team) {
    return Terms{.name = name, .share = share, .delay = ticks_of(delay), .team = team};
  };
  Terms urgent = terms("hasty", given.hasty_share, given.hasty_delay, 0);
  urgent.is_urgent = true;
  // The teams go mostly by direction, so that each has the deadlock caches of one to itself.
  Portfolio lanes = {
      {urgent, search, hasty(given), true},
      {terms("forward", given.forward_share, given.forward_delay, 0), search,
       straight(forward, greedy())},
      {terms("backward", given.backward_share, given.backward_delay, 1), search,
       straight(backward, greedy())},
      {terms("loosen", given.loosen_share, given.loosen_delay, 0), search,
       halfway(given, forward, loosen, keep_open(given))},
      {terms("scatter", given.scatter_share, given.scatter_delay, 0), search,
       halfway(given, forward, scatter, keep_open(given))},
      {terms("plan", given.plan_share, given.plan_delay, 0), search, in_packing_order(given)},
      {terms("courier", given.courier_share, given.courier_delay, 1), search, by_deliveries(given)},
      {terms("loosen-back", given.loosen_back_share, given.loosen_back_delay, 1), search,
       halfway(given, backward, loosen, keep_loose)},
      {terms("open", given.open_share, given.open_delay, 0), search,
       halfway(given, forward, open, keep_near)},
      {terms("sweep", given.sweep_share, given.sweep_delay, 1), search,
       straight(forward, sweep, given.patience_sweep)},
      {terms("mend", given.mend_share, given.mend_delay, 0), mends, mend, false, by_squares},
      {terms("mend-too", given.mend_share, given.mend_delay, 1), mends, mend, false, by_squares},
      {terms("doors", given.doors_share, given.doors_delay, 0), mends, mending_by_chambers(given),
       false, at_doors},
      {terms("doors-too", given.doors_share, given.doors_delay, 1), mends,
       mending_by_chambers(given), false, at_doors},
      {terms("dive", given.dive_share, given.dive_delay, 0), mends, after_dives(given, mend), false,
       by_squares},
      {terms("dive-too", given.dive_share, given.dive_delay, 1), mends, after_dives(given, mend),
       false, by_squares},
      {terms("tables", given.tables_share, given.tables_delay, 1), algorithm<TablesLane>},
      {terms("exhaustive", given.exhaustive_share, given.exhaustive_delay, 0),
       exhausts,
       {{forward}}},
      {terms("exhaustive-back", given.exhaustive_back_share, given.exhaustive_back_delay, 1),
       exhausts,
       {{backward}}},
  };
  std::erase_if(lanes, [](const Recipe& lane) { return lane.terms.share == 0; });
  return lanes;
}

const Portfolio& standard_portfolio() {
  if (const auto twin = avx2_twin<standard_portfolio>()) {
    return twin();
  }
  static const Portfolio portfolio = portfolio_for(default_parameters);
  return portfolio;
}

}  // namespace soko
