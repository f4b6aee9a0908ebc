// What the lanes of one solve share, and what each thread keeps for itself.
#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include "analysis/terrain.hpp"
#include "board/box_mover.hpp"
#include "deadlock/deadlocks.hpp"
#include "solver/child.hpp"
#include "solver/meeting_table.hpp"
#include "solver/trail.hpp"

namespace soko {

/// A table that is made when a lane first asks for it, so that easy levels never pay.
template <class Table>
class Lazy {
 public:
  template <class Make>
  const Table& get(Make make) {
    const std::scoped_lock lock(mutex_);
    if (!table_) {
      table_.emplace(make());
    }
    return *table_;
  }

 private:
  std::mutex mutex_;
  std::optional<Table> table_;
};

/// A position and the end of its trail.
template <class Bits>
struct Waypoint {
  Position<Bits> position;
  TrailId trail = no_trail;
};

template <class Bits>
class Commons {
 public:
  Commons(Grid grid, MemoryPool& pool, Meter& meter);

  [[nodiscard]] const Terrain<Bits>& terrain() const { return terrain_; }
  [[nodiscard]] MemoryPool& pool() const { return account_.pool(); }
  [[nodiscard]] const std::vector<Waypoint<Bits>>& origins(Direction direction) const {
    return origins_[index(direction)];
  }
  Trail& trail() { return trail_; }
  MeetingTable& meetings() { return meetings_; }
  PatternLog& patterns(Direction direction) { return patterns_[index(direction)]; }

  const DistanceTable& distances(Direction direction, Meter& meter);
  const std::vector<std::uint64_t>& choices(Direction direction, Meter& meter);

  /// The pushes of a whole solution, if `position`, which `moves` reach in `direction`, is where
  /// the trail `other` of the opposite direction ends.
  std::optional<std::vector<BoxMove>> join(Direction direction, const std::vector<BoxMove>& moves,
                                           const Position<Bits>& position, TrailId other) const;

 private:
  static std::size_t index(Direction direction) { return static_cast<std::size_t>(direction); }

  Terrain<Bits> terrain_;
  MemoryAccount account_;
  Trail trail_;
  MeetingTable meetings_;
  std::array<PatternLog, 2> patterns_;
  std::array<std::vector<Waypoint<Bits>>, 2> origins_;

  std::array<Lazy<DistanceTable>, 2> distances_;
  std::array<Lazy<std::vector<std::uint64_t>>, 2> choices_;
};

/// A thread borrows one for a slice. With one thread, all lanes use the same one and its caches.
template <class Bits>
struct Workspace {
  Workspace(Commons<Bits>& shared, DeadlockTests chosen_tests, Budget& budget)
      : commons(shared),
        tests(chosen_tests),
        meter(budget),
        account(shared.pool()),
        mover(shared.terrain()),
        trail_writer(shared.trail()) {}

  Deadlocks<Bits>& deadlocks(Direction direction) {
    std::optional<Deadlocks<Bits>>& made = by_direction[static_cast<std::size_t>(direction)];
    if (!made) {
      made.emplace(commons.terrain(), direction, commons.patterns(direction), account, tests);
    }
    return *made;
  }

  Commons<Bits>& commons;
  DeadlockTests tests;
  Meter meter;
  MemoryAccount account;
  BoxMover<Bits> mover;
  Trail::Writer trail_writer;
  std::array<std::optional<Deadlocks<Bits>>, 2> by_direction;
  std::vector<Child> children;

  // These last for one slice.
  std::shared_ptr<MeetingTable::Slots> meetings;
  std::uint64_t positions_noted = 0;
  std::optional<std::vector<BoxMove>> solution;
};

}  // namespace soko
