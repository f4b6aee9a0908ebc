#include "render/canvas.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <string>

namespace soko::render {
namespace {

double length(double x, double y) { return std::sqrt((x * x) + (y * y)); }

// Both distances are negative inside the shape.

double distance_to_rectangle(Shape shape, double x, double y) {
  const double past_x = std::max(shape.x0 - x, x - shape.x1) + shape.radius;
  const double past_y = std::max(shape.y0 - y, y - shape.y1) + shape.radius;
  const bool is_in_corner = past_x > 0 && past_y > 0;
  return (is_in_corner ? length(past_x, past_y) : std::max(past_x, past_y)) - shape.radius;
}

double distance_to_line(Shape line, int width, double x, double y) {
  const double across = line.x1 - line.x0;
  const double along = line.y1 - line.y0;
  const double projection = ((x - line.x0) * across) + ((y - line.y0) * along);
  const double part = std::clamp(projection / ((across * across) + (along * along)), 0.0, 1.0);
  return length(x - line.x0 - (part * across), y - line.y0 - (part * along)) - (width / 2.0);
}

Colour blend(Colour under, Colour over, double cover) {
  const auto mix = [cover](int from, int to) {
    return static_cast<std::uint8_t>(std::lround(from + ((to - from) * cover)));
  };
  return {mix(under.red, over.red), mix(under.green, over.green), mix(under.blue, over.blue)};
}

Window overlap(Window first, Window second) {
  return {std::max(first.left, second.left), std::max(first.top, second.top),
          std::min(first.right, second.right), std::min(first.bottom, second.bottom)};
}

double scale_of(const Layout& layout) { return static_cast<double>(layout.square) / square_units; }

/// Holds every pixel that the shape touches.
Window window_of(const Layer& layer, Shape shape, const Layout& layout) {
  const auto to_pixel = [&](int units) {
    return static_cast<int>(std::floor(units * scale_of(layout))) + layout.margin;
  };
  const int reach = layer.stroke_width;
  return {to_pixel(std::min(shape.x0, shape.x1) - reach),
          to_pixel(std::min(shape.y0, shape.y1) - reach),
          to_pixel(std::max(shape.x0, shape.x1) + reach) + 1,
          to_pixel(std::max(shape.y0, shape.y1) + reach) + 1};
}

Layout lay_out_within_limits(const Picture& picture, const Style& style) {
  if (style.square_pixels != 0 &&
      (style.square_pixels < least_square_pixels || style.square_pixels > most_square_pixels)) {
    throw std::invalid_argument("a square has " + std::to_string(least_square_pixels) + " to " +
                                std::to_string(most_square_pixels) + " pixels a side");
  }
  const Layout layout = lay_out(picture.columns, picture.rows, style);
  if (std::int64_t{layout.width} * layout.height > most_pixels ||
      std::max(layout.width, layout.height) > most_pixels_a_side) {
    throw std::invalid_argument(
        "a picture of " + std::to_string(layout.width) + " by " + std::to_string(layout.height) +
        " pixels is past the limit of " + std::to_string(most_pixels) + ", or of " +
        std::to_string(most_pixels_a_side) + " a side; use smaller squares");
  }
  return layout;
}

}  // namespace

std::vector<Window> strips_of(Window window) {
  constexpr int strip_pixels = 1 << 16;
  const int rows = std::max(1, strip_pixels / std::max(1, window.width()));
  std::vector<Window> strips;
  for (int top = window.top; top < window.bottom; top += rows) {
    strips.push_back({window.left, top, window.right, std::min(top + rows, window.bottom)});
  }
  return strips;
}

Canvas::Canvas(Layout layout, Theme theme, Window window)
    : layout_(layout),
      theme_(theme),
      window_(window),
      pixels_(static_cast<std::size_t>(window.width() * window.height()),
              colour_of(Ink::ground, theme)) {}

void Canvas::paint_pieces(const Scene& scene) {
  const auto square_at = [this](int pixel) { return (pixel - layout_.margin) / layout_.square; };
  // A link reaches into the next square.
  paint(draw_pieces(list_pieces(scene, {square_at(window_.top) - 1, square_at(window_.left) - 1},
                                {square_at(window_.bottom), square_at(window_.right)})));
}

void Canvas::paint(const Drawing& drawing, Window clip) {
  for (const Layer& layer : drawing) {
    for (const Shape shape : layer.shapes) {
      paint(layer, shape, clip);
    }
  }
}

void Canvas::paint(const Layer& layer, Shape shape, Window clip) {
  const double scale = scale_of(layout_);
  const auto to_units = [&](int pixel) { return (pixel + 0.5 - layout_.margin) / scale; };
  const Window touched = overlap(overlap(clip, window_), window_of(layer, shape, layout_));
  const Colour colour = colour_of(layer.ink, theme_);
  for (int y = touched.top; y < touched.bottom; ++y) {
    for (int x = touched.left; x < touched.right; ++x) {
      const double distance =
          layer.stroke_width == 0
              ? distance_to_rectangle(shape, to_units(x), to_units(y))
              : distance_to_line(shape, layer.stroke_width, to_units(x), to_units(y));
      const double cover = 0.5 - (distance * scale);
      if (cover > 0) {
        Colour& pixel = pixels_[((y - window_.top) * window_.width()) + x - window_.left];
        pixel = cover >= 1 ? colour : blend(pixel, colour, cover);
      }
    }
  }
}

/// Calls `visit(index, its window)`.
template <class Visit>
void Backdrop::for_each_block(Window window, Visit visit) const {
  window = overlap(window, whole());
  const int side = block_pixels_;
  for (int row = window.top / side; row * side < window.bottom; ++row) {
    for (int column = window.left / side; column * side < window.right; ++column) {
      visit(static_cast<std::size_t>((row * blocks_a_row_) + column),
            Window{column * side, row * side, (column + 1) * side, (row + 1) * side});
    }
  }
}

Backdrop::Backdrop(const Picture& picture, const Style& style)
    : layout_(lay_out_within_limits(picture, style)),
      theme_(style.theme),
      block_pixels_(8 * layout_.square),
      blocks_a_row_((layout_.width / block_pixels_) + 1),
      blocks_(static_cast<std::size_t>(blocks_a_row_ * ((layout_.height / block_pixels_) + 1))) {
  for (const Layer& layer : picture.drawing) {
    for (const Shape shape : layer.shapes) {
      for_each_block(window_of(layer, shape, layout_), [&](std::size_t index, Window) {
        Drawing& block = blocks_[index];
        if (block.empty() || block.back().ink != layer.ink ||
            block.back().stroke_width != layer.stroke_width) {
          block.push_back({layer.ink, {}, layer.stroke_width});
        }
        block.back().shapes.push_back(shape);
      });
    }
  }
}

Canvas Backdrop::paint(Window window) const {
  Canvas canvas(layout_, theme_, window);
  for_each_block(window,
                 [&](std::size_t index, Window block) { canvas.paint(blocks_[index], block); });
  return canvas;
}

}  // namespace soko::render
