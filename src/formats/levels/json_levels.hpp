// The levels that a JSON record holds.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "formats/json/json_values.hpp"
#include "formats/levels/drawing.hpp"

namespace soko::formats {

class JsonLevels {
 public:
  /// A place in a record where a level should be.
  struct Found {
    const Value* board;         ///< A null value if it is missing.
    const Value* owner;         ///< It has the title and the games, if it is an object.
    std::string name;           ///< Its key, where levels stand under their names.
    bool is_under_key = false;  ///< The key that was given has led here.
  };

  explicit JsonLevels(const ReadOptions& options)
      : options_(options), drawings_(options, Format::json) {}

  /// At least one. They point into the record.
  [[nodiscard]] std::vector<Found> find(const Value& record) const;
  Level read(const Found& found, std::int64_t line);
  /// For a record that must hold just one; any other gives a level with a fault.
  Level only_level(const Value& record, std::int64_t line);

 private:
  Level read_board(const Value& board, std::int64_t line);
  [[nodiscard]] std::string explain_missing_board(const Found& found, std::int64_t line) const;

  ReadOptions options_;
  DrawingReader drawings_;
};

}  // namespace soko::formats
