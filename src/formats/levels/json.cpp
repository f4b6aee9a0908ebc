// Levels in JSON, read and written.
#include <algorithm>
#include <array>
#include <utility>

#include "formats/levels/json_levels.hpp"
#include "formats/levels/notes.hpp"
#include "formats/levels/parser.hpp"
#include "formats/moves/stored_moves.hpp"
#include "formats/text/strings.hpp"
#include "formats/text/unicode.hpp"
#include "front_end/record.hpp"
#include "soko/text.hpp"

namespace soko::formats {
namespace {

using Found = JsonLevels::Found;

/// reasoning-gym's own record has its board here, and its solution under `answer`.
constexpr const char* reasoning_gym_key = "metadata.gamestr";
constexpr std::array usual_board_keys = {"board",   "rows", "xsb",
                                         "gamestr", "grid", reasoning_gym_key};

std::string name_at(const Value& owner, const char* key) {
  const Value& name = value_at(owner, key);
  return name.holds<std::string>() || is_number(name) ? std::string(trim(words_of(name))) : "";
}

template <class Credited>
void read_credits(const Value& owner, Credited& credited) {
  credited.title = name_at(owner, value_at(owner, "title").is_null() ? "name" : "title");
  if constexpr (requires { credited.author; }) {
    credited.author = name_at(owner, "author");
  }
  const Value& notes = value_at(owner, "notes");
  credited.notes = notes.holds<std::string>() ? words_of(notes) : "";
  finish_notes(credited.notes);
}

bool is_empty(const Value& value) {
  return is_structured(value) ? items_of(value).empty() && entries_of(value).empty()
                              : value.is_null() || (value.holds<std::string>() &&
                                                    value.get_if<std::string>()->empty());
}

/// Whether an item of a list is a level, and not one of its rows.
bool is_whole_level(const Value& item) {
  if (item.holds<std::string>()) {
    return has_any_of(trim(*item.get_if<std::string>(), "\r\n|"), "\n|");
  }
  const auto is_row = [](const Value& part) {
    return part.holds<Value::List>() || (part.holds<std::string>() && words_of(part).size() > 2 &&
                                         unicode::is_ascii(words_of(part)));
  };
  return item.holds<Record>() || has_item(item, is_row);
}

/// `place.board` is what a key has led to: a board, a level with its keys, or several of either.
void add_levels(const Found& place, bool may_be_names, std::vector<Found>& found) {
  const Value& value = *place.board;
  if (value.holds<Record>()) {
    for (const char* const key : usual_board_keys) {
      if (const Value& board = value_at(value, key); !is_empty(board)) {
        found.push_back({&board, &value, place.name, place.is_under_key});
        return;
      }
    }
    if (const Value& levels = value_at(value, "levels");
        is_structured(levels) && !is_empty(levels)) {
      add_levels({&levels, &value, "", place.is_under_key}, /*may_be_names=*/true, found);
      return;
    }
    const auto is_named_level = [](const Record::Entry& entry) {
      return entry.value.holds<Value::List>() || is_whole_level(entry.value);
    };
    const std::span<const Record::Entry> entries = entries_of(value);
    if (!may_be_names || entries.empty() ||
        !std::all_of(entries.begin(), entries.end(), is_named_level)) {
      found.push_back({&Record::missing(), &value, place.name, place.is_under_key});
      return;
    }
  } else if (!has_item(value, is_whole_level)) {
    found.push_back(place);
    return;
  }
  const auto add = [&](const Value& item, const std::string& name) {
    add_levels({&item, &Record::missing(), name, place.is_under_key}, /*may_be_names=*/false,
               found);
  };
  for (const Record::Entry& entry : entries_of(value)) {
    add(entry.value, entry.key);
  }
  for (const Value& item : items_of(value)) {
    add(item, "");
  }
}

/// A list on the way, as in `levels.map`, has the rest of the key in each of its items.
void add_levels_at(const Value& owner, std::string_view key, std::vector<Found>& found) {
  const Value& value = value_at(owner, key);
  for (std::size_t dot = key.find('.'); value.is_null() && dot != std::string_view::npos;
       dot = key.find('.', dot + 1)) {
    const Value& list = value_at(owner, key.substr(0, dot));
    const std::string_view rest = key.substr(dot + 1);
    if (!items_of(list).empty() && !rest.empty() && !is_digit(rest.front())) {
      for (const Value& item : items_of(list)) {
        add_levels_at(item, rest, found);
      }
      return;
    }
  }
  add_levels({&value, &owner, "", /*is_under_key=*/!value.is_null()}, /*may_be_names=*/true, found);
}

std::string text_of_board(const Value& board) {
  if (!board.holds<Value::List>()) {
    return words_of(board);
  }
  std::string text;
  for (const Value& row : items_of(board)) {
    if (!row.holds<Value::List>()) {
      text.append(trim_end(words_of(row), "\r\n")) += '\n';
      continue;
    }
    for (const Value& cell : items_of(row)) {
      // A number of several digits is one cell, and must not pass for several.
      const std::string word = words_of(cell);
      text += cell.holds<std::string>() || word.size() == 1 ? word : "\uFFFD";
      text += word.empty() ? " " : "";
    }
    text += '\n';
  }
  return text;
}

std::vector<Row> rows_in(std::string_view text, std::int64_t line) {
  std::vector<Row> rows;
  for (const std::string_view row : split(trim_end(text), '\n')) {
    // A board from a prompt may still be in its code block.
    rows.push_back({unicode::with_plain_spaces(without_fences(trim_end(row))), line, 0});
  }
  const auto is_drawn = [](const Row& row) { return !row.text.empty(); };
  rows.erase(std::find_if(rows.rbegin(), rows.rend(), is_drawn).base(), rows.end());
  rows.erase(rows.begin(), std::find_if(rows.begin(), rows.end(), is_drawn));
  return rows;
}

/// The board that stands amid prose, as a text file would give it. Nothing if there is none, or if
/// the prose may be damaged rows: they touch a board whose wall is open.
std::optional<Level> find_amid_prose(std::string_view text, ReadOptions options,
                                     std::int64_t line) {
  options.encoding.clear();
  options.format = Format::json;
  TextLines lines(source_of(text), options);
  const std::unique_ptr<Parser> parser = make_text_parser(lines, options);
  CollectionInfo info;
  std::optional<Level> found;
  const std::string where = "the text at " + on_line(line);
  try {
    found = parser->next(info);
    if (parser->next(info)) {
      Level several;
      refuse(several, "many_boards", where + " holds more than one board");
      return several;
    }
  } catch (const FormatError&) {
    return std::nullopt;
  }
  const auto is_open = [](const Fault& fault) {
    return fault.reason == "open_wall" || fault.reason == "touching_text";
  };
  const bool is_set_apart = has(text, "\n\n") || has(text, "```");
  if (!found || (found->notes.empty() && found->title.empty() && info == CollectionInfo{}) ||
      (!is_set_apart && (is_open(found->fault.value_or(Fault{})) ||
                         std::any_of(found->warnings.begin(), found->warnings.end(), is_open)))) {
    return std::nullopt;
  }
  Level level = {.board = std::move(found->board),
                 .fault = std::move(found->fault),
                 .warnings = std::move(found->warnings),
                 .line = line};
  for (Fault& warning : level.warnings) {
    warning.message.insert(0, "in " + where + ": ");
  }
  if (level.fault) {
    level.fault->message.insert(0, "in " + where + ": ");
  }
  return level;
}

std::vector<Game> games_of(const Value& owner) {
  std::vector<Game> games;
  const auto add = [&](const Value& stored) {
    const Value& inner = value_at(stored, "moves");
    const Value& moves = &inner != &Record::missing() ? inner : stored;
    Game& game = games.emplace_back(Game{.moves = moves.is_null() ? "" : words_of(moves)});
    read_credits(stored, game);
  };
  const bool has_answer = value_at(owner, reasoning_gym_key).holds<std::string>();
  for (const char* const key : {"games", "solutions"}) {
    // One action each, the items are a single solution.
    if (const Value& list = value_at(owner, key);
        list.holds<Value::List>() && !is_number(value_at(list, "0"))) {
      for (const Value& stored : items_of(list)) {
        if (!stored.is_null()) {
          add(stored);
        }
      }
    } else if (!list.is_null()) {
      add(list);
    }
  }
  if (const Value& solution = value_at(owner, has_answer ? "answer" : "solution");
      !solution.is_null()) {
    add(solution);
  }
  // In soko's own records it is a count.
  if (const Value& moves = value_at(owner, "moves");
      moves.holds<std::string>() || !items_of(moves).empty()) {
    games.push_back({.title = "Moves", .moves = words_of(moves), .is_in_play = true});
  }
  return games;
}

class JsonParser : public Parser {
 public:
  JsonParser(TextLines& lines, const ReadOptions& options) : records_(lines), levels_(options) {}

  std::optional<Level> next(CollectionInfo& info) override {
    if (taken_ == found_.size()) {
      const bool is_first = !record_;
      record_ = records_.next();
      if (!record_) {
        return std::nullopt;
      }
      if (record_->fault) {
        return Level{.fault = record_->fault, .unread_rows = {words_of(record_->value)}};
      }
      found_ = levels_.find(record_->value);
      taken_ = 0;
      if (is_first) {
        const bool is_collection = found_.front().owner != &record_->value;
        read_credits(is_collection ? record_->value : value_at(record_->value, "collection"), info);
      }
    }
    Level level = levels_.read(found_[taken_++], record_->line);
    refuse_lone_row(level);
    return level;
  }

 private:
  /// A board that was written a row to a record begins with a wall, and its player comes later.
  void refuse_lone_row(Level& level) {
    const Board& board = level.board;
    if (board.height() == 1 && is_below_wall_ && !level.fault) {
      refuse(level, "split_board",
             "the board at " + on_line(record_->line) +
                 " seems to be one row of a board; put all its rows in one list or text");
    }
    is_below_wall_ = board.height() == 1 && (is_below_wall_ || has_only(board.to_xsb(), "# \n"));
  }

  bool is_below_wall_ = false;
  JsonRecords records_;
  JsonLevels levels_;
  std::optional<JsonRecord> record_;
  std::vector<Found> found_;
  std::size_t taken_ = 0;
};

}  // namespace

std::vector<Found> JsonLevels::find(const Value& record) const {
  std::vector<Found> found;
  if (options_.board_key.empty()) {
    add_levels({&record, &record}, /*may_be_names=*/false, found);
  } else {
    add_levels_at(record, options_.board_key, found);
  }
  return found;
}

Level JsonLevels::read(const Found& found, std::int64_t line) {
  Level level;
  if (found.board->holds<std::string>() || found.board->holds<Value::List>()) {
    level = read_board(*found.board, line);
  } else {
    refuse(level, "no_board", explain_missing_board(found, line));
  }
  read_credits(*found.owner, level);
  if (level.title.empty()) {
    level.title = found.name;
  }
  for (Game& game : games_of(*found.owner)) {
    add_stored_game(level, std::move(game), options_);
  }
  return level;
}

Level JsonLevels::only_level(const Value& record, std::int64_t line) {
  const std::vector<Found> found = find(record);
  Level level = read(found.front(), line);
  if (found.size() > 1) {
    refuse(level, "many_boards", "the object at " + on_line(line) + " holds more than one level");
  }
  return level;
}

Level JsonLevels::read_board(const Value& board, std::int64_t line) {
  const std::string text = text_of_board(board);
  const std::vector<Row> rows = rows_in(text, line);
  if (rows.empty()) {
    return {.fault = Fault{"no_board", "the board at " + on_line(line) + " has no rows", {}}};
  }
  Level level = drawings_.accept(drawings_.read(rows));
  if (board.holds<std::string>() && level.board.height() == 0) {
    if (std::optional<Level> amid_prose = find_amid_prose(text, options_, line)) {
      if (amid_prose->board.height() == 0) {
        amid_prose->unread_rows = std::move(level.unread_rows);
      }
      return std::move(*amid_prose);
    }
  }
  return level;
}

std::string JsonLevels::explain_missing_board(const Found& found, std::int64_t line) const {
  const std::string key = unicode::printable_line(options_.board_key);
  const std::string object = "the object at " + on_line(line);
  if (!found.board->is_null()) {
    return object + " has a " + type_of(*found.board) + " where a board should be";
  }
  std::string keys;
  for (const Record::Entry& entry : entries_of(*found.owner)) {
    keys += (keys.empty() ? "; its keys are " : ", ") + entry.key;
  }
  keys = printable_line(keys, 100);
  if (key.empty()) {
    return object + " has no \"board\"" + keys +
           advice(options_.names.board_key,
                  "names the key of its board, with dots for nested ones");
  }
  return object +
         (found.is_under_key ? " has no \"board\" in what \"" + key + "\" holds"
                             : " has no \"" + key + '"') +
         keys + (found.is_under_key ? "; add the board's own key after a dot" : "");
}

std::unique_ptr<Parser> make_json_parser(TextLines& lines, const ReadOptions& options) {
  return std::make_unique<JsonParser>(lines, options);
}

std::string write_json_level(const Level& level, std::string_view file, std::int64_t number,
                             const CollectionInfo* info) {
  std::string board;
  for (const std::string& row : rows_of(level, Format::json)) {
    add_line(board, row);
  }
  std::vector<Record> games;
  for (const Game& game : level.games) {
    games.emplace_back()
        .set_or_null("title", game.title)
        .set("moves", game.moves)
        .set("is_solution", game.is_solution())
        .set_or_null("notes", game.notes);
  }
  Record record;
  record.set_or_null("file", file).set("level", number).set_or_null("title", level.title);
  record.set_or_null("author", level.author).set_or_null("notes", level.notes);
  record.set("board", board).set("games", games);
  if (info != nullptr && *info != CollectionInfo{}) {
    Record collection;
    collection.set_or_null("title", info->title).set_or_null("author", info->author);
    collection.set_or_null("notes", info->notes);
    record.set("collection", std::move(collection));
  }
  return record.line();
}

}  // namespace soko::formats
