// The solver: any solution, as soon as possible, or a proof that there is none.
#pragma once

#include <memory>

#include "runtime/problem.hpp"
#include "solver/recipe.hpp"

namespace soko {

/// Tests may give a portfolio of their own, which must outlive the job.
std::unique_ptr<Job> make_solve_job(const Board& board, const Limits& limits,
                                    const RunOptions& options = {},
                                    const Portfolio* portfolio = nullptr);

/// The grid is the board's, with its fixtures as walls. If it bars pushes, `unsolvable` means
/// nothing. If it has an exit, the start must not meet that already.
std::unique_ptr<Job> make_solve_job_on(const Grid& grid, const Board& board, const Limits& limits,
                                       const RunOptions& options,
                                       const Portfolio* portfolio = nullptr);

}  // namespace soko
