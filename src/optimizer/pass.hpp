// One attempt to shorten a path, made in small steps so that it can be paused or dropped.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "optimizer/path.hpp"
#include "optimizer/scratch_board.hpp"
#include "runtime/engine.hpp"

namespace soko::optimizer {

/// A pass has its scratch board to itself. That and the path must outlive it. After an exception
/// has left a step, only findings() may be called.
class Pass : public Steppable {
 public:
  /// It also pauses once the budget has ended, which is cheaper than to be unwound.
  Step step(Slice& slice) final {
    while (!slice.is_over() && !slice.meter.budget().has_stopped()) {
      ++slice.positions;
      if (!try_next()) {
        return Step::ran_dry;
      }
    }
    return Step::paused;
  }
  /// A whole solution that is better than the path, if there is one so far. This ends the pass.
  virtual std::optional<std::string> findings() = 0;
  /// It ran to its end and left out nothing, so no other pass can shorten its findings.
  [[nodiscard]] virtual bool was_exhaustive() const { return false; }
  /// False once there is no more to try.
  virtual bool try_next() = 0;
};

/// How far a vicinity search strays from the path.
struct Vicinity {
  static constexpr int most_strays = 6;

  int strays = 1;  ///< Boxes that may be elsewhere than on the path.
  int width = 1;   ///< Positions expanded for each push of the path and each kind of straying.
  int slack = 0;   ///< Moves by which a position may seem to be behind the path.
};

std::unique_ptr<Pass> search_vicinity(ScratchBoard& scratch, const Path& path, Vicinity vicinity);

/// Swaps neighbouring blocks of runs, of at most `span` runs together, to save walking.
std::unique_ptr<Pass> reorder_runs(ScratchBoard& scratch, const Path& path, std::size_t span);

/// Solves each slice in which only so many boxes move again, exactly, with the others as walls. A
/// slice is given up after so many positions for each of its pushes.
std::unique_ptr<Pass> resolve_slices(ScratchBoard& scratch, const Path& path, std::size_t boxes,
                                     std::size_t positions_per_push);

/// Polishes another solution while it may yet beat the path, and begins no pass after `ticks`. Its
/// findings may be dearer than that.
std::unique_ptr<Pass> try_rival(ScratchBoard& scratch, const Path& path, std::string moves,
                                Ticks ticks);

}  // namespace soko::optimizer
