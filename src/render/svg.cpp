// Pictures as SVG.
#include <pugixml.hpp>
#include <sstream>

#include "formats/text/unicode.hpp"
#include "render/path_data.hpp"
#include "render/scene.hpp"
#include "render/style.hpp"

namespace soko::render {
namespace {

void add_layers(pugi::xml_node svg, const Drawing& drawing, Theme theme) {
  for (const Layer& layer : drawing) {
    if (layer.shapes.empty()) {
      continue;
    }
    const bool is_stroked = layer.stroke_width != 0;
    pugi::xml_node path = svg.append_child("path");
    path.append_attribute(is_stroked ? "stroke" : "fill") =
        to_hex(colour_of(layer.ink, theme)).c_str();
    if (is_stroked) {
      path.append_attribute("stroke-width") = layer.stroke_width;
    }
    path.append_attribute("d") = to_path_data(layer).c_str();
  }
}

std::string encode_svg(const Picture& picture, const Style& style, std::string_view title) {
  const Layout pixels = lay_out(picture.columns, picture.rows, style);
  const Layout units = lay_out(picture.columns, picture.rows, {.square_pixels = square_units});
  const Shape frame = {-units.margin, -units.margin, units.width - units.margin,
                       units.height - units.margin};

  pugi::xml_document document;
  pugi::xml_node svg = document.append_child("svg");
  svg.append_attribute("xmlns") = "http://www.w3.org/2000/svg";
  svg.append_attribute("width") = pixels.width;
  svg.append_attribute("height") = pixels.height;
  svg.append_attribute("viewBox") = spaced({frame.x0, frame.y0, units.width, units.height}).c_str();
  svg.append_attribute("stroke-linecap") = "round";
  if (!title.empty()) {
    svg.append_child("title").text() = unicode::printable_line(title).c_str();
  }
  add_layers(svg, {{Ink::ground, {frame}}}, style.theme);
  add_layers(svg, picture.drawing, style.theme);

  std::ostringstream text;
  document.save(text, "", pugi::format_default | pugi::format_no_declaration);
  return text.str();
}

}  // namespace

std::string to_svg(const Scene& scene, const Style& style, std::string_view title) {
  return encode_svg(picture_of(scene), style, title);
}

std::string to_svg(const Sheet& sheet, const Style& style, std::string_view title) {
  return encode_svg(picture_of(sheet), style, title);
}

}  // namespace soko::render
