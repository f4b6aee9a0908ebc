#include "optimal/bounds/conflict_search.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <utility>

#include "base/invariant.hpp"
#include "base/random.hpp"
#include "deadlock/pi_corral.hpp"
#include "optimal/bounds/blockers.hpp"
#include "runtime/parameters.hpp"

namespace soko::optimal {
namespace {

// Past these limits a position counts as passable, which is always safe.
constexpr std::size_t deepest = 250;  // Under 400 KB of stack.
constexpr int most_slack = 200;

constexpr Ticks never = std::numeric_limits<Ticks>::max();

Word bit(unsigned number) { return Word{1} << number; }

}  // namespace

template <class Bits>
ConflictSearch<Bits>::ConflictSearch(const Terrain<Bits>& terrain, Game<Bits> game,
                                     Teamwork teamwork, MemoryAccount& account)
    : terrain_(&terrain),
      game_(std::move(game)),
      free_landings_(free_landings(terrain, game_.direction, game_.tolls)),
      mover_(terrain),
      conflicts_(terrain, account),
      passes_(account, terrain.stored_words()),
      number_at_(terrain.size()),
      last_passed_(terrain.size()),
      teamwork_(teamwork),
      page_(teamwork.log != nullptr ? &teamwork.log->page(game_.description(terrain)) : nullptr) {}

template <class Bits>
void ConflictSearch<Bits>::exchange_conflicts() {
  if (page_ == nullptr || (for_log_.empty() && page_->length == read_from_log_)) {
    return;
  }
  const std::vector<std::uint16_t> news = teamwork_.log->exchange(*page_, read_from_log_, for_log_);
  for (std::size_t at = 0; at < news.size();) {
    const int penalty = news[at++];
    const Square player = news[at++];
    Bits boxes;
    for (std::size_t count = news[at++]; count > 0; --count) {
      boxes.add(news[at++]);
    }
    conflicts_.add({boxes, terrain_->position(boxes, player).reach, penalty});
    meter_->spend(terrain_->flood_cost() + conflicts_.take_cost());
  }
}

template <class Bits>
Verdict ConflictSearch<Bits>::judge(const Position<Bits>& position, int slack, Ticks effort,
                                    Meter& meter) {
  meter_ = &meter;
  exchange_conflicts();
  pause_at_ = meter.spent() + effort;
  give_up_at_ = never;
  learned_before_ = conflicts_.size();
  advice_.reset();

  Frame& root = frame_at(0);
  Bits boxes;
  root.members = 0;
  for (const Square box : position.boxes - game_.exits) {
    if (const auto number = static_cast<unsigned>(std::countr_one(root.members)); number < 64) {
      square_of_[number] = box;
      number_at_[box] = static_cast<std::uint8_t>(number);
      root.members |= bit(number);
      boxes.add(box);
    }
  }
  root.position = {boxes, terrain_->flood(position.reach, terrain_->floor_bits() - boxes)};
  root.slack = std::min(slack, hopeless - 1);
  root.last_moved = terrain_->wall();
  root.fits.clear();
  root.conflicts_seen = conflicts_.size();
  conflicts_.for_each(boxes, position.reach.first(),
                      [&](std::uint32_t id) { root.fits.push_back(fit_of(id)); });
  meter.spend(terrain_->flood_cost() + conflicts_.take_cost());

  Outcome outcome = Outcome::blocked;
  if (!is_known_blocked(root)) {
    outcome = slack > most_slack ? Outcome::passable : probe(0);
  }
  return {outcome, outcome == Outcome::blocked ? total_penalty(root.proof) : 0, advice_};
}

template <class Bits>
std::vector<Conflict<Bits>> ConflictSearch<Bits>::proof() const {
  std::vector<Conflict<Bits>> conflicts;
  for (const Fit& fit : frames_.front().proof) {
    conflicts.push_back(conflicts_[fit.id]);
  }
  return conflicts;
}

template <class Bits>
std::vector<Square> ConflictSearch<Bits>::free_boxes(const Position<Bits>& position, Meter& meter) {
  std::vector<Square> free;
  mover_.set_position(position, 1);
  for (const Square box : position.boxes & terrain_->around(position.reach)) {
    if (can_reach(mover_, *terrain_, game_.direction, box, free_landings_, game_.ways_out, meter)) {
      free.push_back(box);
    }
  }
  return free;
}

template <class Bits>
typename ConflictSearch<Bits>::Frame& ConflictSearch<Bits>::frame_at(std::size_t depth) {
  return depth < frames_.size() ? frames_[depth] : frames_.emplace_back();
}

template <class Bits>
Fit ConflictSearch<Bits>::fit_of(std::uint32_t id) const {
  const Word members = members_on(conflicts_[id].boxes);
  return {members, id, static_cast<std::int16_t>(conflicts_[id].penalty),
          static_cast<std::int16_t>(count_bits(members))};
}

template <class Bits>
Bits ConflictSearch<Bits>::squares_of(Word members) const {
  Bits boxes;
  for (; members != 0; members &= members - 1) {
    boxes.add(square_of_[std::countr_zero(members)]);
  }
  return boxes;
}

template <class Bits>
Word ConflictSearch<Bits>::members_on(const Bits& boxes) const {
  Word members = 0;
  for (const Square box : boxes) {
    members |= bit(number_at_[box]);
  }
  return members;
}

template <class Bits>
bool ConflictSearch<Bits>::is_known_blocked(Frame& frame) {
  return sum_.exceeds(frame.fits, frame.members, frame.slack, frame.proof, *meter_);
}

/// Takes in the conflicts that were learned further down. True if any fits.
template <class Bits>
bool ConflictSearch<Bits>::catch_up(Frame& frame) {
  const std::size_t before = frame.fits.size();
  const Square player = frame.position.reach.first();
  meter_->spend(4 * (conflicts_.size() - frame.conflicts_seen));
  for (; frame.conflicts_seen < conflicts_.size(); ++frame.conflicts_seen) {
    if (conflicts_.fits(frame.conflicts_seen, frame.position.boxes, player)) {
      frame.fits.push_back(fit_of(frame.conflicts_seen));
    }
  }
  return frame.fits.size() > before;
}

/// The frame must not be known to be blocked.
template <class Bits>
Outcome ConflictSearch<Bits>::probe(std::size_t depth) {
  Frame& frame = frames_[depth];
  const Ticks start = meter_->spent();
  if (start > give_up_at_ ||
      (start > pause_at_ && give_up_at_ == never && conflicts_.size() > learned_before_)) {
    return Outcome::undecided;
  }
  drop_free_boxes(frame);
  if (terrain_->target_bits(game_.direction).includes(frame.position.boxes) || depth >= deepest) {
    return Outcome::passable;
  }
  const Square player = frame.position.reach.first();
  const std::uint64_t hash = terrain_->hash_of(frame.position);
  const std::optional<std::uint32_t> known = passes_.find(hash, frame.position.boxes, player);
  meter_->spend(200);
  Push move;
  if (known && passes_[*known].slack <= frame.slack) {
    move = {passes_[*known].box, passes_[*known].heading};
  } else {
    const Outcome outcome = try_moves(depth, move);
    if (outcome == Outcome::blocked && frame.group != 0) {
      learn(depth, meter_->spent() - start);
    }
    if (outcome != Outcome::passable) {
      return outcome;
    }
    const Pass pass{player, move.box, static_cast<std::uint8_t>(move.heading),
                    static_cast<std::uint8_t>(frame.slack)};
    // A deeper frame may have added the same position meanwhile. Either entry is true.
    passes_[known ? *known : passes_.add(hash, frame.position.boxes, pass, *meter_)] = pass;
  }
  if (give_up_at_ == never) {
    last_passed_[move.box][move.heading] = passes_.size();
  }
  if (depth == 0) {
    advice_ = move;
  }
  return Outcome::passable;
}

/// A box that can reach an exit without a toll, while the others stand still, may as well go first.
template <class Bits>
void ConflictSearch<Bits>::drop_free_boxes(Frame& frame) {
  Position<Bits>& position = frame.position;
  for (Word before = 0; before != frame.members;) {
    before = frame.members;
    Bits movable;
    for (const Heading heading : headings) {
      movable |= terrain_->movable(game_.direction, heading, position.boxes, position.reach,
                                   free_landings_[heading] - position.boxes);
    }
    for (const Square box : movable) {
      mover_.set_position(position, 1);
      if (can_reach(mover_, *terrain_, game_.direction, box, free_landings_, game_.ways_out,
                    *meter_)) {
        position = {position.boxes.without(box), mover_.area()};
        frame.members &= ~bit(number_at_[box]);
      }
    }
  }
  std::erase_if(frame.fits, [&](const Fit& fit) { return (fit.members & ~frame.members) != 0; });
}

/// If blocked, either the group is to be learned, or it is empty and the proof is ready.
template <class Bits>
Outcome ConflictSearch<Bits>::try_moves(std::size_t depth, Push& passing) {
  Frame& frame = frames_[depth];
  const Position<Bits>& position = frame.position;
  frame.group = 0;
  frame.needed = 0;
  frame.least = hopeless;
  frame.background.clear();
  frame.tried = {};

  // The fence of a PI-corral must move first in any position that holds it.
  Bits fence = position.boxes;
  if (game_.direction == Direction::forward) {
    fence = boxes_worth_pushing<Bits>(*terrain_, terrain_->live(game_.direction), position, Bits());
    meter_->spend(3 * terrain_->flood_cost());
  }
  frame.movers = fence;
  const bool is_fenced = fence != position.boxes;
  if (is_fenced) {
    frame.group = members_on(fence);
  }
  for (;;) {
    const Bits group = squares_of(frame.group);
    std::optional<Push> move = best_untried(frame, is_fenced || frame.group == 0 ? fence : group,
                                            position.boxes, position.reach);
    if (move) {
      const Outcome outcome = try_move(depth, *move, frame.members);
      if (outcome != Outcome::blocked) {
        passing = *move;
        return outcome;
      }
    } else if (is_fenced) {
      return Outcome::blocked;
    } else if (terrain_->target_bits(game_.direction).includes(group)) {
      const Word astray = members_on(position.boxes - terrain_->target_bits(game_.direction));
      enlist(frame, astray & (0 - astray));
    } else {
      // The group's other moves: those that only boxes outside it prevent.
      const Bits region = terrain_->flood(position.reach, terrain_->floor_bits() - group);
      meter_->spend(terrain_->flood_cost());
      move = best_untried(frame, group, group, region);
      if (!move) {
        return Outcome::blocked;
      }
      if (try_move(depth, *move, frame.group) != Outcome::blocked) {
        enlist(frame, members_on(blockers_of(*terrain_, game_.direction, position, group, *move)));
        meter_->spend(3 * terrain_->flood_cost());
      }
    }
    if (catch_up(frame) && is_known_blocked(frame)) {
      frame.group = 0;
      return Outcome::blocked;
    }
  }
}

/// Low tolls, boxes in conflict and the box that moved last come first; then moves that passed
/// lately.
template <class Bits>
std::optional<Push> ConflictSearch<Bits>::best_untried(const Frame& frame, const Bits& movers,
                                                       const Bits& boxes, const Bits& reach) {
  const Parameters& parameters = parameters_of(*meter_);
  std::optional<Push> best;
  std::int64_t best_score = std::numeric_limits<std::int64_t>::min();
  Word in_conflict = 0;
  for (const Fit& fit : frame.fits) {
    in_conflict |= fit.members;
  }
  for (const Heading heading : headings) {
    const Bits landings = terrain_->live(game_.direction).after[heading] - boxes;
    const Bits movable = terrain_->movable(game_.direction, heading, movers, reach, landings);
    for (const Square box : movable - frame.tried[heading]) {
      const int toll = game_.tolls[box][heading];
      const int appeal =
          (box == frame.last_moved ? parameters.conflict_last_box_appeal : 0) +
          ((in_conflict & bit(number_at_[box])) != 0 ? parameters.conflict_member_appeal : 0) -
          (parameters.conflict_toll_dislike * toll);
      const auto luck = static_cast<std::int64_t>(mix(teamwork_.seed + (box * 4U) + heading) % 16);
      const std::int64_t score =
          (((appeal * (std::int64_t{1} << 32)) + last_passed_[box][heading]) * 16) + luck;
      if (score > best_score) {
        best_score = score;
        best = {box, heading};
      }
    }
  }
  meter_->spend(40 * terrain_->set_cost());
  return best;
}

/// Makes the move with only `members` on the board. If it fails, the explanation is extended.
/// With fewer than all, it only looks at the conflicts that are known.
template <class Bits>
Outcome ConflictSearch<Bits>::try_move(std::size_t depth, Push move, Word members) {
  Frame& frame = frames_[depth];
  Frame& child = frame_at(depth + 1);
  const Square landing = terrain_->next(move.box, move.heading);
  const Square player = terrain_->next(landing, player_side(game_.direction, move.heading));
  const std::uint8_t number = number_at_[move.box];
  SOKO_ASSERT((members & bit(number)) != 0 && (members & ~frame.members) == 0);
  const bool is_real = members == frame.members;
  const bool vanishes = game_.ways_out[move.heading].has(landing);

  Word background = 0;
  int background_penalty = 0;
  for (const Fit& fit : frame.background) {
    if ((fit.members & bit(number)) == 0) {
      background |= fit.members;
      background_penalty += fit.penalty;
    }
  }
  const int slack = frame.slack - game_.tolls[move.box][move.heading];
  const int own_slack = slack - background_penalty;
  child.slack = is_real ? slack : own_slack;
  child.members = vanishes ? members & ~bit(number) : members;
  child.last_moved = landing;
  child.conflicts_seen = conflicts_.size();
  child.fits.clear();

  Bits boxes = (is_real ? frame.position.boxes : squares_of(members)).without(move.box);
  const std::uint8_t covered = std::exchange(number_at_[landing], number);
  square_of_[number] = landing;
  if (own_slack >= 0) {
    const Word kept = members & ~bit(number);
    std::copy_if(frame.fits.begin(), frame.fits.end(), std::back_inserter(child.fits),
                 [&](const Fit& fit) { return (fit.members & ~kept) == 0; });
    if (!vanishes) {
      boxes.add(landing);
      conflicts_.for_each_with(landing, boxes, player,
                               [&](std::uint32_t id) { child.fits.push_back(fit_of(id)); });
    }
  }
  meter_->spend(100 + (child.fits.size() * 10) + conflicts_.take_cost());

  // An explanation that needs no new boxes is best, and then one that spares the background.
  const auto fails_within = [&](Word allowed) {
    return sum_.exceeds(child.fits, allowed, own_slack, child.proof, *meter_);
  };
  const auto fails_neatly = [&] {
    return fails_within(frame.group | bit(number)) ||
           (is_real && background != 0 && fails_within(~background));
  };
  Outcome outcome = Outcome::blocked;
  if (!fails_neatly() && !(is_real && is_known_blocked(child))) {
    outcome = Outcome::undecided;
    if (is_real) {
      child.position = terrain_->position(boxes, player);
      meter_->spend(terrain_->flood_cost());
      outcome = probe(depth + 1);
      if (outcome == Outcome::blocked && frame.group != 0) {
        catch_up(child);
        fails_neatly();
      }
    }
  }
  square_of_[number] = move.box;
  number_at_[landing] = covered;
  number_at_[move.box] = number;
  if (outcome == Outcome::blocked) {
    explain(frame, move, child.proof);
  }
  return outcome;
}

template <class Bits>
void ConflictSearch<Bits>::explain(Frame& frame, Push move, const std::vector<Fit>& proof) {
  Word apart = 0;
  for (const Fit& fit : frame.background) {
    apart |= fit.members;
  }
  const Word mover = bit(number_at_[move.box]);
  Word joining = mover;
  int paid = game_.tolls[move.box][move.heading];
  for (const Fit& fit : proof) {
    // With only the group on the board, the mover may land on a square of the background.
    const auto is_same = [&](const Fit& other) {
      return other.id == fit.id && other.members == fit.members;
    };
    if ((fit.members & (frame.group | mover | apart)) == 0) {
      frame.background.push_back(fit);
    } else if (std::none_of(frame.background.begin(), frame.background.end(), is_same)) {
      joining |= fit.members;
      paid += fit.penalty;
    }
  }
  enlist(frame, joining);
  const bool is_close = paid + total_penalty(frame.background) <= frame.slack + 2;
  if (is_close && count_bits(joining) > count_bits(frame.needed)) {
    frame.needed = joining;
  }
  frame.least = std::min(frame.least, paid);
  frame.tried[move.heading].add(move.box);
}

/// A conflict of the background that the group grows into becomes part of it. It still holds after
/// each of the moves tried so far.
template <class Bits>
void ConflictSearch<Bits>::enlist(Frame& frame, Word members) {
  frame.group |= members;
  std::erase_if(frame.background, [&](const Fit& fit) {
    if ((fit.members & members) == 0) {
      return false;
    }
    frame.group |= fit.members;
    frame.least += fit.penalty;
    return true;
  });
}

/// Stores the group as a conflict, unless it fails just as well without one of its boxes.
template <class Bits>
void ConflictSearch<Bits>::learn(std::size_t depth, Ticks effort) {
  Frame& frame = frames_[depth];
  Frame& part = frame_at(depth + 1);
  const auto position_of = [&](Word members) {
    const Bits boxes = squares_of(members);
    meter_->spend(terrain_->flood_cost());
    return Position<Bits>{boxes,
                          terrain_->flood(frame.position.reach, terrain_->floor_bits() - boxes)};
  };
  const Ticks outer_limit = give_up_at_;
  const Parameters& parameters = parameters_of(*meter_);
  const Ticks allowance =
      std::min(ticks_of(parameters.conflict_most_shrinking_work),
               ticks_of(parameters.conflict_least_shrinking_work) + (2 * effort));
  bool has_shrunk = false;
  for (Word rest = count_bits(frame.group) > 2 ? frame.group & ~frame.needed : 0;
       rest != 0 && !has_shrunk; rest &= rest - 1) {
    catch_up(frame);
    part.members = frame.group & ~(rest & (0 - rest));
    part.slack = frame.slack - total_penalty(frame.background);
    part.fits = frame.fits;
    part.conflicts_seen = frame.conflicts_seen;
    has_shrunk = is_known_blocked(part);
    if (!has_shrunk) {
      part.position = position_of(part.members);
      part.last_moved = terrain_->wall();
      give_up_at_ = std::min(outer_limit, meter_->spent() + allowance);
      has_shrunk = probe(depth + 1) == Outcome::blocked;
    }
  }
  give_up_at_ = outer_limit;

  frame.proof = frame.background;
  if (has_shrunk) {
    frame.proof.insert(frame.proof.end(), part.proof.begin(), part.proof.end());
  } else {
    frame.proof.push_back(store(frame, position_of(frame.group)));
  }
}

template <class Bits>
Fit ConflictSearch<Bits>::store(const Frame& frame, const Position<Bits>& group) {
  Conflict<Bits> conflict{
      group.boxes, group.reach,
      frame.least >= hopeless ? hopeless : std::min(frame.least, Tolls::highest)};
  SOKO_ASSERT(conflict.penalty > 0 && group.boxes.any() && !group.reach.meets(group.boxes));
  unsigned count = 0;
  for (const Square box : group.boxes) {
    conflict.movers |= frame.movers.has(box) ? bit(count) : 0;
    ++count;
  }
  if (page_ != nullptr) {
    for_log_.insert(for_log_.end(), {static_cast<std::uint16_t>(conflict.penalty),
                                     group.reach.first(), static_cast<std::uint16_t>(count)});
    for (const Square box : group.boxes) {
      for_log_.push_back(box);
    }
  }
  return fit_of(conflicts_.add(conflict));
}

template class ConflictSearch<FixedBits<4>>;
template class ConflictSearch<FixedBits<8>>;

}  // namespace soko::optimal
