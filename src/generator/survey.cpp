#include "generator/survey.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "analyze/routings.hpp"
#include "board/state_table.hpp"
#include "generator/course.hpp"
#include "generator/room.hpp"

namespace soko::generator {
namespace {

/// A search is exhaustive for this much effort, and a beam from then on.
constexpr Ticks exhaustive_ticks = 20'000'000;
constexpr std::size_t beam_width = 400;
constexpr Ticks survey_ticks = 150'000'000;

constexpr int worth_of_box_change = 4;
constexpr int worth_of_stop_on_goal = 4;

template <class Bits>
class SurveyAs final : public Survey {
 public:
  SurveyAs(Board room, Grid grid, Workbench& bench)
      : room_(std::move(room)),
        maze_(std::move(grid)),
        bench_(&bench),
        boxes_(bench.account, maze_.stored_words()),
        reaches_(bench.account, maze_.stored_words()),
        nodes_(bench.account),
        index_(bench.account),
        starts_(bench.account) {
    bench.meter.spend(4000 + (60 * maze_.size()));
    measure_distances();
  }

  void search(int most_pushes) override {
    const Ticks begun = bench_->meter.spent();
    for (const Position<Bits>& solved : maze_.origins(Direction::backward)) {
      add(solved, maze_.hash_of(solved.boxes), {});
    }
    ChargedVector<Id> layer(bench_->account);
    for (Id done = 0; done < nodes_.size() && depth_ < most_pushes &&
                      bench_->meter.spent() - begun < survey_ticks;) {
      for (layer.clear(); done < nodes_.size(); ++done) {
        layer.push_back(done);
      }
      if (bench_->meter.spent() - begun > exhaustive_ticks && layer.size() > beam_width) {
        exact_depth_ = std::min(exact_depth_, depth_);
        narrow(layer);
      }
      ++depth_;
      for (const Id id : layer) {
        expand(id);
      }
    }
  }

  [[nodiscard]] const Board& room() const override { return room_; }
  [[nodiscard]] int depth() const override { return nodes_[nodes_.size() - 1].depth; }

  [[nodiscard]] Board least_covered() const override {
    return Course<Bits>(maze_, boxes_[least_covered_], *bench_).drawn_in(room_);
  }

  std::optional<Start> choose(int fewest_pushes, int most_pushes, int noise) override {
    bench_->meter.spend(5 * starts_.size());
    std::optional<Start> chosen;
    std::pair best(0, 0);
    for (const auto& [id, detour] : starts_) {
      const Node& node = nodes_[id];
      if (node.depth > most_pushes) {
        break;
      }
      const std::pair merit(std::min(node.depth, fewest_pushes),
                            node.twists + detour + (node.depth / 2) +
                                static_cast<int>(bench_->random.below(noise + 1)));
      if (merit > best) {
        best = merit;
        chosen = id;
      }
    }
    return chosen;
  }

  Draft draft(Start start) override { return draft_of(course_from(start), is_exact(start)); }

  Draft finished(Start start, int steps) override {
    Course<Bits> course = course_from(start);
    course.place_player(steps);
    while (bench_->request.is_tight) {
      const Bits before = course.floor;
      course.wall_up(course.boxes.with(course.player) | goals(),
                     [&] { return find_pushes(start, course); });
      if (course.floor == before) {
        break;
      }
      // The solution may now begin elsewhere, and leave the player at the end of a corridor.
      const Square player = course.player;
      course.place_player(0);
      if (course.player == player) {
        break;
      }
    }
    return draft_of(course, is_exact(start));
  }

  Draft tighten(const std::string& solution) {
    Course<Bits> course(maze_, maze_.target_bits(Direction::backward), *bench_);
    course.pushes = analyzing::pushes_of(maze_, solution);
    course.place_player(0);
    if (bench_->request.is_tight) {
      course.tighten();
    }
    return draft_of(course, false);
  }

 private:
  using Id = std::uint32_t;

  struct Node {
    /// The boxes with which a solution of the fewest twists can begin, as in Bits::folded().
    Word firsts = 0;
    int depth = 0;
    int twists = 0;
    // The last search of find_pushes() to come here, and in which region.
    std::uint32_t visit = 0;
    Square visited_region = 0;
  };

  static Word bit_of(Square square) { return Word{1} << (square % 64U); }
  [[nodiscard]] const Bits& goals() const { return maze_.target_bits(Direction::forward); }
  [[nodiscard]] bool is_exact(Id id) const { return nodes_[id].depth <= exact_depth_; }

  /// For a lone box to the nearest goal, with a player who can be anywhere.
  void measure_distances() {
    distances_.resize(maze_.size());
    const Bits& floor = maze_.floor_bits();
    Bits seen = goals();
    for (Bits ring = seen; ring.any(); seen |= ring) {
      Bits next;
      for (const Heading heading : headings) {
        const Bits movable = maze_.movable(Direction::backward, heading, ring, floor, floor);
        for (const Square box : movable) {
          if (const Square landing = maze_.next(box, heading); !seen.has(landing)) {
            distances_[landing] = distances_[box] + 1;
            next.add(landing);
          }
        }
      }
      ring = next;
    }
  }

  [[nodiscard]] int distance_of(const Bits& boxes) const {
    int sum = 0;
    for (const Square box : boxes) {
      sum += distances_[box];
    }
    return sum;
  }

  [[nodiscard]] std::optional<Id> find(std::uint64_t hash, const Bits& boxes, Square player) const {
    return index_.find(hash,
                       [&](Id id) { return boxes_[id] == boxes && reaches_[id].has(player); });
  }

  void add(const Position<Bits>& position, std::uint64_t hash, const Node& node) {
    const Id id = boxes_.append(position.boxes);
    reaches_.append(position.reach);
    nodes_.append(node);
    index_.add(hash, id, bench_->meter);
    const int covered = (position.boxes & goals()).count();
    if (covered == 0) {
      starts_.emplace_back(id, node.depth - distance_of(position.boxes));
    }
    if (covered < fewest_covered_) {
      fewest_covered_ = covered;
      least_covered_ = id;
    }
  }

  [[nodiscard]] int worth_of_stop(Square square) const {
    return worth_of_box_change + (goals().has(square) ? worth_of_stop_on_goal : 0);
  }

  /// The fewest from a push that brings a box to `square`, and so leads to this node.
  [[nodiscard]] int twists_through(const Node& node, Square square) const {
    return node.twists + ((node.firsts & bit_of(square)) != 0 ? 0 : worth_of_stop(square));
  }

  void expand(Id id) {
    if (id % 256 == 0) {
      bench_->poll();
    }
    const Bits boxes = boxes_[id];
    const Bits reach = reaches_[id];
    const Node& from = nodes_[id];
    const std::uint64_t hash = maze_.hash_of(boxes);
    Ticks effort = 10;
    for (const Heading heading : headings) {
      const Bits movable = maze_.movable(Direction::backward, heading, boxes, reach, reach);
      for (const Square box : movable) {
        const Square landing = maze_.next(box, heading);
        const Square player = maze_.next(landing, heading);
        const Bits moved = boxes.without(box).with(landing);
        const std::uint64_t moved_hash = hash ^ maze_.box_key(box) ^ maze_.box_key(landing);
        const Node node = {bit_of(landing), depth_, twists_through(from, box)};
        const std::optional<Id> known = find(moved_hash, moved, player);
        effort += known ? 10 : 35;
        if (!known) {
          add(maze_.position(moved, player), moved_hash, node);
        } else if (Node& old = nodes_[*known]; old.depth == depth_ && node.twists <= old.twists) {
          old.firsts = node.firsts | (node.twists == old.twists ? old.firsts : 0);
          old.twists = node.twists;
        }
      }
    }
    bench_->meter.spend(effort * maze_.stored_words());
  }

  /// Keeps the positions whose boxes are farthest from the goals. A pull that shuts the player off
  /// from much of the room would leave the boxes there on their goals, so the region counts too.
  void narrow(ChargedVector<Id>& layer) {
    constexpr int worth_of_leaving_goal = 6;
    ChargedVector<std::uint64_t> ranked(bench_->account);
    for (const Id id : layer) {
      bench_->meter.spend(40 * maze_.stored_words());
      const Bits boxes = boxes_[id];
      // Noise worth a few squares keeps the survivors from being all alike.
      const std::uint64_t promise = distance_of(boxes) + (reaches_[id].count() / 2) +
                                    (worth_of_leaving_goal * (boxes - goals()).count());
      ranked.push_back((((promise << 6) + (mix(id) >> 56)) << 32) | id);
    }
    std::sort(ranked.begin(), ranked.end());
    layer.assign(ranked.end() - beam_width, ranked.end());
  }

  /// Gives the course a shortest solution on its floor, with few twists; false if the search holds
  /// none.
  bool find_pushes(Id start, Course<Bits>& course) {
    struct Step {
      Id to;
      int twists;
      Push push;
    };
    ++visit_;
    std::vector<Push> pushes(static_cast<std::size_t>(nodes_[start].depth) + 1);
    std::vector<Step> open = {{start, 0, {course.player}}};
    while (!open.empty()) {
      bench_->meter.spend(60 * maze_.stored_words());
      const Step step = open.back();
      open.pop_back();
      Node& node = nodes_[step.to];
      pushes[node.depth] = step.push;
      if (node.depth == 0) {
        course.pushes.assign(pushes.rbegin() + 1, pushes.rend());
        return true;
      }
      const Bits boxes = boxes_[step.to];
      const Bits free = course.floor - boxes;
      const Bits reach = maze_.flood(step.push.box, free);
      if (node.visit == visit_ && node.visited_region == reach.first()) {
        continue;
      }
      node.visit = visit_;
      node.visited_region = reach.first();
      const Square in_hand =
          step.to == start ? maze_.wall() : maze_.next(step.push.box, step.push.heading);
      const auto first = std::ssize(open);
      for (const Heading heading : headings) {
        const Bits movable = maze_.movable(Direction::forward, heading, boxes, reach, free);
        for (const Square box : movable) {
          const Square landing = maze_.next(box, heading);
          const Bits moved = boxes.without(box).with(landing);
          const std::optional<Id> to = find(maze_.hash_of(moved), moved, box);
          if (to && nodes_[*to].depth == node.depth - 1) {
            const int twists = twists_through(nodes_[*to], landing) +
                               (box == in_hand ? 0 : worth_of_stop(in_hand));
            open.insert(std::find_if(open.begin() + first, open.end(),
                                     [&](const Step& other) { return other.twists < twists; }),
                        {*to, twists, {box, heading}});
          }
        }
      }
    }
    return false;
  }

  Course<Bits> course_from(Id start) {
    Course<Bits> course(maze_, boxes_[start], *bench_);
    course.player = reaches_[start].first();
    find_pushes(start, course);
    course.player = course.stand_for(course.pushes.front());
    if (bench_->request.is_tight) {
      course.tighten();
    }
    return course;
  }

  // Box lines as a measure of interest are from Taylor and Parberry.
  [[nodiscard]] Draft draft_of(const Course<Bits>& course, bool is_exact) const {
    Draft draft = {.board = course.drawn_in(room_),
                   .solution = course.moves(),
                   .pushes = static_cast<int>(course.pushes.size()),
                   .is_exact = is_exact};
    Push last = {maze_.wall()};
    for (const Push push : course.pushes) {
      const Square landing = maze_.next(push.box, push.heading);
      if (push.box != last.box) {
        ++draft.box_changes;
        draft.interest += worth_of_stop(push.box);
      }
      draft.interest += (push.box != last.box || push.heading != last.heading ? 1 : 0) +
                        (distances_[landing] >= distances_[push.box] ? 1 : 0);
      last = {landing, push.heading};
    }
    return draft;
  }

  Board room_;
  Maze<Bits> maze_;
  Workbench* bench_;
  std::vector<int> distances_;

  BitsArena<Bits> boxes_;
  BitsArena<Bits> reaches_;
  Arena<Node> nodes_;
  HashIndex index_;
  /// From the shallowest on, each with the pushes that it takes beyond the boxes' distances.
  ChargedVector<std::pair<Id, int>> starts_;
  Id least_covered_ = 0;
  int fewest_covered_ = std::numeric_limits<int>::max();
  int depth_ = 0;
  int exact_depth_ = std::numeric_limits<int>::max();
  std::uint32_t visit_ = 0;
};

// Two kinds of bitboard are enough here, and take half the time to compile.
bool is_small_room(const Grid& grid) { return grid.words() <= 2 && grid.stride() < 64; }

}  // namespace

std::unique_ptr<Survey> Survey::of(Board room, Workbench& bench) {
  Grid grid = grid_of_room(room);
  if (is_small_room(grid)) {
    return std::make_unique<SurveyAs<FixedBits<2>>>(std::move(room), std::move(grid), bench);
  }
  return std::make_unique<SurveyAs<WideBits>>(std::move(room), std::move(grid), bench);
}

Draft Survey::tightened(const Board& level, const std::string& solution, Workbench& bench) {
  return SurveyAs<WideBits>(level, Grid(level), bench).tighten(solution);
}

}  // namespace soko::generator
