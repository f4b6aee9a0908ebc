// Chooses the part of a draft that one attempt does again.
#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "base/random.hpp"
#include "solver/mending/draft.hpp"

namespace soko {

inline Direction any_direction(Random& random) {
  return random.happens(50) ? Direction::forward : Direction::backward;
}

template <class Bits>
struct Zones {
  const Terrain<Bits>& terrain;
  const Parameters& parameters;
  Random& random;

  /// A stray box, a square that lacks one, or both. If the ends differ only in the player's region,
  /// a box at its edge.
  [[nodiscard]] Bits choose_flaws(const Draft<Bits>& draft) const {
    if (draft.flaws().empty()) {
      const Position<Bits>& end = draft.end(any_direction(random));
      return any_of(end.boxes & terrain.around(end.reach));
    }
    const std::uint32_t kind = random.below(3);
    const Bits stray = kind != 0 ? any_of(draft.strays()) : Bits();
    return kind != 1 ? stray | any_of(draft.flaws() - draft.strays()) : stray;
  }

  [[nodiscard]] typename Draft<Bits>::Cut choose_cut(const Draft<Bits>& draft,
                                                     const Bits& flaws) const {
    typename Draft<Bits>::Cut cut{
        draft.gap_time(),
        within(1 + static_cast<int>(random.below(parameters.cut_widest_zone)), flaws)};
    if (random.happens(parameters.cut_shift_chance)) {
      cut.time = random.below(draft.latest_gap_time() + 1);
    }
    constexpr std::array<std::size_t, 7> counts = {0, 1, 2, 4, 8, 16, 1000};
    for (std::size_t& count : cut.counts) {
      count = counts[random.below(counts.size())];
    }
    if (random.happens(parameters.cut_one_side_chance)) {
      cut.counts[random.below(2)] = 0;
    }
    return cut;
  }

  [[nodiscard]] Bits within(int steps, Bits squares) const {
    for (int step = 0; step < steps; ++step) {
      squares = terrain.widened(squares);
    }
    return squares;
  }

  /// The aim with only its differences from `boxes` in and near the zone, so that a search there
  /// need not match the strays of the whole board.
  [[nodiscard]] Bits aim_near(const Bits& zone, const Bits& boxes, const Bits& aim) const {
    const Bits strays = boxes - aim;
    const Bits holes = aim - boxes;
    const int count = std::max((strays & zone).count(), (holes & zone).count()) +
                      parameters.mend_strays_beyond_zone;
    return count >= strays.count()
               ? aim
               : (boxes - nearest(count, strays, zone)) | nearest(count, holes, zone);
  }

 private:
  [[nodiscard]] Bits any_of(const Bits& bits) const {
    const std::vector<Square> squares = Maze<Bits>::squares_of(bits);
    return Bits::of(squares[random.below(squares.size())]);
  }
  /// There must be `count` of them. The floor is all of one piece.
  [[nodiscard]] Bits nearest(int count, const Bits& squares, Bits zone) const {
    Bits chosen;
    for (; count > 0; zone = terrain.widened(zone)) {
      const Bits found = (squares & zone) - chosen;
      for (const Square square : found) {
        if (count-- > 0) {
          chosen.add(square);
        }
      }
    }
    return chosen;
  }
};

}  // namespace soko
