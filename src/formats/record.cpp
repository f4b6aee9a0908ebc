// The only file that compiles nlohmann-json.
#include "formats/record.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "formats/strings.hpp"
#include "formats/unicode.hpp"
#include "soko/level.hpp"

namespace soko::formats {
namespace {

using Value = nlohmann::ordered_json;

constexpr std::size_t deepest_nesting = 32;
constexpr int most_keys = 1000;

/// An ordered object copies its values recursively as it grows, and searches its keys one by one.
/// Far past what any level needs, that would overflow the stack or take hours.
bool is_within_limits(std::string_view text) {
  std::vector<int> keys = {0};
  bool is_in_string = false;
  for (std::size_t index = 0; index < text.size(); ++index) {
    const char symbol = text[index];
    if (is_in_string || symbol == '"') {
      index += symbol == '\\' ? 1 : 0;
      is_in_string = is_in_string != (symbol == '"');
    } else if (symbol == '{' || symbol == '[') {
      keys.push_back(0);
    } else if ((symbol == '}' || symbol == ']') && keys.size() > 1) {
      keys.pop_back();
    } else if (symbol == ':') {
      ++keys.back();
    }
    if (keys.size() > deepest_nesting || keys.back() > most_keys) {
      return false;
    }
  }
  return true;
}

}  // namespace

struct Record::Json {
  Value value = Value::object();

  [[nodiscard]] const Value& at(const char* key) const {
    static const Value missing;
    const auto found = value.find(key);
    return found == value.end() ? missing : *found;
  }

  static std::vector<Record> records_of(Value source) {
    std::vector<Record> records;
    const auto add = [&](Value& item) {
      if (item.is_object()) {
        records.emplace_back().json_->value = std::move(item);
      }
    };
    if (source.is_array()) {
      std::for_each(source.begin(), source.end(), add);
    } else {
      add(source);
    }
    return records;
  }
};

Record::Record() : json_(std::make_unique<Json>()) {
  json_->value.get_ref<Value::object_t&>().reserve(16);
}
Record::Record(Record&& other) noexcept = default;
Record& Record::operator=(Record&& other) noexcept = default;
Record::~Record() = default;

Record& Record::set(const char* key, std::nullptr_t) {
  json_->value[key] = nullptr;
  return *this;
}

Record& Record::set(const char* key, std::string_view text) {
  json_->value[key] = unicode::repaired(text);
  return *this;
}

Record& Record::set(const char* key, bool value) {
  json_->value[key] = value;
  return *this;
}

Record& Record::set(const char* key, double number) {
  json_->value[key] = number;
  return *this;
}

Record& Record::set(const char* key, std::int64_t number) {
  json_->value[key] = number;
  return *this;
}

Record& Record::set(const char* key, const std::vector<int>& numbers) {
  json_->value[key] = numbers;
  return *this;
}

Record& Record::set(const char* key, Record record) {
  json_->value[key] = std::move(record.json_->value);
  return *this;
}

Record& Record::set(const char* key, std::vector<Record> records) {
  Value& array = json_->value[key] = Value::array();
  for (Record& record : records) {
    array.push_back(std::move(record.json_->value));
  }
  return *this;
}

std::string Record::line() const {
  std::string line = json_->value.dump();
  // JSON lets the controls from DEL upwards through, and a terminal would obey them.
  const bool is_plain = unicode::is_ascii(line) && !has(line, "\x7F");
  if (!is_plain && unicode::printable(line) != line) {
    line = json_->value.dump(-1, ' ', /*ensure_ascii=*/true);
  }
  return line += '\n';
}

std::optional<Record> Record::parse(std::string_view text) {
  if (!is_within_limits(text)) {
    return std::nullopt;
  }
  Record record;
  record.json_->value = Value::parse(text, nullptr, /*allow_exceptions=*/false);
  return record.json_->value.is_object() ? std::optional(std::move(record)) : std::nullopt;
}

std::vector<Record> Record::parse_all(std::string_view text) {
  if (!is_within_limits(text)) {
    throw FormatError("the JSON is past the limit of 32 levels of nesting, or of 1,000 keys");
  }
  try {
    return Json::records_of(Value::parse(text));
  } catch (const Value::parse_error& error) {
    const std::string_view before = trim_end(text.substr(0, error.byte));
    throw FormatError("bad JSON at " + on_line(std::count(before.begin(), before.end(), '\n') + 1));
  } catch (const Value::out_of_range&) {
    throw FormatError("bad JSON: a number is out of range");
  }
}

std::optional<std::string> Record::text(const char* key) const {
  const Value& value = json_->at(key);
  return value.is_string() ? std::optional(value.get<std::string>()) : std::nullopt;
}

std::optional<std::int64_t> Record::integer(const char* key) const {
  const Value& value = json_->at(key);
  return value.is_number_integer() ? std::optional(value.get<std::int64_t>()) : std::nullopt;
}

std::vector<std::string> Record::texts(const char* key) const {
  std::vector<std::string> texts;
  if (const Value& array = json_->at(key); array.is_array()) {
    for (const Value& item : array) {
      if (item.is_object() || !std::all_of(item.begin(), item.end(),
                                           [](const Value& cell) { return cell.is_string(); })) {
        return {};
      }
      std::string& text = texts.emplace_back();
      for (const Value& cell : item) {  // A string iterates as itself.
        text += cell.get_ref<const std::string&>();
      }
    }
  }
  return texts;
}

std::vector<Record> Record::take_records(const char* key) {
  return Json::records_of(std::move(json_->value[key]));
}

}  // namespace soko::formats
