// Decides a position that comes with no past, so that following hints wins even for a caller who
// gives each position as a level of its own.
//
// A search on one thread always finds the same plan from the same position. So this can see what
// the next hints will say, and follows them until they win, come to a position that no game can
// visit twice, or go round. If they go round, the plan with the fewest pushes on that circle is
// taken over by every position that lies on it and leads to the circle, unless its own is as short.
// Each of those finds the same circle, and so they agree.
//
// The hints after that revision may go round too, and are revised in the same way. This ends: a new
// circle holds a position with a plan that was taken over, so its shortest plan is shorter than the
// old circle's. The idea is that of contracting cycles in Chu, Liu and Edmonds's arborescences.
#pragma once

#include <functional>
#include <memory>

#include "runtime/job.hpp"

namespace soko::hinting {

/// Starts a search that always finds the same plan from the same position.
using Planner = std::function<std::unique_ptr<Job>(const Board& position, const Limits& limits)>;

/// Looking ahead ends at half of a limit. The result then has the best plan so far.
std::unique_ptr<Job> make_foresight_job(const Board& position, const Limits& limits,
                                        Planner planner);

}  // namespace soko::hinting
