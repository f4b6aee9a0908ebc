// Rows of text to a board, for every format: run lengths, dialects, margins and faults.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "formats/dialect.hpp"
#include "soko/level.hpp"

namespace soko::formats {

struct Row {
  std::string text;
  std::int64_t line = 0;
  int column = 1;  ///< Of the text's first character; 0 if not known.
};

struct Drawing {
  /// With its board, fault, warnings, origins and unread rows.
  Level level;
  Dialect dialect = Dialect::xsb;
  bool is_too_large = false;

  // These describe damaged rows too, with each unknown character taken for a wall.
  int players = 0;
  int pieces = 0;  ///< Squares with a player, a box or a goal.
  bool is_enclosed = false;

  [[nodiscard]] bool is_playable() const { return !level.fault; }
};

/// Reads the boards of one file, which tend to share a dialect.
class DrawingReader {
 public:
  explicit DrawingReader(std::optional<Format> format);

  [[nodiscard]] Drawing read(std::span<const Row> rows) const;
  /// Takes the drawing as the file's next level, and warns if the dialect has changed.
  Level accept(Drawing drawing);

  [[nodiscard]] bool is_forced() const { return is_forced_; }

 private:
  bool is_forced_ = false;
  bool prefers_xsb_ = false;
  std::optional<Dialect> usual_;
};

/// Makes the level unplayable. Its board, if it has one, becomes its unread rows.
void refuse(Level& level, std::string reason, std::string message);

}  // namespace soko::formats
