#include "analyze/routings.hpp"

#include <algorithm>
#include <utility>

#include "base/random.hpp"

namespace soko::analyzing {

std::vector<Push> pushes_of(const Grid& grid, std::string_view moves) {
  std::vector<Push> pushes;
  Square player = grid.player();
  for (const char letter : moves) {
    player = grid.next(player, grid.heading_of(letter));
    if (letter < 'a') {
      pushes.push_back({player, grid.heading_of(letter)});
    }
  }
  return pushes;
}

Routing::Routing(const Grid& grid) : grid_(&grid), crossings_(grid.size()), tags_(grid.size()) {
  Random random(1);
  for (std::size_t below = grid.size(); below-- > grid.stride();) {
    crossings_[below - grid.stride()] =
        crossings_[below] + (grid.is_floor(static_cast<Square>(below)) ? 0 : random.next());
  }
  for (const Square box : grid.boxes()) {
    tags_[box] = random.next();
    key_ ^= mix(tags_[box] + grid.box_key(box));
  }
}

void Routing::play(Push push) {
  constexpr Heading left = 0;
  const Square landing = grid_->next(push.box, push.heading);
  tags_[landing] = tags_[push.box];
  if (push.heading == left) {
    tags_[landing] -= crossings_[landing];
  } else if (push.heading == opposite(left)) {
    tags_[landing] += crossings_[push.box];
  }
  key_ ^= mix(tags_[push.box] + grid_->box_key(push.box)) ^
          mix(tags_[landing] + grid_->box_key(landing));
}

std::uint64_t routing_key(const Grid& grid, std::string_view moves) {
  Routing routing(grid);
  for (const Push push : pushes_of(grid, moves)) {
    routing.play(push);
  }
  return routing.key();
}

RoutingSearch::RoutingSearch(const Grid& grid, ShortestWays& ways, MemoryAccount& account,
                             Meter& meter)
    : grid_(&grid),
      ways_(&ways),
      meter_(&meter),
      routing_(grid),
      path_{{{}, ways.onward(ways.start())}},
      seen_(account),
      index_(account) {}

bool RoutingSearch::search_on() {
  meter_->spend(100);
  if (path_.back().untried.empty()) {
    if (path_.size() == 1) {
      return false;
    }
    routing_.take_back(path_.back().made);
    path_.pop_back();
    return true;
  }
  const Positions::Link link = path_.back().untried.back();
  path_.back().untried.pop_back();
  routing_.play(link.push);
  path_.push_back({link.push, {}});
  if (ways_->is_end(link.to)) {
    note_solution();
  } else if (is_new(routing_.key() ^ mix(link.to))) {
    // Staying with a box is tried first, as that gives solutions that are easy to follow.
    std::vector<Positions::Link>& untried = path_.back().untried = ways_->onward(link.to);
    const Square landing = grid_->next(link.push.box, link.push.heading);
    std::stable_partition(untried.begin(), untried.end(),
                          [&](Positions::Link next) { return next.push.box != landing; });
  }
  return true;
}

bool RoutingSearch::is_new(std::uint64_t key) {
  if (index_.find(key, [&](std::uint32_t id) { return seen_[id] == key; })) {
    return false;
  }
  index_.add(key, seen_.append(key), *meter_);
  return true;
}

void RoutingSearch::note_solution() {
  if (!is_new(routing_.key())) {
    return;
  }
  std::vector<Push> pushes;
  for (std::size_t turn = 1; turn < path_.size(); ++turn) {
    pushes.push_back(path_[turn].made);
  }
  found_.push_back({routing_.key(), join_by_walks(*grid_, pushes, *meter_)});
}

}  // namespace soko::analyzing
