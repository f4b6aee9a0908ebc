// A beam keeps, for each number of pushes, the positions that weigh least: their steps so far, the
// matching bound, and their areas of free floor. It is good at leaving its own end, where it sees
// what blocks what, and bad at arriving in a tight position, which it fills in the wrong order. So
// only the first leg heads for the far end. Each later one heads for a waypoint, a loose position
// some way along the best line of the leg before. A way is found wherever two legs meet, or a leg
// meets the path.
#include "optimizer/beam.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>
#include <vector>

#include "base/arena.hpp"
#include "base/hash_index.hpp"
#include "base/random.hpp"
#include "bounds/matching.hpp"
#include "deadlock/deadlocks.hpp"

namespace soko::optimizer {
namespace {

/// A position that a leg has reached, or that the path passes.
struct Mark {
  std::uint64_t layout;
  std::uint32_t parent;
  int pushes;  // From its own end.
  int steps;
  BoxStep push;   // Between it and its parent, as it is played.
  Square player;  // The wall, where the player may be anywhere.
  std::uint16_t regions;
};

/// The marks of one end. Number 0 is the end itself.
struct Marks {
  explicit Marks(MemoryAccount& account) : all(account), by_layout(account) {}

  std::uint32_t add(const Mark& mark, Meter& meter) {
    const std::uint32_t id = all.append(mark);
    by_layout.add(mark.layout, id, meter);
    return id;
  }
  /// From the end's first push to that mark's.
  [[nodiscard]] std::vector<Mark> line_to(std::uint32_t id) const {
    std::vector<Mark> line;
    for (; id != 0; id = all[id].parent) {
      line.push_back(all[id]);
    }
    std::reverse(line.begin(), line.end());
    return line;
  }

  Arena<Mark> all;
  HashIndex by_layout;
};

struct Offspring {
  std::uint32_t parent;  // Its place in the layer.
  BoxStep move;          // Of the box, which a backward leg pulls.
  int steps;
  int pushes_left;
};

/// A weight in the high half and an index in the low, so that any sort gives the same order.
using Ranked = std::int64_t;
Ranked ranked(int weight, std::size_t index) {
  return (Ranked{weight} * (Ranked{1} << 32)) + static_cast<Ranked>(index);
}
std::uint32_t index_in(Ranked entry) { return static_cast<std::uint32_t>(entry); }
int weight_in(Ranked entry) { return static_cast<int>(entry >> 32); }

/// All of the search that needs no bitboard.
class Legs : public Pass {
 public:
  std::optional<std::string> findings() final {
    if (!best_) {
      return std::nullopt;
    }
    std::vector<BoxStep> pushes = path_.first_pushes(beam_.first);
    for (const Mark& mark : marks_[0].line_to((*best_)[0])) {
      pushes.push_back(mark.push);
    }
    for (std::uint32_t id = (*best_)[1]; id != 0; id = marks_[1].all[id].parent) {
      pushes.push_back(marks_[1].all[id].push);
    }
    return scratch_.splice(path_, pushes, beam_.last);
  }

 protected:
  Legs(ScratchBoard& scratch, const Path& path, const Beam& beam)
      : scratch_(scratch),
        meter_(scratch.meter()),
        path_(path),
        beam_(beam),
        random_(beam.seed),
        marks_{Marks(scratch.account()), Marks(scratch.account())},
        offspring_(scratch.account()),
        ranks_(scratch.account()),
        end_(random_.below(2)) {
    find_ends();
    mark_path();
  }

  [[nodiscard]] int weight_of(int pushes, int steps) const {
    return (pushes * Beam::push_weight) + (steps * beam_.step_weight);
  }
  [[nodiscard]] Direction direction() const { return static_cast<Direction>(end_); }
  /// Walks hardly count, so positions are told apart and pruned as if only pushes did.
  [[nodiscard]] bool counts_only_pushes() const { return beam_.step_weight <= 1; }

  /// Turns round and chooses the target. False if that was the last leg.
  bool begin_leg() {
    if (legs_++ == beam_.legs) {
      return false;
    }
    std::vector<Square> target = ends_[end_];
    beyond_ = 0;
    if (beam_.has_waypoints) {
      for (const Mark& mark : line_to_waypoint()) {
        const auto [from, to] = move_of(mark.push);
        std::replace(target.begin(), target.end(), from, to);
        beyond_ = weight_of(mark.pushes, mark.steps);
      }
    }
    end_ = 1 - end_;
    const Grid& grid = scratch_.grid();
    std::vector<std::uint8_t> is_open = grid.floor_map();
    for (const Square box : pinned_) {
      is_open[box] = 0;
    }
    meter_.spend(1000 + (grid.floor().size() * 50));
    matching_.reset();
    distances_.emplace(Sides(grid, std::move(is_open)), direction(), target, scratch_.account(),
                       meter_);
    matching_.emplace(*distances_, grid.size(), scratch_.account());
    first_of_leg_ = marks_[end_].all.size();
    nearest_ = 0;
    fewest_left_ = unreachable;
    stalled_ = 0;
    return true;
  }

  /// From a push to the box's move in this leg, and back.
  [[nodiscard]] BoxStep move_of(BoxStep push) const {
    return end_ == 0 ? push : BoxStep{push.to, push.from};
  }

  /// The matching must have been given the parent's boxes.
  void offer(std::uint32_t parent, const Mark& mark, BoxStep move, int steps) {
    matching_->lift(move.from, meter_);
    meter_.spend(15);
    const int left = matching_->cost_after(move.to);
    const int weight = weight_of(mark.pushes + 1 + left, steps);
    if (left < unreachable && weight + beyond_ < bound_) {
      const std::uint64_t luck = mix(scratch_.layout_after(mark.layout, move) + beam_.seed) & 255;
      ranks_.push_back(ranked(weight + (beam_.region_weight * mark.regions) +
                                  (static_cast<int>(luck) * beam_.noise / 256),
                              offspring_.size()));
      offspring_.push_back({parent, move, steps, left});
    }
  }

  /// Sorts only as many as are asked for, a batch at a time.
  void sort_ranks_from(std::size_t first, std::size_t count) {
    const auto begin = ranks_.begin() + static_cast<std::ptrdiff_t>(first);
    const auto middle = begin + static_cast<std::ptrdiff_t>(std::min(count, ranks_.size() - first));
    std::nth_element(begin, middle, ranks_.end());
    std::sort(begin, middle);
    meter_.spend(((ranks_.size() - first) * 8) + (static_cast<Ticks>(middle - begin) * 30));
  }

  void note_progress(std::uint32_t mark, int pushes_left) {
    if (pushes_left < fewest_left_) {
      fewest_left_ = pushes_left;
      nearest_ = mark;
      stalled_ = 0;
    }
  }
  /// Called after each layer.
  bool ends_leg() { return ++stalled_ > beam_.patience || fewest_left_ == 0; }

  ScratchBoard& scratch_;
  Meter& meter_;
  const Path& path_;
  const Beam beam_;
  Random random_;
  std::array<std::vector<Square>, 2> ends_;  // The boxes that may move.
  std::vector<Square> pinned_;
  std::array<Marks, 2> marks_;
  std::uint32_t marks_of_path_ = 0;
  int par_ = 0;    // The weight of the path's own way.
  int bound_ = 0;  // What a way must weigh less than.
  std::optional<std::array<std::uint32_t, 2>> best_;
  ChargedVector<Offspring> offspring_;
  ChargedVector<Ranked> ranks_;

  std::size_t end_;  // That the leg starts from.
  std::optional<Matching> matching_;
  std::uint32_t first_of_leg_ = 0;

 private:
  void find_ends() {
    std::vector<Square> boxes = scratch_.grid().boxes();
    std::vector<Square> before;
    std::vector<bool> has_moved(boxes.size());
    for (std::size_t stop = 0; stop < beam_.last; ++stop) {
      meter_.spend(20);
      if (stop == beam_.first) {
        before = boxes;
      }
      const auto box = std::find(boxes.begin(), boxes.end(), path_.push(stop).from);
      *box = path_.push(stop).to;
      has_moved[static_cast<std::size_t>(box - boxes.begin())] = stop >= beam_.first;
    }
    for (std::size_t box = 0; box < boxes.size(); ++box) {
      if (has_moved[box] || !beam_.pins_idle_boxes) {
        ends_[0].push_back(before[box]);
        ends_[1].push_back(boxes[box]);
      } else {
        pinned_.push_back(boxes[box]);
      }
    }
  }

  void mark_path() {
    const auto steps_before = [&](std::size_t stop) {
      return static_cast<int>(path_[stop].moves - stop);
    };
    const auto steps_through = [&](std::size_t stop) {
      return steps_before(stop) + path_.walk(stop);
    };
    for (std::uint32_t done = 0; done <= beam_.last - beam_.first; ++done) {
      meter_.spend(40);
      const std::size_t ahead = beam_.first + done;
      const std::size_t back = beam_.last - done;
      const auto pushes = static_cast<int>(done);
      const BoxStep last = path_[ahead].last;
      const bool is_final = back == path_.pushes();
      const BoxStep next = is_final ? BoxStep() : path_.push(back);
      marks_[0].add({path_[ahead].layout, done - 1, pushes,
                     steps_before(ahead) - steps_before(beam_.first), last, last.from},
                    meter_);
      marks_[1].add(
          {path_[back].layout, done - 1, pushes, steps_through(beam_.last) - steps_through(back),
           next, is_final ? scratch_.tables().exit : next.stand()},
          meter_);
    }
    marks_of_path_ = marks_[0].all.size();
    par_ = weight_of(static_cast<int>(beam_.last - beam_.first),
                     steps_through(beam_.last) - steps_before(beam_.first));
    bound_ = par_ + (par_ / 100 * beam_.tolerance);
  }

  /// Late in its line, a leg that failed is most likely lost already.
  std::vector<Mark> line_to_waypoint() {
    std::vector<Mark> line = marks_[end_].line_to(nearest_);
    const auto length = static_cast<int>(line.size());
    const int aim = length * static_cast<int>(20 + random_.below(45)) / 100;
    const auto tightness = [&](const Mark& mark) {
      return (mark.regions * length / 8) + std::abs(mark.pushes - aim);
    };
    const auto loosest = std::min_element(
        line.begin(), line.end(), [&](auto& a, auto& b) { return tightness(a) < tightness(b); });
    line.erase(line.empty() ? loosest : loosest + 1, line.end());
    return line;
  }

  int legs_ = 0;
  std::optional<PushDistances> distances_;
  int beyond_ = 0;  // The weight of the way on from the target.
  std::uint32_t nearest_ = 0;
  int fewest_left_ = 0;
  int stalled_ = 0;
};

template <class Bits>
class BeamSearch final : public Legs {
 public:
  BeamSearch(ScratchBoard& scratch, const Terrain<Bits>& terrain,
             std::array<Deadlocks<Bits>, 2>& tests, const Path& path, const Beam& beam)
      : Legs(scratch, path, beam),
        terrain_(terrain),
        tests_(tests),
        still_(terrain.bits_of(pinned_)),
        layer_(scratch.account()),
        candidates_(scratch.account()),
        finalists_(scratch.account()) {}

  bool try_next() override {
    if (expanded_ < layer_.size()) {
      expand(expanded_++);
    } else if (sifted_ < ranks_.size() && candidates_.size() < beam_.width * candidates_per_place) {
      sift_next();
    } else if (!layer_.empty()) {
      choose_layer();
    } else if (begin_leg()) {
      const Bits boxes = terrain_.bits_of(ends_[end_]) | still_;
      const Square player = marks_[end_].all[0].player;
      layer_.push_back({player == terrain_.wall()
                            ? Position<Bits>{boxes, terrain_.floor_bits() - boxes}
                            : terrain_.position(boxes, player)});
    } else {
      return false;
    }
    return true;
  }

 private:
  /// Their regions are known only once they are played, so more are played than are kept.
  static constexpr std::size_t candidates_per_place = 3;

  struct State {
    Position<Bits> position;
    std::uint32_t mark = 0;
    int pushes_left = 0;
  };

  void expand(std::uint32_t index) {
    const Position<Bits>& position = layer_[index].position;
    const Mark& mark = marks_[end_].all[layer_[index].mark];
    const Bits open = terrain_.floor_bits() - position.boxes;
    const Bits loose = position.boxes - still_;
    Bits movers = loose;
    if (counts_only_pushes()) {
      movers &= tests_[end_].worth_moving(position, position.boxes);
      meter_.spend(terrain_.flood_cost());
    }
    squares_.clear();
    for (const Square box : loose) {
      squares_.push_back(box);
    }
    matching_->assign(squares_, meter_);
    std::array<Bits, 4> stands;
    Bits unvisited;
    for (const Heading heading : headings) {
      stands[heading] =
          terrain_.stepped(terrain_.movable(direction(), heading, movers, position.reach,
                                            tests_[end_].landings()[heading] & open),
                           player_side(direction(), heading));
      unvisited |= stands[heading];
    }
    Bits seen = mark.player == terrain_.wall() ? open : Bits::of(mark.player);
    for (int steps = mark.steps; unvisited.any(); ++steps) {
      meter_.spend(terrain_.set_cost() * 2);
      for (const Bits arrived = seen & unvisited; const Square stand : arrived) {
        for (const Heading heading : headings) {
          if (stands[heading].has(stand)) {
            const Square box = terrain_.next(stand, opposite(player_side(direction(), heading)));
            offer(index, mark, {box, terrain_.next(box, heading)}, steps);
          }
        }
      }
      unvisited -= seen;
      seen = terrain_.widened(seen) & open;
    }
  }

  /// Plays the lightest move that is left, and keeps its position unless it is lost or known.
  void sift_next() {
    if (const std::size_t batch = beam_.width * 2 * candidates_per_place; sifted_ % batch == 0) {
      sort_ranks_from(sifted_, batch);
    }
    const Ranked rank = ranks_[sifted_++];
    const Offspring& child = offspring_[index_in(rank)];
    const State& parent = layer_[child.parent];
    const Mark& before = marks_[end_].all[parent.mark];
    const BoxStep push = move_of(child.move);
    Mark mark = {scratch_.layout_after(before.layout, push),
                 parent.mark,
                 before.pushes + 1,
                 child.steps,
                 push,
                 end_ == 0 ? push.from : push.stand()};
    const Bits boxes = parent.position.boxes.without(child.move.from).with(child.move.to);
    const bool is_dead = tests_[end_].is_dead_on_arrival(boxes, child.move.to, mark.player,
                                                         terrain_.target_bits(direction()) - boxes);
    meter_.spend(40 + tests_[end_].patterns().take_cost());
    if (is_dead) {
      return;
    }
    const Position<Bits> position = terrain_.position(boxes, mark.player);
    meter_.spend(terrain_.flood_cost() / 2);
    if (is_known(mark, position.reach)) {
      return;
    }
    mark.regions = static_cast<std::uint16_t>(terrain_.count_regions(position));
    meter_.spend(80 + (terrain_.set_cost() * 4 * mark.regions));
    const std::uint32_t id = marks_[end_].add(mark, meter_);
    meet(id, position.reach);
    finalists_.push_back(
        ranked(weight_in(rank) + (beam_.region_weight * (mark.regions - before.regions)),
               candidates_.size()));
    candidates_.push_back({position, id, child.pushes_left});
  }

  bool is_known(const Mark& mark, const Bits& reach) {
    const auto is_as_good = [&](std::uint32_t id) {
      const Mark& other = marks_[end_].all[id];
      return id >= first_of_leg_ && other.layout == mark.layout && reach.has(other.player) &&
             (counts_only_pushes() ||
              weight_of(other.pushes, other.steps + scratch_.steps_to(other.player)[mark.player]) <=
                  weight_of(mark.pushes, mark.steps));
    };
    return marks_[end_].by_layout.find(mark.layout, is_as_good).has_value();
  }

  void meet(std::uint32_t id, const Bits& reach) {
    const Mark& mark = marks_[end_].all[id];
    const auto try_joining = [&](std::uint32_t other_id) {
      const Mark& other = marks_[1 - end_].all[other_id];
      const bool is_anywhere = other.player == terrain_.wall();
      if (other.layout != mark.layout || !(is_anywhere || reach.has(other.player))) {
        return false;
      }
      // A way that ends as the path does is no other plan, and must be better as it is.
      const int bound =
          other_id != 0 && other_id < marks_of_path_ ? std::min(bound_, par_) : bound_;
      int weight = weight_of(mark.pushes + other.pushes, mark.steps + other.steps);
      for (Bits seen = Bits::of(mark.player);
           weight < bound && !is_anywhere && !seen.has(other.player); weight += beam_.step_weight) {
        seen = terrain_.widened(seen) & reach;
        meter_.spend(terrain_.set_cost() * 2);
      }
      if (weight < bound) {
        bound_ = weight;
        best_ = end_ == 0 ? std::array{id, other_id} : std::array{other_id, id};
      }
      return false;
    };
    (void)marks_[1 - end_].by_layout.find(mark.layout, try_joining);
  }

  void choose_layer() {
    std::sort(finalists_.begin(), finalists_.end());
    meter_.spend(100 + (finalists_.size() * 40));
    if (beam_.crowd_weight > 0) {
      std::array<int, Bits::capacity * 64> crowds{};
      for (Ranked& finalist : finalists_) {
        const Square player = marks_[end_].all[candidates_[index_in(finalist)].mark].player;
        finalist +=
            ranked(crowds[player]++ * beam_.crowd_weight / static_cast<int>(beam_.width), 0);
      }
      std::sort(finalists_.begin(), finalists_.end());
    }
    // Siblings follow each other, so that the matching has little to repair.
    ranks_.clear();
    for (std::size_t i = 0; i < finalists_.size() && ranks_.size() < beam_.width; ++i) {
      const State& state = candidates_[index_in(finalists_[i])];
      const Mark& mark = marks_[end_].all[state.mark];
      if (!beam_.searches_corrals ||
          !tests_[end_].is_dead(state.position, Bits::of(mark.push.from).with(mark.push.to),
                                meter_)) {
        ranks_.push_back(ranked(static_cast<int>(mark.parent), index_in(finalists_[i])));
        note_progress(state.mark, state.pushes_left);
      }
    }
    ranks_.resize(ends_leg() ? 0 : ranks_.size());
    std::sort(ranks_.begin(), ranks_.end());
    layer_.clear();
    for (const Ranked rank : ranks_) {
      layer_.push_back(candidates_[index_in(rank)]);
    }
    ranks_.clear();
    offspring_.clear();
    candidates_.clear();
    finalists_.clear();
    expanded_ = sifted_ = 0;
  }

  const Terrain<Bits>& terrain_;
  std::array<Deadlocks<Bits>, 2>& tests_;
  Bits still_;
  ChargedVector<State> layer_;
  ChargedVector<State> candidates_;
  ChargedVector<Ranked> finalists_;
  std::vector<Square> squares_;
  std::uint32_t expanded_ = 0;
  std::uint32_t sifted_ = 0;
};

template <class Bits>
class PlannerFor final : public Planner {
 public:
  explicit PlannerFor(ScratchBoard& scratch)
      : scratch_(scratch),
        terrain_(scratch.grid(), scratch.meter()),
        logs_{PatternLog(scratch.account()), PatternLog(scratch.account())},
        tests_{Deadlocks<Bits>(terrain_, Direction::forward, logs_[0], scratch.account()),
               Deadlocks<Bits>(terrain_, Direction::backward, logs_[1], scratch.account())} {}

  std::unique_ptr<Pass> start(const Path& path, const Beam& beam) override {
    return std::make_unique<BeamSearch<Bits>>(scratch_, terrain_, tests_, path, beam);
  }

 private:
  ScratchBoard& scratch_;
  Terrain<Bits> terrain_;
  std::array<PatternLog, 2> logs_;
  std::array<Deadlocks<Bits>, 2> tests_;
};

}  // namespace

bool suits_planner(const Grid& grid) { return grid.words() <= 8 && grid.stride() < 64; }

std::unique_ptr<Planner> make_planner(ScratchBoard& scratch) {
  if (scratch.grid().words() > 4) {
    return std::make_unique<PlannerFor<FixedBits<8>>>(scratch);
  }
  return std::make_unique<PlannerFor<FixedBits<4>>>(scratch);
}

}  // namespace soko::optimizer
