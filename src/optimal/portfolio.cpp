#include "optimal/portfolio.hpp"

#include "optimal/searches/layer_search.hpp"
#include "optimal/searches/move_search.hpp"
#include "optimal/searches/narrow_search.hpp"
#include "optimal/searches/push_search.hpp"
#include "optimal/searches/split_search.hpp"
#include "optimal/searches/two_way_search.hpp"

namespace soko::optimal {

std::vector<ProverRecipe> portfolio(const Board& board, const Grid& grid, Objective objective,
                                    const Budget& budget, const std::shared_ptr<Prover>& descent) {
  const Parameters& given = parameters_of(budget.limits());
  const auto by_layers = [&grid](Teamwork /*teamwork*/, MemoryAccount& account, Meter& meter) {
    return make_layer_search(grid, account, meter);
  };
  const auto two_way = [&grid, objective](Teamwork /*teamwork*/, MemoryAccount& account,
                                          Meter& meter) {
    return make_two_way_search(grid, objective, account, meter);
  };
  const auto by_pushes = [&grid](Teamwork teamwork, MemoryAccount& account, Meter& meter) {
    return make_push_search(grid, teamwork, account, meter);
  };
  const auto by_split = [&grid](Teamwork teamwork, MemoryAccount& account, Meter& meter) {
    return make_split_search(grid, teamwork, account, meter);
  };
  const auto narrow = [&](Teamwork teamwork, MemoryAccount& /*account*/, Meter& /*meter*/) {
    return make_narrow_search(board, grid, budget, teamwork.seed);
  };
  const auto by_moves = [&grid, objective](Teamwork /*teamwork*/, MemoryAccount& account,
                                           Meter& meter) {
    return make_move_search(grid, objective, account, meter);
  };
  const auto terms = [](const char* name, int share, Work delay) {
    return Terms{
        .name = name, .share = share, .delay = ticks_of(delay), .shortest_slice = 2'000'000};
  };

  std::vector<ProverRecipe> recipes;
  const bool has_layers = given.layers_share > 0 && suits_layer_search(grid, objective);
  if (has_layers) {
    // With its share it has finished, or given up, before the others' delay is over.
    recipes.push_back({terms("layers", given.layers_share, given.layers_delay), by_layers});
  }
  recipes.push_back(
      {terms("two-way", given.two_way_share, has_layers ? given.two_way_delay : 0), two_way});
  if (counts_pushes_first(objective)) {
    recipes.push_back({terms("pushes", given.pushes_share, given.pushes_delay), by_pushes});
    recipes.push_back(
        {terms("split", given.split_share, given.split_delay), by_split, false, true});
    recipes.push_back({terms("split-too", given.split_too_share, given.split_too_delay), by_split});
    recipes.push_back(
        {terms("narrow", given.narrow_share, given.narrow_delay), narrow, false, true});
  }
  if (objective != Objective::pushes) {
    recipes.push_back({terms("moves", given.moves_share, given.moves_delay), by_moves,
                       counts_pushes_first(objective)});
  }
  if (descent) {
    recipes.push_back({terms("descent", given.descent_share, given.descent_delay),
                       [descent](Teamwork /*teamwork*/, MemoryAccount& /*account*/,
                                 Meter& /*meter*/) { return descent; }});
  }
  std::erase_if(recipes, [](const ProverRecipe& recipe) { return recipe.terms.share == 0; });
  return recipes;
}

}  // namespace soko::optimal
