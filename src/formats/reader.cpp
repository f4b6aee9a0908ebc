// Finds the family of a file from its first line, and hands it to that parser.
#include <array>
#include <utility>

#include "formats/drawing.hpp"
#include "formats/notes.hpp"
#include "formats/parser.hpp"
#include "formats/strings.hpp"
#include "soko/formats.hpp"

namespace soko {
namespace {

using formats::LineReader;

constexpr std::array<std::string_view, 9> names = {
    "xsb", "sok", "slc", "rle", "json", "boxoban", "reasoning-gym", "ragen", "lmgame"};
constexpr std::size_t most_lines_sniffed = 100;

/// The first characters that are not white space or a fence.
std::string opening_of(LineReader& lines, bool skips_comments) {
  std::string opening;
  // JSON laid out for people has its opening brackets on lines of their own.
  for (std::size_t ahead = 0; ahead < most_lines_sniffed && formats::has_only(opening, "[{") &&
                              lines.peek(ahead) != nullptr;
       ++ahead) {
    const std::string_view text = formats::trim(formats::without_fences(lines.peek(ahead)->text));
    if (!skips_comments || !formats::is_json_comment(text)) {
      opening += formats::without(text.substr(0, 64), formats::white_space);
    }
  }
  return opening;
}

std::optional<Format> sniff(LineReader& lines) {
  std::string opening = opening_of(lines, /*skips_comments=*/false);
  for (const char* const start : {"<?xml", "<!DOCTYPE", "<!--", "<SokobanLevels", "<LevelCol"}) {
    if (opening.starts_with(start)) {
      return Format::slc;
    }
  }
  opening = opening_of(lines, /*skips_comments=*/true);
  if (opening.starts_with("{\"") || opening.starts_with("[{\"")) {
    return Format::json;
  }
  return std::nullopt;
}

std::string game_named_in(std::string_view notes) {
  return formats::lower_case(formats::find_value(formats::plain_notes(notes), formats::Key::game));
}

void refuse_other_games(Level& level, const std::string& usual_game) {
  const std::string own_game = game_named_in(level.notes);
  const std::string& game = own_game.empty() ? usual_game : own_game;
  if (game.empty() || level.row_origins.empty()) {
    return;
  }
  for (const std::string_view other : {"Hexoban", "Trioban", "Octoban", "Multiban"}) {
    if (game == formats::lower_case(other)) {
      formats::refuse(level, game,
                      "the board at " + formats::on_line(level.row_origins.front().line) + " is " +
                          std::string(other) + ", not Sokoban");
    }
  }
}

}  // namespace

std::string_view to_string(Format format) { return names.at(static_cast<std::size_t>(format)); }

std::optional<Format> format_from_string(std::string_view name) {
  const std::string lower = formats::lower_case(name);
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (names.at(index) == lower) {
      return static_cast<Format>(index);
    }
  }
  for (const auto& [ending, format] : {std::pair("txt", Format::xsb), std::pair("xml", Format::slc),
                                       std::pair("jsonl", Format::json)}) {
    if (lower == ending) {
      return format;
    }
  }
  return std::nullopt;
}

std::vector<std::string> format_names() { return {names.begin(), names.end()}; }

std::optional<std::string> formats::read_document(LineReader& lines) {
  std::string document;
  while (std::optional<Line> line = lines.next()) {
    if (document.empty()) {
      document.assign(static_cast<std::size_t>(line->number - 1), '\n');
    }
    if (line->is_cut || document.size() + line->text.size() > max_document_bytes) {
      lines.stop(line->is_cut ? on_line(line->number) + " is past the limit of 1 MB for a text"
                              : "the document is past the limit of 256 MB");
      return std::nullopt;
    }
    // Inside the document such a line is somebody's text.
    const bool is_outside = has_only(document, "\n") || lines.peek(3) == nullptr;
    document.append(is_outside ? without_fences(line->text) : line->text) += '\n';
  }
  return document;
}

struct LevelReader::State {
  LineReader lines;
  std::optional<Format> format;
  std::uint64_t size = 0;
  std::unique_ptr<formats::Parser> parser;
  CollectionInfo info;
  std::string usual_game;
  std::int64_t count = 0;
  bool has_ended = false;

  void choose_parser() {
    const std::optional<Format> family = format ? format : sniff(lines);
    if (family == Format::slc && size > formats::max_document_bytes) {
      throw FormatError("the file is past the limit of 256 MB for XML");
    }
    if (family == Format::slc) {
      parser = formats::make_slc_parser(lines);
    } else if (family == Format::json) {
      parser = formats::make_json_parser(lines);
    } else {
      parser = formats::make_text_parser(lines, format);
    }
  }
};

LevelReader::LevelReader(Source source, std::optional<Format> format, std::uint64_t size)
    : state_(new State{LineReader(std::move(source)), format, size}) {}

LevelReader::LevelReader(std::string_view bytes, std::optional<Format> format)
    : LevelReader(formats::source_of(bytes), format, bytes.size()) {}

LevelReader::LevelReader(LevelReader&& other) noexcept = default;
LevelReader& LevelReader::operator=(LevelReader&& other) noexcept = default;
LevelReader::~LevelReader() = default;

std::optional<Level> LevelReader::next() {
  State& state = *state_;
  // It stays set if anything below throws.
  if (std::exchange(state.has_ended, true)) {
    return std::nullopt;
  }
  if (!state.parser) {
    state.choose_parser();
  }
  std::optional<Level> level = state.parser->next(state.info);
  if (level) {
    level->number = ++state.count;
    if (state.count == 1) {
      state.usual_game = game_named_in(state.info.notes);
    }
    refuse_other_games(*level, state.usual_game);
    state.has_ended = false;
    return level;
  }
  state.lines.throw_if_stopped();
  if (state.count == 0) {
    throw FormatError("no level found");
  }
  return std::nullopt;
}

const CollectionInfo& LevelReader::info() const { return state_->info; }

std::uint64_t LevelReader::bytes_read() const { return state_->lines.bytes_read(); }

Collection read_collection(std::string_view bytes, std::optional<Format> format) {
  LevelReader reader(bytes, format);
  Collection collection;
  while (std::optional<Level> level = reader.next()) {
    collection.levels.push_back(std::move(*level));
  }
  collection.info = reader.info();
  return collection;
}

}  // namespace soko
