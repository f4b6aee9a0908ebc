// Which exact searches work on an objective, and what share of the effort each gets.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "base/memory.hpp"
#include "optimal/bounds/conflict_log.hpp"
#include "optimal/prover.hpp"
#include "runtime/scheduler.hpp"

namespace soko::optimal {

struct ProverRecipe {
  Terms terms;
  /// Called when its first turn comes, and after it was dropped. Null if it does not suit the
  /// level.
  std::function<std::shared_ptr<Prover>(Teamwork, MemoryAccount&, Meter&)> make;
  /// It gets no turn until the objective's first part is settled.
  bool is_for_second_part = false;
  /// Another seed makes another search, so a thread with nothing to do may run a copy.
  bool takes_copies = false;
};

/// The board, its grid and the budget must outlive the recipes and all that they make. There may
/// be no descent.
std::vector<ProverRecipe> portfolio(const Board& board, const Grid& grid, Objective objective,
                                    const Budget& budget, const std::shared_ptr<Prover>& descent);

}  // namespace soko::optimal
