#include "deadlock/corral_prover.hpp"

#include <algorithm>
#include <bit>
#include <functional>

#include "base/invariant.hpp"
#include "base/random.hpp"
#include "deadlock/freeze.hpp"
#include "deadlock/pi_corral.hpp"
#include "runtime/parameters.hpp"

namespace soko {
namespace {

constexpr std::uint64_t most_memos = 1 << 19;

}  // namespace

template <class Bits>
CorralProver<Bits>::CorralProver(const Terrain<Bits>& terrain, Direction direction,
                                 Patterns<Bits>& patterns, MemoryAccount& account,
                                 int askings_before_search, std::uint64_t cache_bytes)
    : terrain_(&terrain),
      direction_(direction),
      patterns_(&patterns),
      account_(&account),
      askings_before_search_(askings_before_search),
      most_memos_(std::min(most_memos, cache_bytes / sizeof(Memo))),
      memos_(account, 512),
      words_(account),
      queue_(account),
      slots_(account),
      used_slots_(account) {}

template <class Bits>
bool CorralProver<Bits>::is_dead(const Position<Bits>& position, const Bits& changed,
                                 Meter& meter) {
  const Terrain<Bits>& terrain = *terrain_;
  const Bits unreached = terrain.floor_bits() - position.boxes - position.reach;
  const auto boxes_around = [&](const Bits& corral) {
    const Bits fence = terrain.around(corral) & position.boxes;
    return terrain.widened(fence) & position.boxes;
  };
  const Bits near = terrain.widened(changed);
  for (Bits seeds = terrain.around(near & position.boxes) & unreached; seeds.any();) {
    meter.spend(terrain.flood_cost() * 3);
    const Bits corral = terrain.flood(seeds.first(), unreached);
    seeds -= corral;
    const Bits boxes = boxes_around(corral);
    if (examine(position, corral, boxes, meter)) {
      return true;
    }
    // Corrals that share boxes often hold each other shut.
    const Bits joined = terrain.flood(terrain.around(boxes) & unreached, unreached);
    if (joined != corral && examine(position, joined, boxes_around(joined), meter)) {
      return true;
    }
  }
  return false;
}

template <class Bits>
bool CorralProver<Bits>::examine(const Position<Bits>& position, const Bits& corral,
                                 const Bits& boxes, Meter& meter) {
  const Terrain<Bits>& terrain = *terrain_;
  const Bits& targets = terrain.target_bits(direction_);
  const Parameters& parameters = parameters_of(meter);
  const Bits to_fill = corral & targets;
  if (boxes.count() > parameters.corral_most_boxes ||
      (to_fill.empty() && targets.includes(boxes))) {
    return false;
  }
  const Bits beside = terrain.around(boxes) & position.reach;
  const std::uint64_t hash =
      mix(terrain.hash_of(boxes) + corral.folded() + (beside.any() ? beside.first() : 0));
  if (memos_written_ > memos_.size() && memos_.size() * 4 <= most_memos_) {
    memos_ = Block<Memo>(*account_, memos_.size() * 4);
    memos_written_ = 0;
  }
  meter.spend(60 + (terrain.set_cost() * 10));
  Memo& memo = memos_[hash & (memos_.size() - 1)];
  if (const auto tag = static_cast<std::uint32_t>(hash >> 32); memo.tag != tag) {
    memo = {tag, 0, false};
    ++memos_written_;
  }
  // Effort follows demand: a corral that keeps coming up earns a search, and then longer ones.
  if (memo.alive || memo.asked * 4U > parameters.corral_most_positions) {
    return false;
  }
  const std::uint32_t node_limit = std::max(parameters.corral_first_positions, ++memo.asked * 4U);
  if (memo.asked != askings_before_search_ &&
      (node_limit == parameters.corral_first_positions || !std::has_single_bit(node_limit))) {
    return false;
  }

  const Bits core = corral | (terrain.around(corral) & boxes);
  const Question question{terrain.position(boxes, position.reach.first()), terrain.widened(core),
                          to_fill.any() ? to_fill.first() : terrain.wall(), node_limit};
  const Verdict verdict = search(question, meter);
  memo.alive = verdict == Verdict::alive;
  if (verdict == Verdict::dead) {
    learn(question, meter);
    memo.tag = 0;
  }
  return verdict == Verdict::dead;
}

template <class Bits>
void CorralProver<Bits>::learn(Question question, Meter& meter) {
  const Terrain<Bits>& terrain = *terrain_;
  const auto adopt_if_dead = [&](const Question& easier) {
    if (search(easier, meter) == Verdict::dead) {
      question = easier;
    }
  };
  clear_escapes(question.position, question.zone, meter);
  if (question.vacant != terrain.wall()) {
    adopt_if_dead({question.position, question.zone, terrain.wall(), question.node_limit});
  }
  const Bits boxes = question.position.boxes;
  for (const Square box : boxes) {
    adopt_if_dead(
        {terrain.position(question.position.boxes.without(box), question.position.reach.first()),
         question.zone, question.vacant, question.node_limit});
  }
  patterns_->learn({Maze<Bits>::squares_of(question.position.boxes),
                    question.position.reach.first(), question.vacant},
                   meter);
}

// A real solution, seen without the other boxes, brings all of these to targets. On its way it also
// lets the player or one of these onto the vacant target, since whichever box fills that can get
// there only if the player can. So if either never happens here, there is no real solution.
template <class Bits>
auto CorralProver<Bits>::search(const Question& question, Meter& meter) -> Verdict {
  const Terrain<Bits>& terrain = *terrain_;
  for (const std::uint32_t slot : used_slots_) {
    slots_[slot] = 0;
  }
  used_slots_.clear();
  words_.clear();
  queue_.clear();
  // One expansion may go past the limit by four moves a box.
  const std::size_t most_nodes = question.node_limit + (4 * question.position.boxes.count()) + 1;
  slots_.resize(std::max(slots_.size(), std::bit_ceil(most_nodes * 2)));

  Position<Bits> position = question.position;
  clear_escapes(position, question.zone, meter);
  enqueue(position);
  bool finished = false;
  bool filled = question.vacant == terrain.wall();
  while (!queue_.empty()) {
    std::pop_heap(queue_.begin(), queue_.end(), std::greater<>());
    position = node(~static_cast<std::uint32_t>(queue_.back()));
    queue_.pop_back();
    const Bits taken = position.boxes | position.reach;
    finished = finished || terrain.target_bits(direction_).includes(position.boxes);
    filled = filled || taken.has(question.vacant);
    if ((finished && filled) || taken == terrain.floor_bits()) {
      return Verdict::alive;
    }
    if (used_slots_.size() > question.node_limit) {
      return Verdict::undecided;
    }
    expand(position, question, meter);
  }
  return Verdict::dead;
}

// Taking a box away loses no way out, so no other move need be tried in its stead.
template <class Bits>
void CorralProver<Bits>::clear_escapes(Position<Bits>& position, const Bits& zone,
                                       Meter& meter) const {
  const Terrain<Bits>& terrain = *terrain_;
  for (;;) {
    meter.spend(terrain.set_cost() * 12);
    Bits escaping;
    for (const Heading heading : headings) {
      escaping |= terrain.movable(direction_, heading, position.boxes, position.reach,
                                  terrain.live(direction_).after[heading] - zone);
    }
    if (escaping.empty()) {
      return;
    }
    meter.spend(terrain.flood_cost() / 2);
    position.boxes -= escaping;
    position.reach = terrain.flood(position.reach, terrain.floor_bits() - position.boxes);
  }
}

template <class Bits>
void CorralProver<Bits>::expand(const Position<Bits>& position, const Question& question,
                                Meter& meter) {
  const Terrain<Bits>& terrain = *terrain_;
  const LiveSquares<Bits>& live = terrain.live(direction_);
  const Bits movers = direction_ == Direction::forward
                          ? boxes_worth_pushing<Bits>(terrain, live, position, Bits())
                          : position.boxes;
  meter.spend(terrain.flood_cost() * 3);
  terrain.for_each_shove(direction_, position, movers, live.after, [&](const Shove<Bits>& shove) {
    if (!freezes_off_target<Bits>(terrain, direction_, live, shove.boxes, shove.to) &&
        !patterns_->match(shove.boxes, shove.to, shove.player, Bits())) {
      meter.spend(60 + terrain.flood_cost());
      Position<Bits> child = terrain.position(shove.boxes, shove.player);
      clear_escapes(child, question.zone, meter);
      enqueue(child);
    }
  });
  meter.spend(patterns_->take_cost());
}

template <class Bits>
void CorralProver<Bits>::enqueue(const Position<Bits>& position) {
  const std::size_t mask = slots_.size() - 1;
  std::size_t slot = mix(position.boxes.folded() + (position.reach.folded() * 31)) & mask;
  for (; slots_[slot] != 0; slot = (slot + 1) & mask) {
    const Position<Bits> known = node(slots_[slot] - 1);
    if (known.boxes == position.boxes && known.reach == position.reach) {
      return;
    }
  }
  const auto id = static_cast<std::uint32_t>(used_slots_.size());
  SOKO_ASSERT(used_slots_.size() * 2 <= slots_.size());
  used_slots_.push_back(static_cast<std::uint32_t>(slot));
  slots_[slot] = id + 1;
  const std::size_t length = terrain_->stored_words();
  words_.resize(words_.size() + (2 * length));
  position.boxes.store(&words_[2 * length * id], length);
  position.reach.store(&words_[(2 * length * id) + length], length);

  // Fewest boxes first, then least floor out of reach, then newest.
  const std::uint64_t boxes = position.boxes.count();
  const std::uint64_t shut_off = (terrain_->floor_bits() - position.reach).count();
  queue_.push_back((boxes << 48) | (shut_off << 32) | ~id);
  std::push_heap(queue_.begin(), queue_.end(), std::greater<>());
}

template <class Bits>
Position<Bits> CorralProver<Bits>::node(std::uint32_t id) const {
  const std::size_t length = terrain_->stored_words();
  const Word* const words = &words_[2 * length * id];
  return {Bits::load(words, length), Bits::load(words + length, length)};
}

SOKO_INSTANTIATE_FOR_BITS(CorralProver);

}  // namespace soko
