// A solution with a gap: pushes from the start, and pulls from the solved board, whose ends differ
// in some boxes. The gap can be moved to another time, and widened in one part of the board.
#pragma once

#include <array>
#include <vector>

#include "solver/shared/knowledge.hpp"

namespace soko {

template <class Bits>
class Draft {
 public:
  /// Which moves to take out.
  struct Cut {
    std::size_t time = 0;  ///< The new gap comes after so many of moves(), up to latest_gap_time().
    Bits zone;
    /// By direction: how many of the moves that touch the zone, nearest to the gap first.
    std::array<std::size_t, 2> counts{};
  };

  Draft(const Terrain<Bits>& terrain, Halves halves);

  /// As a trail has them.
  [[nodiscard]] const std::vector<BoxMove>& half(Direction direction) const {
    return halves_[static_cast<std::size_t>(direction)];
  }
  [[nodiscard]] const Position<Bits>& end(Direction direction) const {
    return ends_[static_cast<std::size_t>(direction)];
  }
  void set_half(Direction direction, std::vector<BoxMove> moves);
  /// No cut will touch the pulls that there are now.
  void anchor_pulls() { anchored_pulls_ = half(Direction::backward).size() - 1; }

  /// Both halves as pushes, in the order of play.
  [[nodiscard]] std::vector<BoxMove> moves() const;
  [[nodiscard]] std::size_t gap_time() const { return half(Direction::forward).size() - 1; }
  [[nodiscard]] std::size_t latest_gap_time() const {
    return gap_time() + half(Direction::backward).size() - 1 - anchored_pulls_;
  }
  /// The squares that have a box at one end only.
  [[nodiscard]] Bits flaws() const { return ends_[0].boxes ^ ends_[1].boxes; }
  /// Of the forward end, the boxes that are among those.
  [[nodiscard]] Bits strays() const { return ends_[0].boxes - ends_[1].boxes; }
  /// Areas of free floor, at both ends together.
  [[nodiscard]] int regions() const {
    return terrain_->count_regions(ends_[0]) + terrain_->count_regions(ends_[1]);
  }
  [[nodiscard]] bool is_solution() const {
    return flaws().empty() && ends_[0].reach == ends_[1].reach;
  }

  /// Whatever can no longer be played without the moves that were taken out goes too.
  [[nodiscard]] Draft after(const Cut& cut, Workspace<Bits>& workspace) const;

  void transfer(Archive& archive) {
    archive(halves_[0], halves_[1], ends_[0], ends_[1], anchored_pulls_);
  }

 private:
  [[nodiscard]] std::size_t anchored_moves(Direction direction) const {
    return direction == Direction::backward ? anchored_pulls_ : 0;
  }
  void replay(Direction direction, std::vector<BoxMove> wanted, Workspace<Bits>& workspace);

  const Terrain<Bits>* terrain_;
  Halves halves_;
  std::array<Position<Bits>, 2> ends_;
  std::size_t anchored_pulls_ = 0;
};

}  // namespace soko
