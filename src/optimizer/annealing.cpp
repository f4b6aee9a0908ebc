// An attempt cuts the pushes of a few squares out of both halves, and patches the gap there. If
// flaws are left, the next attempts go to those, until the stretch is whole again or is given up.
// Small cuts under annealing follow the string removals of Christiaens and Vanden Berghe (2020).
#include "optimizer/annealing.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <climits>
#include <optional>
#include <vector>

#include "optimizer/patch_search.hpp"

namespace soko::optimizer {
namespace {

template <class Bits>
class Annealer final : public Pass {
 public:
  Annealer(ScratchBoard& scratch, const Path& path, const Annealing& annealing)
      : scratch_(scratch),
        meter_(scratch.meter()),
        parameters_(parameters_of(meter_)),
        path_(path),
        annealing_(annealing),
        maze_(scratch.grid()),
        random_(annealing.seed),
        editor_(maze_, scratch),
        searches_{PatchSearch<Bits>(maze_, scratch, annealing.step_weight, random_),
                  PatchSearch<Bits>(maze_, scratch, annealing.step_weight, random_)},
        whole_(stretch_of_path()),
        least_weight_(weight_of(whole_)),
        began_(meter_.spent()),
        last_gain_(began_) {
    for (const Square square : maze_.floor()) {
      if (scratch.tables().height[square] != unreachable) {
        live_.add(square);
      }
    }
    meter_.spend(maze_.size() * 20);
  }

  bool try_next() override {
    if (whole_.pushes() == 0 || meter_.spent() - began_ > annealing_.ticks ||
        meter_.spent() - last_gain_ > annealing_.ticks / 3) {
      return false;
    }
    if (attempts_left_ > 0) {
      --attempts_left_;
      trial_ = draft_;
      attempt(any_flaw());
      return true;
    }
    if (random_.happens(parameters_.anneal_shift_chance)) {
      whole_.move_gap(random_.below(whole_.pushes() + 1));
      meter_.spend(whole_.pushes() * (maze_.stored_words() + 4) / 2);
    }
    trial_ = whole_;
    draft_cost_ = weight_of(whole_);
    if (attempt(any_push_near_gap())) {
      attempts_left_ = parameters_.anneal_attempts * occasional_factor(random_.next() | 1U << 12);
    }
    return true;
  }

  std::optional<std::string> findings() override {
    if (!best_) {
      return std::nullopt;
    }
    std::vector<BoxStep> pushes = path_.first_pushes(annealing_.first);
    best_->move_gap(best_->pushes());
    for (const Stride& stride : best_->halves[0].strides) {
      pushes.push_back(stride.move);
    }
    return scratch_.splice(path_, pushes, annealing_.last);
  }

 private:
  using Stretch = GappedStretch<Bits>;

  Stretch stretch_of_path() {
    Half<Bits> pushes = {Direction::forward, path_[annealing_.first].last.from,
                         maze_.target_bits(Direction::backward)};
    for (std::size_t stop = 0; stop < annealing_.last; ++stop) {
      meter_.spend(20);
      pushes.add({path_.push(stop), path_.walk(stop)});
      if (stop < annealing_.first) {
        pushes.strides.clear();
        pushes.steps = 0;
      }
    }
    const Square exit = annealing_.last == path_.pushes() ? scratch_.tables().exit
                                                          : path_.push(annealing_.last).stand();
    return {{pushes, {Direction::backward, exit, pushes.boxes}}, path_.walk(annealing_.last)};
  }

  [[nodiscard]] int weight_of(const Stretch& stretch) const {
    return (static_cast<int>(stretch.pushes()) * Annealing::push_weight) +
           (stretch.steps() * annealing_.step_weight);
  }

  /// The nearer it is, the less has to be played again.
  Square any_push_near_gap() {
    const bool is_ahead = random_.below(whole_.pushes()) < whole_.halves[0].strides.size();
    const std::vector<Stride>& strides = whole_.halves[is_ahead ? 0 : 1].strides;
    const std::uint32_t within = 1 + random_.below(1 + random_.below(strides.size()));
    return strides[strides.size() - 1 - random_.below(within)].move.from;
  }

  /// If the ends differ only in where the player is, one of those squares.
  Square any_flaw() {
    const std::vector<Square> flaws = Maze<Bits>::squares_of(draft_.flaws());
    return flaws.empty() ? draft_.halves[random_.below(2)].player()
                         : flaws[random_.below(flaws.size())];
  }

  Bits any_zone_near(Square square) {
    for (int step = 0; step < 2; ++step) {
      const Square next = maze_.next(square, random_.below(4));
      square = next != maze_.wall() ? next : square;
    }
    Bits zone = Bits::of(square);
    for (int steps = random_.one_of({0, 1, 1, 1, 1, 1, 1, 2}); steps > 0; --steps) {
      zone = maze_.widened(zone);
    }
    return zone;
  }

  /// True if the trial has become the draft.
  bool attempt(Square square) {
    meter_.spend(400 + (trial_.pushes() / 2) + (maze_.stored_words() * 20));
    const Bits zone = any_zone_near(square);
    const Bits old_flaws = trial_.flaws();
    for (Half<Bits>& half : trial_.halves) {
      const int runs = random_.one_of({0, 0, 0, 0, 1, 1, 1, 2, 4, 16});
      if (!editor_.cut(half, zone, runs, parameters_.anneal_most_lost)) {
        return false;
      }
    }
    patch(maze_.widened(zone | (trial_.flaws() - old_flaws)) & live_);
    return judge_trial();
  }

  /// Searches from both ends, and adds the ways to the two positions that go best together.
  void patch(const Bits& zone) {
    const std::size_t positions =
        parameters_.patch_positions * occasional_factor(random_.next() | 1U << 6);
    const std::size_t first = random_.below(2);
    searches_[first].run(trial_.halves[first], trial_.halves[1 - first].boxes, zone, positions);
    searches_[1 - first].run(trial_.halves[1 - first], searches_[first].nearest(), zone, positions);
    const std::array<std::uint32_t, 2> chosen = best_pair();
    for (std::size_t end = 0; end < 2; ++end) {
      way_.clear();
      const auto& nodes = searches_[end].nodes();
      for (std::uint32_t id = chosen[end]; id != 0; id = nodes[id].parent) {
        way_.push_back(nodes[id].move);
      }
      std::for_each(way_.rbegin(), way_.rend(),
                    [&](BoxStep move) { editor_.play(trial_.halves[end], move); });
    }
  }

  std::array<std::uint32_t, 2> best_pair() {
    const auto& ahead = searches_[0].nodes();
    const auto& behind = searches_[1].nodes();
    std::array<std::uint32_t, 2> best{};
    int least = INT_MAX;
    for (std::uint32_t i = 0; i < ahead.size(); ++i) {
      for (std::uint32_t j = 0; j < behind.size(); ++j) {
        const int flaws = (ahead[i].boxes ^ behind[j].boxes).count();
        const int cost =
            ahead[i].weight + behind[j].weight + (flaws * parameters_.anneal_flaw_weight) +
            (searches_[0].least_walk(behind[j].player, ahead[i].player) * annealing_.step_weight);
        if (cost < least) {
          least = cost;
          best = {i, j};
        }
      }
    }
    meter_.spend(ahead.size() * behind.size() * maze_.stored_words());
    return best;
  }

  /// The sum of each flaw's steps to the nearest of the other kind. Weighing that, and not their
  /// number, keeps a stray box near the square that lacks it.
  int spread_of(const Bits& flaws) {
    const Bits strays = flaws & trial_.halves[0].boxes;
    const Bits holes = flaws - strays;
    std::array<Bits, 2> near = {strays, holes};
    int steps = 0;
    for (int far = flaws.count(); far > 0; far = ((holes - near[0]) | (strays - near[1])).count()) {
      steps += far;
      near = {maze_.widened(near[0]), maze_.widened(near[1])};
      meter_.spend(maze_.stored_words() * 6);
    }
    return steps;
  }

  bool judge_trial() {
    const Bits flaws = trial_.flaws();
    const auto& [pushes, pulls] = trial_.halves;
    const std::optional<int> way =
        flaws.empty() ? editor_.walk(pushes.boxes, pushes.player(), pulls.player()) : std::nullopt;
    trial_.gap_walk = way ? *way : searches_[0].least_walk(pushes.player(), pulls.player());
    const int weight = weight_of(trial_);
    const int luck = std::countr_zero(random_.next());
    if (way) {
      if (weight <= weight_of(whole_) + (luck * annealing_.heat)) {
        keep_whole_trial(weight);
      }
      return false;
    }
    const int cost = weight + (flaws.empty() ? parameters_.anneal_flaw_weight / 2
                                             : spread_of(flaws) * parameters_.anneal_flaw_weight);
    if (cost > draft_cost_ + (luck * parameters_.anneal_tolerance)) {
      return false;
    }
    std::swap(draft_, trial_);
    draft_cost_ = cost;
    return true;
  }

  void keep_whole_trial(int weight) {
    std::swap(whole_, trial_);
    attempts_left_ = 0;
    if (weight < least_weight_) {
      last_gain_ = meter_.spent();
      least_weight_ = weight;
      best_ = whole_;
    }
  }

  ScratchBoard& scratch_;
  Meter& meter_;
  const Parameters& parameters_;
  const Path& path_;
  const Annealing annealing_;
  const Maze<Bits> maze_;
  Bits live_;
  Random random_;
  HalfEditor<Bits> editor_;
  std::array<PatchSearch<Bits>, 2> searches_;
  std::vector<BoxStep> way_;

  Stretch whole_;
  Stretch draft_;  // It has flaws, and counts only while attempts are left.
  int draft_cost_ = 0;
  std::uint64_t attempts_left_ = 0;
  Stretch trial_;

  std::optional<Stretch> best_;
  int least_weight_;
  Ticks began_;
  Ticks last_gain_;
};

}  // namespace

std::unique_ptr<Pass> anneal(ScratchBoard& scratch, const Path& path, const Annealing& annealing) {
  return with_bits_for(scratch.grid(), [&]<class Bits>(const Bits& /*kind*/) {
    return std::unique_ptr<Pass>(std::make_unique<Annealer<Bits>>(scratch, path, annealing));
  });
}

}  // namespace soko::optimizer
