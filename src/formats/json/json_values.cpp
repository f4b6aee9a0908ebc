#include "formats/json/json_values.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <iterator>
#include <utility>

#include "formats/json/rapid_json.hpp"
#include "formats/levels/notes.hpp"
#include "formats/text/strings.hpp"
#include "formats/text/unicode.hpp"

namespace soko::formats {
namespace {

/// Builds a value from the inside out. Values are copied and written by recursion, and an object
/// searches its keys one by one: hence the limits, which are far past what any level needs.
// NOLINTBEGIN(readability-identifier-naming): RapidJSON calls these names.
class ValueBuilder : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, ValueBuilder> {
 public:
  bool Null() { return add(nullptr); }
  bool Bool(bool value) { return add(value); }
  bool Int(int number) { return add(number); }
  bool Uint(unsigned number) { return add(number); }
  bool Int64(std::int64_t number) { return add(number); }
  bool Uint64(std::uint64_t number) {
    return number <= INT64_MAX ? add(number) : add(Digits{std::to_string(number)});
  }
  bool Double(double number) { return std::isfinite(number) ? add(number) : add(nullptr); }
  /// Keys come here too.
  bool String(const char* text, rapidjson::SizeType size, bool /*must_copy*/) {
    return add(unicode::repaired({text, size}));
  }
  bool StartArray() { return ++depth_ < deepest_nesting; }
  bool StartObject() { return StartArray(); }

  bool EndArray(rapidjson::SizeType count) {
    const auto first = values_.end() - static_cast<std::ptrdiff_t>(count);
    return close(first, Value::List(std::move_iterator(first), std::move_iterator(values_.end())));
  }

  bool EndObject(rapidjson::SizeType count) {
    if (count > most_keys) {
      return false;
    }
    const auto first = values_.end() - (2 * static_cast<std::ptrdiff_t>(count));
    Record object;
    object.entries.reserve(count);
    for (auto key = first; key != values_.end(); key += 2) {
      object.set(*key->get_if<std::string>(), std::move(key[1]));
    }
    return close(first, std::move(object));
  }
  // NOLINTEND(readability-identifier-naming)

  Value take() { return std::move(values_.back()); }

 private:
  static constexpr int deepest_nesting = 32;
  static constexpr rapidjson::SizeType most_keys = 1000;

  bool add(Value value) {
    values_.push_back(std::move(value));
    return true;
  }

  bool close(std::vector<Value>::iterator first, Value whole) {
    --depth_;
    values_.erase(first, values_.end());
    return add(std::move(whole));
  }

  std::vector<Value> values_;
  int depth_ = 0;
};

/// Takes the first value off `rest`. At a FormatError, `rest` begins where the fault is.
Value take_json(std::string_view& rest) {
  constexpr unsigned flags = rapidjson::kParseNanAndInfFlag | rapidjson::kParseTrailingCommasFlag |
                             rapidjson::kParseCommentsFlag | rapidjson::kParseStopWhenDoneFlag;
  rapidjson::MemoryStream stream(rest.data(), rest.size());
  ValueBuilder builder;
  const rapidjson::ParseResult result = rapidjson::Reader().Parse<flags>(stream, builder);
  rest.remove_prefix(result.IsError() ? result.Offset() : stream.Tell());
  if (result.Code() == rapidjson::kParseErrorTermination) {
    throw FormatError("it is past the limit of 32 levels of nesting, or of 1,000 keys");
  }
  if (result.IsError()) {
    throw FormatError(lower_case(trim_end(rapidjson::GetParseError_En(result.Code()), ".")));
  }
  return builder.take();
}

}  // namespace

Value parse_json(std::string_view text) {
  Value value = take_json(text);
  if (!trim(text).empty()) {
    throw FormatError("more text follows its end");
  }
  return value;
}

std::span<const Value> items_of(const Value& value) {
  const auto* const list = value.get_if<Value::List>();
  return list != nullptr ? std::span(list->data(), list->size()) : std::span<const Value>();
}

std::span<const Record::Entry> entries_of(const Value& value) {
  const auto* const object = value.get_if<Record>();
  return object != nullptr ? std::span(object->entries.data(), object->entries.size())
                           : std::span<const Record::Entry>();
}

std::string type_of(const Value& value) {
  constexpr std::array names = {"null",   "boolean", "number", "number",
                                "number", "string",  "array",  "object"};
  static_assert(names.size() == std::variant_size_v<decltype(value.content)>);
  return names.at(value.content.index());
}

const Value& value_at(const Value& value, std::string_view key) {
  const std::string_view step = key.substr(0, key.find('.'));
  const Value* inner = &Record::missing();
  if (const auto* const object = value.get_if<Record>()) {
    if (const Value& whole = object->at(key); &whole != inner || step == key) {
      return whole;
    }
    inner = &object->at(step);
  }
  std::size_t index = 0;
  const auto [end, error] = std::from_chars(step.data(), step.data() + step.size(), index);
  if (error == std::errc() && end == step.data() + step.size() && index < items_of(value).size()) {
    inner = &items_of(value)[index];
  }
  return step == key || inner == &Record::missing() ? *inner
                                                    : value_at(*inner, key.substr(step.size() + 1));
}

std::string words_of(const Value& value) {
  const auto word_of = [](const Value& item) {
    // Exports from fields of a fixed width fill them with NULs.
    const auto* const text = item.get_if<std::string>();
    return text != nullptr ? std::string(trim_end(*text, {"\0", 1})) : item.json();
  };
  if (!value.holds<Value::List>()) {
    return word_of(value);
  }
  std::string words;
  for (const Value& item : items_of(value)) {
    words.append(words.empty() ? "" : " ") += word_of(item);
  }
  return words;
}

std::optional<JsonRecord> JsonRecords::next() {
  while (taken_ == records_.size() && lines_->peek() != nullptr) {
    records_.clear();
    taken_ = 0;
    read_line();
  }
  return taken_ < records_.size() ? std::optional(std::move(records_[taken_++])) : std::nullopt;
}

void JsonRecords::read_line() {
  const std::int64_t line = lines_->peek()->number;
  const std::string_view text = trim(without_fences(lines_->peek()->text));
  if (text.empty() || is_json_comment(text)) {
    lines_->next();
    return;
  }
  if (!lines_->has_memory_for(memory_to_parse(text))) {
    throw FormatError(on_line(line) + past_memory_limit(lines_->names()));
  }
  const bool is_first = !std::exchange(has_begun_, true);
  try {
    Value value = parse_json(text);
    if (!is_structured(value)) {
      throw FormatError("it is of the type " + type_of(value));
    }
    add(std::move(value), line);
  } catch (const FormatError& error) {
    // A first line that is no whole value opens a document, unless JSON Lines go on after it.
    const Line* const second = is_first ? lines_->peek(1) : nullptr;
    if (second != nullptr && (text == "{" || text.starts_with('[') || text.ends_with('[') ||
                              (text.starts_with('{') && !second->text.starts_with('{')))) {
      read_documents();
      return;
    }
    records_.push_back(
        {lines_->peek()->text, line,
         Fault{"bad_json", on_line(line) + " is not a JSON object: " + error.what(), {}}});
  }
  lines_->next();
}

/// There may be several, as `jq` writes them.
void JsonRecords::read_documents() {
  const std::string document = lines_->take_document();
  std::string_view rest = document;
  std::int64_t line = 1;
  auto count_lines = [&, counted = document.begin()]() mutable {
    const auto end = document.begin() + (rest.data() - document.data());
    line += std::count(std::exchange(counted, end), end, '\n');
  };
  try {
    for (rest = trim(rest); !rest.empty(); rest = trim_start(rest)) {
      count_lines();
      add(take_json(rest), line);
    }
  } catch (const FormatError& error) {
    count_lines();
    throw FormatError("bad JSON at " + on_line(line) + ": " + error.what());
  }
}

void JsonRecords::add(Value value, std::int64_t line) {
  auto* const list = std::get_if<Value::List>(&value.content);
  const auto is_object = [](const Value& item) { return item.holds<Record>(); };
  if (list == nullptr || (!list->empty() && std::none_of(list->begin(), list->end(), is_object))) {
    records_.push_back({std::move(value), line});
    return;
  }
  for (Value& item : *list) {
    records_.push_back({std::move(item), line});
  }
}

}  // namespace soko::formats
