// Writes SOK, XSB and run-length files. A user's line that would be read back as anything but a
// note gets `;;` before it.
#include <algorithm>

#include "formats/levels/notes.hpp"
#include "formats/levels/parser.hpp"
#include "formats/levels/row_shape.hpp"
#include "formats/moves/run_length.hpp"
#include "formats/text/strings.hpp"
#include "formats/text/unicode.hpp"

namespace soko::formats {
namespace {

constexpr std::size_t move_line_length = 70;

std::string one_line(std::string_view text) {
  return std::string(trim(unicode::with_plain_spaces(unicode::printable_line(text))));
}

/// Whether the line, on its own, is text and nothing more.
bool is_plain_text(const std::string& line) {
  const Note note = read_note(line);
  return note.kind == Note::Kind::text && note.text == line && shape_of(line) == Shape::text &&
         !may_hold_row(line) && without_fences(line) == line &&
         !has_any_of(trim_start(line).substr(0, 1), "><{[") && !note.is_empty_solution();
}

bool is_only_title(const Note& note) {
  return note.can_be_title() && !note.is_empty_solution() && !note.inline_game() &&
         !resembles_moves(note.text);
}

bool is_plain_title(const std::string& title) {
  return is_plain_text(title) && is_only_title(read_note(title)) && !closes_comment_block(title);
}

/// Moves that end in a count, as `L1` does, are a name unless their title says otherwise.
bool reads_as_game(const std::string& title, std::string_view moves) {
  const bool is_announced =
      is_plain_title(title) && (names_solution(title) || names_saved_game(title));
  return is_move_list(moves) && (is_announced || !is_digit(moves.back()));
}

/// Marks each `Game:` line as mere text, so that it cannot give a level to another game.
std::string without_game_keys(std::string_view notes) {
  const std::string plain = plain_notes(notes);
  std::string marked;
  for (const std::string_view line : split(plain, '\n')) {
    if (read_note(std::string(line)).key == Key::game) {
      marked.append(literal_mark) += ' ';
    }
    marked.append(line) += '\n';
  }
  return marked;
}

/// JSoko takes any game for a solution unless its title holds one of two words.
std::string saved_game_title(const std::string& title) {
  const std::string lower = lower_case(title);
  if (has(lower, "savegame") || has(lower, "snapshot")) {
    return title;
  }
  return title.empty() || lower == "saved game" ? "SaveGame" : title + std::string(saved_game_mark);
}

/// SOK's rule, for the text since the last board or moves: its last line is the next board's title
/// if it is the only one, or follows an empty one, whatever it says.
bool ends_in_title(std::string_view text) {
  text = trim(text, "\n");
  const std::size_t start = text.rfind('\n');
  return !text.empty() && (start == std::string_view::npos || text[start - 1] == '\n');
}

class TextWriter {
 public:
  TextWriter(Format format, bool& after_notes) : format_(format), after_notes_(&after_notes) {}

  std::string header(const CollectionInfo& info) {
    add_key("Collection", one_line(info.title));
    add_key("Author", one_line(info.author));
    add_notes(info.notes, /*touches_board=*/false);
    return finish();
  }

  std::string level(const Level& level, bool is_first) {
    const std::string title = one_line(level.title);
    const bool has_title_line = can_stand_before_board(title);
    if (*after_notes_ && !has_title_line) {
      text_.append(literal_mark) += '\n';
    }
    text_ += is_first ? "" : "\n";
    if (has_title_line) {
      // A comment with empty lines on both sides could belong to the board above.
      text_ += comment_mark() + title + (format_ == Format::xsb ? "\n" : "\n\n");
    }
    for (const std::string& row : rows_of(level, format_)) {
      text_ += row + '\n';
    }
    *after_notes_ = false;
    notes_start_ = text_.size();
    // SOK gets both, since some programs know only the one and some only the other.
    if (format_ == Format::sok || !has_title_line) {
      add_key("Title", title);
    }
    add_key("Author", one_line(level.author));
    add_notes(level.notes, text_.size() == notes_start_);
    for (const Game& game : level.games) {
      add_game(game);
    }
    return finish();
  }

 private:
  std::string finish() {
    *after_notes_ = *after_notes_ || ends_in_title(std::string_view(text_).substr(notes_start_));
    return std::move(text_);
  }

  /// XSB has no notes of its own, only comments.
  [[nodiscard]] std::string comment_mark() const { return format_ == Format::xsb ? "; " : ""; }

  [[nodiscard]] bool can_stand_before_board(const std::string& title) const {
    const Note note = read_note(comment_mark() + title);
    return format_ == Format::xsb ? is_only_title(note) : is_plain_title(title);
  }

  void add_key(const char* key, const std::string& value) {
    if (!value.empty()) {
      text_ += comment_mark() + key + ": " + value + '\n';
      *after_notes_ = false;
    }
  }

  void add_notes(std::string_view notes, bool touches_board) {
    const std::string printable = plain_notes(notes);
    bool is_in_comment_block = false;
    for (const std::string_view part : split(trim_start(trim_end(printable), "\n"), '\n')) {
      const std::string line(trim_end(part));
      const Note note = read_note(comment_mark() + line);
      const bool is_special = note.key == Key::title || note.key == Key::author ||
                              note.key == Key::collection || note.inline_game() ||
                              note.is_level_label() || resembles_moves(line) ||
                              (closes_comment_block(line) && !is_in_comment_block);
      const bool could_be_title = !note.has_known_key();
      if (!line.empty() &&
          (is_special || !is_plain_text(line) || (touches_board && could_be_title))) {
        text_.append(literal_mark) += ' ' + line + '\n';
        *after_notes_ = false;
      } else {
        text_.append(trim_end(comment_mark() + line)) += '\n';
        *after_notes_ = could_be_title;
        is_in_comment_block =
            opens_comment_block(line) || (is_in_comment_block && !closes_comment_block(line));
      }
      touches_board = false;
    }
  }

  void add_game(const Game& game) {
    std::string moves = without(game.moves, white_space);
    if (format_ == Format::rle && has_only(moves, "lurdLURD")) {
      moves = encode_runs(moves);
    }
    std::string title = one_line(game.title);
    if (moves.empty() && !read_note(title).is_empty_solution()) {
      title = trim_end("Solution 0/0 " + title);
    } else if (!moves.empty() && !game.is_solution() &&
               !(moves.starts_with('[') && names_solution(title))) {
      title = saved_game_title(title);
    } else if (title.empty()) {
      title = "Solution";
    }
    text_ += '\n';
    *after_notes_ = false;
    if (!moves.empty() && !reads_as_game(title, moves)) {
      // It is no game, so it becomes notes, which may be read back as the level's own.
      add_notes(without_game_keys(title + '\n' + game.moves + '\n' + game.notes),
                /*touches_board=*/true);
      return;
    }
    if (moves.empty()) {
      // This line is the whole game, which `;;` would turn into a note.
      text_ += shape_of(title) == Shape::text ? "" : "; ";
    } else if (!is_plain_title(title)) {
      text_.append(literal_mark) += ' ';
    }
    text_ += title + '\n';
    add_moves(moves);
    notes_start_ = moves.empty() ? notes_start_ : text_.size();
    add_notes(game.notes, /*touches_board=*/false);
  }

  /// Lines break between two moves only, so each is a move list by itself.
  void add_moves(std::string_view moves) {
    while (!moves.empty()) {
      std::size_t end = std::max(move_line_length, moves.find_first_of("lurdLURD") + 1);
      while (end < moves.size() && !(is_letter(moves[end]) && !is_digit(moves[end - 1])) &&
             !(is_letter(moves[end - 1]) && has_any_of(moves.substr(end, 12), "lurdLURD"))) {
        ++end;
      }
      text_.append(moves.substr(0, end)) += '\n';
      moves.remove_prefix(std::min(end, moves.size()));
    }
  }

  Format format_;
  bool* after_notes_;
  std::string text_;
  std::size_t notes_start_ = 0;
};

}  // namespace

std::string write_text_header(const CollectionInfo& info, Format format, bool& after_notes) {
  return TextWriter(format, after_notes).header(info);
}

std::string write_text_level(const Level& level, Format format, bool is_first, bool& after_notes) {
  return TextWriter(format, after_notes).level(level, is_first);
}

}  // namespace soko::formats
