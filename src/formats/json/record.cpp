// Records as JSON and as CSV.
#include "front_end/record.hpp"

#include <algorithm>
#include <cmath>

#include "formats/json/json_values.hpp"
#include "formats/json/rapid_json.hpp"
#include "formats/text/strings.hpp"
#include "formats/text/unicode.hpp"

namespace soko {
namespace {

class JsonWriter {
 public:
  template <class Content>
  static std::string json_of(const Content& content) {
    JsonWriter writer;
    writer(content);
    return {writer.buffer_.GetString(), writer.buffer_.GetSize()};
  }

  void operator()(const Value& value) { std::visit(*this, value.content); }
  void operator()(std::monostate /*null*/) { writer_.Null(); }
  void operator()(bool flag) { writer_.Bool(flag); }
  void operator()(std::int64_t number) { writer_.Int64(number); }
  void operator()(double number) {
    std::isfinite(number) ? writer_.Double(number) : writer_.Null();
  }
  void operator()(const Digits& number) {
    writer_.RawValue(number.text.data(), number.text.size(), rapidjson::kNumberType);
  }

  void operator()(const std::string& text) {
    writer_.String(text.data(), static_cast<rapidjson::SizeType>(text.size()));
  }

  void operator()(const Value::List& items) {
    writer_.StartArray();
    for (const Value& item : items) {
      (*this)(item);
    }
    writer_.EndArray();
  }

  void operator()(const Record& record) {
    writer_.StartObject();
    for (const Record::Entry& entry : record.entries) {
      (*this)(entry.key);
      (*this)(entry.value);
    }
    writer_.EndObject();
  }

 private:
  rapidjson::StringBuffer buffer_;
  rapidjson::Writer<rapidjson::StringBuffer> writer_{buffer_};
};

/// JSON lets the controls from DEL upwards through, and a terminal would obey them. Bytes that are
/// not UTF-8 are repaired on the way.
std::string with_controls_escaped(std::string json) {
  if (unicode::is_ascii(json) && !formats::has(json, "\x7F")) {
    return json;
  }
  std::string escaped;
  for (std::string_view rest = json; !rest.empty();) {
    if (const char32_t character = unicode::take(rest); unicode::is_control(character)) {
      escaped += "\\u" + unicode::describe(character).substr(std::size("U+") - 1);
    } else {
      unicode::append(escaped, character);
    }
  }
  return escaped;
}

std::string cell_of(const Value& value) {
  std::string text = unicode::printable(value.text());
  if (value.get_if<std::string>() != nullptr &&
      formats::has_any_of(formats::trim_start(text).substr(0, 1), "=+-@")) {
    text.insert(0, 1, '\'');
  }
  if (!formats::has_any_of(text, ",;\"\t\n")) {
    return text;
  }
  std::string quoted = "\"";
  for (const char symbol : text) {
    quoted.append(symbol == '"' ? 2 : 1, symbol);
  }
  return quoted += '"';
}

std::string row_of(const Record& record, bool is_header) {
  std::string row;
  for (const Record::Entry& entry : record.entries) {
    row += &entry == record.entries.data() ? "" : ",";
    row += is_header ? cell_of(entry.key) : cell_of(entry.value);
  }
  return row += '\n';
}

}  // namespace

// The two hold each other, and their users need not compile this.
Record::Record() = default;
Record::Record(const Record& other) = default;
Record::Record(Record&& other) noexcept = default;
Record& Record::operator=(const Record& other) = default;
Record& Record::operator=(Record&& other) noexcept = default;
Record::~Record() = default;
Value::Value(const Value& other) = default;
Value::Value(Value&& other) noexcept = default;
Value& Value::operator=(const Value& other) = default;
Value& Value::operator=(Value&& other) noexcept = default;
Value::~Value() = default;

Record& Record::set(std::string_view key, Value value) {
  for (Entry& entry : entries) {
    if (entry.key == key) {
      entry.value = std::move(value);
      return *this;
    }
  }
  constexpr std::size_t usual_keys = 16;
  entries.reserve(entries.capacity() == 0 ? usual_keys : 0);
  entries.push_back({std::string(key), std::move(value)});
  return *this;
}

Record& Record::set_or_null(std::string_view key, std::string_view text) {
  return set(key, text.empty() ? Value() : Value(text));
}

const Value& Record::missing() {
  static const Value null;
  return null;
}

const Value& Record::at(std::string_view key) const {
  const auto found = std::find_if(entries.begin(), entries.end(),
                                  [&](const Entry& entry) { return entry.key == key; });
  return found == entries.end() ? missing() : found->value;
}

std::string Record::line() const {
  return with_controls_escaped(JsonWriter::json_of(*this)) + '\n';
}

std::string Record::header_row() const { return row_of(*this, /*is_header=*/true); }
std::string Record::row() const { return row_of(*this, /*is_header=*/false); }

std::optional<Record> Record::parse(std::string_view json) try {
  Value value = formats::parse_json(json);
  Record* const record = std::get_if<Record>(&value.content);
  return record != nullptr ? std::optional(std::move(*record)) : std::nullopt;
} catch (const FormatError&) {
  return std::nullopt;
}

std::string Value::json() const { return with_controls_escaped(JsonWriter::json_of(*this)); }

std::string Value::text() const {
  const auto* const own = get_if<std::string>();
  return own != nullptr ? *own : is_null() ? "" : json();
}

}  // namespace soko
