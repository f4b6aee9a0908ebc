#include "exact/goal_distances.hpp"

#include <algorithm>
#include <functional>
#include <utility>

namespace soko {

GoalDistances::GoalDistances(Grid grid, Objective measure, MemoryAccount& account, Meter& meter)
    : grid_(std::move(grid)),
      counts_walking_(measure == Objective::moves),
      meter_(&meter),
      squares_{grid_.wall()},
      cells_(grid_.size()),
      records_(account, grid_.floor().size() + 2 + grid_.goals().size()),
      index_(account),
      layer_(account),
      last_layer_(account) {
  for (const Square square : grid_.floor()) {
    cells_[square] = static_cast<Cell>(squares_.size());
    squares_.push_back(square);
  }
  for (const Square square : squares_) {
    keys_.push_back(grid_.box_key(square));
    neighbours_.emplace_back();
    for (const Heading heading : headings) {
      neighbours_.back()[heading] = cells_[grid_.next(square, heading)];
    }
  }
  is_goal_.resize(squares_.size());
  for (const Square goal : grid_.goals()) {
    is_goal_[cells_[goal]] = 1;
    pulled_boxes_.push_back(cells_[goal]);
  }
  meter.spend(5000 + (100 * grid_.size()));

  const std::uint32_t on_goals = find_or_add(pulled_boxes_);
  for (const Square square : grid_.floor()) {
    const State solved = {on_goals, cells_[square]};
    if (record(solved)[solved.player] == unseen) {
      reach(solved, record(solved));
    }
  }
  state_count_ = layer_.size();
}

bool GoalDistances::deepen(const std::function<void()>& poll) {
  last_layer_.swap(layer_);
  layer_.clear();
  ++depth_;
  // A state's cost grows with the floor.
  const std::size_t between_polls = 1 + (65536 / squares_.size());
  for (std::size_t done = 0, next_poll = 0; done < last_layer_.size(); ++done) {
    if (done == next_poll) {
      next_poll += between_polls;
      poll();
    }
    expand(last_layer_[done]);
  }
  state_count_ += layer_.size();
  return !layer_.empty();
}

void GoalDistances::expand(State state) {
  meter_->spend(30);
  Mark* marks = record(state);
  const std::array<Cell, 4> around = neighbours_[state.player];
  // Which neighbours are new cannot be predicted, so they are found without branches.
  unsigned walks = 0;
  unsigned free = 0;
  unsigned box_behind = 0;
  for (const Heading heading : headings) {
    const Mark mark = marks[around[heading]];
    walks |= static_cast<unsigned>(mark == unseen) << heading;
    free |= static_cast<unsigned>(mark < box_mark) << heading;
    box_behind |= static_cast<unsigned>(mark == box_mark) << opposite(heading);
  }
  for (; walks != 0; walks &= walks - 1) {
    const Cell to = around[std::countr_zero(walks)];
    marks[to] = static_cast<Mark>(first_distance + depth_);
    layer_.push_back({state.layout, to});
  }
  for (unsigned pulls = free & box_behind; pulls != 0; pulls &= pulls - 1) {
    const auto heading = static_cast<Heading>(std::countr_zero(pulls));
    move_box(state, around[opposite(heading)], state.player, pulled_boxes_);
    const State pulled = {find_or_add(pulled_boxes_), around[heading]};
    if (Mark* pulled_marks = record(pulled); pulled_marks[pulled.player] == unseen) {
      reach(pulled, pulled_marks);
    }
  }
}

// Where walking is free, this takes the player's whole region, and expand() finds no walk to add.
void GoalDistances::reach(State state, Mark* marks) {
  const auto mark = static_cast<Mark>(first_distance + depth_);
  marks[state.player] = mark;
  layer_.push_back(state);
  if (counts_walking_) {
    return;
  }
  for (std::size_t done = layer_.size() - 1; done < layer_.size(); ++done) {
    meter_->spend(15);
    for (const Cell next : neighbours_[layer_[done].player]) {
      if (marks[next] == unseen) {
        marks[next] = mark;
        layer_.push_back({state.layout, next});
      }
    }
  }
}

void GoalDistances::move_box(State state, Cell from, Cell to, std::vector<Cell>& boxes) const {
  const std::span<const Cell> before = boxes_of(state);
  for (std::size_t box = 0; box < before.size(); ++box) {
    boxes[box] = before[box] == from ? to : before[box];
  }
}

std::uint64_t GoalDistances::hash_of(std::span<const Cell> boxes) const {
  std::uint64_t hash = 0;
  for (const Cell box : boxes) {
    hash ^= keys_[box];
  }
  return hash;
}

std::optional<std::uint32_t> GoalDistances::find(std::span<const Cell> boxes) const {
  return index_.find(hash_of(boxes), [&](std::uint32_t layout) {
    const Mark* marks = records_.record(layout);
    return std::all_of(boxes.begin(), boxes.end(),
                       [&](Cell box) { return marks[box] == box_mark; });
  });
}

std::uint32_t GoalDistances::find_or_add(std::span<const Cell> boxes) {
  meter_->spend(20 + (3 * boxes.size()));
  if (const std::optional<std::uint32_t> known = find(boxes)) {
    return *known;
  }
  meter_->spend(squares_.size());
  const std::uint32_t layout = records_.append();
  Mark* marks = records_.record(layout);
  marks[0] = wall_mark;
  for (const Cell box : boxes) {
    marks[box] = box_mark;
    marks[on_goals_slot()] += is_goal_[box];
  }
  std::copy(boxes.begin(), boxes.end(), marks + on_goals_slot() + 1);
  index_.add(hash_of(boxes), layout, *meter_);
  return layout;
}

std::optional<int> GoalDistances::distance(State state) const {
  const Mark mark = record(state)[state.player];
  if (mark == unseen || mark >= box_mark) {
    return std::nullopt;
  }
  return mark - first_distance;
}

}  // namespace soko
