// Exact re-solving of slices. In a stretch of the path where only a few boxes move, the others are
// as good as walls, and A* with a matching bound finds the cheapest way through it, however far
// that is from the path. With enough boxes the slice is the whole level.
#include <algorithm>
#include <functional>
#include <utility>
#include <vector>

#include "base/arena.hpp"
#include "base/hash_index.hpp"
#include "bounds/matching.hpp"
#include "optimizer/pass.hpp"

namespace soko::optimizer {
namespace {

struct Slice {
  std::size_t first = 0;  // Stops of the path.
  std::size_t last = 0;
  std::vector<Square> boxes;    // Those that may move, at the first stop,
  std::vector<Square> targets;  // and at the last.
};

/// Looks for a cheaper way from a slice's first stop to the push that follows its last.
class SliceSearch {
 public:
  /// That holds only the boxes that stand still, and does so again between steps.
  SliceSearch(ScratchBoard& scratch, const Path& path, const Slice& slice)
      : scratch_(scratch),
        path_(path),
        last_(slice.last),
        sides_(scratch.grid(), open_squares(scratch)),
        distances_(sides_, Direction::forward, slice.targets, scratch.account(), scratch.meter()),
        matching_(distances_, scratch.grid().size(), scratch.account()),
        nodes_(scratch.account()),
        layouts_(scratch.account(), slice.boxes.size()),
        index_(scratch.account()),
        queue_(scratch.account()),
        boxes_(slice.boxes),
        bound_(last_ == path.pushes() ? path.cost() : path[last_ + 1].cost) {
    scratch_.meter().spend(3000 + (scratch.grid().size() * 30));
    if (scratch.prices().lines_come_first()) {
      tabulate_lines(slice.targets);
    }
    const Path::Stop& start = path[slice.first];
    std::sort(boxes_.begin(), boxes_.end());
    add({.cost = start.cost, .layout = start.layout, .last = start.last}, boxes_, start.cost);
  }

  /// False once the cheapest way is known.
  bool step() {
    if (queue_.empty() || queue_.front().first >= bound_) {
      return false;
    }
    std::pop_heap(queue_.begin(), queue_.end(), std::greater<>());
    const std::uint32_t id = queue_.back().second;
    queue_.pop_back();
    scratch_.meter().spend(120);
    if (!std::exchange(nodes_[id].is_expanded, true)) {
      std::copy_n(layouts_.record(id), boxes_.size(), boxes_.begin());
      toggle_boxes();
      try_leaving(id);
      expand(id);
      toggle_boxes();
    }
    return true;
  }

  [[nodiscard]] std::size_t positions() const { return nodes_.size(); }

  /// Nothing unless a way cheaper than the path's was found.
  [[nodiscard]] std::optional<std::vector<BoxStep>> pushes() const {
    if (!best_) {
      return std::nullopt;
    }
    std::vector<BoxStep> pushes;
    for (std::uint32_t id = *best_; id != 0; id = nodes_[id].parent) {
      pushes.push_back(nodes_[id].last);
    }
    std::reverse(pushes.begin(), pushes.end());
    return pushes;
  }

 private:
  struct Node {
    Cost cost;
    std::uint64_t layout;
    std::uint32_t parent;
    BoxStep last;
    bool is_expanded;
  };

  static std::vector<std::uint8_t> open_squares(const ScratchBoard& scratch) {
    std::vector<std::uint8_t> is_open(scratch.grid().size());
    for (const Square square : scratch.grid().floor()) {
      is_open[square] = scratch.is_free(square) ? 1 : 0;
    }
    return is_open;
  }

  /// A box needs no line on a target, one in sight of a target, and two anywhere else.
  void tabulate_lines(const std::vector<Square>& targets) {
    const Grid& grid = scratch_.grid();
    least_lines_.assign(grid.size(), 2);
    for (const Square target : targets) {
      for (const Heading heading : headings) {
        for (Square at = target; sides_.is_open(at); at = grid.next(at, heading)) {
          least_lines_[at] = std::min<std::uint8_t>(least_lines_[at], at == target ? 0 : 1);
        }
      }
    }
  }

  /// The price of the lines that must yet be begun, where they come first.
  [[nodiscard]] Cost least_lines_after(BoxStep push) const {
    if (least_lines_.empty()) {
      return 0;
    }
    int lines = std::max(least_lines_[push.to] - 1, 0) - least_lines_[push.from];
    for (const Square box : boxes_) {
      lines += least_lines_[box];
    }
    return lines * Prices::first;
  }

  void toggle_boxes() {
    for (const Square box : boxes_) {
      scratch_.toggle(box);
    }
  }

  void try_leaving(std::uint32_t id) {
    const Node& node = nodes_[id];
    if (node.layout != path_[last_].layout) {
      return;
    }
    Cost cost = node.cost;
    if (last_ < path_.pushes()) {
      const BoxStep next = path_.push(last_);
      const std::optional<int> walk =
          scratch_.walk(node.last.from, next.stand(), max_board_squares);
      cost = walk ? cost + scratch_.prices().of(node.last, *walk, next) : bound_;
    } else {
      const std::optional<Cost> leaving = scratch_.cost_of_leaving(node.last.from);
      cost = leaving ? cost + *leaving : bound_;
    }
    if (cost < bound_) {
      bound_ = cost;
      best_ = id;
    }
  }

  void expand(std::uint32_t id) {
    const Node node = nodes_[id];
    matching_.assign(boxes_, scratch_.meter());
    scratch_.for_each_push(
        node.last.from, [](Square, int) { return true; },
        [&](BoxStep push, int walk) {
          if (!sides_.is_open(push.from)) {
            return;
          }
          matching_.lift(push.from, scratch_.meter());
          const Node child = {.cost = node.cost + scratch_.prices().of(node.last, walk, push),
                              .layout = scratch_.layout_after(node.layout, push),
                              .parent = id,
                              .last = push};
          const int pushes_left = matching_.cost_after(push.to);
          const Cost estimate =
              child.cost + least_cost_from(push.from, pushes_left) + least_lines_after(push);
          if (pushes_left < unreachable && estimate < bound_ && !scratch_.jams(push)) {
            child_boxes_ = boxes_;
            std::replace(child_boxes_.begin(), child_boxes_.end(), push.from, push.to);
            std::sort(child_boxes_.begin(), child_boxes_.end());
            add(child, child_boxes_, estimate);
          }
        });
  }

  Cost least_cost_from(Square player, int pushes_left) {
    if (last_ == path_.pushes()) {
      return pushes_left * scratch_.prices().push();
    }
    const int steps = scratch_.steps_to(path_.push(last_).stand())[player] - pushes_left;
    return ((pushes_left + 1) * scratch_.prices().push()) +
           (std::max(steps, 0) * scratch_.prices().step());
  }

  void add(const Node& node, const std::vector<Square>& boxes, Cost estimate) {
    scratch_.meter().spend(130);
    const std::uint64_t hash = node.layout ^ scratch_.grid().player_key(node.last.from);
    std::optional<std::uint32_t> id = index_.find(hash, [&](std::uint32_t known) {
      return nodes_[known].last.from == node.last.from &&
             (least_lines_.empty() || nodes_[known].last.to == node.last.to) &&
             std::equal(boxes.begin(), boxes.end(), layouts_.record(known));
    });
    if (!id) {
      std::copy(boxes.begin(), boxes.end(), layouts_.record(layouts_.append()));
      id = nodes_.append();
      index_.add(hash, *id, scratch_.meter());
    } else if (nodes_[*id].cost <= node.cost) {
      return;
    }
    nodes_[*id] = node;
    queue_.emplace_back(estimate, *id);
    std::push_heap(queue_.begin(), queue_.end(), std::greater<>());
  }

  ScratchBoard& scratch_;
  const Path& path_;
  std::size_t last_;
  Sides sides_;
  PushDistances distances_;
  Matching matching_;
  Arena<Node> nodes_;
  Arena<Square> layouts_;
  HashIndex index_;
  ChargedVector<std::pair<Cost, std::uint32_t>> queue_;
  std::vector<Square> boxes_;
  std::vector<Square> child_boxes_;
  std::vector<std::uint8_t> least_lines_;
  Cost bound_;
  std::optional<std::uint32_t> best_;
};

class SlicePass final : public Pass {
 public:
  SlicePass(ScratchBoard& scratch, const Path& path, std::size_t boxes,
            std::size_t positions_per_push)
      : scratch_(scratch),
        path_(path),
        most_boxes_(boxes),
        positions_per_push_(positions_per_push) {
    scratch_.reset_boxes();
  }

  bool try_next() override {
    if (!search_) {
      return begin_slice();
    }
    const bool gives_up = search_->positions() > positions_per_push_ * (slice_.last - slice_.first);
    if (gives_up || !search_->step()) {
      was_exhaustive_ = !gives_up && takes_all_boxes();
      end_slice();
    }
    return true;
  }

  std::optional<std::string> findings() override {
    if (search_) {
      keep_result();
    }
    if (replaced_ == 0) {
      return std::nullopt;
    }
    return scratch_.splice(path_, pushes_, replaced_);
  }

  [[nodiscard]] bool was_exhaustive() const override { return was_exhaustive_; }

 private:
  [[nodiscard]] bool takes_all_boxes() const {
    return scratch_.grid().boxes().size() <= most_boxes_;
  }

  /// The longest slice from this stop.
  Slice slice_from(std::size_t first) {
    if (takes_all_boxes()) {
      return {0, path_.pushes(), scratch_.grid().boxes(), scratch_.grid().goals()};
    }
    Slice slice = {first, first};
    for (; slice.last < path_.pushes(); ++slice.last) {
      scratch_.meter().spend(10);
      const BoxStep push = path_.push(slice.last);
      const auto box = std::find(slice.targets.begin(), slice.targets.end(), push.from);
      if (box != slice.targets.end()) {
        *box = push.to;
      } else if (slice.boxes.size() < most_boxes_) {
        slice.boxes.push_back(push.from);
        slice.targets.push_back(push.to);
      } else {
        break;
      }
    }
    return slice;
  }

  /// False when the slices have reached the end of the path.
  bool begin_slice() {
    if (slice_.last == path_.pushes() || stop_ == path_.pushes()) {
      return false;
    }
    // A slice that starts where another was replaced would expect the player in the old place.
    if (path_.is_between_runs(stop_) && (replaced_ == 0 || stop_ > replaced_)) {
      if (Slice slice = slice_from(stop_); slice.last > slice_.last) {
        slice_ = std::move(slice);
        toggle_slice();
        search_.emplace(scratch_, path_, slice_);
        return true;
      }
    }
    scratch_.toggle(path_.push(stop_++));
    return true;
  }

  void toggle_slice() {
    for (const Square box : slice_.boxes) {
      scratch_.toggle(box);
    }
  }

  void keep_result() {
    if (const std::optional<std::vector<BoxStep>> pushes = search_->pushes()) {
      for (; replaced_ < slice_.first; ++replaced_) {
        pushes_.push_back(path_.push(replaced_));
      }
      pushes_.insert(pushes_.end(), pushes->begin(), pushes->end());
      replaced_ = slice_.last;
    }
    search_.reset();
  }

  void end_slice() {
    keep_result();
    toggle_slice();
  }

  ScratchBoard& scratch_;
  const Path& path_;
  std::size_t most_boxes_;
  std::size_t positions_per_push_;
  std::size_t stop_ = 0;
  Slice slice_;
  std::optional<SliceSearch> search_;
  // What takes the place of the path up to stop replaced_.
  std::vector<BoxStep> pushes_;
  std::size_t replaced_ = 0;
  bool was_exhaustive_ = false;
};

}  // namespace

std::unique_ptr<Pass> resolve_slices(ScratchBoard& scratch, const Path& path, std::size_t boxes,
                                     std::size_t positions_per_push) {
  return std::make_unique<SlicePass>(scratch, path, boxes, positions_per_push);
}

}  // namespace soko::optimizer
