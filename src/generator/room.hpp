// Rooms for new levels: boards with walls and goals, but no boxes and no player. The floor is
// connected, and the outermost squares are wall. Each room keeps the request's symmetry, and the
// walls of its outline.
#pragma once

#include <vector>

#include "base/random.hpp"
#include "board/grid.hpp"
#include "generator/request.hpp"

namespace soko::generator {

Board random_room(const Request& request, Random& random);

/// The room with one wall added or taken away, or one goal moved. It may also be the same room.
Board varied_room(const Request& request, const Board& room, Random& random);

/// The room with a few more squares dug.
Board widened_room(const Request& request, Board room, Random& random);

/// The room with other places for the goals on which `position` has a box.
Board with_covered_goals_moved(const Request& request, Board room, const Board& position,
                               Random& random);

Board walled_board(int width, int height);
Board room_of(Board level);
Grid grid_of_room(Board room);
/// All that is not wall, in reading order.
std::vector<Place> floor_of(const Board& room);
bool can_receive_box(const Board& room, Place place);

/// How far it is from what people draw: a plain outline around a pillar or two, with goals that
/// stand together and few corridors.
int untidiness_of(const Board& level);
/// With its floor in the middle of the board.
Board centred(const Board& level);

}  // namespace soko::generator
