// Reading and writing move notations.
#include "soko/moves.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/wording.hpp"
#include "formats/levels/notes.hpp"
#include "formats/moves/run_length.hpp"
#include "formats/moves/stored_moves.hpp"
#include "formats/text/strings.hpp"
#include "formats/text/text_lines.hpp"
#include "formats/text/unicode.hpp"

namespace soko {
namespace {

using formats::is_digit;
using formats::is_letter;
using formats::is_one_of;

struct Notation {
  std::string_view name;
  /// By action number: a direction, its capital if it only walks, `.` for none, `?` for no action.
  std::string_view actions;
};

constexpr std::array<Notation, 9> notations = {{{"lurd", ""},
                                                {"rle", ""},
                                                {"udlr", ""},
                                                {"words", ""},
                                                {"gym-sokoban", ".udlrUDLR"},
                                                {"lmgame", ".udlrUDLR"},
                                                {"ragen", "?udlr"},
                                                {"envpool", "udlr"},
                                                {"jumanji", "urdl"}}};

constexpr std::string_view letters = "lurdLURD";
constexpr std::array<std::string_view, 4> direction_names = {"left", "up", "right", "down"};
constexpr std::array<Place, 4> direction_steps = {{{0, -1}, {-1, 0}, {0, 1}, {1, 0}}};
/// What stands between the items of a list, as people and programs print one.
constexpr std::string_view separators = " \t\r\n\f,;|[]()\"'`";

struct MoveList {
  std::string moves;
  std::vector<Fault> warnings;
};

const Notation& notation_of(MoveFormat format) {
  return notations.at(static_cast<std::size_t>(format));
}

std::size_t direction_of(char letter) {
  const std::size_t index = letters.find(letter);
  if (index == std::string_view::npos) {
    throw FormatError("only plain LURD can be rewritten");
  }
  return index % 4;
}

std::string place_in(std::string_view text, std::size_t offset) {
  const std::string_view before = text.substr(0, offset);
  const std::size_t line_start = before.rfind('\n') + 1;
  const std::string line =
      formats::has(formats::trim_end(text), "\n")
          ? formats::on_line(std::count(before.begin(), before.end(), '\n') + 1) + ", "
          : "";
  return line + "column " + std::to_string(offset - line_start + 1) + " of the moves";
}

[[noreturn]] void refuse(std::string_view text, std::size_t offset, const std::string& problem,
                         std::string_view advice = "") {
  throw FormatError(problem + " at " + place_in(text, offset) + std::string(advice));
}

std::size_t most_moves(const MoveOptions& options) {
  const std::uint64_t room = options.memory_bytes / formats::bytes_per_move;
  return static_cast<std::size_t>(options.memory_bytes > 0 && room < max_moves ? room : max_moves);
}

[[noreturn]] void refuse_length(const MoveOptions& options) {
  throw FormatError(most_moves(options) == max_moves
                        ? "the moves are past the limit of 50 million"
                        : "more than " + std::to_string(most_moves(options)) + " moves" +
                              formats::past_memory_limit(options.names));
}

/// The part of the text inside a code block's fences, and inside Markdown's marks of emphasis.
std::string_view without_markup(std::string_view text) {
  text = formats::trim(text);
  const std::string_view first = formats::trim_end(text.substr(0, text.find('\n')));
  if ((first.starts_with("```") || first.starts_with("~~~")) &&
      formats::without_fences(first).empty()) {
    text.remove_prefix(first.size());
  }
  text = formats::trim(text, " \t\r\n\f`~");
  while (text.size() > 2 && is_one_of(text.front(), "*_") && text.front() == text.back()) {
    text = text.substr(1, text.size() - 2);
  }
  return formats::trim(text);
}

[[noreturn]] void refuse_symbol(std::string_view text, std::size_t offset,
                                const MoveOptions& options) {
  const std::string lower = formats::lower_case(text.substr(0, 64));
  const bool has_words = std::any_of(direction_names.begin(), direction_names.end(),
                                     [&](auto word) { return formats::has(lower, word); });
  std::string_view rest = text.substr(offset);
  refuse(text, offset, "unknown character " + unicode::describe(unicode::take(rest)),
         has_words ? "; words are another notation" +
                         formats::advice(options.names.moves_format, "takes 'words'")
         : is_one_of(text[offset], "[{") ? "; reverse and multi-player games cannot be played"
                                         : "");
}

/// `part` lies within `text`, by which places are named.
MoveList parse_letters(std::string_view text, std::string_view part, const MoveOptions& options) {
  if (formats::has_any_of(part, "0123456789") &&
      formats::has_only(part, std::string(separators) + "0123456789")) {
    throw FormatError("action numbers differ between environments" +
                      formats::advice(options.names.moves_format,
                                      "names one: gym-sokoban, lmgame, ragen, envpool or jumanji"));
  }
  if (formats::is_printed_list(part) || part == "[]") {
    part = part.substr(1, part.size() - 2);
  }
  const auto start = static_cast<std::size_t>(part.data() - text.data());
  const std::size_t stray = part.find_first_not_of("lurdLURD0123456789() \t\r\n\f,\"'*");
  if (stray != std::string_view::npos) {
    refuse_symbol(text, start + stray, options);
  }
  // After a saved game's `*` come the moves that were taken back.
  MoveList list;
  if (const std::size_t mark = part.find('*'); mark != std::string_view::npos) {
    if (const std::size_t second = part.find('*', mark + 1); second != std::string_view::npos) {
      refuse(text, start + second, "a second '*'",
             "; a single one marks a saved game's position, so take them out");
    }
    if (formats::has_any_of(part.substr(mark), letters)) {
      list.warnings.push_back(
          {"saved_position",
           "the '*' at " + place_in(text, start + mark) +
               " marks a saved game's position, so what follows it is not played",
           {}});
    }
    part = part.substr(0, mark);
  }
  formats::Expansion moves = formats::expand_runs(part, most_moves(options), " \t\r\n\f,\"'");
  moves.problem_offset += start;
  switch (moves.problem) {
    case formats::Expansion::Problem::too_long:
      refuse_length(options);
    case formats::Expansion::Problem::too_deep:
      refuse(text, moves.problem_offset, "groups are nested past the limit of 32");
    case formats::Expansion::Problem::malformed:
      refuse(text, moves.problem_offset,
             is_digit(text[moves.problem_offset]) ? "a count that repeats nothing"
                                                  : "an unmatched bracket");
    case formats::Expansion::Problem::none:
      break;
  }
  list.moves = std::move(moves.text);
  return list;
}

/// What may stand before a direction in words, as in `push up`.
enum class Verb : std::uint8_t { none, push, move };

Verb take_verb(std::string_view& item) {
  const std::string start = formats::lower_case(item.substr(0, 4));
  if (start != "push" && start != "move") {
    return Verb::none;
  }
  item = formats::trim_start(item.substr(4), "_-");
  return start == "push" ? Verb::push : Verb::move;
}

/// The action that an item of a list stands for, as in Notation::actions.
char action_of(std::string_view item, Verb verb, MoveFormat format) {
  const std::string_view actions = notation_of(format).actions;
  if (item.size() == 1 && is_digit(item.front()) && verb == Verb::none) {
    const auto number = static_cast<std::size_t>(item.front() - '0');
    return number < actions.size() ? actions[number] : '?';
  }
  const bool has_walks = formats::has(actions, "U");
  const std::string word = formats::lower_case(formats::trim_end(item, "."));
  for (std::size_t direction = 0; direction < direction_names.size(); ++direction) {
    const bool is_word = word == direction_names.at(direction);
    if (is_word || word == direction_names.at(direction).substr(0, 1)) {
      const bool only_walks = verb == Verb::none ? is_word && format == MoveFormat::lmgame
                                                 : verb == Verb::move && has_walks;
      return letters[direction + (only_walks ? 4 : 0)];
    }
  }
  return has_walks && (word == "noop" || word == "no_op") ? '.' : '?';
}

/// Follows the game as an environment would, to leave out the walks that a box stops.
MoveList resolve_walks(std::string_view actions, const MoveOptions& options) {
  if (options.board == nullptr && options.format == MoveFormat::lmgame) {
    return {formats::lower_case(actions)};  // There every step that does not push is such a walk.
  }
  if (options.board == nullptr) {
    throw FormatError("the walk-only actions 5 to 8 can be read only together with a board");
  }
  Board board = *options.board;
  const std::vector<Place> players = board.players();
  Place player = players.empty() ? Place{} : players.front();
  const auto is_open = [&](Place place) { return board.contains(place) && !board[place].wall; };
  std::string moves;
  for (const char action : actions) {
    const std::size_t direction = direction_of(action);
    const Place offset = direction_steps.at(direction);
    const Place next = {player.row + offset.row, player.column + offset.column};
    const Place beyond = {next.row + offset.row, next.column + offset.column};
    if (is_open(next) && board[next].box) {
      if (action != letters[direction]) {
        continue;
      }
      if (is_open(beyond) && !board[beyond].box) {
        board[next].box = false;
        board[beyond].box = true;
      }
    }
    player = is_open(next) && !board[next].box ? next : player;
    moves += letters[direction];
  }
  const std::size_t stopped = actions.size() - moves.size();
  MoveList list = {std::move(moves)};
  if (stopped > 0) {
    list.warnings.push_back({"stopped_walk",
                             count_of(stopped, "action", "actions") +
                                 " met a box and did nothing, since in " +
                                 std::string(to_string(options.format)) +
                                 " only 1 to 4 push, or words such as 'push up'",
                             {}});
  }
  return list;
}

MoveList parse_list(std::string_view text, std::string_view part, const MoveOptions& options) {
  // Digits with nothing between them are one action each; elsewhere `10` is a mistake.
  const std::string_view inner = formats::trim(part, separators);
  const bool is_packed = formats::has_only(inner, "0123456789") ||
                         (formats::has_only(inner, "0123456789\r\n") && inner.find('\n') > 3);
  auto end = static_cast<std::size_t>(part.data() - text.data());
  text = text.substr(0, end + part.size());
  const auto next_item = [&] {
    const std::size_t start = std::min(text.find_first_not_of(separators, end), text.size());
    end = std::min(is_packed ? start + 1 : text.find_first_of(separators, start), text.size());
    return text.substr(start, end - start);
  };
  std::string actions;
  for (std::string_view item = next_item(); !item.empty(); item = next_item()) {
    const auto start = static_cast<std::size_t>(item.data() - text.data());
    const Verb verb = take_verb(item);
    const char action = action_of(item.empty() ? next_item() : item, verb, options.format);
    if (action == '?') {
      refuse(text, start,
             "'" +
                 unicode::printable_line(
                     unicode::first_characters(text.substr(start, end - start), 20)) +
                 "' is not a move in " + std::string(to_string(options.format)) + ",");
    }
    if (is_letter(action)) {
      actions += action;
    }
    if (actions.size() > most_moves(options)) {
      refuse_length(options);
    }
  }
  return formats::has_any_of(actions, "LURD") ? resolve_walks(actions, options)
                                              : MoveList{std::move(actions)};
}

int number_of(char letter, MoveFormat format) {
  const std::size_t direction = direction_of(letter);
  const bool only_walks = format == MoveFormat::lmgame && letter == letters[direction];
  return static_cast<int>(
      notation_of(format).actions.find(letters[direction + (only_walks ? 4 : 0)]));
}

}  // namespace

std::string_view to_string(MoveFormat format) { return notation_of(format).name; }

std::optional<MoveFormat> move_format_from_string(std::string_view name) {
  for (std::size_t index = 0; index < notations.size(); ++index) {
    if (notations.at(index).name == name) {
      return static_cast<MoveFormat>(index);
    }
  }
  return std::nullopt;
}

std::vector<std::string> move_format_names() {
  std::vector<std::string> names;
  names.reserve(notations.size());
  for (const Notation& notation : notations) {
    names.emplace_back(notation.name);
  }
  return names;
}

std::string parse_moves(std::string_view text, const MoveOptions& options,
                        std::vector<Fault>* warnings) {
  std::string plain;
  if (!unicode::is_ascii(text)) {
    plain = unicode::with_plain_spaces(text);
    text = plain;
  }
  const std::string_view part = without_markup(text);
  MoveList list = options.format < MoveFormat::words ? parse_letters(text, part, options)
                                                     : parse_list(text, part, options);
  if (warnings != nullptr) {
    warnings->insert(warnings->end(), list.warnings.begin(), list.warnings.end());
  }
  return std::move(list.moves);
}

std::string format_moves(std::string_view moves, MoveFormat format) {
  const std::string_view actions = notation_of(format).actions;
  std::string text;
  for (const char letter : moves) {
    const std::size_t direction = direction_of(letter);
    if (!text.empty() && (format == MoveFormat::words || !actions.empty())) {
      text += ' ';
    }
    if (format == MoveFormat::words) {
      text += direction_names.at(direction);
    } else if (actions.empty()) {
      text += format == MoveFormat::udlr ? letters[direction + 4] : letter;
    } else {
      text += static_cast<char>('0' + number_of(letter, format));
    }
  }
  return format == MoveFormat::rle ? formats::encode_runs(text) : text;
}

std::vector<int> to_actions(std::string_view moves, MoveFormat format) {
  const std::string_view actions = notation_of(format).actions;
  if (actions.empty()) {
    throw FormatError(std::string(to_string(format)) + " has no action numbers");
  }
  std::vector<int> numbers;
  numbers.reserve(moves.size());
  for (const char letter : moves) {
    numbers.push_back(number_of(letter, format));
  }
  return numbers;
}

}  // namespace soko
