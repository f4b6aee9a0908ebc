// The fields of each result, described once for JSON, CSV, C, Python, JavaScript and the reference.
#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "front_end/record.hpp"
#include "soko/level.hpp"
#include "soko/solve.hpp"

namespace soko {

/// How a front end wants a result.
enum class Form : std::uint8_t {
  json,        ///< Flat, as in a .jsonl. A place is a row and a column, counted from 1.
  table,       ///< The same, but with the same keys for every result, and no lists of records.
  python,      ///< Parts are nested, and places count from 0.
  javascript,  ///< Names are in camel case, and a place is a `row` and a `column` from 0.
  schema,      ///< No values, but `fields`, each with its names, type, help and absence.
};

/// The name of a field or an option in JavaScript.
std::string in_camel_case(std::string_view name);

/// One of a fixed set, which `choices` lists with spaces between.
struct FixedWord {
  std::string_view text;
  std::string_view choices;
};

class Fields;
struct Analysis;
struct BoxAdvice;
struct Grade;
struct Hint;
struct MagneticPush;
struct MagneticResult;
struct Replay;

/// Each names its subject, and then adds every field. src/formats/results/descriptions.cpp has
/// them.
void describe(const Result& result, Fields& fields);
void describe(const EngineStatistics& engine, Fields& fields);
void describe(const Replay& replay, Fields& fields);
void describe(const Hint& hint, Fields& fields);
void describe(const BoxAdvice& advice, Fields& fields);
void describe(const Analysis& analysis, Fields& fields);
void describe(const Grade& grade, Fields& fields);
void describe(const MagneticResult& result, Fields& fields);
void describe(const Progress& progress, Fields& fields);

template <class Subject>
concept Described = requires(const Subject& subject, Fields& fields) { describe(subject, fields); };

/// Turns a description into a record of one form. A field's type is that of its C++ value.
class Fields {
 public:
  struct Name {
    Name(const char* everywhere) : name(everywhere), key(everywhere) {}  // NOLINT(*-explicit-*)
    Name(const char* in_languages, const char* in_files) : name(in_languages), key(in_files) {}

    const char* name;
    const char* key;
  };

  /// What stands for a field that is not set.
  enum class Absence : std::uint8_t {
    never,
    null,
    blank,     ///< Null, but JavaScript has an empty text, 0 or false there, as C++ has.
    left_out,  ///< JSON lacks the key. The other forms have null, or an empty list.
  };

  explicit Fields(Form form, Record start = {}) : form_(form), record_(std::move(start)) {}

  void name(std::string_view kind, std::string_view help);
  /// The subject has all the fields of this result. Python keeps them under `result`.
  void extend(const Result& result, const char* help);

  /// An optional value that is empty gives null.
  template <class Type>
  void add(Name name, const Type& value, const char* help) {
    put(name, value_of(value), Absence::never, true, help);
  }
  template <class Type>
  void add(Name name, const std::optional<Type>& value, const char* help) {
    add_optional(name, value, Absence::null, help);
  }
  /// For a member that means nothing unless `is_set`.
  template <class Type>
  void add_if(bool is_set, Name name, const Type& value, const char* help) {
    put(name, value_of(value), Absence::blank, is_set, help);
  }
  /// For what most results lack.
  template <class Type>
  void add_rare(Name name, const std::optional<Type>& value, const char* help) {
    add_optional(name, value, Absence::left_out, help);
  }
  template <class Item>
  void add_rare(Name name, const std::vector<Item>& items, const char* help) {
    if (form_ != Form::table || !Described<Item>) {
      put(name, value_of(items), Absence::left_out, !items.empty(), help);
    }
  }
  void add_rare(Name name, const std::string& text, const char* help) {
    add_rare(name, text.empty() ? std::nullopt : std::optional(text), help);
  }

  /// Its choices are needed even if it is not set.
  void add_word(bool is_set, Name name, FixedWord word, const char* help) {
    put(name, value_of(word), Absence::null, is_set, help);
  }

  Record take() { return std::move(record_); }

 private:
  template <class Type>
  void add_optional(Name name, const std::optional<Type>& value, Absence absence,
                    const char* help) {
    put(name, value ? value_of(*value) : value_of(Type()), absence, value.has_value(), help);
  }
  void put(Name name, Value&& value, Absence absence, bool is_set, const char* help);

  // For the schema, each gives the name of its type.
  template <class Content>
  [[nodiscard]] Value typed(std::string_view type, Content&& content) const {
    return form_ == Form::schema ? Value(type) : Value(std::forward<Content>(content));
  }
  [[nodiscard]] Value value_of(bool flag) const { return typed("flag", flag); }
  [[nodiscard]] Value value_of(std::integral auto whole) const { return typed("integer", whole); }
  [[nodiscard]] Value value_of(double number) const;
  [[nodiscard]] Value value_of(const std::string& text) const { return typed("text", text); }
  [[nodiscard]] Value value_of(const Record& numbers) const { return typed("numbers", numbers); }
  [[nodiscard]] Value value_of(const Digits& number) const;
  [[nodiscard]] Value value_of(const std::vector<Counter>& counters) const;
  [[nodiscard]] Value value_of(FixedWord word) const;
  [[nodiscard]] Value value_of(Status status) const;
  [[nodiscard]] Value value_of(Objective objective) const;
  [[nodiscard]] Value value_of(Place place) const;
  [[nodiscard]] Value value_of(const MagneticPush& push) const;
  [[nodiscard]] Value value_of(const Board& board) const;

  template <class Item>
  [[nodiscard]] Value value_of(const std::vector<Item>& items) const {
    if (form_ == Form::schema) {
      return "list of " + value_of(Item()).text();
    }
    Value::List list;
    list.reserve(items.size());
    for (const Item& item : items) {
      list.push_back(value_of(item));
    }
    return list;
  }

  template <Described Part>
  [[nodiscard]] Value value_of(const Part& part) const {
    // The schema needs only its name, and that of a part which holds itself would never end.
    Fields fields(form_ == Form::schema ? Form::json : form_);
    describe(part, fields);
    return typed(fields.record_.kind, fields.take());
  }

  Form form_;
  Record record_;
};

/// The subject's fields, after those that `start` has.
template <Described Subject>
Record record_of(const Subject& subject, Form form = Form::json, Record start = {}) {
  Fields fields(form, std::move(start));
  describe(subject, fields);
  return fields.take();
}

/// The keys with which a file's record begins: `file`, `level`, `title` and `board_hash`.
Record record_start(std::string_view file, const Level& level);

/// The Result whose record in the form `python` or `json` this is. Throws FormatError for a status
/// or an objective that is unknown.
Result result_from(const Record& record, Form form);

/// The schema of every result, each before those that hold it.
std::vector<Record> result_schemas();

}  // namespace soko
