// Drawings as pixels, with smooth edges, one window of the picture at a time.
#pragma once

#include <cstddef>
#include <vector>

#include "render/scene.hpp"
#include "render/style.hpp"

namespace soko::render {

/// Pixels from `left` and `top` up to, but without, `right` and `bottom`.
struct Window {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;

  [[nodiscard]] int width() const { return right - left; }
  [[nodiscard]] int height() const { return bottom - top; }
};

/// The window in strips from the top down, each small enough to hold.
std::vector<Window> strips_of(Window window);

class Canvas {
 public:
  /// Bare ground.
  Canvas(Layout layout, Theme theme, Window window);

  void paint(const Drawing& drawing) { paint(drawing, window_); }
  void paint(const Drawing& drawing, Window clip);
  /// Those that show in the window.
  void paint_pieces(const Scene& scene);

  /// Row by row.
  [[nodiscard]] const std::vector<Colour>& pixels() const { return pixels_; }

 private:
  void paint(const Layer& layer, Shape shape, Window clip);

  Layout layout_;
  Theme theme_;
  Window window_;
  std::vector<Colour> pixels_;
};

/// A picture, filed by blocks of squares, so that a window costs the same on any board.
class Backdrop {
 public:
  /// Throws std::invalid_argument for a size past the limits.
  Backdrop(const Picture& picture, const Style& style);

  [[nodiscard]] const Layout& layout() const { return layout_; }
  [[nodiscard]] Window whole() const { return {0, 0, layout_.width, layout_.height}; }
  [[nodiscard]] Canvas paint(Window window) const;

 private:
  template <class Visit>
  void for_each_block(Window window, Visit visit) const;

  Layout layout_;
  Theme theme_;
  int block_pixels_;
  int blocks_a_row_;
  std::vector<Drawing> blocks_;
};

}  // namespace soko::render
