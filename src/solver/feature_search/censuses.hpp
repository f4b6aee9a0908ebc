// A position's census is the number of boxes in each chamber, and the landmarks that the player can
// reach. Boxes on open floor can be placed in countless ways that all come to the same, so a search
// that puts new censuses first gets through doors that take many moves to work. Only hashes are
// kept, which is why such a search proves nothing.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

#include "base/archive.hpp"
#include "base/arena.hpp"
#include "base/hash_index.hpp"
#include "base/random.hpp"
#include "bounds/terrain.hpp"
#include "runtime/parameters.hpp"
#include "solver/feature_search/chambers.hpp"

namespace soko {

template <class Bits>
class Censuses {
 public:
  Censuses(const Terrain<Bits>& terrain, std::uint64_t seed, MemoryAccount& account, Meter& meter)
      : terrain_(&terrain),
        parameters_(&parameters_of(meter)),
        chambers_(terrain,
                  Maze<Bits>::squares_of(terrain.live(Direction::forward).any &
                                         terrain.live(Direction::backward).any),
                  *parameters_, seed),
        landmarks_(Maze<Bits>::bits_of(chambers_.landmarks())),
        random_(mix(seed)),
        index_(account),
        tallies_(account),
        trespassers_(terrain.size()) {
    meter.spend(terrain.floor().size() * (30 + terrain.set_cost()));
  }

  /// What follows speaks of moves from here.
  void begin_expansion(const Bits& boxes) {
    ++expansions_;
    boxes_key_ = 0;
    for (const Square box : boxes) {
      boxes_key_ += key_of(box);
    }
  }

  /// False if another box of the same chamber has come this way, and so found all there is to find.
  bool is_first_to_reach(Square box, Square square) {
    const Square chamber = chambers_.chamber_of(box);
    if (chambers_.chamber_of(square) == chamber) {
      return true;
    }
    Trespasser& last = trespassers_[square];
    if (last.expansion == expansions_ && last.box != box &&
        chambers_.chamber_of(last.box) == chamber) {
      return false;
    }
    last = {expansions_, box};
    return true;
  }

  /// The number of the census that the move leads to.
  std::uint32_t after(Square from, Square to, const Bits& reach, Meter& meter) {
    const Bits reached = reach & landmarks_;
    const std::uint64_t hash =
        mix(boxes_key_ - key_of(from) + key_of(to) + mix(reached.folded()) + reached.count());
    if (const auto known = index_.find(hash, [](std::uint32_t /*census*/) { return true; })) {
      return *known;
    }
    const std::uint32_t census = tallies_.append();
    index_.add(hash, census, meter);
    return census;
  }

  /// Takes a few of the moves to a new census, and ever fewer of those to a familiar one.
  bool takes_another_move_to(std::uint32_t census) {
    Tally& tally = tallies_[census];
    if (std::exchange(tally.expansion, expansions_) != expansions_) {
      tally.siblings = 0;
    }
    if (tally.visits == 0) {
      ++tally.siblings;
      return tally.siblings <= parameters_->doors_siblings || random_.below(tally.siblings) == 0;
    }
    return random_.below(tally.visits + 1) < parameters_->doors_returns && ++tally.siblings == 1;
  }

  /// Counts a visit, and gives its weight: 0 for the first, and one more as the visits double.
  int visit(std::uint32_t census) {
    return static_cast<int>(std::bit_width(tallies_[census].visits++));
  }

  void transfer(Archive& archive) { archive(random_, index_, tallies_, expansions_); }

 private:
  struct Tally {
    std::uint32_t visits;
    std::uint32_t expansion;  // The last that came upon it.
    std::uint32_t siblings;   // That expansion's moves to it.
  };
  /// The last box to come to a square from another chamber.
  struct Trespasser {
    std::uint32_t expansion = 0;
    Square box = 0;
  };

  [[nodiscard]] std::uint64_t key_of(Square box) const {
    return terrain_->box_key(chambers_.chamber_of(box));
  }

  const Terrain<Bits>* terrain_;
  const Parameters* parameters_;
  Chambers chambers_;
  Bits landmarks_;
  Random random_;
  HashIndex index_;
  Arena<Tally> tallies_;
  std::vector<Trespasser> trespassers_;
  std::uint32_t expansions_ = 0;
  std::uint64_t boxes_key_ = 0;
};

}  // namespace soko
