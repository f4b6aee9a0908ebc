// Levels and moves to and from text.
#include <algorithm>
#include <array>
#include <sstream>
#include <stdexcept>
#include <utility>

#include "bindings.hpp"
#include "soko/analyze.hpp"
#include "soko/formats.hpp"
#include "soko/moves.hpp"
#include "soko/render.hpp"
#include "soko/verify.hpp"

namespace soko::python {
namespace {

constexpr OptionNames argument_names = {.format = "format=",
                                        .symbols = "symbols=",
                                        .board_key = "board_key=",
                                        .encoding = "encoding=",
                                        .moves_format = "moves_format="};

template <class Value>
Value known(const std::optional<Value>& value, std::string_view name,
            const std::vector<std::string>& names) {
  if (value) {
    return *value;
  }
  std::string message = "'" + std::string(name) + "' is not one of the formats";
  for (const std::string& choice : names) {
    message += (choice == names.front() ? " " : ", ") + choice;
  }
  throw std::invalid_argument(message);
}

Format format_named(std::string_view name) {
  return known(format_from_string(name), name, format_names());
}

MoveFormat move_format_named(std::string_view name) {
  return known(move_format_from_string(name), name, move_format_names());
}

nb::tuple read(const nb::bytes& bytes, std::optional<std::string_view> format,
               const std::string& symbols, const std::string& board_key,
               std::string_view moves_format, const std::string& encoding) {
  const std::string_view text(bytes.c_str(), bytes.size());
  const ReadOptions options = {
      .format = format ? std::optional(format_named(*format)) : std::nullopt,
      .symbols = symbols,
      .board_key = board_key,
      .moves_format = move_format_named(moves_format),
      .encoding = encoding,
      .names = argument_names};
  const Collection collection = without_gil([&] { return read_collection(text, options); });
  const nb::object levels =
      tuple_of(collection.levels, [](const Level& level) { return to_python(level); });
  const CollectionInfo& info = collection.info;
  return nb::make_tuple(levels, info.title, info.author, info.notes);
}

std::tuple<std::string, std::vector<std::string>, std::vector<std::string>> write(
    const std::vector<LevelFields>& levels, const ThreeTexts& info, std::string_view format) {
  LevelWriter writer(format_named(format),
                     {std::get<0>(info), std::get<1>(info), std::get<2>(info)});
  std::string text = writer.begin();
  std::vector<std::string> misfits;
  for (const LevelFields& fields : levels) {
    const Level level = from_python(fields);
    text += writer.write(level);
    if (const std::optional<std::string> misfit = find_misfit(level.board, format_named(format))) {
      misfits.push_back("level " + std::to_string(&fields - levels.data() + 1) + ": " + *misfit);
    }
  }
  text += writer.end();
  return {text, writer.losses(), misfits};
}

/// Each a reason and a message.
using WarningFields = std::vector<std::tuple<std::string, std::string>>;

WarningFields fields_of(const std::vector<Fault>& warnings) {
  WarningFields fields;
  for (const Fault& warning : warnings) {
    fields.emplace_back(warning.reason, warning.message);
  }
  return fields;
}

std::tuple<std::string, WarningFields> read_moves(std::string_view board_text,
                                                  std::string_view moves, std::string_view format) {
  const Board board = board_from_text(board_text);
  std::vector<Fault> warnings;
  std::string plain = parse_moves(
      moves, {.format = move_format_named(format), .board = &board, .names = argument_names},
      &warnings);
  return {std::move(plain), fields_of(warnings)};
}

nb::object game_of(const Game& game) {
  static const Class game_class("Game", {"moves", "title", "notes", "is_in_play"});
  return game_class.make(std::array{to_python(game.moves), to_python(game.title),
                                    to_python(game.notes), nb::cast(game.is_in_play)});
}

nb::object fault_of(const Fault& fault) {
  static const Class fault_class("Fault", {"reason", "message"});
  return fault_class.make(std::array{to_python(fault.reason), to_python(fault.message)});
}

std::string to_notebook_svg(const render::Scene& scene, std::string_view title) {
  constexpr int notebook_pixels = 640;
  const int longest = std::max({scene.board.width(), scene.board.height(), 1});
  const int square = std::clamp(notebook_pixels / longest, render::least_square_pixels, 32);
  return render::to_svg(scene, {.square_pixels = square}, title);
}

std::string draw(std::string_view board, std::string_view title) {
  return to_notebook_svg({.board = board_from_text(board)}, title);
}

using PlaceFields = std::vector<std::tuple<int, int>>;

std::string draw_analysis(std::string_view board, std::string_view title,
                          const PlaceFields& idle_boxes, const PlaceFields& spare_squares,
                          std::string_view solution) {
  render::Scene scene = {.board = board_from_text(board)};
  for (const auto& [row, column] : idle_boxes) {
    scene.idle_boxes.push_back({row, column});
  }
  for (const auto& [row, column] : spare_squares) {
    scene.spare_squares.push_back({row, column});
  }
  scene.routes = box_routes(scene.board, solution);
  return to_notebook_svg(scene, title);
}

}  // namespace

nb::object to_python(const std::string& text) {
  return nb::steal(PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "replace"));
}

Level from_python(const LevelFields& fields) {
  const auto& [rows, title, author, notes, games, has_fault] = fields;
  Level level = {.title = title, .author = author, .notes = notes};
  for (const auto& [moves, game_title, game_notes] : games) {
    level.games.push_back({game_title, moves, game_notes});
  }
  try {
    level.board = board_from_text(rows);
  } catch (const std::invalid_argument&) {
    if (!has_fault) {
      throw;
    }
    std::istringstream lines(rows);
    for (std::string row; std::getline(lines, row);) {
      level.unread_rows.push_back(row);
    }
  }
  return level;
}

nb::object to_python(const Level& level) {
  std::string rows = board_to_text(level.board);
  for (const std::string& row : level.unread_rows) {
    rows += (rows.empty() ? "" : "\n") + row;
  }
  static const Class level_class("Level",
                                 {"xsb", "title", "author", "notes", "games", "fault", "warnings"});
  return level_class.make(std::array{
      to_python(rows), to_python(level.title), to_python(level.author), to_python(level.notes),
      tuple_of(level.games, game_of), level.fault ? fault_of(*level.fault) : nb::none(),
      tuple_of(level.warnings, fault_of)});
}

void bind_levels(nb::module_& module) {
  const nb::call_guard<GilReleased> released;
  module.def("tidy", [](std::string_view board) { return board_to_text(board_from_text(board)); });
  module.def("board_warnings", [](std::string_view board) {
    return fields_of(find_warnings(board_from_text(board)));
  });
  module.def("board_hash",
             [](std::string_view board) { return board_hash(board_from_text(board)); });
  module.def("draw", draw, released);
  module.def("draw_analysis", draw_analysis, released);
  module.def("read", read, nb::arg(), nb::arg().none(), nb::arg(), nb::arg(), nb::arg(), nb::arg());
  module.def("holds_player_on_goal",
             [](std::string_view format) { return holds_player_on_goal(format_named(format)); });
  module.def("write", write, released);
  module.def("read_moves", read_moves, released);
  module.def("to_actions", [](std::string_view moves, std::string_view environment) {
    return to_actions(parse_moves(moves), move_format_named(environment));
  });
}

}  // namespace soko::python
