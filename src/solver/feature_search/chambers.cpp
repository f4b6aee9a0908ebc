#include "solver/feature_search/chambers.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "base/random.hpp"
#include "board/box_mover.hpp"

namespace soko {
namespace {

enum class Ground : std::uint8_t { dead, open, corridor, doorway };

/// It is open if the player can walk round a box there without going further afield.
Ground ground_at(const Grid& grid, Square square) {
  const unsigned ring = ring_around(grid, grid.floor_map(), square);
  const unsigned sides = ring & 15U;
  if (is_corridor(sides)) {
    return Ground::corridor;
  }
  return sides == 0 || sides_joined_nearby[ring][std::countr_zero(sides)] == sides
             ? Ground::open
             : Ground::doorway;
}

/// The chance, in percent, that the square is joined with the next one for its own sake.
std::uint32_t kinship(const Grid& grid, const std::vector<Ground>& ground, Square square,
                      Heading heading) {
  const Square next = grid.next(square, heading);
  const bool goes_there = grid.is_floor(grid.next(square, opposite(heading)));
  const bool comes_back = grid.is_floor(grid.next(next, heading));
  if (ground[square] == ground[next] && ground[square] != Ground::doorway) {
    return goes_there || comes_back ? 100 : 0;
  }
  const bool are_narrow = ground[square] != Ground::open && ground[next] != Ground::open;
  return are_narrow && goes_there && comes_back ? 50 : 0;
}

}  // namespace

Chambers::Chambers(const Grid& grid, const std::vector<Square>& live, const Parameters& parameters,
                   std::uint64_t seed)
    : chambers_(grid.size()) {
  std::iota(chambers_.begin(), chambers_.end(), 0);
  std::vector<Ground> ground(grid.size());
  for (const Square square : live) {
    ground[square] = ground_at(grid, square);
  }
  Random random(seed);
  const std::uint32_t side = random.below(3) == 0 ? UINT16_MAX : parameters.doors_block_side;
  const unsigned offset = random.below(side);
  const std::uint32_t join_chance = random.below(3) == 0 ? 0 : parameters.doors_join_chance;
  for (const Square square : live) {
    for (const Heading heading : {2U, 3U}) {
      const Square next = grid.next(square, heading);
      const unsigned line = heading == 2 ? next % grid.stride() : next / grid.stride();
      if (ground[next] != Ground::dead && (line + offset) % side != 0 &&
          random.below(100) < std::max(join_chance, kinship(grid, ground, square, heading))) {
        chambers_[find_chamber(square)] = find_chamber(next);
      }
    }
  }
  for (const Square square : grid.floor()) {
    chambers_[square] = find_chamber(square);
    if (ground[square] == Ground::dead || ground[square] == Ground::doorway) {
      landmarks_.push_back(square);
    }
  }
}

Square Chambers::find_chamber(Square square) {
  while (chambers_[square] != square) {
    square = chambers_[square] = chambers_[chambers_[square]];
  }
  return square;
}

}  // namespace soko
