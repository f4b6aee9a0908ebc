// Shares effort between engines. The one that is furthest behind its share runs next, for a slice
// that starts short and grows. It counts in ticks, so with one thread every run is the same.
//
// Engines may be divided into two teams. Each team has a worker and a clock of its own, and uses
// what the other has learned only after a fixed lag. So two threads make the very search that one
// does, in half the time. Once a third joins, any worker takes any engine, and an engine gets
// copies if its share is more than one thread can give, or a thread finds all engines busy.
//
// The caller holds a lock.
#pragma once

#include <cstddef>
#include <deque>
#include <memory>
#include <optional>
#include <vector>

#include "base/random.hpp"
#include "runtime/engine.hpp"
#include "runtime/parameters.hpp"

namespace soko {

/// How an engine gets its turns.
struct Terms {
  const char* name = "";
  int share = 10;   ///< Of the effort, against the shares of the others in its team.
  Ticks delay = 0;  ///< What each of the others may spend before its first turn.
  std::size_t team = 0;
  Ticks shortest_slice = 100'000;
  /// Its effort hardly moves its team's clock, so that the other team makes way for it too.
  bool is_urgent = false;
  /// It runs dry sooner or later, however often it is shrunk.
  bool is_finite = false;
};

class Scheduler {
 public:
  struct Slot {
    Slot(std::unique_ptr<Engine> made, Terms given, Budget& budget);

    /// Hands over the engine, and keeps its last report.
    std::unique_ptr<Engine> close();
    [[nodiscard]] EngineStatistics statistics() const;

    std::unique_ptr<Engine> engine;  ///< Null once it is closed.
    Terms terms;
    Meter meter;
    bool is_copy = false;
    const Slot* original = nullptr;  ///< Of a copy. They divide its share.
    Ticks spent = 0;
    std::uint64_t positions = 0;
    EngineStatistics last_report;
    double due = 0;  ///< Weighted effort over share, counted from the delay.
    double weight = 1;
    int copies = 0;
    bool may_copy = true;
    bool is_busy = false;
    /// It said that it was waiting when so many slices had been done.
    std::optional<std::uint64_t> waiting_at;

    bool is_broken = false;  ///< An exception left it half way through a change.
    int shrinkings = 0;
    Ticks spent_at_shrinking = 0;
    int starvings = 0;  ///< Times in a row that it was shrunk before it had got anywhere.
  };

  struct Turn {
    Slot& slot;
    Slice slice;
    Ticks meter_at_start;
    std::uint64_t slices_at_start;
  };

  Scheduler(Budget& budget, std::uint64_t seed);

  void add(std::unique_ptr<Engine> engine, Terms terms);
  std::deque<Slot>& slots() { return slots_; }
  [[nodiscard]] const std::deque<Slot>& slots() const { return slots_; }

  /// Nothing if this thread must wait.
  std::optional<Turn> begin_slice();
  void end_slice(const Turn& turn, Engine::Step step);

  [[nodiscard]] bool is_busy() const { return busy_ != 0; }
  /// False if every engine is closed or waits for another.
  [[nodiscard]] bool has_work() const;
  [[nodiscard]] std::size_t workers() const { return workers_.size(); }
  /// Closes the copies, and lets only half as many threads work from now on. None may be busy.
  void halve_workers();

  /// For loading, the same engines must have been added. Copies are left out.
  void transfer(Archive& archive, Meter& meter);

 private:
  struct Worker {
    Ticks clock = 0;
    bool is_busy = false;
  };

  [[nodiscard]] bool is_waiting(const Slot& slot) const { return slot.waiting_at == slices_; }
  [[nodiscard]] Ticks horizon_at(Ticks clock) const;
  Slot* furthest_behind(std::optional<std::size_t> team);
  [[nodiscard]] double claim_of_one_thread() const;
  /// Only of an engine whose share, divided by its weight and its threads, is more than this.
  Slot* open_copy(double least_claim);
  Turn begin(Slot& slot, std::size_t worker);

  Budget* budget_;
  const Parameters* parameters_;
  Random seeds_;
  std::deque<Slot> slots_;
  std::vector<Worker> workers_;
  std::size_t most_workers_;
  std::size_t busy_ = 0;
  std::uint64_t slices_ = 0;
  bool are_teams_in_step_ = true;
};

}  // namespace soko
