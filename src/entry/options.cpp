// Every option of the searches. After a change, scripts/describe writes the types of Python and
// TypeScript anew.
#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <stdexcept>

#include "base/decimal.hpp"
#include "front_end/calls.hpp"
#include "soko/formats.hpp"
#include "soko/moves.hpp"
#include "soko/parameters.hpp"
#include "soko/text.hpp"

namespace soko {
namespace {

constexpr std::uint64_t most_threads = 4096;

bool flag_in(const Value& value) { return *value.get_if<bool>(); }
double amount_in(const Value& value) { return value.is_null() ? 0 : *value.get_if<double>(); }
std::uint64_t count_in(const Value& value) {
  return value.is_null() ? 0 : static_cast<std::uint64_t>(*value.get_if<std::int64_t>());
}
template <class Number>
std::optional<Number> number_in(const Value& value) {
  if (value.is_null()) {
    return std::nullopt;
  }
  return std::is_integral_v<Number> ? static_cast<Number>(count_in(value))
                                    : static_cast<Number>(amount_in(value));
}
std::optional<Board> board_in(const Value& value) {
  return value.is_null() ? std::nullopt : std::optional(board_from_text(value.text()));
}
std::optional<std::string> text_in(const Value& value) {
  return value.is_null() ? std::nullopt : std::optional(value.text());
}

void store_objectives(CallOptions& options, const Value& words) {
  std::vector<Objective> all;
  for (const Value& word : *words.get_if<Value::List>()) {
    if (const std::optional<Objective> objective = objective_from_string(word.text())) {
      all.push_back(*objective);
    } else {
      all.insert(all.end(), {Objective::moves, Objective::pushes});
    }
  }
  options.optimize.objective = all.front();
  options.optimize.also.assign(all.begin() + 1, all.end());
}

template <std::int64_t Stretch::* end>
void store_end_of_stretch(CallOptions& options, const Value& push) {
  if (count_in(push) != 0) {
    Stretch stretch = options.optimize.pushes.value_or(Stretch());
    stretch.*end = static_cast<std::int64_t>(count_in(push));
    options.optimize.pushes = stretch;
  }
}

/// A text may hold several. They need no player and no goals, so their other faults do not count.
void store_positions(CallOptions& options, const Value& value) {
  const auto* const list = value.get_if<Value::List>();
  std::vector<Board> positions;
  for (const Value& text : list != nullptr ? *list : Value::List(value.is_null() ? 0 : 1, value)) {
    for (Level& level : read_collection(text.text()).levels) {
      if (level.board.height() == 0 && level.fault) {
        throw std::invalid_argument(level.fault->message);
      }
      positions.push_back(std::move(level.board));
    }
  }
  options.solve.via = std::move(positions);
}

void store_settings(CallOptions& options, const Value& value) {
  std::vector<std::string> settings =
      value.is_null() ? std::vector<std::string>() : options.settings;
  if (const auto* const record = value.get_if<Record>()) {
    for (const Record::Entry& entry : record->entries) {
      settings.push_back(entry.key + '=' + entry.value.text());
    }
  } else if (const auto* const list = value.get_if<Value::List>()) {
    for (const Value& item : *list) {
      settings.push_back(item.text());
    }
  } else if (!value.is_null()) {
    settings.push_back(value.text());
  }
  options.limits.parameters = parameters_with(settings);
  options.settings = std::move(settings);
}

std::vector<Option> all_options() {
  using Type = Option::Type;
  using To = CallOptions&;
  using Given = const Value&;
  constexpr CallKind solve = CallKind::solve;
  constexpr CallKind optimize = CallKind::optimize;
  constexpr CallKind hint = CallKind::hint;
  constexpr CallKind analyze = CallKind::analyze;
  constexpr CallKind generate = CallKind::generate;
  const std::vector searches = {solve, optimize, hint, analyze, generate};
  using Length = std::int64_t;
  // clang-format off
  return {
      {"optimal", {solve}, Type::word, "OBJECTIVE",
       "Prove the solution shortest.",
       [](To to, Given word) { to.solve.optimal = objective_from_string(word.text()); },
       {"pushes", "moves", "pushes,moves", "moves,pushes"}},
      {.name = "objective", .calls = {optimize}, .type = Type::words, .value_name = "OBJECTIVE",
       .help = "What to save first. With several, one run keeps the best for each; `both` is "
               "moves and pushes. Default: moves.",
       .store = store_objectives,
       .choices = {"moves", "pushes", "box-lines", "both", "moves,pushes", "pushes,moves"},
       .flag = "--for"},
      {.name = "first_push", .calls = {optimize}, .type = Type::integer, .value_name = "FROM-TO",
       .help = "Change only the stretch from this push on, counted from 1.",
       .store = store_end_of_stretch<&Stretch::first>, .most = max_moves, .flag = "--pushes"},
      {.name = "last_push", .calls = {optimize}, .type = Type::integer, .value_name = "FROM-TO",
       .help = "Change only the stretch up to this push. The position after it stays as it is.",
       .store = store_end_of_stretch<&Stretch::last>, .most = max_moves, .flag = "--pushes"},
      {"unfinished", {optimize}, Type::flag, "",
       "Shorten moves that do not solve the level too, to the same position.",
       [](To to, Given flag) { to.optimize.unfinished = flag_in(flag); }},
      {"moves", {solve, hint}, Type::moves, "TEXT",
       "The moves made so far. A solution begins with them, and a hint leads on from them.",
       [](To to, Given moves) { to.moves = moves.text(); }},
      {"solution", {solve}, Type::moves, "MOVES",
       "A known solution. The answer is no worse than it, or than those that the level has stored.",
       [](To to, Given moves) { to.solve.solutions.assign(moves.is_null() ? 0 : 1, moves.text()); }},
      {"via", {solve}, Type::positions, "FILE",
       "Pass through these positions of the level, in order.",
       store_positions},
      {"plan", {hint}, Type::lurd, "MOVES",
       "The last hint's plan, or any solution, in LURD. Default: a stored solution.",
       [](To to, Given moves) { to.plan = text_in(moves); }},
      {.name = "intended", .calls = {analyze}, .type = Type::moves, .value_name = "TEXT",
       .help = "The designer's solution, to be tested for a short cut. Default: the stored one "
               "with the fewest pushes.",
       .store = [](To to, Given moves) { to.analyze.intended = text_in(moves); },
       .flag = "--moves"},
      {.name = "only_difficulty", .calls = {analyze}, .type = Type::flag,
       .help = "Leave out the proofs, which are slow on large levels.",
       .store = [](To to, Given flag) { to.analyze.only_difficulty = flag_in(flag); },
       .flag = "--difficulty-only"},
      {"skip_blocked", {CallKind::verify}, Type::flag, "",
       "Let a blocked move do nothing, as learning environments do.",
       [](To to, Given flag) { to.skip_blocked = flag_in(flag); }},
      {"count", {generate}, Type::integer, "N",
       "How many levels. Default: 1.",
       [](To to, Given count) { to.generate.count = number_in<Length>(count).value_or(1); },
       {}, INT64_MAX},
      {"width", {generate}, Type::integer, "N",
       "Walls included. Default: 10, or 9 where a symmetry needs a middle square.",
       [](To to, Given count) { to.width = number_in<int>(count); }, {}, INT32_MAX},
      {"height", {generate}, Type::integer, "N",
       "The same for the rows.",
       [](To to, Given count) { to.height = number_in<int>(count); }, {}, INT32_MAX},
      {"boxes", {generate}, Type::integer, "N",
       "Default: 4, or as many as an outline has goals.",
       [](To to, Given count) { to.boxes = number_in<int>(count); }, {}, INT32_MAX},
      {"min_moves", {generate}, Type::integer, "N",
       "The best solution takes at least this many moves.",
       [](To to, Given count) { to.generate.min_moves = number_in<Length>(count); }, {}, INT64_MAX},
      {"max_moves", {generate}, Type::integer, "N",
       "The best solution takes at most this many moves.",
       [](To to, Given count) { to.generate.max_moves = number_in<Length>(count); }, {}, INT64_MAX},
      {"min_pushes", {generate}, Type::integer, "N",
       "The best solution takes at least this many pushes.",
       [](To to, Given count) { to.generate.min_pushes = number_in<Length>(count); }, {}, INT64_MAX},
      {"max_pushes", {generate}, Type::integer, "N",
       "The best solution takes at most this many pushes.",
       [](To to, Given count) { to.generate.max_pushes = number_in<Length>(count); }, {}, INT64_MAX},
      {"min_difficulty", {generate}, Type::amount, "D",
       "The least difficulty, as an analysis gives it.",
       [](To to, Given score) { to.generate.min_difficulty = number_in<double>(score); }},
      {"max_difficulty", {generate}, Type::amount, "D",
       "The most difficulty.",
       [](To to, Given score) { to.generate.max_difficulty = number_in<double>(score); }},
      {"ramp", {generate}, Type::flag, "",
       "Spread the levels over the range of difficulty, easiest first. Its default is 3 to 10, or "
       "less with fewer than 4 boxes.",
       [](To to, Given flag) { to.generate.ramp = flag_in(flag); }},
      {"symmetry", {generate}, Type::word, "KIND",
       "Walls and goals are the same when mirrored left to right, or turned by 180 degrees.",
       [](To to, Given word) {
         to.generate.symmetry = word.is_null()          ? Symmetry::none
                                : word.text() == "turn" ? Symmetry::turn : Symmetry::mirror;
       },
       {"mirror", "turn"}},
      {"outline", {generate}, Type::board, "FILE",
       "Keep this drawing's walls, and its goals if it has any.",
       [](To to, Given rows) { to.generate.outline = board_in(rows); }},
      {"loose", {generate}, Type::flag, "",
       "Keep rooms as they were dug, with their spare squares, and seek no idea. That is quicker.",
       [](To to, Given flag) { to.generate.loose = flag_in(flag); }},
      {"trim", {generate}, Type::flag, "",
       "Drop the walls that touch no floor, so that a board is no longer a full rectangle.",
       [](To to, Given flag) { to.generate.trim = flag_in(flag); }},
      {"title", {generate}, Type::text, "TEXT",
       "The collection's. Each level has it too, before its number.",
       [](To to, Given text) { to.generate.title = text.text(); }},
      {"author", {generate}, Type::text, "NAME",
       "Whom the levels are credited to.",
       [](To to, Given text) { to.generate.author = text.text(); }},
      {"keep_unproven", {generate}, Type::flag, "",
       "Keep levels whose solution is not proven shortest, marked so.",
       [](To to, Given flag) { to.generate.keep_unproven = flag_in(flag); }},
      {"method", {generate}, Type::word, "METHOD",
       "Default: haul from 8 boxes and 60 pushes on.",
       [](To to, Given word) {
         to.generate.method = word.is_null() ? std::nullopt : std::optional(
             word.text() == "haul" ? GenerateMethod::haul : GenerateMethod::layers);
       },
       {"layers", "haul"}},
      {"harder", {generate}, Type::board, "FILE",
       "Make harder variations of this level, not new rooms.",
       [](To to, Given rows) { to.generate.harder_than = board_in(rows); }},
      {"changes", {generate}, Type::integer, "N",
       "For a harder level: the most walls and pieces to change. Default: 3.",
       [](To to, Given count) {
         to.generate.changes = number_in<int>(count).value_or(GenerateOptions().changes);
       },
       {}, INT32_MAX},
      {"time_limit", searches, Type::amount, "SECONDS",
       "Seconds for each level, preparation included; 0 means none. Default: 60.",
       [](To to, Given seconds) { to.limits.seconds = amount_in(seconds); }},
      {"work_limit", searches, Type::integer, "UNITS",
       "Work for each level, the same on every machine; a unit is roughly a microsecond. "
       "Default: none.",
       [](To to, Given units) { to.limits.work = count_in(units); }},
      {"memory_limit", searches, Type::amount, "MB",
       "Megabytes for the whole call or command. Default: half of what the machine or its "
       "container allows.",
       [](To to, Given megabytes) {
         to.memory_bytes = static_cast<std::uint64_t>(
             std::ceil(std::min(amount_in(megabytes) * (1 << 20), 1e18)));
       }},
      {"threads", searches, Type::integer, "N",
       "For the whole call or command; 0 means all cores. Default: all cores for a command or "
       "many levels, and otherwise 1.",
       [](To to, Given count) { to.threads = static_cast<int>(count_in(count)); },
       {}, most_threads},
      {"seed", {solve, optimize, generate}, Type::integer, "N",
       "Another seed gives another search, or other levels. Default: 0.",
       [](To to, Given seed) {
         to.solve.seed = to.optimize.seed = to.generate.seed = count_in(seed);
       }},
      {"checkpoint", {solve, optimize}, Type::folder, "DIR",
       "Keep each unfinished level's search in this folder, and go on from what is there.",
       [](To to, Given folder) { to.solve.checkpoint = to.optimize.checkpoint = folder.text(); }},
      {"certificate", {solve}, Type::folder, "DIR",
       "Write to this folder a proof for soko-check of each optimum and each unsolvable level.",
       [](To to, Given folder) { to.solve.certificate = folder.text(); }},
      {"set", {solve, optimize}, Type::settings, "NAME=VALUE",
       "Change search constants, for tuning. `soko solve --parameters` lists them.",
       store_settings},
      {"stats", {solve, optimize}, Type::flag, "",
       "Give the statistics: each engine's work, progress and counters.",
       [](To to, Given flag) { to.limits.statistics = flag_in(flag); }},
  };
  // clang-format on
}

[[noreturn]] void refuse_value(const std::string& expected, const Value& value) {
  throw std::invalid_argument("expected " + expected + ", not '" + value.text() + "'");
}

Value checked_flag(const Value& value) {
  const std::string text = value.text();
  if (text != "true" && text != "1" && text != "false" && text != "0" && !text.empty()) {
    refuse_value("true or false", value);
  }
  return text == "true" || text == "1";
}

Value checked_integer(const Value& value, std::uint64_t most) {
  const std::string text = value.text();
  const char* const end = text.data() + text.size();
  std::uint64_t number = 0;
  const auto [stop, error] = std::from_chars(text.data(), end, number);
  if (error != std::errc() || stop != end || number > most) {
    refuse_value("a whole number from 0 to " + std::to_string(most), value);
  }
  return number;
}

Value checked_amount(const Value& value) {
  double number = 0;
  if (const auto* const given = value.get_if<double>()) {
    number = *given;
  } else if (const auto* const whole = value.get_if<std::int64_t>()) {
    number = static_cast<double>(*whole);
  } else {
    number = decimal_in(value.text()).value_or(-1);
  }
  if (std::isnan(number) || number < 0) {
    refuse_value("a number such as 10 or 0.5", std::isnan(number) ? "nan" : value);
  }
  return number;
}

Value checked_word(const Value& value, const std::vector<std::string>& choices) {
  if (std::find(choices.begin(), choices.end(), value.text()) == choices.end()) {
    refuse_value(list_choices(choices), value);
  }
  return value;
}

Value checked_words(const Value& value, const std::vector<std::string>& choices) {
  const auto* const given = value.get_if<Value::List>();
  Value::List words(1, value.is_null() ? Value(choices.front()) : value);
  if (given != nullptr && !given->empty()) {
    words = *given;
  }
  for (const Value& word : words) {
    checked_word(word, choices);
  }
  return words;
}

}  // namespace

std::string_view to_string(Option::Type type) {
  constexpr std::array names = {"flag", "integer", "amount",   "word",      "words", "moves",
                                "lurd", "folder",  "settings", "positions", "text",  "board"};
  return names.at(static_cast<std::size_t>(type));
}

bool Option::is_of(CallKind kind) const {
  return std::find(calls.begin(), calls.end(), kind) != calls.end();
}

void Option::set(CallOptions& options, const Value& value) const {
  store(options, type == Type::flag      ? checked_flag(value)
                 : type == Type::words   ? checked_words(value, choices)
                 : value.is_null()       ? value
                 : type == Type::integer ? checked_integer(value, most)
                 : type == Type::amount  ? checked_amount(value)
                 : type == Type::word    ? checked_word(value, choices)
                                         : value);
}

std::span<const Option> list_options() {
  static const std::vector<Option> options = all_options();
  return {options.data(), options.size()};
}

const Option* find_option(std::string_view name) {
  for (const Option& option : list_options()) {
    if (option.name == name) {
      return &option;
    }
  }
  return nullptr;
}

}  // namespace soko
