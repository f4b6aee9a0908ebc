// A search of a dozen positions within a few squares, from one end of a gap towards the other.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "base/random.hpp"
#include "optimizer/annealing.hpp"
#include "optimizer/gapped_stretch.hpp"
#include "runtime/parameters.hpp"

namespace soko::optimizer {

template <class Bits>
class PatchSearch {
 public:
  struct Node {
    Bits boxes;
    std::uint64_t layout;  ///< The hash of what has changed.
    BoxStep move;
    std::uint32_t parent;
    int weight;  ///< Of the way here. Its walks ignore the boxes.
    int flaws;
    Square player;
  };

  PatchSearch(const Maze<Bits>& maze, ScratchBoard& scratch, int step_weight, Random& random)
      : maze_(maze),
        scratch_(scratch),
        parameters_(parameters_of(scratch.meter())),
        step_weight_(step_weight),
        random_(random) {}

  /// The first is the half's end.
  [[nodiscard]] const std::vector<Node>& nodes() const { return nodes_; }
  /// The boxes of the position that came nearest to the aim.
  [[nodiscard]] const Bits& nearest() const { return nodes_[nearest_].boxes; }

  /// With no box in the way. The wall stands for anywhere.
  int least_walk(Square from, Square to) {
    return from == maze_.wall() || to == maze_.wall() ? 0 : scratch_.steps_to(to)[from];
  }

  /// Boxes move only within the zone.
  void run(const Half<Bits>& half, const Bits& aim, const Bits& zone, std::size_t positions) {
    direction_ = half.direction;
    nodes_.assign(1, {half.boxes, 0, {}, 0, 0, (half.boxes ^ aim).count(), half.player()});
    offers_.clear();
    nearest_ = 0;
    expand(aim, zone);
    while (!offers_.empty()) {
      std::pop_heap(offers_.begin(), offers_.end());
      const bool is_new = play(offers_.back());
      offers_.pop_back();
      scratch_.meter().spend(60 + nodes_.size());
      if (nodes_.size() >= positions) {
        break;
      }
      if (is_new) {
        expand(aim, zone);
      }
    }
  }

 private:
  struct Offer {
    std::int64_t promise;  // No two are equal, so that every library's heap gives the same order.
    BoxStep move;
    std::uint32_t parent;
    int weight;
    int flaws;

    friend bool operator<(const Offer& a, const Offer& b) { return a.promise < b.promise; }
  };

  [[nodiscard]] int rank_of(int weight, int flaws) const {
    return weight + (flaws * parameters_.patch_flaw_weight);
  }

  bool play(const Offer& offer) {
    const Node& parent = nodes_[offer.parent];
    const std::uint64_t layout = scratch_.layout_after(parent.layout, offer.move);
    if (std::any_of(nodes_.begin(), nodes_.end(),
                    [&](const Node& node) { return node.layout == layout; })) {
      return false;
    }
    const Node& nearest = nodes_[nearest_];
    if (rank_of(offer.weight, offer.flaws) < rank_of(nearest.weight, nearest.flaws)) {
      nearest_ = nodes_.size();
    }
    nodes_.push_back({parent.boxes.without(offer.move.from).with(offer.move.to), layout, offer.move,
                      offer.parent, offer.weight, offer.flaws,
                      Stride{offer.move}.player_after(direction_)});
    return true;
  }

  /// The last node.
  void expand(const Bits& aim, const Bits& zone) {
    const Node& node = nodes_.back();
    const Bits open = maze_.floor_bits() - node.boxes;
    const Bits reach = node.player == maze_.wall() ? open : maze_.flood(node.player, open);
    const std::size_t before = offers_.size();
    for (const Heading heading : headings) {
      const Bits able = maze_.movable(direction_, heading, node.boxes & zone, reach, zone & open);
      for (const Square from : able) {
        const BoxStep move = {from, maze_.next(from, heading)};
        const int flaws = node.flaws + (aim.has(from) ? 2 : 0) - (aim.has(move.to) ? 2 : 0);
        const int weight = node.weight + Annealing::push_weight +
                           (step_weight_ * least_walk(node.player, Stride{move}.stand(direction_)));
        const int merit = static_cast<int>(random_.below(noise)) - rank_of(weight, flaws);
        offers_.push_back({(merit * (std::int64_t{1} << 32)) + ++offers_made_, move,
                           static_cast<std::uint32_t>(nodes_.size() - 1), weight, flaws});
        std::push_heap(offers_.begin(), offers_.end());
      }
    }
    scratch_.meter().spend((maze_.stored_words() * 40) + ((offers_.size() - before) * 50));
  }

  static constexpr std::uint32_t noise = Annealing::push_weight / 2;

  const Maze<Bits>& maze_;
  ScratchBoard& scratch_;
  const Parameters& parameters_;
  int step_weight_;
  Random& random_;
  Direction direction_ = Direction::forward;
  std::vector<Node> nodes_;
  std::vector<Offer> offers_;
  std::uint32_t offers_made_ = 0;
  std::size_t nearest_ = 0;
};

}  // namespace soko::optimizer
