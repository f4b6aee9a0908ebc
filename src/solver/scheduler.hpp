// Shares effort between lanes. The lane that is furthest behind its share runs next, for a slice
// that starts short and grows. It counts in ticks, so with one thread every run is the same.
// It knows lanes only by number, and the caller holds a lock.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "search/budget.hpp"
#include "solver/recipe.hpp"

namespace soko {

class Scheduler {
 public:
  struct Slice {
    std::size_t lane;
    Ticks length;
  };

  /// If there are more threads than recipes, one must have several legs and not run once only.
  explicit Scheduler(const std::vector<Recipe>& recipes);

  /// If every lane is busy, a new one is opened for the thread that asks. Lanes are numbered in
  /// order of opening. Nothing if there are no lanes to be had.
  std::optional<Slice> begin_slice();
  void end_slice(std::size_t lane, Ticks spent);

  /// The lane gets no more slices.
  void close(std::size_t lane) { lanes_[lane].is_closed = true; }
  void open_no_more() { may_open_lanes_ = false; }
  [[nodiscard]] bool is_closed(std::size_t lane) const { return lanes_[lane].is_closed; }
  [[nodiscard]] bool is_busy(std::size_t lane) const { return lanes_[lane].is_busy; }
  [[nodiscard]] bool has_open_lanes() const;
  [[nodiscard]] const Recipe& recipe(std::size_t lane) const { return *lanes_[lane].recipe; }

 private:
  struct Turns {
    const Recipe* recipe;
    Ticks spent = 0;
    // Effort divided by share, counted from the lane's delay.
    Ticks due = 0;
    bool is_busy = false;
    bool is_closed = false;
  };

  const std::vector<Recipe>* recipes_;
  std::vector<Turns> lanes_;
  std::size_t next_twin_ = 0;
  bool may_open_lanes_ = true;
};

}  // namespace soko
