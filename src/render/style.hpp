// The size of a picture.
#pragma once

#include <algorithm>

#include "render/art.hpp"

namespace soko::render {

/// In pixels.
struct Layout {
  int square = 0;
  int margin = 0;
  int width = 0;
  int height = 0;
};

inline Layout lay_out(int columns, int rows, const Style& style) {
  constexpr int screen_pixels = 1600;
  const int longest = std::max({columns, rows, 1});
  const int square = style.square_pixels != 0
                         ? style.square_pixels
                         : std::clamp(screen_pixels / longest, least_square_pixels, square_units);
  const int margin = square / 4;
  return {square, margin, (columns * square) + (2 * margin), (rows * square) + (2 * margin)};
}

}  // namespace soko::render
