// A node is estimated only when its turn comes, and then only as far as it takes to put it off.
// The estimates need not be consistent, so a node is opened again when a shorter way to it is
// found.
#include "optimal/searches/push_search.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "base/invariant.hpp"
#include "deadlock/freeze.hpp"
#include "deadlock/pi_corral.hpp"
#include "optimal/bounds/estimator.hpp"
#include "optimal/searches/fill_order.hpp"
#include "optimal/searches/plateau.hpp"
#include "runtime/parameters.hpp"

namespace soko::optimal {
namespace {

constexpr Direction forward = Direction::forward;

/// Appends the fewest pushes of one box that lead from one position to the other.
template <class Bits>
void append_pushes(const Terrain<Bits>& terrain, const Position<Bits>& from,
                   const Position<Bits>& to, std::vector<Push>& pushes, Meter& meter) {
  struct Step {
    Square box;
    Square player;
    Heading heading;
    std::size_t before;
  };
  const Bits open = terrain.floor_bits() - (from.boxes & to.boxes);
  std::array<Bits, 4> seen;
  std::vector<Step> steps = {{(from.boxes - to.boxes).first(), from.reach.first(), 0, 0}};
  for (std::size_t at = 0;; ++at) {
    const Step step = steps.at(at);
    if (to.boxes.has(step.box) && to.reach.has(step.player)) {
      const auto first = static_cast<std::ptrdiff_t>(pushes.size());
      for (; at != 0; at = steps[at].before) {
        pushes.push_back({steps[at].player, steps[at].heading});
      }
      std::reverse(pushes.begin() + first, pushes.end());
      return;
    }
    const Bits reach = terrain.flood(step.player, open.without(step.box));
    meter.spend(terrain.flood_cost());
    for (const Heading heading : headings) {
      const Square landing = terrain.next(step.box, heading);
      if (reach.has(terrain.next(step.box, opposite(heading))) && open.has(landing) &&
          !seen[heading].has(landing)) {
        seen[heading].add(landing);
        steps.push_back({landing, step.box, heading, at});
      }
    }
  }
}

template <class Bits>
class PushSearch final : public Prover {
 public:
  PushSearch(std::shared_ptr<Estimator<Bits>> estimator, Packing<Bits> packing,
             MemoryAccount& account, Meter& meter)
      : estimator_(std::move(estimator)),
        terrain_(estimator_->terrain()),
        tolls_(estimator_->tolls()),
        account_(&account),
        packing_(std::move(packing)),
        fill_order_(terrain_, tolls_.table(), account),
        shortcut_landings_(free_landings(terrain_, forward, tolls_.table())),
        mover_(terrain_),
        nodes_(account, terrain_.stored_words()),
        plateau_(account) {
    for (const Heading heading : headings) {
      shortcut_landings_[heading] |=
          terrain_.stepped(packing_.late[heading], heading) & terrain_.live(forward).after[heading];
    }
    offer(terrain_.origins(forward).front(), {.owed = static_cast<std::uint8_t>(packing_.owed)},
          meter);
  }

  Step step(Slice& slice) override {
    Meter& meter = slice.meter;
    is_whole_ = false;
    ceiling_ = static_cast<int>(std::min<std::int64_t>(first_part(known.ceiling), ceiling_));
    raise_level(static_cast<int>(std::min<std::int64_t>(first_part(known.floor), ceiling_)), meter);
    while (level_ < ceiling_ && !slice.is_over()) {
      if (plateau_.empty()) {
        raise_level(later_.empty() ? ceiling_ : std::min(ceiling_, later_.begin()->first), meter);
        findings.floor = level_ == Estimate::dead ? endless_cost : cost_of_first_part(level_);
      } else {
        visit(plateau_.take(), meter);
      }
    }
    if (const std::uint32_t end = std::exchange(solved_, none); end != none) {
      findings.solution = moves_to(end, meter);
    }
    is_whole_ = true;
    return level_ >= ceiling_ ? Step::gave_up : Step::paused;
  }

  /// Most nodes are leaves. As in Russell's SMA*, they are dropped, and a parent is expanded again
  /// once the level has risen to the least total of its dropped children.
  bool forget(Meter& meter) override {
    if (!std::exchange(is_whole_, false) || solved_ != none) {
      return false;
    }
    plateau_ = Plateau(*account_);
    later_.clear();
    std::vector<bool> is_parent(nodes_.size());
    for (std::uint32_t id = 1; id < nodes_.size(); ++id) {
      is_parent[nodes_[id].parent] = true;
    }
    // For a node that stays, its place in the new table.
    const Block<std::uint32_t> places(*account_, nodes_.size());
    StateTable<Bits, Node> kept(*account_, terrain_.stored_words());
    for (std::uint32_t id = 0; id < nodes_.size(); ++id) {
      const Node& node = nodes_[id];
      const Bits boxes = nodes_.boxes(id);
      places[id] = id == 0 || is_parent[id] || node.is_closed
                       ? kept.add(terrain_.hash_of(boxes) ^ terrain_.player_key(node.player), boxes,
                                  node, meter)
                       : none;
    }
    // Else it would only make the same leaves again and again.
    if (kept.size() <= last_kept_ + (last_kept_ / 8)) {
      return false;
    }
    last_kept_ = kept.size();
    const Block<int> due(*account_, kept.size());
    for (std::uint32_t id = 0; id < kept.size(); ++id) {
      Node& node = kept[id];
      node.parent = id == 0 ? none : places[node.parent];
      due[id] = node.is_closed ? Estimate::dead : node.pushes + node.remaining;
    }
    for (std::uint32_t id = 1; id < nodes_.size(); ++id) {
      if (const Node& leaf = nodes_[id]; places[id] == none) {
        int& least = due[places[leaf.parent]];
        least = std::min(least, leaf.pushes + leaf.remaining);
      }
    }
    nodes_ = std::move(kept);
    for (std::uint32_t id = 0; id < nodes_.size(); ++id) {
      if (due[id] < ceiling_) {
        nodes_[id].is_closed = false;
        later_.try_emplace(due[id], *account_).first->second.push_back(id);
      }
    }
    return is_whole_ = true;
  }

 private:
  static constexpr std::uint32_t none = 0xffffffff;

  struct Node {
    std::uint32_t parent = none;
    int pushes = 0;
    int remaining = 0;  // At least.
    std::uint16_t detours = 0;
    std::uint16_t progress = 0;
    std::uint8_t owed = 0;  // Tolls that late pushes still have to pay.
    Square player = 0;
    bool is_closed = false;
  };

  void raise_level(int level, Meter& meter) {
    level_ = std::max(level_, level);
    for (; level_ < ceiling_ && !later_.empty() && later_.begin()->first <= level_;
         later_.erase(later_.begin())) {
      for (const std::uint32_t id : later_.begin()->second) {
        meter.spend(60);
        if (!nodes_[id].is_closed) {
          enqueue(id);
        }
      }
    }
  }

  void enqueue(std::uint32_t id) {
    const Node& node = nodes_[id];
    if (const int total = node.pushes + node.remaining; total <= level_) {
      plateau_.add(node.progress, {node.detours, static_cast<std::uint32_t>(node.pushes), id});
    } else if (total < ceiling_) {
      later_.try_emplace(total, *account_).first->second.push_back(id);
    }
  }

  void visit(Plateau::Entry entry, Meter& meter) {
    Node& node = nodes_[entry.node];
    meter.spend(150 + terrain_.flood_cost());
    if (node.is_closed || node.pushes != static_cast<int>(entry.pushes)) {
      return;
    }
    const Position<Bits> position = terrain_.position(nodes_.boxes(entry.node), node.player);
    const int allowed = level_ - node.pushes;
    SOKO_ASSERT(allowed >= 0 && level_ < ceiling_);
    const Parameters& parameters = parameters_of(meter);
    const Ticks effort = ticks_of(node.parent == none ? parameters.prove_start_work
                                                      : parameters.prove_position_work);
    const Estimate estimate = estimator_->estimate(position, allowed, node.owed, effort, meter);
    // No solution is shorter than the level, so none through this node is.
    node.remaining = std::max({node.remaining, estimate.pushes, allowed});
    if (node.remaining > allowed || estimate.is_undecided) {
      node.detours = one_more(node.detours);
      enqueue(entry.node);
    } else {
      node.is_closed = true;
      offer_pushes(entry.node, position, estimate.advice, meter);
      offer_shortcuts(entry.node, position, meter);
    }
  }

  static std::uint16_t one_more(std::uint16_t count) { return count + (count < 0xffff ? 1 : 0); }

  int progress_of(const Bits& boxes, Meter& meter) {
    meter.spend(packing_.stages.size() * terrain_.set_cost());
    return packing_.stages.empty() ? fill_order_.progress(boxes, meter) : packing_.progress(boxes);
  }

  struct Advance {
    int pushes;
    int paid_late;
    bool is_advised;
  };

  void offer_child(std::uint32_t id, const Position<Bits>& child, Advance step, Meter& meter) {
    const Node& parent = nodes_[id];
    const int progress = progress_of(child.boxes, meter);
    const bool is_detour = !step.is_advised && progress <= parent.progress;
    offer(child,
          {.parent = id,
           .pushes = parent.pushes + step.pushes,
           .remaining = parent.remaining - step.pushes,
           .detours = is_detour ? one_more(parent.detours) : parent.detours,
           .progress = static_cast<std::uint16_t>(progress),
           .owed = static_cast<std::uint8_t>(std::max(0, parent.owed - step.paid_late))},
          meter);
  }

  void offer_pushes(std::uint32_t id, const Position<Bits>& position, std::optional<Push> advice,
                    Meter& meter) {
    const LiveSquares<Bits>& live = terrain_.live(forward);
    const Bits movers =
        boxes_worth_pushing<Bits>(terrain_, live, position, terrain_.target_bits(forward));
    meter.spend(3 * terrain_.flood_cost());
    terrain_.for_each_shove(forward, position, movers, live.after, [&](const Shove<Bits>& push) {
      const auto& [box, landing, player, heading, boxes] = push;
      meter.spend(terrain_.flood_cost());
      if (!freezes_off_target<Bits>(terrain_, forward, live, boxes, landing)) {
        offer_child(id, terrain_.position(boxes, player),
                    {1, packing_.late[heading].has(box) ? tolls_.table()[box][heading] : 0,
                     advice && advice->box == box && advice->heading == heading},
                    meter);
      }
    });
  }

  /// Long moves of one box that make progress. Single pushes would get there too.
  void offer_shortcuts(std::uint32_t id, const Position<Bits>& position, Meter& meter) {
    const std::size_t progress = nodes_[id].progress;
    const Bits& wanted = progress < packing_.stages.size() ? packing_.stages[progress]
                                                           : terrain_.target_bits(forward);
    const int base = tolls_.base(position.boxes, position.reach.first());
    mover_.set_position(position, 1);
    for (const Square box : (position.boxes - wanted) & terrain_.around(position.reach)) {
      arrivals_.clear();
      Ticks stops = 0;
      const int floods = mover_.explore(
          forward, box, shortcut_landings_, terrain_.size(), [](Square, Square) { return true; },
          [&](const auto& stop) {
            ++stops;
            if (stop.steps > 1 && wanted.has(stop.square)) {
              arrivals_.push_back({stop.square, stop.reach.first(), stop.steps});
            }
          });
      meter.spend((stops * (30 + terrain_.set_cost())) + (floods * terrain_.flood_cost()));
      for (const Arrival arrival : arrivals_) {
        const Bits boxes = position.boxes.without(box).with(arrival.square);
        if (progress_of(boxes, meter) > nodes_[id].progress) {
          const int paid = arrival.pushes + tolls_.base(boxes, arrival.player) - base;
          offer_child(id, terrain_.position(boxes, arrival.player), {arrival.pushes, paid, true},
                      meter);
        }
      }
    }
  }

  void offer(const Position<Bits>& position, Node node, Meter& meter) {
    node.player = position.reach.first();
    node.remaining =
        std::max({0, node.remaining, tolls_.base(position.boxes, node.player) + node.owed});
    meter.spend(150 + (10 * terrain_.goals().size()));
    if (node.pushes + node.remaining >= ceiling_) {
      return;
    }
    const std::uint64_t hash = terrain_.hash_of(position);
    std::optional<std::uint32_t> id = nodes_.find(hash, position.boxes, node.player);
    if (!id) {
      id = add(hash, position.boxes, node, meter);
    } else if (Node& stored = nodes_[*id]; node.pushes < stored.pushes ||
                                           (node.pushes == stored.pushes &&
                                            node.detours < stored.detours && !stored.is_closed)) {
      node.remaining = std::max(node.remaining, stored.remaining);
      node.owed = std::max(node.owed, stored.owed);
      stored = node;
    } else {
      return;
    }
    if (position.boxes == terrain_.target_bits(forward)) {
      solved_ = *id;
      ceiling_ = node.pushes;
    }
    enqueue(*id);
  }

  /// This is where memory mostly runs out, and forget() can go on from here.
  std::uint32_t add(std::uint64_t hash, const Bits& boxes, const Node& node, Meter& meter) try {
    return nodes_.add(hash, boxes, node, meter);
  } catch (const std::bad_alloc&) {
    is_whole_ = node.parent != none;
    if (is_whole_) {
      nodes_[node.parent].is_closed = false;
    }
    throw;
  }

  std::string moves_to(std::uint32_t end, Meter& meter) const {
    std::vector<std::uint32_t> path;
    for (std::uint32_t id = end; id != none; id = nodes_[id].parent) {
      path.push_back(id);
    }
    std::reverse(path.begin(), path.end());
    const auto position_of = [&](std::uint32_t id) {
      return terrain_.position(nodes_.boxes(id), nodes_[id].player);
    };
    std::vector<Push> pushes;
    for (std::size_t at = 1; at < path.size(); ++at) {
      append_pushes(terrain_, position_of(path[at - 1]), position_of(path[at]), pushes, meter);
    }
    return join_by_walks(terrain_, pushes, meter);
  }

  struct Arrival {
    Square square;
    Square player;
    std::uint16_t pushes;
  };

  std::shared_ptr<Estimator<Bits>> estimator_;
  const Terrain<Bits>& terrain_;
  const Tolls& tolls_;
  MemoryAccount* account_;
  Packing<Bits> packing_;
  FillOrder<Bits> fill_order_;
  std::array<Bits, 4> shortcut_landings_;
  BoxMover<Bits> mover_;
  std::vector<Arrival> arrivals_;

  StateTable<Bits, Node> nodes_;
  int level_ = 0;  // No solution is shorter.
  int ceiling_ = Estimate::dead;
  Plateau plateau_;
  std::map<int, ChargedVector<std::uint32_t>> later_;
  std::uint32_t solved_ = none;
  std::uint32_t last_kept_ = 0;
  bool is_whole_ = true;  // No exception has left a change half made.
};

}  // namespace

template <class Bits>
std::unique_ptr<Prover> GuidedPushSearch<Bits>::make(std::shared_ptr<Estimator<Bits>> estimator,
                                                     Packing<Bits> packing, MemoryAccount& account,
                                                     Meter& meter) {
  return std::make_unique<PushSearch<Bits>>(std::move(estimator), std::move(packing), account,
                                            meter);
}

SOKO_INSTANTIATE_FOR_BITS(GuidedPushSearch);

std::unique_ptr<Prover> make_push_search(const Grid& grid, Teamwork teamwork,
                                         MemoryAccount& account, Meter& meter) {
  return with_bits_for(grid, [&]<class Bits>(const Bits& /*kind*/) {
    return GuidedPushSearch<Bits>::make(
        std::make_shared<Estimator<Bits>>(grid, teamwork, account, meter), {}, account, meter);
  });
}

}  // namespace soko::optimal
