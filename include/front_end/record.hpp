// Named values in order: a line of a .jsonl, a row of a .csv, or an object of another language.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace soko {

class Value;

class Record {
 public:
  struct Entry;

  Record();
  Record(const Record& other);
  Record(Record&& other) noexcept;
  Record& operator=(const Record& other);
  Record& operator=(Record&& other) noexcept;
  ~Record();

  /// Keys stay in the order in which they were first set.
  Record& set(std::string_view key, Value value);
  /// Null if the text is empty.
  Record& set_or_null(std::string_view key, std::string_view text);
  /// missing(), which is null, if there is no such key.
  [[nodiscard]] const Value& at(std::string_view key) const;
  static const Value& missing();

  /// JSON, with its line feed. It is valid UTF-8 with no control characters, whatever was set.
  [[nodiscard]] std::string line() const;
  /// The keys, and the values, as rows of CSV. A text that a spreadsheet would take for a formula
  /// gets a leading `'`.
  [[nodiscard]] std::string header_row() const;
  [[nodiscard]] std::string row() const;

  /// Nothing unless the text is one JSON object.
  static std::optional<Record> parse(std::string_view json);

  std::vector<Entry> entries;
  /// What it describes, as in `Result`; or empty. A constant, which never ends.
  std::string_view kind;
};

/// A whole number of any size, in decimal.
struct Digits {
  std::string text;
};

class Value {
 public:
  using List = std::vector<Value>;

  // NOLINTBEGIN(google-explicit-constructor)
  Value(std::nullptr_t = nullptr) {}
  Value(bool flag) : content(flag) {}
  template <std::integral Integer>
  Value(Integer number) : content(static_cast<std::int64_t>(number)) {}
  Value(double number) : content(number) {}
  Value(Digits number) : content(std::move(number)) {}
  Value(std::string text) : content(std::move(text)) {}
  Value(std::string_view text) : content(std::string(text)) {}
  Value(const char* text) : content(std::string(text)) {}
  Value(Record record) : content(std::move(record)) {}
  Value(List items) : content(std::move(items)) {}
  template <class Item>
  Value(const std::vector<Item>& items) : content(List(items.begin(), items.end())) {}
  template <class Item>
  Value(const std::optional<Item>& item) : Value(item ? Value(*item) : Value()) {}
  // NOLINTEND(google-explicit-constructor)
  Value(const Value& other);
  Value(Value&& other) noexcept;
  Value& operator=(const Value& other);
  Value& operator=(Value&& other) noexcept;
  ~Value();

  /// Null if it holds another type.
  template <class Type>
  [[nodiscard]] const Type* get_if() const {
    return std::get_if<Type>(&content);
  }
  template <class Type>
  [[nodiscard]] bool holds() const {
    return std::holds_alternative<Type>(content);
  }
  [[nodiscard]] bool is_null() const { return content.index() == 0; }
  [[nodiscard]] std::string json() const;
  /// A text as it is, nothing for null, and anything else as JSON.
  [[nodiscard]] std::string text() const;

  std::variant<std::monostate, bool, std::int64_t, double, Digits, std::string, List, Record>
      content;
};

struct Record::Entry {
  std::string key;
  Value value;
};

}  // namespace soko
