// The optimizer and the provers together: one of each for every objective, with one budget. They
// share their solutions, and an objective gets no more effort once its best is proven.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "runtime/job.hpp"
#include "soko/optimize.hpp"
#include "soko/verify.hpp"

namespace soko {

/// The `given` must all solve the board, and end on `exit` if there is one. Of the options, it
/// heeds the objectives, the limits, the seed, the checkpoint and what is proven.
std::unique_ptr<Job> make_shorten_job(const Board& board, const std::vector<Replay>& given,
                                      const OptimizeOptions& options,
                                      std::optional<Place> exit = {});

}  // namespace soko
