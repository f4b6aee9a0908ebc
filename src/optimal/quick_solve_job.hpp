// Any solution, as soon as possible. The lanes are slow to start and their solutions need a polish,
// so a small level is first searched for its fewest moves, and a large one is given to the porter.
#pragma once

#include <cstdint>
#include <memory>

#include "runtime/problem.hpp"

namespace soko {

std::unique_ptr<Job> make_quick_solve_job(const Board& board, const Limits& limits,
                                          const RunOptions& options = {});

/// For hints: the same without the search for the fewest moves, whose solutions leave a box half
/// way whenever that saves a step.
std::unique_ptr<Job> make_planning_job(const Board& board, const Limits& limits,
                                       std::uint64_t extra_polish);

}  // namespace soko
