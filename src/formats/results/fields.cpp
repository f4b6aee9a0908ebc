// What each form makes of a field.
#include "front_end/fields.hpp"

#include <array>
#include <cmath>

#include "soko/formats.hpp"
#include "soko/magnetic.hpp"

namespace soko {

std::string in_camel_case(std::string_view name) {
  std::string camel;
  for (std::size_t index = 0; index < name.size(); ++index) {
    camel += name[index] == '_' ? static_cast<char>(name.at(++index) & ~0x20) : name[index];
  }
  return camel;
}

void Fields::name(std::string_view kind, std::string_view help) {
  constexpr std::size_t usual_fields = 24;
  record_.entries.reserve(usual_fields);
  record_.kind = kind;
  if (form_ == Form::schema) {
    record_.set("name", kind).set("help", help).set("fields", Value::List());
  }
}

void Fields::extend(const Result& result, const char* help) {
  if (form_ == Form::python || form_ == Form::schema) {
    add("result", result, help);
  } else {
    const std::string_view kind = record_.kind;
    describe(result, *this);
    record_.kind = kind;
  }
}

void Fields::put(Name name, Value&& value, Absence absence, bool is_set, const char* help) {
  const bool is_rare_list = absence == Absence::left_out && value.get_if<Value::List>() != nullptr;
  const auto or_null = [&](Value& own) {
    return is_set || is_rare_list ? std::move(own) : Value();
  };
  if (form_ == Form::schema) {
    constexpr std::array absences = {"never", "null", "blank", "left_out"};
    Record about;
    about.set("name", name.name).set("key", name.key).set("type", std::move(value));
    about.set("help", help).set("absence", absences.at(static_cast<std::size_t>(absence)));
    std::get<Value::List>(record_.entries.back().value.content).emplace_back(std::move(about));
  } else if (form_ == Form::javascript) {
    record_.set(in_camel_case(name.name),
                absence == Absence::blank ? std::move(value) : or_null(value));
  } else if (form_ == Form::python) {
    record_.entries.push_back({name.name, or_null(value)});
  } else if (auto* const part = std::get_if<Record>(&value.content); part && !part->kind.empty()) {
    for (Record::Entry& entry : part->entries) {
      record_.set(entry.key, or_null(entry.value));
    }
  } else if (is_set || absence != Absence::left_out || form_ == Form::table) {
    record_.entries.push_back({name.key, is_set ? std::move(value) : Value()});
  }
}

/// A clock gives more digits than mean anything.
Value Fields::value_of(double number) const {
  return typed("number", std::round(number * 1e6) / 1e6);
}

Value Fields::value_of(const Digits& number) const {
  return typed("count", form_ == Form::javascript ? Value(number.text) : Value(number));
}

Value Fields::value_of(const std::vector<Counter>& counters) const {
  Record numbers;
  for (const Counter& counter : counters) {
    numbers.set(counter.name, counter.value);
  }
  return value_of(numbers);
}

Value Fields::value_of(FixedWord word) const {
  return form_ == Form::schema ? Value("one of " + std::string(word.choices)) : Value(word.text);
}

Value Fields::value_of(Status status) const {
  return value_of(FixedWord{to_string(status), "solved unsolvable unknown invalid"});
}

Value Fields::value_of(Objective objective) const {
  return value_of(
      FixedWord{to_string(objective), "moves pushes moves,pushes pushes,moves box-lines"});
}

Value Fields::value_of(Place place) const {
  if (form_ == Form::javascript) {
    return Record().set("row", place.row).set("column", place.column);
  }
  const int first = form_ == Form::python ? 0 : 1;
  return typed("place", Value::List{place.row + first, place.column + first});
}

Value Fields::value_of(const MagneticPush& push) const {
  const auto [row, column] = push.box;
  const std::string direction(1, push.direction);
  if (form_ == Form::python) {
    return Value::List{row, column, direction};
  }
  return typed("push",
               Record().set("row", row + 1).set("column", column + 1).set("direction", direction));
}

Value Fields::value_of(const Board& board) const {
  if (form_ == Form::python) {
    Record level;
    level.set("xsb", board_to_text(board)).kind = "Level";
    return level;
  }
  if (form_ == Form::javascript) {
    Value::List rows;
    for (int row = 0; row < board.height(); ++row) {
      std::string text;
      for (int column = 0; column < board.width(); ++column) {
        text += to_xsb(board[{row, column}]);
      }
      rows.emplace_back(std::move(text));
    }
    return rows;
  }
  return typed("board", board_to_text(board));
}

Record record_start(std::string_view file, const Level& level) {
  Record record;
  record.set("file", file).set("level", level.number).set_or_null("title", level.title);
  record.set("board_hash", board_hash(level.board));
  return record;
}

}  // namespace soko
