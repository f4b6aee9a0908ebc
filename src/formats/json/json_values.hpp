// Users' JSON as values: JSON Lines, an array of objects, or documents laid out on many lines.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/text/text_lines.hpp"
#include "front_end/record.hpp"

namespace soko::formats {

/// One value, as programs and people write it: `NaN` and `Infinity` are null, a comma may end a
/// list, and there may be comments. Throws FormatError.
Value parse_json(std::string_view text);

/// Empty unless it is a list, or an object.
std::span<const Value> items_of(const Value& value);
std::span<const Record::Entry> entries_of(const Value& value);

template <class Test>
bool has_item(const Value& list, Test test) {
  return std::any_of(items_of(list).begin(), items_of(list).end(), test);
}

inline bool is_structured(const Value& value) {
  return value.holds<Value::List>() || value.holds<Record>();
}
inline bool is_number(const Value& value) {
  return value.holds<std::int64_t>() || value.holds<double>() || value.holds<Digits>();
}
/// JSON's word for it.
std::string type_of(const Value& value);

/// Record::missing() if there is none. The key may be a path with dots, as in `metadata.boards.0`.
const Value& value_at(const Value& value, std::string_view key);

/// A text as it is, an array's items with spaces between them, and any other value as JSON.
std::string words_of(const Value& value);

struct JsonRecord {
  /// An object, an item of an array that has objects, or an array that has none.
  Value value;
  std::int64_t line = 0;
  /// For a line that is none of these. Its text is then the value.
  std::optional<Fault> fault;
};

class JsonRecords {
 public:
  explicit JsonRecords(TextLines& lines) : lines_(&lines) {}

  /// Nothing at the end, or where the lines were stopped. Throws FormatError for a bad document.
  std::optional<JsonRecord> next();

 private:
  void read_line();
  void read_documents();
  void add(Value value, std::int64_t line);

  TextLines* lines_;
  bool has_begun_ = false;
  std::vector<JsonRecord> records_;
  std::size_t taken_ = 0;
};

}  // namespace soko::formats
