// What a picture of a board shows, and where.
#pragma once

#include <tuple>
#include <vector>

#include "render/art.hpp"
#include "soko/board.hpp"

namespace soko::render {

struct Piece {
  Sprite sprite = Sprite::box;
  Place place;

  /// From the bottom up, and then in reading order.
  friend bool operator<(const Piece& first, const Piece& second) {
    return std::tie(first.sprite, first.place.row, first.place.column) <
           std::tie(second.sprite, second.place.row, second.place.column);
  }
};

/// A drawing, and its size in squares.
struct Picture {
  int columns = 0;
  int rows = 0;
  Drawing drawing;
};

/// All that no move changes: floor, dead and spare squares, walls, goals and routes.
Drawing draw_terrain(const Scene& scene);
/// The rest, sorted.
std::vector<Piece> list_pieces(const Scene& scene);
/// Those of a rectangle of squares, which may reach past the board.
std::vector<Piece> list_pieces(const Scene& scene, Place first, Place last);
Drawing draw_pieces(const std::vector<Piece>& pieces);

Picture terrain_of(const Scene& scene);
Picture picture_of(const Scene& scene);
/// In sheet.cpp.
Picture picture_of(const Sheet& sheet);

}  // namespace soko::render
