#include "generator/outline.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>
#include <tuple>
#include <vector>

#include "base/wording.hpp"
#include "exact/goal_distances.hpp"
#include "formats/levels/region.hpp"
#include "generator/room.hpp"

namespace soko::generator {
namespace {

constexpr std::uint64_t work_for_refusal = 400'000;

[[noreturn]] void refuse_outline(const std::string& why) {
  throw std::invalid_argument("the outline " + why);
}

/// Tries every placing of the goals, until one has a level that is long enough.
class LengthCheck {
 public:
  explicit LengthCheck(const Request& request) : request_(&request), room_(*request.room) {}

  /// Throws Stopped if that is too much work.
  bool finds_level(const std::vector<Place>& places, int goals_left, std::size_t first = 0) {
    if (goals_left == 0) {
      return has_level();
    }
    for (std::size_t index = first; index < places.size(); ++index) {
      meter_.spend(50);
      const Place place = places[index];
      const Place twin = request_->twin_of(place);
      const int goals = twin == place ? 1 : 2;
      if (goals <= goals_left) {
        room_[place].goal = room_[twin].goal = true;
        if (finds_level(places, goals_left - goals, index + 1)) {
          return true;
        }
        room_[place].goal = room_[twin].goal = false;
      }
    }
    return false;
  }

  /// Of the levels that are not too long.
  [[nodiscard]] int longest() const { return longest_; }

 private:
  bool has_level() {
    GoalDistances distances(grid_of_room(room_), request_->measure, account_, meter_);
    while (distances.depth() < request_->longest && distances.deepen()) {
      const auto layer = distances.layer();
      if (std::any_of(layer.begin(), layer.end(), [&](GoalDistances::State state) {
            return distances.boxes_on_goals(state) == 0;
          })) {
        longest_ = std::max(longest_, distances.depth());
      }
      if (longest_ >= request_->shortest) {
        return true;
      }
    }
    return false;
  }

  const Request* request_;
  Board room_;
  Budget budget_{{.seconds = 0, .work = work_for_refusal, .memory = without_limits().memory}};
  Meter meter_{budget_};
  MemoryAccount account_{budget_.memory()};
  int longest_ = 0;
};

/// One of each pair of twins. Throws if they are too few for the goals.
std::vector<Place> places_for_goals(const Request& request) {
  const Board& room = *request.room;
  std::vector<Place> places;
  int on_axis = 0;
  for (const Place place : floor_of(room)) {
    const Place twin = request.twin_of(place);
    if (can_receive_box(room, place) &&
        std::tie(place.row, place.column) <= std::tie(twin.row, twin.column)) {
      places.push_back(place);
      on_axis += place == twin ? 1 : 0;
    }
  }
  if (const std::size_t squares = (2 * places.size()) - static_cast<std::size_t>(on_axis);
      squares < static_cast<std::size_t>(request.boxes)) {
    refuse_outline("has " + count_of(squares, "square", "squares") +
                   " onto which a box can be pushed, too few for " + describe_boxes(request.boxes));
  }
  if (request.boxes % 2 == 1 && on_axis == 0) {
    refuse_outline("has no middle square for a goal, so with symmetry the boxes must be even");
  }
  return places;
}

}  // namespace

Board room_in(const Board& drawing) {
  const auto is_loose_goal = [&](Place place) {
    return drawing[place].goal && !drawing[place].box;
  };
  std::vector<Place> best;
  std::tuple<bool, bool, std::size_t> best_claim;
  std::vector<Place> unseen = floor_of(drawing);
  while (!unseen.empty()) {
    const formats::Region region(drawing, unseen.front());
    const auto rest = std::stable_partition(unseen.begin(), unseen.end(),
                                            [&](Place place) { return region.contains(place); });
    const std::vector<Place> floor(unseen.begin(), rest);
    unseen.erase(unseen.begin(), rest);
    const std::tuple claim(
        std::any_of(floor.begin(), floor.end(), is_loose_goal),
        std::any_of(floor.begin(), floor.end(), [&](Place at) { return drawing[at].player; }),
        floor.size());
    if (std::get<0>(claim) && std::get<0>(best_claim)) {
      refuse_outline("has a goal at " +
                     describe(*std::find_if(floor.begin(), floor.end(), is_loose_goal)) +
                     " that walls part from the others");
    }
    if (region.gap() && (std::get<0>(claim) || std::get<1>(claim))) {
      refuse_outline("has a gap in its wall, near " + describe(*region.gap()));
    }
    if (!region.gap() && claim > best_claim) {
      best_claim = claim;
      best = floor;
    }
  }
  if (best.empty()) {
    refuse_outline("has no floor that its walls enclose");
  }
  Board room = walled_board(drawing.width(), drawing.height());
  for (const Place place : best) {
    room[place] = {.goal = drawing[place].goal};
  }
  return room;
}

Board dressed(const Board& level, Board drawing) {
  for (const Place place : floor_of(drawing)) {
    const bool is_ornament = drawing[place].box && drawing[place].goal;
    drawing[place] =
        level[place].wall ? Tile{.goal = is_ornament, .box = is_ornament} : level[place];
  }
  return drawing;
}

void refuse_hopeless_room(const Request& request) {
  const Board& room = *request.room;
  for (const Place place : floor_of(room)) {
    if (room[place] != room[request.twin_of(place)]) {
      refuse_outline("lacks that symmetry, at " + describe(place));
    }
    if (room[place].goal && !can_receive_box(room, place)) {
      refuse_outline("has a goal at " + describe(place) + " onto which no box can be pushed");
    }
  }
  LengthCheck check(request);
  try {
    if (request.has_given_goals ? check.finds_level({}, 0)
                                : check.finds_level(places_for_goals(request), request.boxes)) {
      return;
    }
  } catch (const Stopped&) {
    return;
  }
  const std::string unit = ' ' + std::string(to_string(request.measure));
  const std::string level = "level of " + describe_boxes(request.boxes);
  if (check.longest() > 0) {
    refuse_outline("holds no " + level + " that takes " + std::to_string(request.shortest) + unit +
                   "; its longest takes " + std::to_string(check.longest()));
  }
  refuse_outline("holds no solvable " + level + " that all start off their goals" +
                 (request.longest < GoalDistances::max_depth
                      ? ", within " + std::to_string(request.longest) + unit
                      : ""));
}

}  // namespace soko::generator
