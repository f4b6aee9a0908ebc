// Vicinity search: the shortest way through the positions that differ from some stop of the path by
// a few boxes, the strays. A stray may be early, late or on another route, so this one search cuts
// detours, merges and reorders a box's runs, reroutes boxes and exchanges their goals.
//
// Listing the whole vicinity costs too much beyond one stray. Instead each position is filed under
// its anchor, the first push of the path that it has still to make, and anchors are taken in order.
// At an anchor, positions fall into cells by their number of strays and by how much nearer to the
// goals their boxes are than the path's; only the cheapest few of a cell are expanded. Positions in
// one cell have done about the same amount of work, so their costs can be compared as they are.
#include <algorithm>
#include <array>
#include <functional>
#include <span>
#include <utility>
#include <vector>

#include "base/arena.hpp"
#include "base/hash_index.hpp"
#include "optimizer/difference.hpp"
#include "optimizer/pass.hpp"

namespace soko::optimizer {
namespace {

/// A look along the path ends where this many boxes differ.
constexpr int most_passing_strays = 15;
using PassingDifference = Difference<2 * (most_passing_strays + 1)>;

struct Node {
  Cost cost;
  std::uint64_t layout;
  std::int32_t height;  // The sum of its boxes', less that at the start.
  std::uint32_t parent;
  std::uint32_t next_waiting;
  BoxStep last;
  std::uint8_t straight;  // Pushes in line before the last one, since the parent.
  bool is_on_trail;       // `parent` is then the node's own place on the trail.
  Difference<2 * Vicinity::most_strays> difference;
};
static_assert(sizeof(Node) == 64);

/// What is kept of an expanded node.
struct Footprint {
  std::uint32_t parent;
  BoxStep push;
  std::uint8_t straight;
};

struct Anchor {
  std::int32_t height;
  std::uint32_t first_waiting;  // 0 ends a list.
  Square stand;
  bool is_between_runs;
  Cost par;  // The path's cost when the player gets to the stand.
};

struct Cell {
  std::uint32_t anchor;
  std::int32_t expanded;
};

Cost price_of_slack(Objective objective) {
  return Prices::first / (objective == Objective::moves    ? 1
                          : objective == Objective::pushes ? 4
                                                           : 2);
}

class VicinitySearch final : public Pass {
 public:
  VicinitySearch(ScratchBoard& scratch, const Path& path, Vicinity vicinity)
      : scratch_(scratch),
        path_(path),
        vicinity_(vicinity),
        prices_(scratch.prices()),
        anchors_(scratch.account(), path.pushes() + 1),
        layouts_(scratch.account()),
        nodes_(scratch.account()),
        trail_(scratch.account()),
        queue_(scratch.account()),
        cells_(scratch.account(), (vicinity.strays + 1) * cells_per_count),
        expanded_(scratch.account(), fewest_slots),
        most_slots_(fewest_slots * vicinity.width * vicinity.strays),
        slack_(vicinity.slack * price_of_slack(prices_.objective())),
        credit_(prices_.lines_come_first() ? Prices::first / 4 : prices_.push() + prices_.step()) {
    scratch_.reset_boxes();
    list_anchors();
    nodes_.append();
    trail_.append();
    file({.layout = path_[0].layout, .last = path_[0].last, .is_on_trail = true}, 0);
  }

  bool try_next() override {
    if (queue_.empty()) {
      return next_anchor();
    }
    std::pop_heap(queue_.begin(), queue_.end(), std::greater<>());
    const auto [estimate, index] = queue_.back();
    queue_.pop_back();
    scratch_.meter().spend(50);
    Node& node = nodes_[index];
    if (is_wanted(node, anchor_, estimate)) {
      expand(node);
    }
    node.next_waiting = std::exchange(first_free_, index);
    return true;
  }

  std::optional<std::string> findings() override {
    if (gain_ == 0) {
      return std::nullopt;
    }
    std::vector<BoxStep> pushes;
    for (std::uint32_t at = best_footprint_; at != 0; at = trail_[at].parent) {
      pushes.push_back(trail_[at].push);
      for (int before = 0; before < trail_[at].straight; ++before) {
        pushes.push_back({pushes.back().stand(), pushes.back().from});
      }
    }
    std::reverse(pushes.begin(), pushes.end());
    return scratch_.splice(path_, pushes, best_anchor_);
  }

 private:
  static constexpr int cells_per_count = 256;
  static constexpr std::size_t fewest_slots = 256;
  static constexpr std::size_t slots_per_expansion = 32;

  [[nodiscard]] int rise(BoxStep push) const {
    return scratch_.tables().height[push.to] - scratch_.tables().height[push.from];
  }

  void list_anchors() {
    std::int32_t height = 0;
    for (std::size_t stop = 0; stop < path_.pushes(); ++stop) {
      anchors_[stop] = {.height = height,
                        .stand = path_.push(stop).stand(),
                        .is_between_runs = path_.is_between_runs(stop),
                        .par = path_[stop].cost + (path_.walk(stop) * prices_.step())};
      height += rise(path_.push(stop));
      scratch_.meter().spend(40);
    }
    anchors_[path_.pushes()] = {.height = height, .is_between_runs = true, .par = path_.cost()};
    for (std::size_t stop = path_.pushes() + 1; stop-- > 0;) {
      if (!last_stop_with(path_[stop].layout)) {
        layouts_.add(path_[stop].layout, static_cast<std::uint32_t>(stop), scratch_.meter());
      }
    }
  }

  [[nodiscard]] std::optional<std::uint32_t> last_stop_with(std::uint64_t layout) const {
    return layouts_.find(layout, [&](std::uint32_t stop) { return path_[stop].layout == layout; });
  }

  bool next_anchor() {
    expanded_at_anchor_ = 0;
    if (anchor_ == path_.pushes()) {
      return false;
    }
    scratch_.toggle(path_.push(anchor_++));
    for (std::uint32_t index = anchors_[anchor_].first_waiting; index != 0;) {
      const Node& node = nodes_[index];
      queue_.emplace_back(estimate_of(node, anchor_), index);
      index = node.next_waiting;
      scratch_.meter().spend(20);
    }
    std::make_heap(queue_.begin(), queue_.end(), std::greater<>());
    return true;
  }

  /// The least that the node has cost once its player is ready for the anchor's push.
  Cost estimate_of(const Node& node, std::size_t anchor) {
    if (anchor == path_.pushes()) {
      return node.cost;
    }
    return node.cost + (scratch_.steps_to(anchors_[anchor].stand)[node.last.from] * prices_.step());
  }

  /// The highest estimate worth a look. It is hopeful both ways: a late box is charged only its
  /// pushes, and an early one is credited with the walk back too.
  [[nodiscard]] Cost ceiling_of(const Node& node, std::size_t anchor) const {
    const int lag = node.height - anchors_[anchor].height;
    const Cost rate = lag > 0 ? prices_.push() : credit_;
    return anchors_[anchor].par - gain_ + slack_ - (lag * rate);
  }

  Cell& cell_of(const Node& node) {
    const int lag = node.height - anchors_[anchor_].height;
    Cell& cell =
        cells_[(node.difference.strays() * cells_per_count) + (lag & (cells_per_count - 1))];
    if (cell.anchor != anchor_) {
      cell = {anchor_, 0};
    }
    return cell;
  }

  /// The table forgets freely, which can only make a position be expanded again.
  [[nodiscard]] std::uint64_t key_of(const Node& node) const {
    const std::uint64_t facing = prices_.lines_come_first() ? std::uint64_t{node.last.to} << 32 : 0;
    return node.layout ^ scratch_.grid().player_key(node.last.from) ^ anchor_ ^ facing;
  }
  std::uint64_t& slot_of(std::uint64_t key) { return expanded_[key & (expanded_.size() - 1)]; }

  /// The table grows with need: a small level would touch a large one a page at a time.
  void note_expanded(std::uint64_t key) {
    if (++expanded_at_anchor_ * slots_per_expansion > expanded_.size() &&
        expanded_.size() < most_slots_) {
      const Block<std::uint64_t> smaller =
          std::exchange(expanded_, {scratch_.account(), expanded_.size() * 2});
      for (const std::uint64_t earlier : std::span(smaller.data(), smaller.size())) {
        if (earlier != 0) {
          slot_of(earlier) = earlier;
        }
      }
    }
    slot_of(key) = key;
  }

  bool is_wanted(const Node& node, std::size_t anchor, Cost estimate) {
    const bool strays = node.difference.count != 0;
    if (strays && estimate > ceiling_of(node, anchor)) {
      return false;
    }
    return anchor != anchor_ || ((!strays || cell_of(node).expanded < vicinity_.width) &&
                                 slot_of(key_of(node)) != key_of(node));
  }

  void file(const Node& node, std::size_t anchor) {
    scratch_.meter().spend(30);
    const Cost estimate = estimate_of(node, anchor);
    if (!is_wanted(node, anchor, estimate)) {
      return;
    }
    const std::uint32_t index = first_free_ != 0
                                    ? std::exchange(first_free_, nodes_[first_free_].next_waiting)
                                    : nodes_.append();
    nodes_[index] = node;
    if (anchor == anchor_) {
      queue_.emplace_back(estimate, index);
      std::push_heap(queue_.begin(), queue_.end(), std::greater<>());
    } else {
      nodes_[index].next_waiting = std::exchange(anchors_[anchor].first_waiting, index);
    }
  }

  void toggle_strays(const Node& node) {
    for (const Square square : node.difference) {
      scratch_.toggle(square);
    }
  }

  /// Over the path, if the node is back on it.
  Cost gain_of(const Node& node) {
    if (node.difference.count != 0) {
      return 0;
    }
    if (anchor_ < path_.pushes()) {
      return node.last == path_[anchor_].last ? path_[anchor_].cost - node.cost : 0;
    }
    const std::optional<Cost> leaving = scratch_.cost_of_leaving(node.last.from);
    return leaving ? path_.cost() - node.cost - *leaving : 0;
  }

  void expand(Node& node) {
    note_expanded(key_of(node));
    ++cell_of(node).expanded;
    if (!node.is_on_trail) {
      node.parent = trail_.append({node.parent, node.last, node.straight});
      node.is_on_trail = true;
    }
    if (const Cost gain = gain_of(node); gain > gain_) {
      gain_ = gain;
      best_footprint_ = node.parent;
      best_anchor_ = anchor_;
    }
    toggle_strays(node);
    skip_ahead(node);
    push_on(node);
    toggle_strays(node);
  }

  [[nodiscard]] bool is_pending(std::size_t stop) const {
    return stop == path_.pushes() ||
           (scratch_.has_box(path_.push(stop).from) && !scratch_.has_box(path_.push(stop).to));
  }

  /// Files the same position under later anchors, leaving the pushes between undone.
  void skip_ahead(const Node& node) {
    Node later = node;
    if (const auto stop = last_stop_with(node.layout); stop && *stop > anchor_) {
      later.difference.count = 0;
      file(later, *stop);
    }
    const bool is_on_path = node.difference.count == 0;
    if (!anchors_[anchor_].is_between_runs && node.difference.strays() >= vicinity_.strays) {
      return;
    }
    // The path itself looks far, since a wandering one may come back to where it was.
    const bool looks_far = is_on_path && anchors_[anchor_].is_between_runs;
    const int most_strays = looks_far ? most_passing_strays : node.difference.strays();
    const std::size_t end =
        std::min<std::size_t>(path_.pushes(), anchor_ + (looks_far ? 2000 : 200));
    PassingDifference difference;
    difference.assign(node.difference);
    bool run_has_ended = false;
    std::size_t stop = anchor_;
    while (stop < end && difference.strays() <= most_strays) {
      difference.toggle(path_.push(stop++));
      run_has_ended |= anchors_[stop].is_between_runs;
      if (run_has_ended && difference.strays() <= std::min(most_strays, vicinity_.strays) &&
          is_pending(stop)) {
        run_has_ended = false;
        later.difference.assign(difference);
        file(later, stop);
      }
    }
    scratch_.meter().spend(20 + ((stop - anchor_) * 12));
  }

  void push_on(const Node& node) {
    const auto visit = [&](BoxStep push, int walk) { file_child(node, push, walk); };
    if (anchor_ == path_.pushes()) {
      if (node.difference.count != 0) {
        scratch_.for_each_push(node.last.from, [](Square, int) { return true; }, visit);
      }
      return;
    }
    const Anchor& anchor = anchors_[anchor_];
    const Distance* steps_left = scratch_.steps_to(anchor.stand);
    const Cost room = (ceiling_of(node, anchor_) - node.cost) / prices_.step();
    int limit = static_cast<int>(std::min<Cost>(room + 2, max_board_squares * 2));
    if (!anchor.is_between_runs) {
      // To leave a box half way for long is to skip the rest of its run.
      limit = std::min(limit, std::max<int>(path_.walk(anchor_), steps_left[node.last.from]));
    }
    if (node.difference.count == 0) {
      limit = std::max(limit, path_.walk(anchor_));
    }
    scratch_.for_each_push(
        node.last.from,
        [=](Square square, int steps) { return steps + steps_left[square] <= limit; }, visit);
  }

  void file_child(const Node& node, BoxStep push, int walk) {
    scratch_.meter().spend(15);
    const bool is_full = node.difference.strays() == vicinity_.strays;
    const BoxStep next = anchor_ < path_.pushes() ? path_.push(anchor_) : BoxStep();
    if ((is_full && push.from != next.from && push.to != next.to &&
         !node.difference.has(push.from) && !node.difference.has(push.to)) ||
        scratch_.jams(push)) {
      return;
    }
    Node child = {.cost = node.cost + prices_.of(node.last, walk, push),
                  .layout = scratch_.layout_after(node.layout, push),
                  .height = node.height + rise(push),
                  .parent = node.parent,
                  .last = push};
    PassingDifference difference;
    difference.assign(node.difference);
    difference.toggle(push);
    scratch_.toggle(push);
    std::size_t anchor = anchor_;
    while (!is_pending(anchor)) {
      difference.toggle(path_.push(anchor++));
    }
    scratch_.toggle(push);
    scratch_.meter().spend(25 + ((anchor - anchor_) * 12));
    if (difference.strays() > vicinity_.strays) {
      return;
    }
    child.difference.assign(difference);
    if (push == next && anchor == anchor_ + 1 && node.difference.strays() >= vicinity_.strays) {
      anchor = follow_line(child, anchor);
    }
    file(child, anchor);
  }

  /// A position that can have no more strays, and passes none, has nothing to decide on a straight.
  std::size_t follow_line(Node& node, std::size_t anchor) {
    for (;
         !anchors_[anchor].is_between_runs && path_.walk(anchor) == 0 && node.straight < UINT8_MAX;
         ++anchor) {
      const Distance* steps = scratch_.steps_to(node.last.to);
      const auto is_near = [&](Square square) { return steps[square] <= 2; };
      if (std::any_of(node.difference.begin(), node.difference.end(), is_near)) {
        break;
      }
      const BoxStep push = path_.push(anchor);
      node.cost += prices_.push();
      node.layout = scratch_.layout_after(node.layout, push);
      node.height += rise(push);
      node.last = push;
      ++node.straight;
      scratch_.meter().spend(15);
    }
    return anchor;
  }

  ScratchBoard& scratch_;
  const Path& path_;
  Vicinity vicinity_;
  Prices prices_;
  Block<Anchor> anchors_;
  HashIndex layouts_;
  Arena<Node> nodes_;
  Arena<Footprint> trail_;
  ChargedVector<std::pair<Cost, std::uint32_t>> queue_;
  Block<Cell> cells_;
  Block<std::uint64_t> expanded_;
  std::size_t most_slots_;
  std::size_t expanded_at_anchor_ = 0;
  Cost slack_;
  Cost credit_;  // For each push by which a box is early.
  std::uint32_t anchor_ = 0;
  std::uint32_t first_free_ = 0;
  // The best way found so far that is back on the path.
  Cost gain_ = 0;
  std::uint32_t best_footprint_ = 0;
  std::uint32_t best_anchor_ = 0;
};

}  // namespace

std::unique_ptr<Pass> search_vicinity(ScratchBoard& scratch, const Path& path, Vicinity vicinity) {
  return std::make_unique<VicinitySearch>(scratch, path, vicinity);
}

}  // namespace soko::optimizer
