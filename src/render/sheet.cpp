// Many scenes on one picture. The numbers are drawn, so that a PNG needs no font.
#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <stdexcept>
#include <string>
#include <utility>

#include "render/scene.hpp"

namespace soko::render {
namespace {

/// Each digit is one line, through points on a grid of 5 by 9: their column, and then their row.
constexpr std::array<std::string_view, 10> digit_lines = {
    "103041473818070110",         "122028",   "01103041430848",
    "01103041433424344547381807", "38300646", "4000043445473808",
    "30100107183847453404",       "004018",   "14030110304143341405071838474534",
    "18384741301001031444"};

Layer draw_number(std::uint64_t number, int middle, int top) {
  constexpr int step = 3;
  constexpr int pitch = 7 * step;
  const std::string digits = std::to_string(number);
  Layer layer = {Ink::wall, {}, 4};
  int left = middle - (((static_cast<int>(digits.size()) * pitch) - (3 * step)) / 2);
  for (const char digit : digits) {
    const std::string_view line = digit_lines.at(static_cast<std::size_t>(digit - '0'));
    const auto along = [&](std::size_t index) { return (line[index] - '0') * step; };
    for (std::size_t index = 0; index + 2 < line.size(); index += 2) {
      layer.shapes.push_back({left + along(index), top + along(index + 1), left + along(index + 2),
                              top + along(index + 3)});
    }
    left += pitch;
  }
  return layer;
}

}  // namespace

Sheet::Sheet(std::vector<Panel> panels, std::size_t columns)
    : panels_(std::move(panels)),
      columns_(columns != 0 ? columns
                            : static_cast<std::size_t>(std::ceil(
                                  std::sqrt(1.2 * static_cast<double>(panels_.size()))))) {
  if (panels_.size() > most_panels) {
    throw std::invalid_argument("a sheet holds at most " + std::to_string(most_panels) + " levels");
  }
  columns_ = std::max<std::size_t>(1, std::min(columns_, panels_.size()));
}

Picture picture_of(const Sheet& sheet) {
  const std::vector<Sheet::Panel>& panels = sheet.panels();
  const std::size_t columns = sheet.columns();
  // In squares: where each column and row ends, with the gap or the number that follows its boards.
  std::vector<int> rights(columns + 1);
  std::vector<int> bottoms(((panels.size() + columns - 1) / columns) + 1);
  for (std::size_t index = 0; index < panels.size(); ++index) {
    const Board& board = panels[index].scene.board;
    int& width = rights[(index % columns) + 1];
    int& height = bottoms[(index / columns) + 1];
    width = std::max(width, board.width() + 1);
    height = std::max(height, board.height() + 2);
  }
  std::partial_sum(rights.begin(), rights.end(), rights.begin());
  std::partial_sum(bottoms.begin(), bottoms.end(), bottoms.begin());

  Picture whole = {rights.back(), bottoms.back()};
  for (std::size_t index = 0; index < panels.size(); ++index) {
    Picture part = picture_of(panels[index].scene);
    const int middle = (rights[index % columns] + rights[(index % columns) + 1]) * square_units / 2;
    const int foot = (bottoms[(index / columns) + 1] * square_units) - (3 * square_units / 2);
    const int left = middle - (part.columns * square_units / 2);
    const int top = foot - (part.rows * square_units);
    for (Layer& layer : part.drawing) {
      for (Shape& shape : layer.shapes) {
        shape = {left + shape.x0, top + shape.y0, left + shape.x1, top + shape.y1, shape.radius};
      }
      whole.drawing.push_back(std::move(layer));
    }
    whole.drawing.push_back(draw_number(panels[index].number, middle, foot + (square_units / 3)));
  }
  return whole;
}

}  // namespace soko::render
