// The is-it-lost check and the dead squares: the solver's deadlock tests, asked about one board.
#include <utility>

#include "base/wording.hpp"
#include "board/playable.hpp"
#include "deadlock/corral_prover.hpp"
#include "deadlock/diagnosis.hpp"
#include "soko/hint.hpp"

namespace soko {
namespace {

/// What the searches of corrals may spend, in the units of Limits::work.
constexpr std::uint64_t corral_work = 20'000;

/// The places of the squares that `is_wanted`, in reading order.
template <class IsWanted>
std::vector<Place> floor_where(const Board& board, const Grid& grid, IsWanted is_wanted) {
  std::vector<Place> places;
  for (Place place; place.row < board.height(); ++place.row) {
    for (place.column = 0; place.column < board.width(); ++place.column) {
      if (const Square square = grid.square_at(place); square != grid.wall() && is_wanted(square)) {
        places.push_back(place);
      }
    }
  }
  return places;
}

/// The boxes that fence off a dead corral, or none.
template <class Bits>
Bits dead_fence(const Terrain<Bits>& terrain) {
  Limits limits = without_limits();
  limits.work = corral_work;
  Budget budget(limits);
  Meter meter(budget);
  MemoryAccount account(budget.memory());
  PatternLog log(account);
  try {
    Patterns<Bits> patterns(terrain, Direction::forward, log, account);
    CorralProver<Bits> prover(terrain, Direction::forward, patterns, account);
    const Position<Bits> position = terrain.origins(Direction::forward).front();
    prover.is_dead(position, position.boxes, meter);
  } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch)
    // Whatever was proven by then is in the log.
  }
  Pattern pattern;
  std::uint32_t cursor = 0;
  return log.read(cursor, pattern) ? Maze<Bits>::bits_of(pattern.boxes) : Bits();
}

}  // namespace

std::optional<Fault> find_deadlock(const Board& board) {
  const Grid grid = playable_grid(board);
  if (std::optional<Fault> fault = find_walled_off(board, grid)) {
    return fault;
  }
  if (grid.boxes() == grid.goals()) {
    return std::nullopt;
  }
  return with_bits_for(grid, [&]<class Bits>(const Bits& /*kind*/) -> std::optional<Fault> {
    Budget unlimited({.seconds = 0});
    Meter meter(unlimited);
    const Terrain<Bits> terrain(grid, meter);
    if (std::optional<Fault> fault = Diagnosis<Bits>::of(terrain, meter)) {
      return fault;
    }
    const Bits fence = dead_fence(terrain);
    std::vector<Place> boxes = floor_where(board, grid, [&](Square at) { return fence.has(at); });
    if (boxes.empty()) {
      return std::nullopt;
    }
    const std::string others =
        boxes.size() == 1 ? " shuts"
                          : " and " + count_of(boxes.size() - 1, "other", "others") + " shut";
    return Fault{"closed_corral",
                 "the box at " + describe(boxes.front()) + others +
                     " the player out of an area that can be neither opened nor finished",
                 boxes};
  });
}

std::vector<Place> dead_squares(const Board& board) {
  const Grid grid = playable_grid(board);
  Budget unlimited({.seconds = 0});
  Meter meter(unlimited);
  const SideDistances to_goal = distances_to(Sides(grid), Direction::forward, grid.goals(), meter);
  return floor_where(board, grid,
                     [&](Square square) { return nearest(to_goal[square]) == unreachable; });
}

}  // namespace soko
