// The portfolio. docs/solver.md explains each lane.
#include <utility>

#include "solver/recipe.hpp"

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
  return {.order = std::move(order), .greedy_advisor = true, .weighted = true, .novelty = true};
}

Strategy within(std::size_t moves_per_box, Strategy strategy) {
  strategy.moves_per_box = moves_per_box;
  return strategy;
}

Strategy local(Strategy strategy) {
  strategy.local = true;
  return strategy;
}

std::vector<Leg> straight(Direction direction, Strategy strategy, std::uint64_t patience = 0) {
  return {{direction, Leg::Aim::far_end, std::move(strategy), patience}};
}

/// A scout loosens the far end, and the pursuit aims at the board that it leaves.
std::vector<Leg> halfway(Direction direction, Strategy scout, Strategy pursuit) {
  return {{opposite(direction), Leg::Aim::away, within(8, std::move(scout)), 150},
          {direction, Leg::Aim::find, std::move(pursuit), 500}};
}

/// A few boxes at a time, for levels that are large but hold no great difficulty.
std::vector<Leg> hasty() {
  Strategy strategy = local(within(30, probing({cell(distance)})));
  strategy.boxes_at_once = 2;
  strategy.rough = true;
  return {{backward, Leg::Aim::far_end, strategy, 400},
          {forward, Leg::Aim::far_end, strategy, 400}};
}

std::vector<Leg> planned() {
  Strategy unpack = probing({cell(boxes), cell(regions), cramped, huddled});
  unpack.advisors = {regions};
  unpack.explorer = true;
  const Strategy pack{
      .order = {cell(unpacked), cell(regions), clumped, cell(out_of_plan), cramped, distance},
      .advisors = {unpacked, regions},
      .explorer = true,
      .weighted = true,
      .novelty = true};
  return {{backward, Leg::Aim::exits, unpack, 200}, {forward, Leg::Aim::plan, pack, 1000}};
}

std::vector<Recipe> make_recipes() {
  const Strategy loosen = local(probing({cell(regions), blame, cell(wedged), huddled}));
  const Strategy scatter = probing({cell(regions), cell(clumped + (3 * blame)), huddled});
  const Strategy open =
      local(probing({cell(regions), cell(shut_off + (3 * blame)), cell(cramped), huddled}));

  const Strategy keep_loose =
      within(30, probing({cell(regions), cell(misplaced), wedged, distance}));
  const Strategy keep_room = within(
      30, probing({cell(regions), cell(misplaced), distance + (8 * cramped) + (4 * clumped)}));
  const Strategy keep_near = local(within(
      30, probing({cell(regions), cell((4 * misplaced) + cramped), distance + (8 * cramped)})));
  const Strategy fill = probing({cell(misplaced), cell(regions), cell(distance)});
  const Strategy sweep = local(probing({cell(regions), cell(unswept), misplaced}));
  return {
      {.name = "hasty", .legs = hasty(), .share = 200, .delay = 5000, .runs_once = true},
      {"forward", straight(forward, greedy()), 4},
      {"backward", straight(backward, greedy()), 4},
      {"loosen", halfway(forward, loosen, keep_loose), 9, 500},
      {"scatter", halfway(forward, scatter, keep_room), 9, 500},
      {"plan", planned(), 8, 500},
      {"loosen back", halfway(backward, loosen, keep_loose), 8, 2000},
      {"scatter back", halfway(backward, scatter, fill), 8, 2000},
      {"open", halfway(forward, open, keep_near), 7, 2000},
      {"open back", halfway(backward, open, keep_near), 7, 2000},
      {"sweep", straight(forward, sweep, 600), 3, 2000},
      {"tables", {}, 9, 1000},
  };
}

}  // namespace

const Portfolio& standard_portfolio() {
  static const Portfolio portfolio{.lanes = make_recipes()};
  return portfolio;
}

}  // namespace soko
