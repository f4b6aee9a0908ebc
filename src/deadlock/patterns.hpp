// Groups of boxes that were proven dead. Any position that holds such a group is dead as well.
#pragma once

#include <cstdint>
#include <mutex>
#include <vector>

#include "board/state_table.hpp"
#include "bounds/terrain.hpp"

namespace soko {

struct Pattern {
  std::vector<Square> boxes;
  Square player = 0;  ///< Dead with the player in this square's region, if only `boxes` existed.
  Square vacant = 0;  ///< A target that must be empty, or the grid's wall.
  bool is_second_hand = false;  ///< It came from another log, and need not be passed on.
};

/// Every pattern of one direction, in the order of learning. Threads share what they learn here.
class PatternLog {
 public:
  explicit PatternLog(MemoryAccount& account) : squares_(account) {}

  void append(const Pattern& pattern);
  /// Reads the pattern at `cursor` and moves past it. False at the end.
  bool read(std::uint32_t& cursor, Pattern& pattern) const;
  /// The cursor after the last pattern.
  [[nodiscard]] std::uint32_t end() const { return end_.load(); }

  void transfer(Archive& archive);

 private:
  mutable std::mutex mutex_;
  // Each pattern as twice its number of boxes, and one more if it is second-hand; then the player,
  // the vacant target and the boxes.
  Arena<Square> squares_;
  std::atomic<std::uint32_t> end_ = 0;
};

/// One thread's index of a log, so that matching takes no lock.
template <class Bits>
class Patterns {
 public:
  Patterns(const Terrain<Bits>& terrain, Direction direction, PatternLog& log,
           MemoryAccount& account);

  void learn(const Pattern& pattern, Meter& meter);
  /// Takes in what has been added to the log.
  void catch_up(Meter& meter);

  /// Whether a pattern that has `box` in it fits. A position that is only part of the level's boxes
  /// passes its own empty targets, since a box that was left out may stand on any other.
  [[nodiscard]] bool match(const Bits& boxes, Square box, Square player,
                           const Bits& empty_targets) {
    const Word absent = ~boxes.folded();
    steps_ += shelves_[box].size();
    for (const Shelf& shelf : shelves_[box]) {
      if (!boxes.has(shelf.partner)) {
        continue;
      }
      steps_ += 4 + shelf.entries.size();
      for (const Entry& entry : shelf.entries) {
        if ((entry.folded & absent) == 0 && boxes.includes(boxes_[entry.id]) &&
            regions_[entry.id].has(player) &&
            (entry.vacant == terrain_->wall() || empty_targets.has(entry.vacant))) {
          has_matched_[entry.id] = 1;
          return true;
        }
      }
    }
    return false;
  }

  [[nodiscard]] std::uint32_t size() const { return boxes_.size(); }
  /// False only if no pattern from the `first` on fits, and none that needs `vacated` to be empty.
  [[nodiscard]] bool may_match_anew(const Bits& boxes, std::uint32_t first, Square vacated) {
    constexpr std::uint32_t most_to_scan = 64;
    if (first > size() || size() - first > most_to_scan || vacancies_.has(vacated)) {
      return true;
    }
    steps_ += 2 * (size() - first);
    for (std::uint32_t id = first; id < size(); ++id) {
      if (boxes.includes(boxes_[id])) {
        return true;
      }
    }
    return false;
  }

  /// The effort of matching since this was last asked.
  Ticks take_cost() { return std::exchange(steps_, 0); }
  /// Whether the log's n-th pattern has ever fitted here.
  [[nodiscard]] bool has_matched(std::size_t n) const {
    return n < has_matched_.size() && has_matched_[n] != 0;
  }

  /// The log is not included, and must be loaded first.
  void transfer(Archive& archive);

 private:
  struct Entry {
    Word folded;
    std::uint32_t id;
    Square vacant;
  };
  // A box's patterns are shelved by one more of their boxes, so that most are never looked at.
  struct Shelf {
    Square partner;
    ChargedVector<Entry> entries;
  };

  void shelve(const Pattern& pattern);

  const Terrain<Bits>* terrain_;
  Bits often_filled_;
  Bits vacancies_;  // The targets that some pattern needs empty.
  PatternLog* log_;
  std::uint32_t cursor_ = 0;
  MemoryAccount* account_;
  BitsArena<Bits> boxes_;
  BitsArena<Bits> regions_;
  std::vector<ChargedVector<Shelf>> shelves_;
  ChargedVector<std::uint8_t> has_matched_;
  Ticks steps_ = 0;
};

}  // namespace soko
