// Proving a solution shortest. Exact searches raise a floor while the ordinary solver and the
// optimizer lower a ceiling; the job ends when the two meet, and reports both if a limit comes
// first.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "optimizer/standings.hpp"
#include "runtime/problem.hpp"

namespace soko {
namespace optimal {

/// The same reason as the ordinary solver would give: of the level as drawn, fixtures as boxes. It
/// is searched_all() if no fault shows without a search.
Fault why_unsolvable(const Board& board, Meter& meter);

}  // namespace optimal

/// The exact searches alone, beside an optimizer with which they share the standings.
std::unique_ptr<Problem> make_proving(optimizer::Standings& standings, Objective objective);

/// It starts from the `solutions`, which must all solve the board.
std::unique_ptr<Job> make_optimal_job(const Board& board, Objective objective, const Limits& limits,
                                      const RunOptions& options = {},
                                      const std::vector<std::string>& solutions = {});

}  // namespace soko
