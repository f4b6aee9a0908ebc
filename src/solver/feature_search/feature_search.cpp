#include "solver/feature_search/feature_search.hpp"

#include <algorithm>

#include "base/invariant.hpp"
#include "base/random.hpp"
#include "solver/feature_search/deliveries.hpp"
#include "solver/feature_search/move_generator.hpp"
#include "solver/shared/join.hpp"

namespace soko {

template <class Bits>
FeatureSearch<Bits>::FeatureSearch(Workspace<Bits>& workspace, Setup setup, MemoryAccount& account,
                                   SearchCounts& counts)
    : terrain_(&workspace.knowledge.terrain()),
      parameters_(&workspace.knowledge.parameters()),
      counts_(&counts),
      direction_(setup.course.direction),
      strategy_(setup.course.strategy),
      aim_(setup.course.aim),
      pinned_(setup.course.pinned),
      start_(std::move(setup.start)),
      seed_(setup.course.seed),
      patience_(setup.patience),
      moves_per_box_(setup.is_broad ? most_children : strategy_->moves_per_box),
      exits_(std::move(setup.exits)),
      guide_(workspace, setup.course, std::move(setup.packing_order), account),
      nodes_(account, terrain_->stored_words()),
      frontier_(account,
                strategy_->by_chambers ? Frontier::Shares::by_weight
                : setup.is_broad       ? Frontier::Shares::equal
                                       : Frontier::Shares::by_place,
                guide_.has_long_ranks()),
      trail_(workspace.knowledge.meetings().trails(),
             start_.empty() ? Trails::Kind::original : Trails::Kind::copied),
      unopened_origins_(!start_.empty() ? 1 : workspace.knowledge.origins(direction_).size()),
      scales_(workspace, setup.course, account) {
  SOKO_ASSERT(strategy_->local || strategy_->boxes_at_once == 0);
  SOKO_ASSERT(!(exits_ && (!start_.empty() || strategy_->by_chambers)));
  ++counts.searches;
  workspace.meter().spend(10'000);
}

template <class Bits>
Outcome FeatureSearch<Bits>::run(Workspace<Bits>& workspace, Ticks until) {
  workspace.deadlocks(direction_).patterns().catch_up(workspace.meter());
  do {
    if (unopened_origins_ > 0) {
      const Position<Bits>& origin = workspace.knowledge.origins(direction_)[--unopened_origins_];
      const std::vector<BoxMove> placing = {
          {terrain_->wall(), terrain_->wall(), origin.reach.first()}};
      add_origin(workspace, start_.empty() ? placing : start_);
      continue;
    }
    if (patience_ != 0 && has_best() &&
        (nodes_.size() - best_ > patience_ || nodes_.boxes(best_).empty())) {
      return Outcome::gave_up;
    }
    const std::optional<Frontier::Turn> turn = frontier_.take();
    if (!turn) {
      return strategy_->by_chambers || exits_ || !start_.empty() ? Outcome::gave_up
                                                                 : Outcome::ran_dry;
    }
    if (turn->candidate.stands_for_more) {
      expand_again(workspace, turn->node, turn->candidate);
    } else {
      play(workspace, turn->node, turn->candidate);
    }
  } while (!workspace.solution && workspace.meter().spent() < until);
  return workspace.solution ? Outcome::solved : Outcome::paused;
}

template <class Bits>
std::vector<BoxMove> FeatureSearch<Bits>::way_back() const {
  const auto one_or_wall = [&](const Bits& bits) {
    return bits.any() ? bits.first() : terrain_->wall();
  };
  std::vector<BoxMove> way;
  Bits before = best_boxes();
  for (std::uint32_t id = best_; id != no_node; id = nodes_[id].parent) {
    const Bits after = nodes_.boxes(id);
    way.push_back({one_or_wall(before - after), one_or_wall(after - before), nodes_[id].player});
    before = after;
  }
  return way;
}

template <class Bits>
Bits FeatureSearch<Bits>::affected_squares(const Position<Bits>& before,
                                           const Position<Bits>& after) const {
  const Bits near = terrain_->widened(terrain_->widened(before.boxes ^ after.boxes));
  return terrain_->widened(near | (after.reach - before.reach));
}

template <class Bits>
Bits FeatureSearch<Bits>::at_hand(const Position<Bits>& position) const {
  return (position.boxes - pinned_) & terrain_->around(position.reach);
}

template <class Bits>
Bits FeatureSearch<Bits>::pick_strays(const Position<Bits>& position, std::uint64_t hash,
                                      std::size_t count) const {
  const std::vector<Square> strays = Maze<Bits>::squares_of(at_hand(position) - aim_);
  Random random(hash ^ seed_);
  Bits picked;
  for (std::size_t i = 0; i < count && !strays.empty(); ++i) {
    picked.add(strays[random.below(strays.size())]);
  }
  return picked;
}

template <class Bits>
bool FeatureSearch<Bits>::is_dead(Workspace<Bits>& workspace, const Position<Bits>& position,
                                  std::uint32_t parent, const BoxMove& move) {
  Deadlocks<Bits>& deadlocks = workspace.deadlocks(direction_);
  if (exits_) {
    return deadlocks.is_part_dead(position, workspace.meter());
  }
  if (parent == no_node) {
    return deadlocks.is_dead(position, position.boxes, workspace.meter());
  }
  // The box that moved was matched against the patterns when the move was generated.
  const bool may_match =
      deadlocks.patterns().may_match_anew(position.boxes, nodes_[parent].patterns_known, move.from);
  return deadlocks.is_dead(position, Bits::of(move.to), workspace.meter(), !may_match);
}

template <class Bits>
void FeatureSearch<Bits>::add_origin(Workspace<Bits>& workspace, std::span<const BoxMove> moves) {
  Bits boxes = terrain_->target_bits(opposite(direction_));
  TrailId trail = no_trail;
  for (const BoxMove& move : moves) {
    boxes = terrain_->boxes_after(boxes, move);
    trail = trail_.write({trail, move});
  }
  const Position<Bits> position = terrain_->position(boxes, moves.back().player);
  const Square player = position.reach.first();
  const std::uint64_t hash = terrain_->hash_of(position);
  if (!start_.empty()) {
    workspace.meter().spend(moves.size() * 10);
    workspace.note(direction_, hash, {trail});
  }
  const auto regions = static_cast<std::uint32_t>(terrain_->count_regions(position));
  workspace.meter().spend(terrain_->flood_cost() * regions / 2);
  const std::uint32_t id = nodes_.add(hash, position.boxes,
                                      {no_rank, no_node, trail, 0, 0, player, regions,
                                       workspace.deadlocks(direction_).patterns().size()},
                                      workspace.meter());
  if (exits_) {
    exits_->add_origin();
  }
  if (!is_dead(workspace, position, no_node, {}) && !try_delivery(workspace, id, position)) {
    expand(workspace, id, position, position.boxes);
  }
}

template <class Bits>
void FeatureSearch<Bits>::play(Workspace<Bits>& workspace, std::uint32_t parent,
                               const Candidate& candidate) {
  const BoxMove move = {candidate.move.from,
                        candidate.leaves ? terrain_->wall() : candidate.move.to,
                        candidate.move.player};
  SOKO_ASSERT(nodes_.boxes(parent).has(move.from) && !pinned_.has(move.from));
  const Bits boxes = terrain_->boxes_after(nodes_.boxes(parent), move);
  const std::uint64_t hash = terrain_->hash_of(boxes) ^ terrain_->player_key(move.player);
  workspace.meter().spend(300);
  if (nodes_.find(hash, boxes, move.player)) {
    return;
  }
  Node node = nodes_[parent];
  node.parent = parent;
  node.weight = candidate.weight;
  node.player = move.player;
  node.regions = candidate.regions;
  if (!candidate.tested) {
    node.patterns_known = workspace.deadlocks(direction_).patterns().size();
  }
  const std::uint32_t id = nodes_.add(hash, boxes, node, workspace.meter());
  if (exits_) {
    exits_->add_node(parent, candidate.leaves ? candidate.move.to : terrain_->wall());
  }

  workspace.meter().spend(100 + terrain_->flood_cost());
  const Position<Bits> position = terrain_->position(boxes, move.player);
  SOKO_ASSERT(hash == terrain_->hash_of(position));
  ++counts_->played;
  if (!candidate.tested && is_dead(workspace, position, parent, move)) {
    ++counts_->dead;
    return;
  }
  if (!exits_) {
    nodes_[id].trail = trail_.write({node.trail, move});
    workspace.note(direction_, hash, {nodes_[id].trail});
  }
  if (SolveFindings& findings = workspace.knowledge.findings();
      direction_ == Direction::forward &&
      (boxes & terrain_->target_bits(direction_)).count() > findings.most_on_goals()) {
    std::vector<Square> squares = Maze<Bits>::squares_of(boxes);
    squares.insert(squares.begin(), move.player);
    findings.offer_position(std::move(squares));
  }
  if (strategy_->local && candidate.rank >= node.best_rank) {
    expand(workspace, id, position, affected_squares(position_of(parent), position));
  } else if (strategy_->boxes_at_once != 0) {
    // With them move the boxes that may be in their way.
    const Bits picked = pick_strays(position, hash, strategy_->boxes_at_once);
    expand(workspace, id, position, terrain_->widened(terrain_->widened(picked)).with(move.to));
  } else if (!try_delivery(workspace, id, position) && !try_sample(workspace, id, position, hash)) {
    expand(workspace, id, position, boxes);
  }
}

template <class Bits>
void FeatureSearch<Bits>::expand_again(Workspace<Bits>& workspace, std::uint32_t id,
                                       const Candidate& more) {
  if (strategy_->local) {
    // The moves that were put off keep their weight.
    nodes_[id].weight = static_cast<std::uint16_t>(more.weight - 1);
  }
  const Position<Bits> position = position_of(id);
  expand(workspace, id, position, position.boxes);
}

template <class Bits>
void FeatureSearch<Bits>::expand(Workspace<Bits>& workspace, std::uint32_t id,
                                 const Position<Bits>& position, const Bits& focus) {
  generate_children(workspace, id, position, focus);
  file_children(workspace, id, position.boxes, !focus.includes(position.boxes - pinned_));
}

template <class Bits>
bool FeatureSearch<Bits>::try_delivery(Workspace<Bits>& workspace, std::uint32_t id,
                                       const Position<Bits>& position) {
  if (!strategy_->delivers) {
    return false;
  }
  const int regions = static_cast<int>(nodes_[id].regions);
  const Deliveries<Bits> deliveries{workspace, position, regions};
  const std::optional<Child> delivery = exits_
                                            ? deliveries.to_exit(*exits_, exits_->unused(id), seed_)
                                            : deliveries.to_next_stage(guide_.packing_order());
  if (!delivery) {
    return false;
  }
  workspace.children.assign(1, *delivery);
  appraise_children(workspace, id, position, regions);
  file_children(workspace, id, position.boxes, true);
  return true;
}

template <class Bits>
bool FeatureSearch<Bits>::try_sample(Workspace<Bits>& workspace, std::uint32_t id,
                                     const Position<Bits>& position, std::uint64_t hash) {
  if (!strategy_->samples || at_hand(position).count() <= parameters_->search_boxes_unsampled) {
    return false;
  }
  generate_children(workspace, id, position,
                    affected_squares(position_of(nodes_[id].parent), position) |
                        pick_strays(position, hash, parameters_->search_strays_in_sample));
  if (std::none_of(workspace.children.begin(), workspace.children.end(), [&](const Child& child) {
        return !child.dead && !child.astray && child.rank < nodes_[id].best_rank;
      })) {
    return false;
  }
  file_children(workspace, id, position.boxes, true);
  return true;
}

template <class Bits>
void FeatureSearch<Bits>::generate_children(Workspace<Bits>& workspace, std::uint32_t id,
                                            const Position<Bits>& position, const Bits& focus) {
  const int regions = static_cast<int>(nodes_[id].regions);
  const Bits movers = focus - pinned_;
  generate_moves<Bits>(workspace,
                       {direction_, position, regions, movers, moves_per_box_, exits_.get(),
                        exits_ ? exits_->unused(id) : Bits(), scales_.censuses(), aim_},
                       [&](std::uint64_t hash) {
                         nodes_.prefetch(hash);
                         workspace.meetings->prefetch(opposite(direction_), hash);
                       });
  if (exits_) {
    exits_->prefer_leaving(position.boxes, exits_->unused(id), workspace.children,
                           workspace.meter());
  }
  appraise_children(workspace, id, position, regions);
}

template <class Bits>
void FeatureSearch<Bits>::appraise_children(Workspace<Bits>& workspace, std::uint32_t id,
                                            const Position<Bits>& position, int regions) {
  Meter& meter = workspace.meter();
  std::vector<Child>& children = workspace.children;
  ++counts_->expanded;
  counts_->children += std::ssize(children);
  if (!exits_) {
    look_for_meeting(workspace, id, position.boxes);
  }
  std::erase_if(children, [&](const Child& child) {
    return nodes_
        .find(child.hash, terrain_->boxes_after(position.boxes, child.move), child.move.player)
        .has_value();
  });

  const Family<Bits> family{position, regions, children};
  const Standing standing = guide_.rank(family, meter);
  if (Node& node = nodes_[id]; standing.rank < node.best_rank) {
    node.best_rank = standing.rank;
    node.cell = frontier_.cell_named(standing.cell);
    if (standing.rank < best_rank_) {
      best_rank_ = standing.rank;
      best_ = id;
      frontier_.set_best_cell(node.cell);
    }
  }
  if (const std::pair nearness((position.boxes - aim_).count(), standing.rank);
      nearness < nearest_rank_) {
    nearest_rank_ = nearness;
    nearest_ = id;
  }
  if (strategy_->weighted) {
    const auto is_alive = [&](Child& child) {
      if (!std::exchange(child.tested, true)) {
        meter.spend(terrain_->flood_cost());
        child.dead = is_dead(workspace,
                             terrain_->position(terrain_->boxes_after(position.boxes, child.move),
                                                child.move.player),
                             id, child.move);
      }
      return !child.dead;
    };
    guide_.advise(family, std::cref(is_alive), meter);
  }
}

template <class Bits>
void FeatureSearch<Bits>::look_for_meeting(Workspace<Bits>& workspace, std::uint32_t id,
                                           const Bits& boxes) {
  const Trails& trails = workspace.knowledge.meetings().trails();
  const Direction back = opposite(direction_);
  const auto try_to_join = [&](const Child& child, std::vector<BoxMove> other) {
    const Position<Bits> position =
        terrain_->position(terrain_->boxes_after(boxes, child.move), child.move.player);
    if (!lead_to(*terrain_, workspace.mover, back, other, position)) {
      return false;
    }
    std::vector<BoxMove> own = trails.moves_to(nodes_[id].trail);
    own.push_back(child.move);
    workspace.solution =
        direction_ == Direction::forward ? join_halves(own, other) : join_halves(other, own);
    return true;
  };
  // The far end is looked for directly, since the table may have lost it and a proof rests on this.
  const Bits& targets = terrain_->target_bits(direction_);
  const bool is_nearly_there = (boxes - targets).count() <= 1;
  const Square wall = terrain_->wall();
  for (const Child& child : workspace.children) {
    if (is_nearly_there && terrain_->boxes_after(boxes, child.move) == targets) {
      for (const Position<Bits>& end : workspace.knowledge.origins(back)) {
        if (end.reach.has(child.move.player) &&
            try_to_join(child, {{wall, wall, end.reach.first()}})) {
          return;
        }
      }
    }
    const std::optional<Sighting> other = workspace.meetings->find(back, child.hash);
    if (other && try_to_join(child, trails.moves_to(other->trail))) {
      return;
    }
  }
}

template <class Bits>
void FeatureSearch<Bits>::file_children(Workspace<Bits>& workspace, std::uint32_t id,
                                        const Bits& boxes, bool has_put_off_moves) {
  std::vector<Child>& children = workspace.children;
  const Node& node = nodes_[id];
  frontier_.add(node.cell, id,
                scales_.weigh({boxes, node.cell, node.weight, node.best_rank, has_put_off_moves},
                              children, workspace.meter()));
  if (!exits_ && start_.empty()) {
    // The best children wait in the meeting table, though most of them will never be played.
    for (const Child& child :
         std::span(children).first(std::min(children.size(), parameters_->search_noted_children))) {
      workspace.note(direction_, child.hash, {node.trail, /*is_child=*/true});
    }
  }
}

template <class Bits>
void FeatureSearch<Bits>::transfer(Archive& archive) {
  archive(guide_, nodes_, frontier_, trail_, unopened_origins_, best_, best_rank_, nearest_,
          nearest_rank_.first, nearest_rank_.second);
  if (exits_) {
    archive(*exits_);
  }
  archive(scales_);
}

SOKO_INSTANTIATE_FOR_BITS(FeatureSearch);

}  // namespace soko
