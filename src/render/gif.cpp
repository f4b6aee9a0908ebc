// Animations as GIF. After the first frame, each holds only the squares that a move has changed.
#include <gif_lib.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <stdexcept>
#include <unordered_map>
#include <utility>
#include <vector>

#include "render/canvas.hpp"

namespace soko::render {
namespace {

std::uint32_t key_of(Colour colour) {
  return (colour.red << 16U) | (colour.green << 8U) | colour.blue;
}

/// Every sprite that moves, on both shades of floor, on dead squares and on goals.
Canvas paint_sampler(const Style& style) {
  constexpr int width = 4;
  Scene scene{.board = Board(width, sprite_count + 1), .all_floor = true};
  std::vector<Piece> pieces;
  for (int row = 0; row < sprite_count; ++row) {
    scene.dead_squares.push_back({row, 2});
    scene.board[{row, 3}].goal = true;
    for (int column = 0; column < width && static_cast<Sprite>(row) >= Sprite::link_right;
         ++column) {
      pieces.push_back({static_cast<Sprite>(row), {row, column}});
    }
  }
  scene.board[{sprite_count, 1}].wall = true;
  const Backdrop backdrop(terrain_of(scene), style);
  Canvas canvas = backdrop.paint(backdrop.whole());
  canvas.paint(draw_pieces(pieces));
  return canvas;
}

/// The inks, and the commonest of the blends at the edges of shapes.
class Palette {
 public:
  /// The one index that is no colour.
  static constexpr std::uint8_t unchanged = 255;

  explicit Palette(const Style& style) {
    for (int ink = 0; ink <= static_cast<int>(Ink::link); ++ink) {
      add(colour_of(static_cast<Ink>(ink), style.theme));
    }
    const Canvas sampler = paint_sampler(style);
    std::unordered_map<std::uint32_t, int> counts;
    std::vector<Colour> found;
    for (const Colour pixel : sampler.pixels()) {
      if (counts[key_of(pixel)]++ == 0) {
        found.push_back(pixel);
      }
    }
    std::sort(found.begin(), found.end(), [&](Colour first, Colour second) {
      return std::pair(counts[key_of(first)], key_of(first)) >
             std::pair(counts[key_of(second)], key_of(second));
    });
    for (const Colour colour : found) {
      add(colour);
    }
  }

  std::uint8_t nearest(Colour colour) {
    const auto [entry, is_new] = nearest_.try_emplace(key_of(colour));
    if (is_new) {
      const auto closest =
          std::min_element(colours_.begin(), colours_.end(), [&](Colour first, Colour second) {
            return difference(first, colour) < difference(second, colour);
          });
      entry->second = static_cast<std::uint8_t>(closest - colours_.begin());
    }
    return entry->second;
  }

  [[nodiscard]] std::array<GifColorType, 256> table() const {
    std::array<GifColorType, 256> table = {};
    std::transform(colours_.begin(), colours_.end(), table.begin(), [](Colour colour) {
      return GifColorType{colour.red, colour.green, colour.blue};
    });
    return table;
  }

 private:
  static int difference(Colour first, Colour second) {
    const auto square = [](int number) { return number * number; };
    return square(first.red - second.red) + square(first.green - second.green) +
           square(first.blue - second.blue);
  }

  void add(Colour colour) {
    if (colours_.size() < unchanged &&
        std::find(colours_.begin(), colours_.end(), colour) == colours_.end()) {
      colours_.push_back(colour);
    }
  }

  std::vector<Colour> colours_;
  std::unordered_map<std::uint32_t, std::uint8_t> nearest_;
};

/// Holds the squares, and the links that reach from them into their neighbours.
Window window_around(const std::vector<Place>& squares, const Layout& layout, bool has_links) {
  const int reach = has_links ? layout.margin + 1 : 0;
  Window window{layout.width, layout.height, 0, 0};
  for (const Place square : squares) {
    const int left = layout.margin + (square.column * layout.square);
    const int top = layout.margin + (square.row * layout.square);
    window = {std::clamp(left - reach, 0, window.left), std::clamp(top - reach, 0, window.top),
              std::clamp(left + layout.square + reach, window.right, layout.width),
              std::clamp(top + layout.square + reach, window.bottom, layout.height)};
  }
  return window;
}

class GifWriter {
 public:
  GifWriter(const Scene& scene, const Style& style, const Sink& sink)
      : backdrop_(terrain_of(scene), style),
        palette_({style.theme, std::min(backdrop_.layout().square, square_units)}),
        sink_(&sink),
        encoder_(EGifOpen(&bytes_, append, nullptr)) {
    check(encoder_ ? GIF_OK : GIF_ERROR);
    EGifSetGifVersion(encoder_.get(), true);
    std::array<GifColorType, 256> table = palette_.table();
    const ColorMapObject colours = {table.size(), 8, false, table.data()};
    check(EGifPutScreenDesc(encoder_.get(), layout().width, layout().height, 8, 0, &colours));
    constexpr std::string_view looping = "NETSCAPE2.0";
    constexpr std::array<GifByteType, 3> for_ever = {1, 0, 0};
    check(EGifPutExtensionLeader(encoder_.get(), APPLICATION_EXT_FUNC_CODE));
    check(EGifPutExtensionBlock(encoder_.get(), looping.size(), looping.data()));
    check(EGifPutExtensionBlock(encoder_.get(), for_ever.size(), for_ever.data()));
    check(EGifPutExtensionTrailer(encoder_.get()));
  }

  [[nodiscard]] const Layout& layout() const { return backdrop_.layout(); }

  /// What `shown`, if there is one, has already is left transparent, which packs better.
  void add_frame(const Scene& scene, const Scene* shown, Window window, int centiseconds) {
    const GraphicsControlBlock control = {DISPOSE_DO_NOT, false, centiseconds,
                                          shown != nullptr ? Palette::unchanged : -1};
    std::array<GifByteType, 4> extension = {};
    EGifGCBToExtension(&control, extension.data());
    check(EGifPutExtension(encoder_.get(), GRAPHICS_EXT_FUNC_CODE, extension.size(),
                           extension.data()));
    check(EGifPutImageDesc(encoder_.get(), window.left, window.top, window.width(), window.height(),
                           false, nullptr));
    for (const Window strip : strips_of(window)) {
      std::vector<GifPixelType> indexes = paint(scene, shown, strip);
      check(EGifPutLine(encoder_.get(), indexes.data(), static_cast<int>(indexes.size())));
      hand_over();
    }
  }

  void finish() {
    check(EGifCloseFile(encoder_.release(), nullptr));
    hand_over();
  }

 private:
  struct Bytes {
    std::string text;
    bool is_cut = false;
  };
  struct Close {
    void operator()(GifFileType* encoder) const { EGifCloseFile(encoder, nullptr); }
  };

  static int append(GifFileType* encoder, const GifByteType* bytes, int size) {
    Bytes& file = *static_cast<Bytes*>(encoder->UserData);
    try {
      file.text.append(bytes, bytes + size);
    } catch (const std::bad_alloc&) {  // It must not unwind through C.
      file.is_cut = true;
    }
    return size;
  }

  void check(int status) const {
    if (status != GIF_OK || bytes_.is_cut) {
      throw std::runtime_error("cannot encode the GIF: out of memory");
    }
  }

  void hand_over() {
    (*sink_)(bytes_.text);
    bytes_.text.clear();
  }

  std::vector<GifPixelType> paint(const Scene& scene, const Scene* shown, Window strip) {
    Canvas before = backdrop_.paint(strip);
    Canvas after = before;
    after.paint_pieces(scene);
    if (shown != nullptr) {
      before.paint_pieces(*shown);
    }
    std::vector<GifPixelType> indexes(after.pixels().size(), Palette::unchanged);
    for (std::size_t index = 0; index < indexes.size(); ++index) {
      if (shown == nullptr || after.pixels()[index] != before.pixels()[index]) {
        indexes[index] = palette_.nearest(after.pixels()[index]);
      }
    }
    return indexes;
  }

  Backdrop backdrop_;
  Palette palette_;
  const Sink* sink_;
  Bytes bytes_;
  std::unique_ptr<GifFileType, Close> encoder_;
};

}  // namespace

void write_gif(Film film, const Style& style, int moves_per_second, const Sink& sink) {
  if (film.moves_left() > most_animated_moves) {
    throw std::invalid_argument(std::to_string(film.moves_left()) +
                                " moves are past an animation's limit of " +
                                std::to_string(most_animated_moves));
  }
  if (moves_per_second < 1 || moves_per_second > 50) {
    throw std::invalid_argument("an animation has 1 to 50 moves a second");
  }
  constexpr int first_centiseconds = 100;
  constexpr int last_centiseconds = 200;
  const int move_centiseconds = (100 + (moves_per_second / 2)) / moves_per_second;
  Scene shown = film.scene();
  GifWriter writer(shown, style, sink);
  const Layout& layout = writer.layout();
  writer.add_frame(shown, nullptr, {0, 0, layout.width, layout.height}, first_centiseconds);
  while (film.moves_left() > 0) {
    const std::vector<Place> changed = film.advance();
    writer.add_frame(film.scene(), &shown, window_around(changed, layout, shown.magnetic),
                     film.moves_left() == 0 ? last_centiseconds : move_centiseconds);
    for (const Place square : changed) {
      shown.board[square] = film.scene().board[square];
    }
    shown.broken = film.scene().broken;
  }
  writer.finish();
}

}  // namespace soko::render
