#include "hint/foresight.hpp"

#include <algorithm>
#include <deque>
#include <utility>
#include <vector>

#include "board/pusher.hpp"
#include "bounds/distances.hpp"
#include "bounds/fixtures.hpp"
#include "hint/kept_plan.hpp"
#include "runtime/staged_job.hpp"

namespace soko::hinting {
namespace {

/// False if no game can come back to the position with a push. That push would leave a box beside
/// the player, and the box would have to get back to the player's square even if it were alone.
bool may_recur(const Board& position) {
  const Grid grid(with_fixtures_as_walls(position));
  const auto has_box = [&](Square square) {
    return std::binary_search(grid.boxes().begin(), grid.boxes().end(), square);
  };
  Budget unlimited(without_limits());
  Meter meter(unlimited);
  const Square player = grid.player();
  const SideDistances back = distances_to(Sides(grid), Direction::forward, {&player, 1}, meter);
  return std::any_of(headings.begin(), headings.end(), [&](Heading heading) {
    const Square box = grid.next(player, heading);
    const Square stand = grid.next(player, opposite(heading));
    return has_box(box) && grid.is_floor(stand) && !has_box(stand) &&
           back[box][opposite(heading)] < unreachable;
  });
}

class Foresight final : public StagedJob {
 public:
  Foresight(const Board& position, const Limits& limits, Planner planner)
      : StagedJob(limits), planner_(std::move(planner)) {
    search(stop_at(position), whole_limits());
  }

 private:
  /// A position that hints lead to.
  struct Stop {
    struct Plan {
      std::string moves;
      Stop* next;  ///< After its first push. Null if that wins, or gives what cannot recur.
    };

    Board position;
    /// The solver's plan, and then that of each revision.
    std::vector<Plan> plans;
  };
  /// The stops that hints go round. Empty if they do not.
  using Circle = std::vector<Stop*>;

  Stop& stop_at(const Board& position) {
    const auto known = std::find_if(stops_.begin(), stops_.end(),
                                    [&](const Stop& stop) { return stop.position == position; });
    return known != stops_.end() ? *known : stops_.emplace_back(Stop{position});
  }

  void add_plan(Stop& stop, std::string moves) {
    const Replay step = verify(stop.position, moves.substr(0, moves.find_first_of("LURD") + 1));
    const bool goes_on = step.outcome != Replay::Outcome::solved && may_recur(step.board);
    stop.plans.push_back({std::move(moves), goes_on ? &stop_at(step.board) : nullptr});
  }

  /// Nothing if `unsolved_` must be searched first.
  std::optional<Circle> circle_from(Stop& start, std::size_t revision) {
    Circle visited;
    for (Stop* stop = &start; stop != nullptr; stop = stop->plans[revision].next) {
      if (const auto again = std::find(visited.begin(), visited.end(), stop);
          again != visited.end()) {
        return Circle(again, visited.end());
      }
      if (!revise(*stop, revision)) {
        return std::nullopt;
      }
      visited.push_back(stop);
    }
    return Circle();
  }

  /// Gives the stop its plans up to that revision. False if `unsolved_` must be searched first.
  bool revise(Stop& stop, std::size_t revision) {
    if (stop.plans.empty()) {
      unsolved_ = &stop;
      return false;
    }
    for (std::size_t last = stop.plans.size() - 1; last < revision; ++last) {
      const std::optional<Circle> circle = circle_from(stop, last);
      if (!circle) {
        return false;
      }
      add_plan(stop, way_out(stop, *circle, last));
    }
    return true;
  }

  static std::string way_out(const Stop& stop, const Circle& circle, std::size_t revision) {
    const std::string& own = stop.plans[revision].moves;
    if (circle.empty()) {
      return own;
    }
    // Ties must not depend on where the circle was entered.
    const auto rank = [revision](const Stop* one) {
      return std::pair(count_pushes(one->plans[revision].moves), one->position.to_xsb());
    };
    const Stop& best =
        **std::min_element(circle.begin(), circle.end(),
                           [&](auto* one, auto* other) { return rank(one) < rank(other); });
    const std::optional<std::string> rest =
        KeptPlan(best.position, best.plans[revision].moves).way_on(stop.position);
    return rest && count_pushes(*rest) < count_pushes(own) ? *rest : own;
  }

  void search(Stop& stop, const Limits& limits) {
    unsolved_ = &stop;
    begin_stage(planner_(stop.position, limits));
  }

  void stage_ended(Result result) override {
    Stop& present = stops_.front();
    if (present.plans.empty() &&
        (result.status != Status::solved || !may_recur(present.position))) {
      finish(std::move(result));
      return;
    }
    if (result.status == Status::solved) {
      add_plan(*unsolved_, std::move(result.solution));
      std::optional<Circle> circle;
      while ((circle = circle_from(present, revision_)) && !circle->empty()) {
        ++revision_;
      }
      if (const std::optional<Limits> limits = circle ? std::nullopt : limits_in_first_half()) {
        search(*unsolved_, *limits);
        return;
      }
    }
    finish(solved_result(present.position, present.plans.back().moves));
  }

  const Planner planner_;
  std::deque<Stop> stops_;  // The present position comes first.
  Stop* unsolved_ = nullptr;
  std::size_t revision_ = 0;
};

}  // namespace

std::unique_ptr<Job> make_foresight_job(const Board& position, const Limits& limits,
                                        Planner planner) {
  return std::make_unique<Foresight>(position, limits, std::move(planner));
}

}  // namespace soko::hinting
