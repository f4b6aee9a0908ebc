#include "generator/room.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <utility>
#include <vector>

#include "formats/levels/region.hpp"

namespace soko::generator {
namespace {

constexpr std::array<Place, 4> side_steps = {{{0, -1}, {-1, 0}, {0, 1}, {1, 0}}};

Place operator+(Place place, Place step) {
  return {place.row + step.row, place.column + step.column};
}

int between(int least, int most, Random& random) {
  return least + static_cast<int>(random.below(static_cast<std::uint32_t>(most - least + 1)));
}

template <class Items>
auto one_of(const Items& items, Random& random) {
  return items[random.below(static_cast<std::uint32_t>(items.size()))];
}

bool is_floor(const Board& room, Place place) { return room.contains(place) && !room[place].wall; }

struct Rectangle {
  Place corner;
  int rows = 0;
  int columns = 0;

  template <class Predicate>
  [[nodiscard]] bool all(Predicate holds) const {
    for (int row = 0; row < rows; ++row) {
      for (int column = 0; column < columns; ++column) {
        if (!holds(corner + Place{row, column})) {
          return false;
        }
      }
    }
    return true;
  }
};

// Open floor of three by four makes a level wider without making it any harder.
bool is_in_hall(const Board& room, Place place) {
  for (const Rectangle hall : {Rectangle{{}, 3, 4}, Rectangle{{}, 4, 3}}) {
    const Rectangle corners = {place + Place{1 - hall.rows, 1 - hall.columns}, hall.rows,
                               hall.columns};
    if (!corners.all([&](Place corner) {
          return !Rectangle{corner, hall.rows, hall.columns}.all(
              [&](Place inside) { return is_floor(room, inside); });
        })) {
      return true;
    }
  }
  return false;
}

/// Digs small chambers and passages, each touching what is there already.
class Digger {
 public:
  /// Without any floor, it begins at a random square, or in the middle if there is a symmetry.
  Digger(const Request& request, Board room, Random& random)
      : request_(&request), room_(std::move(room)), random_(&random), floor_(floor_of(room_)) {
    if (!floor_.empty()) {
      return;
    }
    first_ = {between(1, room_.height() - 2, random), between(1, room_.width() - 2, random)};
    if (request.symmetry != Symmetry::none) {
      first_ = {request.symmetry == Symmetry::turn ? request.span.row / 2 : first_.row,
                request.span.column / 2};
    }
    last_ = request.twin_of(first_);
    dig_patch({first_, last_.row - first_.row + 1, last_.column - first_.column + 1}, true);
  }

  Board widen() && {
    static constexpr std::array<Place, 5> sizes = {{{1, 1}, {1, 2}, {2, 1}, {2, 2}, {2, 2}}};
    for (int tries = 0; tries < 10 && !dig_patch(random_patch(one_of(sizes, *random_)), true);) {
      ++tries;
    }
    return std::move(room_);
  }

  Board dig(std::size_t squares) && {
    // In the end halls are allowed, for a crowded room may need them.
    constexpr int patience = 40;
    for (int failures = 0; floor_.size() < squares;) {
      failures = dig_patch(widening_patch(), failures > patience) ? 0 : failures + 1;
    }
    return std::move(room_);
  }

 private:
  Rectangle random_patch(Place size) {
    const int rows = std::min(size.row, room_.height() - 2);
    const int columns = std::min(size.column, room_.width() - 2);
    const Place anchor = one_of(floor_, *random_);
    const Place beside = anchor + one_of(side_steps, *random_);
    const int row = beside.row - between(0, rows - 1, *random_);
    const int column = beside.column - between(0, columns - 1, *random_);
    return {{std::clamp(row, 1, room_.height() - 1 - rows),
             std::clamp(column, 1, room_.width() - 1 - columns)},
            rows,
            columns};
  }

  // Patches that reach out are preferred, so that the room fills the size that was asked for.
  Rectangle widening_patch() {
    static constexpr std::array<Place, 11> sizes = {
        {{2, 2}, {2, 2}, {2, 3}, {2, 3}, {3, 2}, {3, 2}, {3, 3}, {1, 3}, {3, 1}, {1, 2}, {2, 1}}};
    Rectangle patch;
    for (int tries = 0; tries < 8; ++tries) {
      patch = random_patch(one_of(sizes, *random_));
      if (patch.corner.row < first_.row || patch.corner.column < first_.column ||
          patch.corner.row + patch.rows - 1 > last_.row ||
          patch.corner.column + patch.columns - 1 > last_.column) {
        break;
      }
    }
    return patch;
  }

  bool dig_patch(const Rectangle& patch, bool allows_halls) {
    const std::size_t before = floor_.size();
    const bool is_hall_free = patch.all([&](Place place) {
      if (!room_[place].wall) {
        return true;
      }
      room_[floor_.emplace_back(place)].wall = false;
      if (const Place twin = request_->twin_of(place); room_[twin].wall) {
        room_[floor_.emplace_back(twin)].wall = false;
      }
      return allows_halls || !is_in_hall(room_, place);
    });
    for (; !is_hall_free && floor_.size() > before; floor_.pop_back()) {
      room_[floor_.back()].wall = true;
    }
    for (std::size_t dug = before; dug < floor_.size(); ++dug) {
      const auto [row, column] = floor_[dug];
      first_ = {std::min(first_.row, row), std::min(first_.column, column)};
      last_ = {std::max(last_.row, row), std::max(last_.column, column)};
    }
    return floor_.size() > before;
  }

  const Request* request_;
  Board room_;
  Random* random_;
  std::vector<Place> floor_;
  Place first_;  // With last_, the corners of the rectangle around the floor.
  Place last_;
};

/// Goals that stand together look designed, and must be filled in the right order. So the new ones
/// go beside another in `togetherness` cases out of 4.
void add_goals(const Request& request, Board& room, int togetherness, Random& random) {
  const std::vector<Place> floor = floor_of(room);
  std::vector<Place> goals = room.goals();
  std::vector<Place> middle;
  std::copy_if(floor.begin(), floor.end(), std::back_inserter(middle), [&](Place place) {
    return request.symmetry != Symmetry::none && request.twin_of(place) == place &&
           !room[place].goal;
  });
  constexpr int patience = 20;
  bool joins = false;
  for (int tries = 0; std::ssize(goals) < request.boxes; ++tries) {
    joins = tries == 0 ? between(0, 3, random) < togetherness && !goals.empty() : joins;
    const bool lacks_one =
        request.symmetry != Symmetry::none && (request.boxes - std::ssize(goals)) % 2 == 1;
    Place place = one_of(lacks_one ? middle : floor, random);
    if (joins && tries < patience) {
      place = one_of(goals, random);
      place = place + one_of(side_steps, random);
    }
    if (!is_floor(room, place) || room[place].goal ||
        (tries <= 2 * patience && !can_receive_box(room, place))) {
      continue;
    }
    const Place twin = request.twin_of(place);
    // With symmetry, a goal in the middle must not leave an odd one without a place.
    if (request.symmetry != Symmetry::none &&
        (twin == place ? !lacks_one && middle.size() < 2 : lacks_one)) {
      continue;
    }
    room[goals.emplace_back(place)].goal = true;
    if (twin != place) {
      room[goals.emplace_back(twin)].goal = true;
    }
    std::erase(middle, place);
    tries = -1;
  }
}

void remove_goal(const Request& request, Board& room, Place goal) {
  room[goal].goal = room[request.twin_of(goal)].goal = false;
}

int squares_to_dig(const Request& request, Random& random) {
  // About half of a large board is floor, and more of a small or a crowded one.
  const int goals = request.boxes;
  const int inside = (request.width - 2) * (request.height - 2);
  const int least = std::max(inside * 44 / 100, std::min((3 * goals) + 8, inside * 2 / 3));
  const int most = std::min(inside, std::max(inside * 56 / 100, (5 * goals) + 14));
  int squares = between(least, most, random);
  if (request.is_tight && !request.hauls) {
    // More would only be walled up again.
    const int pushes =
        request.measure == Objective::moves ? request.lowest_aim / 3 : request.lowest_aim;
    squares = std::min(squares, 6 + (3 * goals) + (pushes / 8) + (3 * pushes / goals / goals));
  }
  return std::min(inside, std::max(squares, goals + 2));
}

}  // namespace

Board random_room(const Request& request, Random& random) {
  const auto squares = static_cast<std::size_t>(request.room ? 0 : squares_to_dig(request, random));
  Board room =
      request.room
          ? *request.room
          : Digger(request, walled_board(request.width, request.height), random).dig(squares);
  add_goals(request, room, between(0, 4, random), random);
  return room;
}

Board varied_room(const Request& request, const Board& room, Random& random) {
  const std::vector<Place> floor = floor_of(room);
  const std::vector<Place> goals = room.goals();
  Board varied = room;
  if (request.room || random.below(3) == 0) {
    remove_goal(request, varied, one_of(goals, random));
    add_goals(request, varied, 2, random);
    return varied;
  }
  for (int tries = 0; tries < 20; ++tries) {
    Place place = one_of(floor, random);
    place = place + one_of(side_steps, random);
    place = {std::clamp(place.row, 1, room.height() - 2),
             std::clamp(place.column, 1, room.width() - 2)};
    if (room[place].goal) {
      continue;
    }
    const Place twin = request.twin_of(place);
    const std::size_t squares = twin == place ? 1 : 2;
    varied[place].wall = varied[twin].wall = !room[place].wall;
    if (room[place].wall ? !is_in_hall(varied, place)
                         : floor.size() > goals.size() + squares + 1 &&
                               grid_of_room(varied).floor().size() == floor.size() - squares) {
      break;
    }
    varied[place] = varied[twin] = room[place];
  }
  return varied;
}

Board widened_room(const Request& request, Board room, Random& random) {
  return Digger(request, std::move(room), random).widen();
}

Board with_covered_goals_moved(const Request& request, Board room, const Board& position,
                               Random& random) {
  for (const Place box : position.boxes()) {
    if (position[box].goal) {
      remove_goal(request, room, box);
    }
  }
  add_goals(request, room, 0, random);
  return room;
}

Board walled_board(int width, int height) {
  Board board(width, height);
  for (const Place place : floor_of(board)) {
    board[place].wall = true;
  }
  return board;
}

Board room_of(Board level) {
  for (const Place place : floor_of(level)) {
    level[place].box = level[place].player = false;
  }
  return level;
}

Grid grid_of_room(Board room) {
  room[room.goals().front()].player = true;
  return Grid(room);
}

std::vector<Place> floor_of(const Board& room) {
  std::vector<Place> floor(static_cast<std::size_t>(room.width() * room.height()));
  // It is called for every variation, and walls cannot be predicted, so it does not branch.
  std::size_t size = 0;
  for (Place place; place.row < room.height(); ++place.row) {
    for (place.column = 0; place.column < room.width(); ++place.column) {
      floor[size] = place;
      size += room[place].wall ? 0 : 1;
    }
  }
  floor.resize(size);
  return floor;
}

bool can_receive_box(const Board& room, Place place) {
  return std::any_of(side_steps.begin(), side_steps.end(), [&](Place step) {
    return is_floor(room, place + step) && is_floor(room, place + step + step);
  });
}

int untidiness_of(const Board& level) {
  int corners = 0;
  int inner_corners = 0;
  int faults = 0;
  const auto is_open = [&](Place place) { return !level[place].wall; };
  for (const Place place : floor_of(level)) {
    int exits = 0;
    bool is_in_chamber = false;
    bool is_lone_goal = level[place].goal;
    for (std::size_t side = 0; side < side_steps.size(); ++side) {
      const Place one = place + side_steps[side];
      const Place other = place + side_steps[(side + 1) % side_steps.size()];
      const Place across = one + side_steps[(side + 1) % side_steps.size()];
      exits += is_open(one) ? 1 : 0;
      corners += !is_open(one) && !is_open(other) ? 1 : 0;
      inner_corners += is_open(one) && is_open(other) && !is_open(across) ? 1 : 0;
      is_in_chamber = is_in_chamber || (is_open(one) && is_open(other) && is_open(across));
      is_lone_goal = is_lone_goal && !level[one].goal;
    }
    // A player who starts in a nook has no choice of a first push.
    faults += (is_in_chamber ? 0 : 1) + (is_lone_goal ? 1 : 0) +
              (exits == 1 ? (level[place].player ? 6 : 1) : 0);
  }
  // By Euler's formula.
  const int pillars = 1 + ((inner_corners - corners) / 4);
  return faults + (2 * corners) - (5 * std::min(pillars, 2));
}

Board centred(const Board& level) {
  const formats::Extent extent(level, [&](Place place) { return !level[place].wall; });
  const Place shift = {((level.height() - extent.height()) / 2) - extent.first.row,
                       ((level.width() - extent.width()) / 2) - extent.first.column};
  Board moved = walled_board(level.width(), level.height());
  for (const Place place : floor_of(level)) {
    moved[place + shift] = level[place];
  }
  return moved;
}

}  // namespace soko::generator
