#include "learning/grading/turns.hpp"

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <utility>

#include "formats/json/json_values.hpp"
#include "formats/text/strings.hpp"
#include "learning/grading/marks.hpp"
#include "learning/grading/passages.hpp"
#include "learning/grading/tokens.hpp"

namespace soko::research {
namespace {

using formats::entries_of;
using formats::is_number;
using formats::items_of;

/// Null unless the text is a list, an object or a string.
Value json_in(std::string_view text) {
  text = formats::trim(text);
  if (text.starts_with("```")) {
    take_line(text);
    text = formats::trim(text, "` \n");
  }
  try {
    return formats::has_any_of(text.substr(0, 1), "[{\"") ? formats::parse_json(text) : Value();
  } catch (const FormatError&) {
    return {};
  }
}

/// The value of the first of these keys that an object has, in any case and not as null.
const Value* first_of(const Value& object, std::initializer_list<std::string_view> keys) {
  for (const std::string_view key : keys) {
    for (const auto& [name, value] : entries_of(object)) {
      if (!value.is_null() && formats::lower_case(name) == key) {
        return &value;
      }
    }
  }
  return nullptr;
}

/// A number under `moves` is their count, if another key has the moves themselves.
const Value* moves_of(const Value& object) {
  for (const std::string_view key : answer_keys) {
    if (const Value* value = first_of(object, {key}); value != nullptr && !is_number(*value)) {
      return value;
    }
  }
  return first_of(object, {"answer", "action"});
}

/// `[{"move": "up", "count": 2}, "left"]` as the lines `(up) x2` and `left`.
std::string spelled_out(const Value& value, char separator = '\n') {
  std::string text;
  if (value.holds<Value::List>()) {
    for (const Value& item : items_of(value)) {
      text.append(spelled_out(item, ' ')) += separator;
    }
    return text;
  }
  const Value* moves = moves_of(value);
  if (moves == nullptr) {
    return value.is_null() ? "null" : value.text();
  }
  text = spelled_out(*moves);
  const Value* const count = first_of(value, {"count", "times", "steps", "repeat"});
  const Value* const step = first_of(value, {"step", "turn", "index", "id"});
  // In a list, any other number is kept by its name, to be refused.
  for (const auto& [name, number] : entries_of(value)) {
    if (separator == ' ' && is_number(number) && &number != moves && &number != step) {
      text = &number == count ? '(' + text + ") x" + number.json() : text + ' ' + name;
    }
  }
  return text;
}

const Value* content_of(const Value& message) {
  return first_of(message, {"content", "parts", "text", "value"});
}

bool is_text_type(const Value& type) {
  return type.text() == "text" || type.text() == "output_text";
}

/// The key is `role` for most, `from` for ShareGPT and `type` for LangChain.
std::string speaker_of(const Value& message) {
  const Value* speaker = first_of(message, {"role"});
  const Value* other =
      content_of(message) != nullptr ? first_of(message, {"from", "type"}) : nullptr;
  if (speaker == nullptr && other != nullptr && !is_text_type(*other) &&
      other->text() != "reasoning") {
    speaker = other;
  }
  return speaker == nullptr
             ? ""
             : formats::lower_case(formats::trim(with_plain_signs(spelled_out(*speaker)), " .:"));
}

bool is_assistants(const Value& message) {
  const std::string name = speaker_of(message);
  return name == "assistant" || name == "model" || name == "gpt" || name == "ai";
}

/// Parts of other types, such as reasoning and tools' calls and results, are not said.
std::string text_of(const Value& content) {
  std::string text;
  if (content.holds<Value::List>()) {
    for (const Value& part : items_of(content)) {
      text.append(text_of(part)) += '\n';
    }
    return text;
  }
  if (content_of(content) == nullptr) {
    return first_of(content, {"type"}) == nullptr &&
                   (!content.holds<Record>() || moves_of(content) != nullptr)
               ? spelled_out(content)
               : "";
  }
  const Value* type = first_of(content, {"type"});
  const Value* is_thought = first_of(content, {"thought"});
  const bool is_said = type == nullptr || is_text_type(*type) || type->text() == "message";
  return is_said && (is_thought == nullptr || is_thought->json() != "true")
             ? text_of(*content_of(content))
             : "";
}

class TurnReader {
 public:
  std::vector<Reading> read(std::string_view text) {
    const Value json = json_in(text);
    if (!take_chat(json)) {
      take_transcript(text);
    }
    return std::move(turns_);
  }

 private:
  /// False if it is no chat, nor a list of replies.
  bool take_chat(const Value& json) {
    if (const Value* inner =
            first_of(json, {"messages", "conversations", "choices", "message", "output"});
        inner != nullptr && formats::is_structured(*inner) && moves_of(json) == nullptr) {
      const std::size_t choices =
          inner == first_of(json, {"choices"}) ? items_of(*inner).size() : 0;
      if (choices > 1) {
        turns_.push_back(
            refusal("ambiguous", "the reply has several choices; name one by its key"));
        return true;
      }
      return take_chat(choices == 1 ? items_of(*inner).front() : *inner);
    }
    const auto items =
        json.holds<Value::List>() ? items_of(json) : std::span<const Value>(&json, 1);
    const auto any = [&](auto test) { return std::any_of(items.begin(), items.end(), test); };
    if (any([](const Value& item) { return !speaker_of(item).empty(); })) {
      for (const Value& message : items) {
        if (is_assistants(message) && content_of(message) != nullptr) {
          turns_.push_back(read_reply(text_of(*content_of(message))));
        }
      }
      if (turns_.empty()) {
        turns_.push_back(refusal("no_moves", "the chat has no text with the role \"assistant\""));
      }
    } else if (any([](const Value& item) {
                 return content_of(item) != nullptr && moves_of(item) == nullptr;
               })) {
      turns_.push_back(read_reply(text_of(json)));
    } else if (json.holds<Value::List>() && any([&](const Value& item) {
                 return item.holds<std::string>() &&
                        (items.size() == 1 || find_mark(*item.get_if<std::string>()));
               })) {
      for (const Value& reply : items) {
        turns_.push_back(read_reply(spelled_out(reply)));
      }
    } else {
      return false;
    }
    return true;
  }

  /// A chat as its template writes it. What comes before the first speaker is the assistant's.
  void take_transcript(std::string_view text) {
    const std::string_view start =
        formats::has(text, "<|im_start|>") ? "<|im_start|>" : "<|start_header_id|>";
    for (bool is_said = true;;) {
      const std::size_t end = text.find(start);
      if (is_said) {
        turns_.push_back(read_reply(text.substr(0, end)));
      }
      if (end == std::string_view::npos) {
        return;
      }
      text.remove_prefix(end + start.size());
      is_said = take_line(text).starts_with("assistant");
    }
  }

  Reading read_reply(std::string_view reply) {
    if (const Value json = json_in(reply); json.holds<Value::List>() || moves_of(json) != nullptr) {
      return read_whole(spelled_out(json));
    }
    const std::string plain = with_plain_signs(reply);
    if (formats::has_any_of(formats::trim_start(plain).substr(0, 1), "[{") &&
        (formats::has(plain, "'role':") || formats::has(plain, "\"role\":"))) {
      return refusal("ambiguous",
                     "the answer is a chat, but not valid JSON, so it is not known who said what");
    }
    const std::optional<std::string_view> said = without_reasoning(plain);
    if (!said) {
      return refusal("cut_off", "the text ends inside its reasoning");
    }
    if (const Value json = json_in(*said); json.holds<Value::List>() || moves_of(json) != nullptr) {
      return read_whole(spelled_out(json));
    }
    if (const std::optional<Mark> mark = find_mark(*said)) {
      Reading reading = read_marked(*mark);
      reading.is_marked = true;
      return reading;
    }
    if (const std::string_view start = formats::trim_start(*said);
        start.starts_with('{') && bracketed(start).empty()) {
      return refusal("cut_off", "the text ends inside its JSON");
    }
    return read_unmarked(*said, reader_);
  }

  Reading read_marked(const Mark& mark) {
    switch (mark.kind) {
      case Mark::Kind::cut_off:
        return refusal("cut_off", "the text ends before its answer is complete");
      case Mark::Kind::repeated:
        return refusal("ambiguous", "the answer has moves under several keys of one name");
      case Mark::Kind::heading:
        return read_unmarked(mark.inside, reader_);
      default:
        const Value json = json_in(mark.inside);
        return read_whole(json.is_null() ? std::string(mark.inside) : spelled_out(json));
    }
  }

  Reading read_whole(std::string_view text) {
    const std::string plain = with_plain_signs(text);
    Reading reading = reader_.read(plain);
    reading.is_marked = true;
    if (reading.reason == "unknown_word" && Census(plain).moves == 0) {
      reading.reason = "no_moves";
    }
    return reading;
  }

  MoveReader reader_;
  std::vector<Reading> turns_;
};

}  // namespace

std::vector<Reading> read_turns(std::string_view text) { return TurnReader().read(text); }

}  // namespace soko::research
