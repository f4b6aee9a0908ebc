// Reordering: the same pushes in an order with less walking. Two neighbouring blocks of runs change
// places, which moves any number of boxes at once where a vicinity search can move only a few.
// Walks on the empty floor tell which swaps may pay, and only those are played out.
#include <algorithm>
#include <vector>

#include "optimizer/pass.hpp"

namespace soko::optimizer {
namespace {

class Reordering final : public Pass {
 public:
  Reordering(ScratchBoard& scratch, const Path& path, std::size_t span)
      : scratch_(scratch), path_(path), span_(span), runs_(scratch.account()) {
    scratch_.reset_boxes();
    for (std::size_t stop = 0; stop < path_.pushes(); ++stop) {
      scratch_.meter().spend(10);
      if (stop == 0 || path_.is_between_runs(stop)) {
        runs_.push_back({.first = static_cast<std::uint32_t>(stop), .approach = path_.walk(stop)});
      } else {
        runs_.back().inner_steps += path_.walk(stop);
      }
      runs_.back().last = static_cast<std::uint32_t>(stop + 1);
    }
  }

  bool try_next() override {
    if (first_ + 1 >= runs_.size()) {
      return false;
    }
    if (++middle_ >= std::min(runs_.size(), first_ + span_)) {
      toggle(runs_[first_]);
      middle_ = ++first_;
    } else if (try_bringing_forward()) {
      middle_ = first_;
    }
    return true;
  }

  std::optional<std::string> findings() override {
    if (changed_end_ == 0) {
      return std::nullopt;
    }
    std::vector<BoxStep> pushes;
    for (std::size_t run = 0; run < changed_end_; ++run) {
      for (std::size_t stop = runs_[run].first; stop < runs_[run].last; ++stop) {
        pushes.push_back(path_.push(stop));
      }
    }
    return scratch_.splice(path_, pushes, pushes.size());
  }

 private:
  struct Run {
    std::uint32_t first = 0;  // Stops of the path.
    std::uint32_t last = 0;
    int approach = 0;  // Steps before its first push, and between its pushes.
    int inner_steps = 0;

    [[nodiscard]] int steps() const { return approach + inner_steps; }
  };

  /// How much longer than before one walk may get.
  static constexpr int leeway = 12;

  [[nodiscard]] Square start_of(const Run& run) const { return path_.push(run.first).stand(); }
  [[nodiscard]] Square end_of(const Run& run) const { return path_[run.last].last.from; }
  [[nodiscard]] Square player_before(std::size_t run) const {
    return run == 0 ? scratch_.grid().player() : end_of(runs_[run - 1]);
  }
  int least_walk(Square from, std::size_t run) {
    return run == runs_.size() ? 0 : scratch_.steps_to(start_of(runs_[run]))[from];
  }

  void toggle(const Run& run) {
    scratch_.toggle(path_.push(run.first).from);
    scratch_.toggle(path_[run.last].last.to);
  }

  /// The shortest walk, looked for first where it most likely is.
  std::optional<int> walk(Square from, Square to, int likely) {
    const std::optional<int> steps = scratch_.walk(from, to, likely);
    return steps ? steps : scratch_.walk(from, to, likely + leeway);
  }

  /// Plays a run and adds it to the trial. If that cannot be done, nothing changes.
  bool play(Run run, int likely_approach) {
    Square player = trial_.empty() ? player_before(first_) : end_of(trial_.back());
    run.inner_steps = 0;
    std::size_t stop = run.first;
    for (; stop < run.last; ++stop) {
      scratch_.meter().spend(12);
      const BoxStep push = path_.push(stop);
      const bool is_first = stop == run.first;
      const std::optional<int> steps =
          scratch_.has_box(push.from) && scratch_.is_free(push.to)
              ? walk(player, push.stand(), is_first ? likely_approach : path_.walk(stop))
              : std::nullopt;
      if (!steps) {
        break;
      }
      (is_first ? run.approach : run.inner_steps) = *steps + run.inner_steps;
      scratch_.toggle(push);
      player = push.from;
    }
    if (stop < run.last) {
      scratch_.toggle(path_.push(run.first).from);
      scratch_.toggle(path_.push(stop).from);
      return false;
    }
    trial_.push_back(run);
    return true;
  }

  void take_back_to(std::size_t runs) {
    for (; trial_.size() > runs; trial_.pop_back()) {
      toggle(trial_.back());
    }
  }

  /// Tries the runs from middle_ up to each possible end before those from first_ up to middle_.
  bool try_bringing_forward() {
    // The way to an exit is not looked at, so the run before it stays.
    const std::size_t last_end =
        std::min(runs_.size() - (scratch_.prices().has_exit() ? 1 : 0), first_ + span_);
    const int opening = runs_[first_].approach + runs_[middle_].approach -
                        least_walk(player_before(first_), middle_);
    scratch_.meter().spend(15);
    for (std::size_t end = middle_ + 1; opening > 0 && end <= last_end; ++end) {
      scratch_.meter().spend(10);
      int hope = opening + (end < runs_.size() ? runs_[end].approach : 0) -
                 least_walk(player_before(end), first_) - least_walk(player_before(middle_), end);
      if (hope <= 0) {
        continue;
      }
      if (!extend_trial(end, hope)) {
        break;
      }
      if (finish_swap(end, hope)) {
        return true;
      }
      take_back_to(end - middle_);
    }
    take_back_to(0);
    return false;
  }

  /// Plays the later block, and takes from `hope` the steps that it needs beyond those counted.
  bool extend_trial(std::size_t end, int& hope) {
    const int least_approach = least_walk(player_before(first_), middle_);
    for (std::size_t run = middle_ + trial_.size(); run < end; ++run) {
      if (!play(runs_[run], run == middle_ ? least_approach + hope : runs_[run].approach)) {
        return false;
      }
    }
    hope += least_approach - runs_[middle_].approach;
    for (std::size_t run = middle_; run < end; ++run) {
      hope += runs_[run].steps() - trial_[run - middle_].steps();
    }
    scratch_.meter().spend(trial_.size() * 2);
    return true;
  }

  /// Plays the earlier block and walks on to the run after both. Keeps the swap if it gains.
  bool finish_swap(std::size_t end, int hope) {
    for (std::size_t run = first_; run < middle_; ++run) {
      const int counted = run == first_ ? least_walk(player_before(end), run) : runs_[run].approach;
      if (hope <= 0 || !play(runs_[run], run == first_ ? counted + hope : counted)) {
        return false;
      }
      hope += counted + runs_[run].inner_steps - trial_.back().steps();
    }
    if (end < runs_.size()) {
      const Square player = end_of(trial_.back());
      const std::optional<int> steps =
          scratch_.walk(player, start_of(runs_[end]), least_walk(player, end) + hope - 1);
      if (!steps) {
        return false;
      }
      runs_[end].approach = *steps;
    } else if (hope <= 0) {
      return false;
    }
    std::copy(trial_.begin(), trial_.end(), runs_.begin() + static_cast<std::ptrdiff_t>(first_));
    changed_end_ = std::max(changed_end_, end);
    take_back_to(0);
    return true;
  }

  ScratchBoard& scratch_;  // Holds the boxes before run first_, and then the trial's moves.
  const Path& path_;
  std::size_t span_;
  ChargedVector<Run> runs_;
  std::vector<Run> trial_;
  std::size_t first_ = 0;
  std::size_t middle_ = 0;
  std::size_t changed_end_ = 0;
};

}  // namespace

std::unique_ptr<Pass> reorder_runs(ScratchBoard& scratch, const Path& path, std::size_t span) {
  return std::make_unique<Reordering>(scratch, path, span);
}

}  // namespace soko::optimizer
