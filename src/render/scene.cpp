#include "render/scene.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <utility>

namespace soko::render {
namespace {

constexpr int wall_radius = 9;
constexpr int wall_depth = 6;
constexpr Place right{0, 1};
constexpr Place down{1, 0};

Place moved(Place place, Place step, int times = 1) {
  return {place.row + (step.row * times), place.column + (step.column * times)};
}

/// Off the board there is plain floor.
Tile tile_at(const Board& board, Place place) {
  return board.contains(place) ? board[place] : Tile{};
}

template <class Visit>
void for_each_place(const Board& board, Visit visit) {
  for (int row = 0; row < board.height(); ++row) {
    for (int column = 0; column < board.width(); ++column) {
      visit(Place{row, column});
    }
  }
}

/// The squares that are drawn as floor. Every other one is left out, as outside the walls.
class Floor {
 public:
  explicit Floor(const Scene& scene)
      : board_(&scene.board),
        is_floor_(static_cast<std::size_t>(board_->width() * board_->height())) {
    std::vector<Place> open = board_->players();
    const bool is_everywhere = scene.all_floor || scene.magnetic || open.empty();
    while (!open.empty()) {
      const Place place = open.back();
      open.pop_back();
      if (board_->contains(place) && !(*board_)[place].wall && !contains(place)) {
        is_floor_[index_of(place)] = true;
        open.insert(open.end(), {moved(place, right), moved(place, right, -1), moved(place, down),
                                 moved(place, down, -1)});
      }
    }
    for_each_place(*board_, [&](Place place) {
      if (is_everywhere && !(*board_)[place].wall) {
        is_floor_[index_of(place)] = true;
      }
    });
  }

  [[nodiscard]] bool contains(Place place) const {
    return board_->contains(place) && is_floor_[index_of(place)];
  }

 private:
  [[nodiscard]] std::size_t index_of(Place place) const {
    return static_cast<std::size_t>((place.row * board_->width()) + place.column);
  }

  const Board* board_;
  std::vector<bool> is_floor_;
};

Shape spanning(Place first, Place last) {
  return {first.column * square_units, first.row * square_units, (last.column + 1) * square_units,
          (last.row + 1) * square_units};
}

/// Calls `visit(first, last, step)` for each unbroken row and column of matching squares.
template <class Matches, class Visit>
void for_each_run(const Board& board, Matches matches, Visit visit) {
  for (const Place step : {right, down}) {
    for_each_place(board, [&](Place first) {
      if (matches(first) && !matches(moved(first, step, -1))) {
        Place last = first;
        while (matches(moved(last, step))) {
          last = moved(last, step);
        }
        visit(first, last, step);
      }
    });
  }
}

void add_floor(Drawing& drawing, const Scene& scene) {
  const Floor floor(scene);
  const auto is_floor = [&](Place place) { return floor.contains(place); };
  // It goes on under the walls, to fill their rounded corners.
  const auto overhang = [&](Place place) {
    return tile_at(scene.board, place).wall ? wall_radius : 0;
  };
  Layer plain{Ink::floor};
  for_each_run(scene.board, is_floor, [&](Place first, Place last, Place step) {
    Shape run = spanning(first, last);
    (step == right ? run.x0 : run.y0) -= overhang(moved(first, step, -1));
    (step == right ? run.x1 : run.y1) += overhang(moved(last, step));
    plain.shapes.push_back(run);
  });
  Layer alternate{Ink::floor_alternate};
  for_each_place(scene.board, [&](Place place) {
    if (is_floor(place) && (place.row + place.column) % 2 == 1) {
      alternate.shapes.push_back(spanning(place, place));
    }
  });
  drawing.push_back(std::move(plain));
  drawing.push_back(std::move(alternate));
}

void add_walls(Drawing& drawing, const Board& board) {
  Layer sides{Ink::wall_side};
  Layer tops{Ink::wall};
  const auto is_wall = [&](Place place) { return tile_at(board, place).wall; };
  for_each_run(board, is_wall, [&](Place first, Place last, Place step) {
    if (first == last && step == down) {
      return;  // Its row has covered it.
    }
    Shape run = spanning(first, last);
    run.radius = wall_radius;
    sides.shapes.push_back(run);
    run.y1 -= wall_depth;
    tops.shapes.push_back(run);
  });
  drawing.push_back(std::move(sides));
  drawing.push_back(std::move(tops));
}

/// One layer for each of the sprite's, however many places there are.
void stamp(Drawing& drawing, Sprite sprite, const std::vector<Place>& places) {
  if (places.empty()) {
    return;
  }
  for (const Layer& pattern : draw(sprite)) {
    Layer layer{pattern.ink, {}, pattern.stroke_width};
    for (const Place place : places) {
      const Shape square = spanning(place, place);
      for (const Shape shape : pattern.shapes) {
        layer.shapes.push_back({square.x0 + shape.x0, square.y0 + shape.y0, square.x0 + shape.x1,
                                square.y0 + shape.y1, shape.radius});
      }
    }
    drawing.push_back(std::move(layer));
  }
}

/// Each route keeps to a lane of its own within the squares, and ends in a dot.
void add_routes(Drawing& drawing, const std::vector<std::vector<Place>>& routes) {
  constexpr std::array lanes = {0, -8, 8, -14, 14};
  constexpr int dot_radius = 5;
  Layer lines{Ink::route, {}, 3};
  Layer ends{Ink::route};
  for (const std::vector<Place>& route : routes) {
    const int lane = (square_units / 2) + lanes[ends.shapes.size() % lanes.size()];
    for (std::size_t step = 1; step < route.size(); ++step) {
      const Shape from = spanning(route[step - 1], route[step - 1]);
      const int x = (route[step].column * square_units) + lane;
      const int y = (route[step].row * square_units) + lane;
      lines.shapes.push_back({from.x0 + lane, from.y0 + lane, x, y});
      if (step + 1 == route.size()) {
        ends.shapes.push_back(
            {x - dot_radius, y - dot_radius, x + dot_radius, y + dot_radius, dot_radius});
      }
    }
  }
  if (!ends.shapes.empty()) {
    drawing.push_back(std::move(lines));
    drawing.push_back(std::move(ends));
  }
}

void add_box(std::vector<Piece>& pieces, const Scene& scene, Place box) {
  if (scene.magnetic && tile_at(scene.board, moved(box, right)).box) {
    pieces.push_back({Sprite::link_right, box});
  }
  if (scene.magnetic && tile_at(scene.board, moved(box, down)).box) {
    pieces.push_back({Sprite::link_down, box});
  }
  if (std::find(scene.marked.begin(), scene.marked.end(), box) != scene.marked.end()) {
    pieces.push_back({Sprite::lost_box, box});
  } else if (std::find(scene.idle_boxes.begin(), scene.idle_boxes.end(), box) !=
             scene.idle_boxes.end()) {
    pieces.push_back({Sprite::idle_box, box});
  } else if (scene.broken) {
    pieces.push_back({Sprite::broken_box, box});
  } else {
    pieces.push_back({scene.board[box].goal ? Sprite::placed_box : Sprite::box, box});
  }
}

}  // namespace

Drawing draw_terrain(const Scene& scene) {
  Drawing drawing;
  add_floor(drawing, scene);
  stamp(drawing, Sprite::dead_square, scene.dead_squares);
  stamp(drawing, Sprite::spare_square, scene.spare_squares);
  add_walls(drawing, scene.board);
  stamp(drawing, Sprite::goal, scene.board.goals());
  add_routes(drawing, scene.routes);
  return drawing;
}

std::vector<Piece> list_pieces(const Scene& scene) {
  return list_pieces(scene, {0, 0}, {scene.board.height() - 1, scene.board.width() - 1});
}

std::vector<Piece> list_pieces(const Scene& scene, Place first, Place last) {
  const Board& board = scene.board;
  std::vector<Piece> pieces;
  for (Place place = first; place.row <= last.row; ++place.row) {
    for (place.column = first.column; place.column <= last.column; ++place.column) {
      if (tile_at(board, place).box) {
        add_box(pieces, scene, place);
      }
      if (tile_at(board, place).player) {
        pieces.push_back({Sprite::player, place});
      }
    }
  }
  for (const Place place : scene.marked) {
    if (!tile_at(board, place).box) {
      pieces.push_back({Sprite::mark, place});
    }
  }
  std::sort(pieces.begin(), pieces.end());
  return pieces;
}

Drawing draw_pieces(const std::vector<Piece>& pieces) {
  std::array<std::vector<Place>, sprite_count> places;
  for (const Piece& piece : pieces) {
    places.at(static_cast<std::size_t>(piece.sprite)).push_back(piece.place);
  }
  Drawing drawing;
  for (std::size_t sprite = 0; sprite < places.size(); ++sprite) {
    stamp(drawing, static_cast<Sprite>(sprite), places[sprite]);
  }
  return drawing;
}

Picture terrain_of(const Scene& scene) {
  return {scene.board.width(), scene.board.height(), draw_terrain(scene)};
}

Picture picture_of(const Scene& scene) {
  Picture picture = terrain_of(scene);
  for (Layer& layer : draw_pieces(list_pieces(scene))) {
    picture.drawing.push_back(std::move(layer));
  }
  return picture;
}

}  // namespace soko::render
