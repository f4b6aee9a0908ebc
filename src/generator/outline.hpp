// An author's own drawing, as the room of new levels.
#pragma once

#include "generator/request.hpp"

namespace soko::generator {

/// The drawing with all but one stretch of enclosed floor walled up, and without boxes or a player.
/// That floor is the one with the goals, or else the player's, or else the largest. Throws
/// std::invalid_argument if there is none.
Board room_in(const Board& drawing);

/// The drawing, with the level's pieces on that floor.
Board dressed(const Board& level, Board drawing);

/// Throws std::invalid_argument if a brief search proves that the request's room holds no level for
/// it.
void refuse_hopeless_room(const Request& request);

}  // namespace soko::generator
