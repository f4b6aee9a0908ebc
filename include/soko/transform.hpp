// The same level in another form: turned, mirrored or trimmed, with its games.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "soko/board.hpp"
#include "soko/level.hpp"

namespace soko {

/// One of the eight ways to lay a board down.
struct Orientation {
  int quarter_turns = 0;  ///< Clockwise.
  bool mirrored = false;  ///< Left to right, after turning.

  friend bool operator==(const Orientation&, const Orientation&) = default;
};

Board turned(const Board& board, Orientation orientation);
/// The moves that do the same on the turned board. They are LURD as Game::moves holds it: case, run
/// lengths, jumps and `*` stay.
std::string turned(std::string_view moves, Orientation orientation);
/// With every stored game. Throws FormatError if its rows or one of its games could not be read.
Level turned(const Level& level, Orientation orientation);

/// Without the walls that touch no floor, even at a corner, and the rows and columns that are then
/// empty. Every game stays as it is. A board without a player comes back unchanged.
Board trimmed(const Board& board);

/// The level that begins after these moves, which are plain LURD. Each solution that begins with
/// them keeps its rest, and the other games are dropped. Throws std::invalid_argument if they
/// cannot be made.
Level after_moves(const Level& level, std::string_view moves);

/// How `from` must be laid down to be the same level as `to`, however either is decorated; nothing
/// if they differ, or one has not exactly one player. To search a collection, look its boards up by
/// likeness_key() first.
std::optional<Orientation> find_orientation(const Board& from, const Board& to);

/// Gives the level those games of `other` that it lacks, turned to fit, and returns true. If the
/// two are not the same level, it changes nothing. Games that could not be read come as they stand.
bool take_games(Level& level, const Level& other);

}  // namespace soko
