// The optimizer as a job: passes over the best solution so far, on any number of threads.
#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <string_view>

#include "optimizer/standings.hpp"
#include "runtime/problem.hpp"
#include "soko/optimize.hpp"

namespace soko {

struct OptimizerTerms {
  /// It ends early once no pass promises to save a move, or a push, within so many ticks.
  double patience = std::numeric_limits<double>::infinity();
  /// It also tries other plans, which is of use only with some effort to spare.
  bool replans = false;
  /// It runs beside provers, and may solve the level again.
  bool is_thorough = false;
  /// Where the player must end, as each solution that it is given does.
  std::optional<Place> exit;
};

/// It starts from the standings' best, takes up what others post there, and posts its own gains.
std::unique_ptr<Problem> make_optimizing(std::shared_ptr<optimizer::Standings> standings,
                                         Objective objective, const OptimizerTerms& terms);

/// For one objective, and with no prover.
std::unique_ptr<Job> make_optimize_job(const Board& board, std::string_view solution,
                                       const OptimizeOptions& options,
                                       const OptimizerTerms& terms = {});

}  // namespace soko
