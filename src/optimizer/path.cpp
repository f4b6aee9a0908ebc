#include "optimizer/path.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "base/hash_index.hpp"
#include "base/random.hpp"

namespace soko::optimizer {
namespace {

bool is_push(char letter) { return letter < 'a'; }

std::uint64_t key_of(const Path::Stop& stop) {
  return stop.layout ^ mix((std::uint64_t{stop.last.from} << 16) | stop.last.to);
}

}  // namespace

Path::Path(const Grid& grid, Prices prices, std::string moves, MemoryAccount& account, Meter& meter)
    : moves_(std::move(moves)),
      stops_(account,
             static_cast<std::size_t>(std::count_if(moves_.begin(), moves_.end(), is_push)) + 1) {
  Square player = grid.player();
  Stop stop = {.last = {player, player}};
  for (const Square box : grid.boxes()) {
    stop.layout ^= grid.box_key(box);
  }
  std::size_t pushes = 0;
  stops_[0] = stop;
  int walk = 0;
  for (const char letter : moves_) {
    meter.spend(10);
    const Heading heading = grid.heading_of(letter);
    player = grid.next(player, heading);
    if (!is_push(letter)) {
      ++walk;
      continue;
    }
    const BoxStep next = {player, grid.next(player, heading)};
    stop.cost += prices.of(stop.last, walk, next);
    box_lines_ += walk != 0 || stop.last.to != next.from ? 1 : 0;
    stop.layout ^= grid.box_key(next.from) ^ grid.box_key(next.to);
    stop.moves += static_cast<std::uint32_t>(std::exchange(walk, 0)) + 1;
    stop.last = next;
    stops_[++pushes] = stop;
  }
  walk = prices.has_exit() ? walk : 0;
  moves_.resize(stop.moves + static_cast<std::size_t>(walk));
  cost_ = stop.cost + (walk * prices.step());
}

std::string without_loops(const Path& path, MemoryAccount& account, Meter& meter) {
  HashIndex last_visits(account);
  const auto last_visit = [&](std::size_t stop) {
    meter.spend(20);
    const std::uint64_t key = key_of(path[stop]);
    return last_visits.find(key, [&](std::uint32_t id) { return key_of(path[id]) == key; });
  };
  for (std::size_t stop = path.pushes(); stop > 0; --stop) {
    if (!last_visit(stop)) {
      last_visits.add(key_of(path[stop]), static_cast<std::uint32_t>(stop), meter);
    }
  }
  std::string moves;
  for (std::size_t stop = 0; stop < path.pushes(); stop = *last_visit(stop + 1)) {
    moves += path.moves(stop, stop + 1);
  }
  return moves += path.last_walk();
}

std::string best_of_both(const Path& kept, const Path& offered, MemoryAccount& account,
                         Meter& meter) {
  HashIndex kept_stops(account);
  for (std::size_t stop = 1; stop < kept.pushes(); ++stop) {
    meter.spend(20);
    kept_stops.add(key_of(kept[stop]), static_cast<std::uint32_t>(stop), meter);
  }
  std::string moves;
  std::size_t kept_from = 0;
  std::size_t offered_from = 0;
  const auto keeps = [&](Cost kept_cost, Cost offered_cost) {
    return kept_cost - kept[kept_from].cost < offered_cost - offered[offered_from].cost;
  };
  for (std::size_t stop = 1; stop < offered.pushes(); ++stop) {
    meter.spend(30);
    const std::uint64_t key = key_of(offered[stop]);
    if (const std::optional<std::uint32_t> shared = kept_stops.find(
            key, [&](std::uint32_t id) { return id > kept_from && key_of(kept[id]) == key; })) {
      moves += keeps(kept[*shared].cost, offered[stop].cost) ? kept.moves(kept_from, *shared)
                                                             : offered.moves(offered_from, stop);
      kept_from = *shared;
      offered_from = stop;
    }
  }
  return moves + (keeps(kept.cost(), offered.cost())
                      ? kept.moves().substr(kept[kept_from].moves)
                      : offered.moves().substr(offered[offered_from].moves));
}

}  // namespace soko::optimizer
