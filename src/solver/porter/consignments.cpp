// The primal-dual method. Each round levels the heights by Dijkstra's algorithm, and then sends as
// many boxes as it can along pushes that cost just what they climb.
#include "solver/porter/consignments.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <limits>
#include <queue>
#include <tuple>
#include <utility>

namespace soko::porter {
namespace {

class BoxFlow {
 public:
  BoxFlow(const Grid& grid, const std::vector<std::uint8_t>& is_open, Meter& meter)
      : grid_(&grid),
        is_open_(&is_open),
        meter_(&meter),
        surplus_(grid.size()),
        heights_(grid.size()),
        flow_(grid.size()) {
    for (const Square box : grid.boxes()) {
      ++surplus_[box];
    }
    for (const Square goal : grid.goals()) {
      --surplus_[goal];
    }
  }

  bool balance() {
    // From the boxes alone, a queue of them would take a round each. So the two ends take turns.
    for (int sign = 1; std::find(surplus_.begin(), surplus_.end(), 1) != surplus_.end();
         sign = -sign) {
      if (!level_from(sign)) {
        return false;
      }
      tried_.assign(grid_->size(), 0);
      is_on_way_.assign(grid_->size(), 0);
      for (const Square box : grid_->boxes()) {
        if (surplus_[box] > 0) {
          send(box);
        }
      }
    }
    return true;
  }

  /// The highest goal takes the first box that it meets upstream, so that none overtakes another.
  Consignments take_apart() {
    std::vector<Square> goals = grid_->goals();
    std::sort(goals.begin(), goals.end(), [&](Square first, Square second) {
      return std::pair(heights_[first], first) > std::pair(heights_[second], second);
    });
    std::vector<std::uint8_t> has_box(grid_->size());
    for (const Square box : grid_->boxes()) {
      has_box[box] = 1;
    }
    std::vector<Consignment> list;
    for (const Square goal : goals) {
      Square square = goal;
      for (Heading heading = 0; std::exchange(has_box[square], 0) == 0;) {
        meter_->spend(5);
        while (flow_[grid_->next(square, opposite(heading))][heading] == 0) {
          heading = (heading + 1) % 4;
        }
        square = grid_->next(square, opposite(heading));
        --flow_[square][heading];
      }
      if (square != goal) {
        list.push_back({square, goal});
      }
    }
    std::reverse(list.begin(), list.end());
    return {std::move(list), std::move(heights_)};
  }

 private:
  static constexpr int barred = std::numeric_limits<int>::max() / 2;

  /// What it costs to make that push, or take back its opposite, less what that climbs.
  [[nodiscard]] int slack(Square from, Heading heading) const {
    const Square to = grid_->next(from, heading);
    const int climb = heights_[to] - heights_[from];
    if (flow_[to][opposite(heading)] > 0) {
      return -1 - climb;
    }
    const std::vector<std::uint8_t>& is_open = *is_open_;
    return (is_open[from] & is_open[to] & is_open[grid_->next(from, opposite(heading))]) != 0
               ? 1 - climb
               : barred;
  }

  /// With the sign 1, gives every spare goal a way without slack from a spare box; with -1, every
  /// spare box one to a spare goal. False if one has no way at all.
  bool level_from(int sign) {
    using Entry = std::pair<int, Square>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> later;
    std::vector<Square> now;
    std::vector<int> distances(grid_->size(), barred);
    for (const Square square : grid_->floor()) {
      if (surplus_[square] == sign) {
        distances[square] = 0;
        now.push_back(square);
      }
    }
    int distance = 0;
    while (!now.empty() || !later.empty()) {
      Square square = 0;
      if (now.empty()) {
        std::tie(distance, square) = later.top();
        later.pop();
      } else {
        square = now.back();
        now.pop_back();
      }
      if (distances[square] != distance) {
        continue;
      }
      meter_->spend(50);
      for (const Heading heading : headings) {
        const Square next = grid_->next(square, heading);
        const int step = sign > 0 ? slack(square, heading) : slack(next, opposite(heading));
        if (distance + step < distances[next]) {
          distances[next] = distance + step;
          step == 0 ? now.push_back(next) : later.emplace(distance + step, next);
        }
      }
    }
    for (const Square square : grid_->floor()) {
      if (surplus_[square] != 0 && distances[square] == barred) {
        return false;
      }
      heights_[square] += sign * std::min(distances[square], distance);
    }
    return true;
  }

  /// Depth first to a spare goal, if this round has a way left.
  void send(Square box) {
    way_.assign(1, box);
    is_on_way_[box] = 1;
    while (!way_.empty() && surplus_[way_.back()] >= 0) {
      meter_->spend(8);
      const Square square = way_.back();
      if (tried_[square] == headings.size()) {
        is_on_way_[square] = 0;
        way_.pop_back();
      } else if (const Square next = grid_->next(square, tried_[square]);
                 slack(square, tried_[square]) == 0 && is_on_way_[next] == 0 &&
                 tried_[next] < headings.size()) {
        is_on_way_[next] = 1;
        way_.push_back(next);
      } else {
        ++tried_[square];
      }
    }
    if (way_.empty()) {
      return;
    }
    --surplus_[box];
    ++surplus_[way_.back()];
    is_on_way_[way_.back()] = 0;
    way_.pop_back();
    for (const Square square : way_) {
      const Heading heading = tried_[square];
      std::uint16_t& against = flow_[grid_->next(square, heading)][opposite(heading)];
      against > 0 ? --against : ++flow_[square][heading];
      is_on_way_[square] = 0;
    }
  }

  const Grid* grid_;
  const std::vector<std::uint8_t>* is_open_;
  Meter* meter_;

  // By square.
  std::vector<int> surplus_;  // 1 for a box that is not sent yet, -1 for a goal that has none.
  std::vector<int> heights_;
  std::vector<std::array<std::uint16_t, 4>> flow_;  // The boxes that leave along each heading.
  std::vector<std::uint8_t> tried_;                 // The headings that this round has used up.
  std::vector<std::uint8_t> is_on_way_;

  std::vector<Square> way_;
};

}  // namespace

std::optional<Consignments> consign(const Grid& grid, const std::vector<std::uint8_t>& is_open,
                                    Meter& meter) {
  BoxFlow flow(grid, is_open, meter);
  return flow.balance() ? std::optional(flow.take_apart()) : std::nullopt;
}

}  // namespace soko::porter
