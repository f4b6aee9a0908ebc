// Pictures as PNG.
#include <png.h>

#include <csetjmp>
#include <new>
#include <stdexcept>

#include "render/canvas.hpp"

namespace soko::render {
namespace {

/// libpng reports failure by longjmp, and no exception may unwind through it.
class PngEncoder {
 public:
  explicit PngEncoder(const Sink& sink)
      : sink_(&sink),
        png_(png_create_write_struct(
            PNG_LIBPNG_VER_STRING, nullptr,
            [](png_structp png, const char*) { png_longjmp(png, 1); }, nullptr)),
        info_(png_create_info_struct(png_)) {
    png_set_write_fn(png_, &bytes_, append, [](png_structp) {});
  }
  PngEncoder(const PngEncoder&) = delete;
  PngEncoder& operator=(const PngEncoder&) = delete;
  ~PngEncoder() { png_destroy_write_struct(&png_, &info_); }

  /// `step` must own nothing.
  template <class Step>
  void run(Step step) {
    if (info_ == nullptr) {
      throw std::bad_alloc();
    }
    if (setjmp(png_jmpbuf(png_)) != 0) {
      throw std::runtime_error("cannot encode the PNG: out of memory");
    }
    step(png_, info_);
    (*sink_)(bytes_);
    bytes_.clear();
  }

 private:
  static void append(png_structp png, png_bytep bytes, std::size_t size) {
    try {
      static_cast<std::string*>(png_get_io_ptr(png))->append(bytes, bytes + size);
      return;
    } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): reported below
    }
    png_error(png, "");
  }

  const Sink* sink_;
  png_structp png_;
  png_infop info_;
  std::string bytes_;
};

void encode_png(const Picture& picture, const Style& style, const Sink& sink) {
  static_assert(sizeof(Colour) == 3, "libpng reads the canvas as it is");
  const Backdrop backdrop(picture, style);
  const Window whole = backdrop.whole();
  PngEncoder encoder(sink);
  encoder.run([&](png_structp png, png_infop info) {
    png_set_IHDR(png, info, whole.width(), whole.height(), 8, PNG_COLOR_TYPE_RGB,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_sRGB(png, info, PNG_sRGB_INTENT_PERCEPTUAL);
    png_write_info(png, info);
  });
  for (const Window strip : strips_of(whole)) {
    const Canvas canvas = backdrop.paint(strip);
    encoder.run([&](png_structp png, png_infop) {
      for (std::size_t start = 0; start < canvas.pixels().size(); start += whole.width()) {
        png_write_row(png, &canvas.pixels()[start].red);
      }
    });
  }
  encoder.run([](png_structp png, png_infop info) { png_write_end(png, info); });
}

}  // namespace

void write_png(const Scene& scene, const Style& style, const Sink& sink) {
  encode_png(picture_of(scene), style, sink);
}

void write_png(const Sheet& sheet, const Style& style, const Sink& sink) {
  encode_png(picture_of(sheet), style, sink);
}

}  // namespace soko::render
