#include "optimal/bounds/split.hpp"

#include <algorithm>

namespace soko::optimal {
namespace {

/// Adds a way through a settled game. Boxes that are free to leave go in a random order.
template <class Bits>
void play(const Terrain<Bits>& terrain, const TollBound<Bits>& bound, Packing<Bits>& packing,
          Random& random, Meter& meter) {
  const Ticks effort = ticks_of(parameters_of(meter).prove_position_work);
  ConflictSearch<Bits>& search = *bound.search;
  const Game<Bits>& game = search.game();
  Position<Bits> position = terrain.position(bound.origins.front().boxes - game.exits,
                                             bound.origins.front().reach.first());
  Square last_moved = terrain.wall();
  int slack = bound.penalty;
  // If the boxes cannot be matched, the heights may be level, and free moves go in circles.
  for (std::size_t left = 8 * terrain.size(); left > 0 && position.boxes.any(); --left) {
    const Bits before = position.boxes;
    Square box = 0;
    if (const std::vector<Square> free = search.free_boxes(position, meter); !free.empty()) {
      const bool goes_on = std::find(free.begin(), free.end(), last_moved) != free.end();
      box = goes_on ? last_moved : free[random.below(static_cast<std::uint32_t>(free.size()))];
      position = terrain.position(before.without(box), box);
    } else if (const auto move = search.judge(position, slack, effort, meter).advice) {
      box = move->box;
      const Heading heading = move->heading;
      const Square landing = terrain.next(box, heading);
      slack -= game.tolls[box][heading];
      const bool is_push = game.direction == Direction::forward;
      packing.played[is_push ? heading : opposite(heading)].add(is_push ? box : landing);
      position = terrain.position(
          before.without(box).with(landing) - (game.ways_out[heading] & Bits::of(landing)),
          terrain.next(landing, player_side(game.direction, heading)));
    } else {
      break;
    }
    if (box != last_moved && game.direction == Direction::backward) {
      packing.stages.insert(packing.stages.begin(), before);
    }
    const Bits arrived = position.boxes - before;
    last_moved = arrived.any() ? arrived.first() : terrain.wall();
  }
}

}  // namespace

template <class Bits>
Split<Bits>::Split(const Terrain<Bits>& terrain, const TollTable& tolls, Teamwork teamwork,
                   MemoryAccount& account)
    : terrain_(&terrain),
      tolls_(&tolls),
      teamwork_(teamwork),
      account_(&account),
      unpacking_(ladder_of(Direction::backward, all_pushes(terrain))) {
  const TollTable& pulls = unpacking_.cheaper.search->game().tolls;
  for (const Square box : terrain.floor()) {
    for (const Heading heading : headings) {
      if (pulls[terrain.next(box, heading)][opposite(heading)] != 0) {
        tolled_.push_back({box, heading});
      }
    }
  }
  divisions_.push_back({0, nullptr, ladder_of(Direction::forward, {})});
}

template <class Bits>
TollBound<Bits> Split<Bits>::bound_of(Direction direction, Exits exits, const Pushes<Bits>& late,
                                      int from, Teamwork teamwork) const {
  return {*terrain_, {*terrain_, *tolls_, direction, exits, late}, from, teamwork, *account_};
}

template <class Bits>
typename Split<Bits>::Ladder Split<Bits>::ladder_of(Direction direction,
                                                    const Pushes<Bits>& late) const {
  return {late, bound_of(direction, Exits::targets, late, 0, teamwork_), std::nullopt};
}

template <class Bits>
TollBound<Bits>* Split<Bits>::open_game(Ladder& ladder) const {
  if (!ladder.cheaper.is_settled) {
    return &ladder.cheaper;
  }
  if (!ladder.dearer && ladder.cheaper.penalty < hopeless) {
    ladder.dearer = bound_of(ladder.cheaper.search->game().direction, Exits::dead_ends, ladder.late,
                             ladder.cheaper.penalty, teamwork_);
  }
  return ladder.dearer && !ladder.dearer->is_settled ? &*ladder.dearer : nullptr;
}

template <class Bits>
bool Split<Bits>::step(Meter& meter) {
  if (penalty() >= hopeless) {
    return false;
  }
  const Parameters& parameters = parameters_of(meter);
  // A dearer game seldom repays its effort, so it gets less.
  TollBound<Bits>* next = nullptr;
  Ticks least = 0;
  for (Ladder* ladder : {&unpacking_, &divisions_.back().approach, &divisions_[best_].approach}) {
    TollBound<Bits>* const open = open_game(*ladder);
    const Ticks due =
        open == nullptr ? 0 : open->spent * (ladder->dearer ? parameters.split_dearer_weight : 1);
    if (open != nullptr && (next == nullptr || due < least)) {
      next = open;
      least = due;
    }
  }
  // While the backward bound rises quickly, trimming would only have to be done again.
  const TollBound<Bits>& source = unpacking();
  if (!trimming_ && source.penalty > divisions_.back().owed &&
      (source.is_settled ||
       source.spent > ticks_of(parameters.split_trimming_delay) + spent_on_trimming_)) {
    begin_trimming(ticks_of(parameters.split_trial_work));
  }
  if (trimming_ && (next == nullptr || spent_on_trimming_ <= least)) {
    trim(meter);
  } else if (next != nullptr) {
    next->raise(meter);
  } else {
    return false;
  }
  for (std::size_t i = 0; i < divisions_.size(); ++i) {
    best_ = divisions_[i].penalty() >= best().penalty() ? i : best_;
  }
  return true;
}

template <class Bits>
void Split<Bits>::begin_trimming(Ticks least_per_trial) {
  const TollBound<Bits>& source = unpacking();
  Trimming& trimming = trimming_.emplace(
      Trimming{.exits = &source == &unpacking_.cheaper ? Exits::targets : Exits::dead_ends,
               .owed = source.penalty,
               .effort_per_trial = least_per_trial + (2 * source.spent),
               .proof = source.search,
               .untried = {{0, tolled_.size()}}});
  for (const Push push : tolled_) {
    trimming.late[push.heading].add(push.box);
  }
}

template <class Bits>
void Split<Bits>::trim(Meter& meter) {
  Trimming& trimming = *trimming_;
  const Ticks before = meter.spent();
  const auto [first, end] = trimming.untried.back();
  Pushes<Bits> fewer = trimming.late;
  for (std::size_t i = first; i < end; ++i) {
    fewer[tolled_[i].heading].remove(tolled_[i].box);
  }
  if (!trimming.trial) {
    trimming.trial = bound_of(Direction::backward, trimming.exits, fewer, trimming.owed - 2, {});
    meter.spend(200 * terrain_->size());
  }
  TollBound<Bits>& trial = *trimming.trial;
  trial.raise(meter);
  spent_on_trimming_ += meter.spent() - before;

  const bool holds = trial.penalty >= trimming.owed;
  if (!holds && !trial.is_settled && trial.spent < trimming.effort_per_trial) {
    return;
  }
  trimming.untried.pop_back();
  if (holds) {
    trimming.late = fewer;
    trimming.proof = trial.search;
  } else if (const std::size_t middle = (first + end) / 2; middle > first) {
    trimming.untried.insert(trimming.untried.end(), {{middle, end}, {first, middle}});
  }
  trimming.trial.reset();
  if (trimming.untried.empty()) {
    divisions_.push_back(
        {trimming.owed, trimming.proof, ladder_of(Direction::forward, trimming.late)});
    trimming_.reset();
  }
}

template <class Bits>
Packing<Bits> Split<Bits>::packing(Random& random, Meter& meter) {
  Packing<Bits> packing{best().approach.late, std::min(best().owed, Tolls::highest)};
  for (const Ladder* ladder : {&std::as_const(unpacking_), &best().approach}) {
    const std::optional<TollBound<Bits>>& dearer = ladder->dearer;
    const bool takes_dearer = dearer && dearer->is_settled &&
                              (dearer->penalty > ladder->cheaper.penalty || random.below(2) == 0);
    TollBound<Bits> guide = takes_dearer ? *dearer : ladder->cheaper;
    if (!guide.is_settled || guide.penalty >= hopeless) {
      continue;
    }
    // A search keeps to the way that it has found. Another seed may find another.
    if (guide.spent < meter.spent() / 64) {
      guide = {*terrain_,
               guide.search->game(),
               guide.penalty,
               {teamwork_.log, random.next()},
               *account_};
      while (!guide.is_settled) {
        guide.raise(meter);
      }
    }
    play(*terrain_, guide, packing, random, meter);
  }
  return packing;
}

template class Split<FixedBits<4>>;
template class Split<FixedBits<8>>;

}  // namespace soko::optimal
