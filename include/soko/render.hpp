// Pictures of boards, and animations of games. They are a library apart, soko::render in CMake, so
// that other users of soko need no image libraries. See docs/reference/pictures.md.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "soko/board.hpp"
#include "soko/magnetic.hpp"

namespace soko::render {

inline constexpr int least_square_pixels = 3;
inline constexpr int most_square_pixels = 256;
inline constexpr std::int64_t most_pixels = 64'000'000;
inline constexpr int most_pixels_a_side = 65'535;
inline constexpr std::size_t most_animated_moves = 100'000;
inline constexpr std::size_t most_panels = 1000;

enum class Theme : std::uint8_t { light, dark };

struct Style {
  Theme theme = Theme::light;
  int square_pixels = 0;  ///< 0 for a size that suits the board.
};

struct Scene {
  Board board;
  bool magnetic = false;
  bool broken = false;  ///< As MagneticGame::broken().
  std::vector<Place> dead_squares;
  /// The squares that a fault speaks of.
  std::vector<Place> marked;
  /// Whether floor that the player cannot reach is drawn too, as an editor needs.
  bool all_floor = false;
  /// From an Analysis. The routes are those of box_routes(), and are drawn under the pieces.
  std::vector<Place> idle_boxes;
  std::vector<Place> spare_squares;
  std::vector<std::vector<Place>> routes;
};

/// Many scenes on one picture, in rows, each with its number under it.
class Sheet {
 public:
  struct Panel {
    Scene scene;
    std::uint64_t number = 0;
  };

  /// Throws std::invalid_argument for more than most_panels. With 0 columns, the sheet is a little
  /// wider than high.
  explicit Sheet(std::vector<Panel> panels, std::size_t columns = 0);

  [[nodiscard]] const std::vector<Panel>& panels() const { return panels_; }
  [[nodiscard]] std::size_t columns() const { return columns_; }

 private:
  std::vector<Panel> panels_;
  std::size_t columns_;
};

/// A game as a row of scenes, one after each move.
class Film {
 public:
  /// Plain LURD. Both throw std::invalid_argument for a faulty board or an illegal move.
  Film(Scene start, std::string moves);
  Film(Scene start, std::vector<MagneticPush> pushes);

  [[nodiscard]] const Scene& scene() const { return scene_; }
  [[nodiscard]] std::size_t moves_left() const { return moves_.size() + pushes_.size() - played_; }
  /// Plays one move, and returns the squares whose pieces look different. Throws std::out_of_range
  /// if there is none left.
  std::vector<Place> advance();

 private:
  Scene scene_;
  std::string moves_;
  Place player_;
  std::vector<MagneticPush> pushes_;
  std::optional<MagneticGame> magnetic_;
  std::size_t played_ = 0;
};

/// A whole document. The title may be any bytes: it becomes text, never markup.
std::string to_svg(const Scene& scene, const Style& style, std::string_view title);
std::string to_svg(const Sheet& sheet, const Style& style, std::string_view title);

/// For a program that draws and moves the pieces itself, as the web page does. A square is 48 units
/// wide, and every list goes from the bottom up.
struct Path {
  std::string data;      ///< In SVG's language of paths.
  int stroke_width = 0;  ///< With round caps. 0 means that the path is filled.
  std::string light;     ///< Its colour in each theme, as `#rrggbb`.
  std::string dark;
};
struct SpriteArt {
  std::string_view name;
  std::vector<Path> paths;  ///< For the square at the origin.
};
struct PlacedSprite {
  std::string_view name;
  Place place;
};

/// All that no move changes: floor, dead and spare squares, walls, goals and routes.
std::vector<Path> terrain_paths(const Scene& scene);
/// The rest.
std::vector<PlacedSprite> placed_sprites(const Scene& scene);
std::vector<SpriteArt> sprite_art();

/// Takes a file's bytes, a part at a time. It may throw, to stop the writing.
using Sink = std::function<void(std::string_view)>;

/// These hold only a strip of the picture at a time. Past one of the limits above, they throw
/// std::invalid_argument before they write anything.
void write_png(const Scene& scene, const Style& style, const Sink& sink);
void write_png(const Sheet& sheet, const Style& style, const Sink& sink);
/// An endless loop of what is left of the film, with a rest at each end. The speed is 1 to 50.
void write_gif(Film film, const Style& style, int moves_per_second, const Sink& sink);

}  // namespace soko::render
