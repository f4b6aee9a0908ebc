// A job of one search, which is tried before a dearer job and may well give up.
#pragma once

#include <memory>
#include <optional>

#include "base/memory.hpp"
#include "runtime/engine.hpp"
#include "runtime/job.hpp"

namespace soko {

/// It ends by setting its verdict, or by giving up.
class Soloist : public Steppable {
 public:
  /// Where it takes its memory from.
  explicit Soloist(MemoryPool& pool) : account(pool) {}

  MemoryAccount account;
  std::optional<Result> verdict;
};

/// The result is `unknown` if the search gives up, runs short of memory or meets a limit. The name
/// is for the statistics.
std::unique_ptr<Job> make_solo_job(const char* name, std::unique_ptr<Soloist> search,
                                   const Board& board, const Limits& limits);

}  // namespace soko
