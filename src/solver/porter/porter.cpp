#include "solver/porter/porter.hpp"

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include "solver/porter/unloading.hpp"
#include "solver/porter/yard.hpp"

namespace soko::porter {
namespace {

/// Puts trips in an order with little walking: always the nearest that is in no other's way.
class Round {
 public:
  Round(const Grid& grid, const std::vector<Trip>& trips, Meter& meter)
      : grid_(&grid),
        trips_(&trips),
        meter_(&meter),
        yard_(grid, grid.boxes(), meter),
        player_(grid.player()),
        trip_from_(grid.size(), none),
        uses_(grid.size()),
        own_uses_(trips.size()),
        keeps_its_turn_(trips.size()) {
    for (std::size_t index = 0; index < trips.size(); ++index) {
      const Trip& trip = trips[index];
      meter.spend(3 * trip.squares.size());
      trip_from_[trip.pushes.front().box] = index;
      for (const Square square : trip.squares) {
        ++uses_[square];
        own_uses_[index] += square == trip.goal ? 1 : 0;
      }
    }
  }

  /// Short of some trips if boxes that came early have shut the player in.
  std::vector<std::size_t> order() {
    std::vector<std::size_t> made;
    for (std::size_t next = none;
         made.size() < trips_->size() &&
         yard_.walk(player_, [&](Square stand) { return (next = ready_at(stand)) != none; });) {
      if (make(next)) {
        made.push_back(next);
      }
    }
    return made;
  }

 private:
  static constexpr std::size_t none = ~std::size_t{0};

  [[nodiscard]] std::size_t ready_at(Square stand) const {
    for (const Heading heading : headings) {
      const Square box = grid_->next(stand, heading);
      const std::size_t index = trip_from_[box];
      if (index == none) {
        continue;
      }
      const Trip& trip = (*trips_)[index];
      if (trip.pushes.front().heading == heading && uses_[trip.goal] == own_uses_[index] &&
          (keeps_its_turn_[index] == 0 || index == first_left_) &&
          std::all_of(trip.squares.begin(), trip.squares.end(), [&](Square square) {
            meter_->spend(2);
            return square == box || yard_.is_open(square);
          })) {
        return index;
      }
    }
    return none;
  }

  /// A trip that shuts off some floor is not made before its turn.
  bool make(std::size_t index) {
    const Trip& trip = (*trips_)[index];
    const Square start = trip.pushes.front().box;
    yard_.lift(start);
    yard_.put(trip.goal);
    if (index != first_left_ && !yard_.can_go_round(trip.goal, trip.pushes.back().box)) {
      yard_.lift(trip.goal);
      yard_.put(start);
      keeps_its_turn_[index] = 1;
      return false;
    }
    player_ = trip.pushes.back().box;
    trip_from_[start] = none;
    for (const Square square : trip.squares) {
      --uses_[square];
    }
    while (first_left_ < trips_->size() &&
           trip_from_[(*trips_)[first_left_].pushes.front().box] == none) {
      ++first_left_;
    }
    return true;
  }

  const Grid* grid_;
  const std::vector<Trip>* trips_;
  Meter* meter_;
  Yard yard_;
  Square player_;
  std::size_t first_left_ = 0;

  // By square, of the trips that are left.
  std::vector<std::size_t> trip_from_;
  std::vector<int> uses_;
  // By trip.
  std::vector<int> own_uses_;  // Of its goal.
  std::vector<std::uint8_t> keeps_its_turn_;
};

std::string moves_of(const Grid& grid, const std::vector<Trip>& trips, Meter& meter) {
  std::vector<std::size_t> order = Round(grid, trips, meter).order();
  if (order.size() < trips.size()) {
    order.resize(trips.size());
    std::iota(order.begin(), order.end(), 0);
  }
  std::vector<Push> pushes;
  for (const std::size_t index : order) {
    pushes.insert(pushes.end(), trips[index].pushes.begin(), trips[index].pushes.end());
  }
  return join_by_walks(grid, pushes, meter);
}

}  // namespace
}  // namespace soko::porter

std::optional<std::string> soko::carry_boxes(const Grid& grid, MemoryAccount& account,
                                             Meter& meter) {
  // It is shorter to go round the boxes that start on goals than to shift each by one.
  std::vector<std::uint8_t> is_open = grid.floor_map();
  for (const Square box : grid.boxes()) {
    is_open[box] = std::binary_search(grid.goals().begin(), grid.goals().end(), box) ? 0 : 1;
  }
  for (;; is_open = grid.floor_map()) {
    if (std::optional<porter::Consignments> consignments = porter::consign(grid, is_open, meter)) {
      if (const auto trips = porter::unload(grid, std::move(*consignments), account, meter)) {
        return porter::moves_of(grid, *trips, meter);
      }
    }
    if (is_open == grid.floor_map()) {
      return std::nullopt;
    }
  }
}
