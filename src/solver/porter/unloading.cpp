#include "solver/porter/unloading.hpp"

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <utility>

#include "solver/porter/yard.hpp"

namespace soko::porter {
namespace {

class Unloading {
 public:
  Unloading(const Grid& grid, Consignments consignments, MemoryAccount& account, Meter& meter)
      : grid_(&grid),
        account_(&account),
        meter_(&meter),
        pending_(std::move(consignments.list)),
        heights_(std::move(consignments.heights)),
        yard_(grid, grid.goals(), meter),
        is_wanted_(grid.size()),
        is_final_(grid.size()),
        in_reach_(grid.size()),
        visits_(grid.size() * headings.size()) {
    for (const Consignment& one : pending_) {
      is_wanted_[one.start] = 1;
    }
    for (const Square box : grid.boxes()) {
      is_final_[box] = is_wanted_[box] == 0 ? 1 : 0;
    }
    const auto open = std::find_if(pending_.begin(), pending_.end(),
                                   [&](Consignment one) { return yard_.is_open(one.start); });
    extend_reach(open != pending_.end() ? open->start : grid.player());
  }

  std::optional<std::vector<Trip>> run() {
    if (is_penned_in()) {
      return std::nullopt;
    }
    Ticks wasted = 0;
    for (bool to_any_start = false; !pending_.empty();) {
      const std::size_t before = trips_.size();
      for (Consignment& one : pending_) {
        const Ticks began = meter_->spent();
        if (pull(one, to_any_start && trips_.size() == before)) {
          one.goal = grid_->wall();
          continue;
        }
        wasted += meter_->spent() - began;
        if (2 * wasted > meter_->spent() + (waste_a_square * grid_->floor().size())) {
          return std::nullopt;
        }
      }
      std::erase_if(pending_, [&](Consignment one) { return one.goal == grid_->wall(); });
      if (std::exchange(to_any_start, trips_.size() == before) && to_any_start) {
        return std::nullopt;
      }
    }
    std::reverse(trips_.begin(), trips_.end());
    return in_reach_[grid_->player()] != 0 ? std::optional(std::move(trips_)) : std::nullopt;
  }

 private:
  /// Searches in vain may take this, and as much again as all else has.
  static constexpr Ticks waste_a_square = 500;
  // A pull also costs the step back. The estimate is a little high, so that the search does not try
  // all of the many ways over open floor that are equally long.
  static constexpr int step_cost = 4;
  static constexpr int pull_cost = 2 * step_cost;
  static constexpr int estimated_pull_cost = pull_cost + 1;
  static constexpr std::size_t most_squares_for_turn = 200;

  /// The box's square times four, and the heading of its last pull.
  using State = std::uint32_t;
  static constexpr State origin = ~State{0};
  struct Visit {
    std::uint32_t search = 0;
    int cost = 0;
    State previous = 0;
    bool is_closed = false;
  };

  static Square box_of(State state) { return static_cast<Square>(state / 4); }
  [[nodiscard]] Square player_of(State state) const {
    return grid_->next(box_of(state), state % 4);
  }

  /// Whether boxes that are to stay where they are keep the player from one that must move.
  [[nodiscard]] bool is_penned_in() const {
    std::vector<Square> staying = grid_->boxes();
    std::erase_if(staying, [&](Square box) { return is_final_[box] == 0; });
    std::size_t unseen = pending_.size();
    return !Yard(*grid_, staying, *meter_).walk(grid_->player(), [&](Square square) {
      return (unseen -= is_wanted_[square]) == 0;
    });
  }

  /// A* over the box's square and heading. If it succeeds, the box has moved.
  bool pull(Consignment& one, bool to_any_start) {
    meter_->spend(30);
    target_ = to_any_start ? grid_->wall() : one.start;
    if (!to_any_start && !yard_.is_open(one.start)) {
      return false;
    }
    ++search_;
    queue_.clear();
    yard_.lift(one.goal);
    for (const Heading heading : headings) {
      if (in_reach_[grid_->next(one.goal, heading)] != 0) {
        offer(origin, one.goal, heading, 0);
      }
    }
    while (!queue_.empty()) {
      std::pop_heap(queue_.begin(), queue_.end(), std::greater<>());
      const auto state = static_cast<State>(queue_.back());
      queue_.pop_back();
      meter_->spend(60);
      if (std::exchange(visits_[state].is_closed, true)) {
        continue;
      }
      const Square box = box_of(state);
      if (box == target_ && wedges_a_start(box)) {
        break;
      }
      if ((box == target_ || (to_any_start && is_wanted_[box] != 0 && !wedges_a_start(box))) &&
          leave(state, one.goal)) {
        if (box != one.start) {
          const auto owner = std::find_if(pending_.begin(), pending_.end(),
                                          [&](Consignment other) { return other.start == box; });
          std::swap(owner->start, one.start);
        }
        return true;
      }
      expand(state);
    }
    yard_.put(one.goal);
    return false;
  }

  void expand(State state) {
    const Square box = box_of(state);
    const int cost = visits_[state].cost;
    offer(state, box, state % 4, cost);
    for (const Heading turn : {(state + 1) % 4, (state + 3) % 4}) {
      if (!has_room(box, turn)) {
        continue;
      }
      if (yard_.is_open(grid_->next(player_of(state), turn))) {
        offer(state, box, turn, cost + (2 * step_cost));
      } else if (walk_round(state, turn)) {
        offer(state, box, turn, cost + (yard_.last_walk_length() * step_cost));
      }
    }
  }

  [[nodiscard]] bool has_room(Square box, Heading heading) const {
    const Square landing = grid_->next(box, heading);
    return yard_.is_open(landing) && yard_.is_open(grid_->next(landing, heading));
  }

  bool walk_round(State state, Heading side) {
    const Square box = box_of(state);
    yard_.put(box);
    const bool has_arrived = yard_.walk(
        player_of(state), [end = grid_->next(box, side)](Square square) { return square == end; },
        most_squares_for_turn);
    yard_.lift(box);
    return has_arrived;
  }

  void offer(State previous, Square box, Heading heading, int cost) {
    const Square landing = grid_->next(box, heading);
    const State state = (landing * 4U) + heading;
    Visit& visit = visits_[state];
    cost += pull_cost;
    if (has_room(box, heading) &&
        (visit.search != search_ || (cost < visit.cost && !visit.is_closed))) {
      visit = {search_, cost, previous};
      const int total = cost + estimate(landing, heading);
      queue_.push_back((static_cast<std::uint64_t>(total) << 32) | state);
      std::push_heap(queue_.begin(), queue_.end(), std::greater<>());
    }
  }

  [[nodiscard]] int estimate(Square box, Heading heading) const {
    if (target_ == grid_->wall()) {
      return 0;
    }
    const auto stride = static_cast<int>(grid_->stride());
    const int rows = std::abs((box / stride) - (target_ / stride));
    const int columns = std::abs((box % stride) - (target_ % stride));
    const int aside = heading % 2 == 0 ? rows : columns;
    return (std::max(rows + columns, heights_[box] - heights_[target_]) * estimated_pull_cost) +
           (aside != 0 ? 2 * step_cost : 0);
  }

  /// Whether a box that stays here leaves no way to pull another onto a start beside it.
  [[nodiscard]] bool wedges_a_start(Square box) const {
    const auto is_shut = [&](Square square) {
      return square == grid_->wall() || is_final_[square] != 0;
    };
    return std::any_of(headings.begin(), headings.end(), [&](Heading side) {
      const Square start = grid_->next(box, side);
      return is_wanted_[start] != 0 && (is_shut(grid_->next(start, (side + 1) % 4)) ||
                                        is_shut(grid_->next(start, (side + 3) % 4)));
    });
  }

  /// Leaves the box there, unless that shuts the player off from the rest of the work.
  bool leave(State last, Square goal) {
    const Square start = box_of(last);
    yard_.put(start);
    if (yard_.can_go_round(start, player_of(last))) {
      extend_reach(goal);
    } else if (!narrow_reach(player_of(last))) {
      yard_.lift(start);
      return false;
    }
    in_reach_[start] = is_wanted_[start] = 0;
    is_final_[start] = 1;
    yard_.lift(start);
    record(last, goal);
    yard_.put(start);
    return true;
  }

  void extend_reach(Square seed) {
    std::vector<Square> fresh;
    const auto reach = [&](Square square) {
      if (yard_.is_open(square) && std::exchange(in_reach_[square], 1) == 0) {
        fresh.push_back(square);
      }
    };
    reach(seed);
    for (std::size_t done = 0; done < fresh.size();) {
      meter_->spend(10);
      const Square square = fresh[done++];
      for (const Heading heading : headings) {
        reach(grid_->next(square, heading));
      }
    }
  }

  bool narrow_reach(Square player) {
    std::vector<std::uint8_t> before =
        std::exchange(in_reach_, std::vector<std::uint8_t>(grid_->size()));
    extend_reach(player);
    meter_->spend(2 * grid_->floor().size());
    if (std::any_of(grid_->floor().begin(), grid_->floor().end(), [&](Square square) {
          return before[square] > in_reach_[square] && yard_.is_open(square) &&
                 (is_wanted_[square] != 0 || square == grid_->player());
        })) {
      in_reach_ = std::move(before);
      return false;
    }
    return true;
  }

  void record(State last, Square goal) {
    Trip& trip = trips_.emplace_back(
        Trip{goal, ChargedVector<Push>(*account_), ChargedVector<Square>(*account_)});
    for (State state = last; state != origin; state = visits_[state].previous) {
      meter_->spend(20);
      trip.pushes.push_back({box_of(state), opposite(state % 4)});
      trip.squares.push_back(box_of(state));
      trip.squares.push_back(player_of(state));
      if (const State previous = visits_[state].previous;
          previous != origin && previous % 4 != state % 4) {
        walk_round(previous, state % 4);
        yard_.trace_walk(player_of(previous), trip.squares);
      }
    }
    trip.squares.push_back(goal);
  }

  const Grid* grid_;
  MemoryAccount* account_;
  Meter* meter_;
  std::vector<Consignment> pending_;
  std::vector<int> heights_;
  Yard yard_;
  std::vector<Trip> trips_;

  // By square.
  std::vector<std::uint8_t> is_wanted_;  // A start that still lacks its box.
  std::vector<std::uint8_t> is_final_;   // A start that has it.
  std::vector<std::uint8_t> in_reach_;

  // For pull().
  std::vector<Visit> visits_;
  std::vector<std::uint64_t> queue_;  // A heap of estimates, each above its state.
  std::uint32_t search_ = 0;
  Square target_ = 0;  // wall() for any start.
};

}  // namespace

std::optional<std::vector<Trip>> unload(const Grid& grid, Consignments consignments,
                                        MemoryAccount& account, Meter& meter) {
  return Unloading(grid, std::move(consignments), account, meter).run();
}

}  // namespace soko::porter
