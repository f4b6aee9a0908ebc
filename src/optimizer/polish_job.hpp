// The solver, followed by a short optimization: searches over macro moves find solutions that
// wander.
#pragma once

#include <cstdint>
#include <memory>

#include "runtime/problem.hpp"

namespace soko {

/// The polish gets a share of the search's work, allowances for each move and each wasted push, and
/// `extra_work`. A limit or a cancellation during it gives the best solution so far.
std::unique_ptr<Job> with_polish(std::unique_ptr<Job> search, const Board& board,
                                 const Limits& limits, std::uint64_t extra_work = 0);

/// The lanes, with the polish.
std::unique_ptr<Job> make_polished_solve_job(const Board& board, const Limits& limits,
                                             const RunOptions& options = {},
                                             std::uint64_t extra_work = 0);

}  // namespace soko
