#include "generator/request.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <string>

#include "base/wording.hpp"
#include "exact/goal_distances.hpp"
#include "formats/levels/region.hpp"
#include "generator/outline.hpp"
#include "generator/room.hpp"

namespace soko::generator {
namespace {

/// Past either of these, the fewest pushes are far quicker to prove than the fewest moves.
constexpr int few_boxes = 5;
constexpr int few_squares = 16 * 16;
/// From both of these on, a search by layers takes seconds or minutes for a level.
constexpr int boxes_to_haul = 8;
constexpr int pushes_to_haul = 60;

void require(bool condition, const std::string& otherwise) {
  if (!condition) {
    throw std::invalid_argument(otherwise);
  }
}

Objective measure_of(const GenerateOptions& options, const Request& request) {
  const bool has_moves = options.min_moves || options.max_moves;
  const bool has_pushes = options.min_pushes || options.max_pushes;
  require(!has_moves || !has_pushes, "give a range of moves or one of pushes, not both");
  require(!has_moves || options.method != GenerateMethod::haul,
          "hauling gives a number of pushes, not of moves");
  const bool is_small = !options.harder_than && options.method != GenerateMethod::haul &&
                        request.boxes <= few_boxes &&
                        std::int64_t{request.width} * request.height <= few_squares;
  return has_moves || (!has_pushes && is_small) ? Objective::moves : Objective::pushes;
}

/// The ways to place the boxes and the player, or some number past every length we can make.
std::int64_t count_positions(std::int64_t squares, std::int64_t boxes) {
  std::int64_t layouts = 1;
  for (std::int64_t box = 0; box < boxes && layouts <= GoalDistances::max_depth; ++box) {
    layouts = layouts * (squares - box) / (box + 1);
  }
  return layouts * (squares - boxes);
}

std::string describe_size(int width, int height) {
  return "a board of " + std::to_string(width) + " by " + std::to_string(height);
}

/// The squares inside its walls.
int checked_floor(int width, int height, int boxes) {
  const std::string board = describe_size(width, height);
  require(std::int64_t{width} * height <= max_board_squares,
          board + " is past the limit of " + std::to_string(max_board_squares) + " squares");
  require(boxes > 0, "a level needs at least one box");
  require(std::min(width, height) >= 3 && std::max(width, height) >= 5,
          board + ", walls included, has no room to push a box");
  const int inside = (width - 2) * (height - 2);
  require(boxes <= inside / 2, board + " has " + std::to_string(inside) +
                                   " squares inside its walls, too few for " +
                                   describe_boxes(boxes) + " and as many goals");
  return inside;
}

void check_difficulties(const GenerateOptions& options) {
  for (const std::optional<double> end : {options.min_difficulty, options.max_difficulty}) {
    require(!end || (std::isfinite(*end) && *end >= 0), "a difficulty is a number from 0 up");
  }
  require(!options.min_difficulty || !options.max_difficulty ||
              *options.min_difficulty <= *options.max_difficulty,
          "the least difficulty is above the most");
  require(options.changes > 0, "a harder level needs at least one change");
  if (options.harder_than) {
    const std::optional<Fault> fault = find_fault(*options.harder_than);
    require(!fault, fault ? "the level to make harder: " + fault->message : "");
  }
}

/// These return the number of squares that may be floor.
int take_original(const GenerateOptions& options, Request& request) {
  require(!options.outline && options.symmetry == Symmetry::none && !options.ramp,
          "a harder level keeps its original's shape, and has no outline, symmetry or ramp");
  request.width = options.harder_than->width();
  request.height = options.harder_than->height();
  request.boxes = static_cast<int>(options.harder_than->boxes().size());
  return request.width * request.height;
}

int take_outline(const Board& outline, Request& request) {
  const Board& room = request.room.emplace(room_in(outline));
  request.width = room.width();
  request.height = room.height();
  request.has_given_goals = !room.goals().empty();
  if (request.has_given_goals) {
    request.boxes = static_cast<int>(room.goals().size());
  }
  const formats::Extent extent(room, [&](Place place) { return !room[place].wall; });
  request.span = {extent.first.row + extent.last.row, extent.first.column + extent.last.column};
  const auto floor = static_cast<int>(floor_of(room).size());
  require(request.boxes > 0, "a level needs at least one box");
  require(request.boxes <= floor / 2, "the outline has " + std::to_string(floor) +
                                          " squares of floor, too few for " +
                                          describe_boxes(request.boxes) + " and as many goals");
  return floor;
}

int take_size(Request& request) {
  const int inside = checked_floor(request.width, request.height, request.boxes);
  request.span = {request.height - 1, request.width - 1};
  const Place middle = {request.height / 2, request.width / 2};
  require(request.boxes % 2 == 0 || request.twin_of(middle) == middle,
          "with symmetry, an odd number of boxes needs a goal in the middle, and so an odd width" +
              std::string(request.symmetry == Symmetry::turn ? " and height" : ""));
  return inside;
}

/// From about the easiest level to one that is found in a moment, where the options say nothing.
void close_range_of_ramp(Request& request) {
  require(request.count > 0, "a ramp needs at least one level");
  constexpr double easiest = 3;
  constexpr double least_rise = 1;
  const double hardest = std::clamp(2.5 * request.boxes, 3.5, 10.0);
  request.most_difficulty = request.most_difficulty.value_or(
      std::max(hardest, request.least_difficulty.value_or(0) + least_rise));
  request.least_difficulty = request.least_difficulty.value_or(
      std::clamp(*request.most_difficulty - least_rise, 0.0, easiest));
}

}  // namespace

Request::Request(const GenerateOptions& options)
    : width(options.width),
      height(options.height),
      boxes(options.boxes),
      seed(options.seed),
      player_may_start_on_goal(options.player_may_start_on_goal),
      keeps_unproven(options.keep_unproven),
      least_difficulty(options.min_difficulty),
      most_difficulty(options.max_difficulty),
      harder_than(options.harder_than),
      changes(options.changes),
      symmetry(options.symmetry),
      outline(options.outline),
      is_loose(options.loose),
      is_tight(!is_loose && !outline && !harder_than),
      ramp(options.ramp),
      count(options.count) {
  check_difficulties(options);
  const int inside = harder_than ? take_original(options, *this)
                     : outline   ? take_outline(*outline, *this)
                                 : take_size(*this);
  measure = measure_of(options, *this);
  if (ramp) {
    close_range_of_ramp(*this);
  }
  const std::string board = outline ? "the outline" : describe_size(width, height);
  const std::string box_count = describe_boxes(boxes);
  // A level that is given may have boxes on goals.
  const int boxes_to_push = harder_than ? 1 : boxes;

  const bool counts_moves = measure == Objective::moves;
  const std::string unit = ' ' + std::string(to_string(measure));
  const std::optional<std::int64_t> least = counts_moves ? options.min_moves : options.min_pushes;
  const std::optional<std::int64_t> most = counts_moves ? options.max_moves : options.max_pushes;
  if (least) {
    require(*least >= 0, "a number of" + unit + " cannot be negative");
    require(*least <= most.value_or(*least), "the least number of" + unit + " is above the most");
    require(*least <= GoalDistances::max_depth,
            "the generator's limit is " + std::to_string(GoalDistances::max_depth) + unit);
    // A shortest solution passes through no position twice.
    const std::int64_t positions = count_positions(inside, boxes);
    require(*least < positions, board + " with " + box_count + " has at most " +
                                    std::to_string(positions) + " positions, so no level needs " +
                                    std::to_string(*least) + unit);
  }
  require(most.value_or(boxes) >= boxes_to_push, "every box needs a push, so a level of " +
                                                     box_count + " takes at least " +
                                                     std::to_string(boxes_to_push) + unit);

  shortest = std::max(static_cast<int>(least.value_or(0)), boxes_to_push);
  longest = static_cast<int>(
      std::min<std::int64_t>(most.value_or(GoalDistances::max_depth), GoalDistances::max_depth));
  const int usual = boxes * (counts_moves ? 10 : 3);
  lowest_aim = least && most ? shortest : std::max(shortest, std::min(usual, longest / 2));
  highest_aim = least && most ? longest : std::min(longest, lowest_aim + usual);
  has_range = least.value_or(0) > 0 || most;
  if (!has_range && !is_loose) {
    highest_aim = std::min(longest, (aims_at_difficulty() ? 8 : 4) * usual);
  }
  hauls = options.method ? options.method == GenerateMethod::haul
                         : !counts_moves && boxes >= boxes_to_haul && shortest >= pushes_to_haul;
  if (room) {
    refuse_hopeless_room(*this);
  }
}

int Request::box_changes_sought() const {
  return std::min((4 * boxes) - 1, std::max(14, 8 + boxes));
}

Request Request::for_step(std::int64_t step) const {
  constexpr double least_tolerance = 0.15;
  const double rise = (*most_difficulty - *least_difficulty) / static_cast<double>(count);
  const double middle = *least_difficulty + (rise * (static_cast<double>(step) + 0.5));
  const double tolerance = std::max(rise / 2, least_tolerance);
  Request one = *this;
  one.least_difficulty = std::max(middle - tolerance, *least_difficulty);
  one.most_difficulty = std::min(middle + tolerance, *most_difficulty);
  return one;
}

std::string describe_boxes(int boxes) {
  return count_of(static_cast<std::size_t>(boxes), "box", "boxes");
}

std::string describe_difficulty(double difficulty) {
  const std::int64_t hundredths = std::llround(difficulty * 100);
  return std::to_string(hundredths / 100) + '.' +
         std::to_string(100 + (hundredths % 100)).substr(1);
}

double Request::miss_of(double difficulty) const {
  return std::max({0.0, least_difficulty.value_or(0) - difficulty,
                   difficulty - most_difficulty.value_or(difficulty)});
}

}  // namespace soko::generator
