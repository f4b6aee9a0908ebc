// Lines to blocks, and blocks to boards.
#include "formats/levels/board_finder.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "formats/levels/notes.hpp"
#include "formats/levels/squares.hpp"
#include "formats/text/strings.hpp"
#include "formats/text/unicode.hpp"

namespace soko::formats {
namespace {

// These bound the look-ahead, and keep the work linear whatever the input.
constexpr std::size_t longest_comment_block = 2000;
constexpr std::size_t most_blocks_joined = 256;
constexpr int most_wholeness_tests = 32;

/// Takes off e-mail quoting, and the marks of code blocks in Markdown and on forums.
Row unwrap(Line line, bool& has_seen_code_tag) {
  if (!unicode::is_ascii(line.text)) {
    line.text = unicode::with_plain_spaces(line.text);
  }
  std::string_view text = trim_end(line.text);
  std::size_t start = 0;
  for (std::string_view rest = trim_start(text); rest.starts_with('>');
       rest = trim_start(rest.substr(1))) {
    start = text.size() - rest.size() + 1;
  }
  text.remove_prefix(start);
  has_seen_code_tag = has_seen_code_tag || opens_code_tag(text);
  text = without_fences(text, has_seen_code_tag);
  const auto offset = static_cast<std::size_t>(text.data() - line.text.data());
  line.text.resize(offset + text.size());
  line.text.erase(0, offset);
  return {std::move(line.text), line.number, static_cast<int>(start) + 1};
}

/// For a line that is quoted as the boards around it are. Mailers put a space after the `>`.
void forget_quoting(TextLine& line) {
  if (std::exchange(line.is_quoted, false) && line.text.starts_with(' ')) {
    line.text.erase(0, 1);
  }
}

/// Without the quoting, and at most as much as a key needs.
std::string_view start_of(const Line& line) { return trim_start(line.text, " \t>").substr(0, 32); }

bool has_word(std::string_view text) {
  return std::search_n(text.begin(), text.end(), 3, true, [](char symbol, bool /*wanted*/) {
           return is_letter(symbol);
         }) != text.end();
}

/// In reasoning-gym's rows, `+` is a wall and `@` a box.
bool has_player(std::string_view row) {
  return has_any_of(row, is_reasoning_gym_row(row) ? "*%" : "@+pPS");
}

/// Rows on one line have bars, escaped line feeds or a list's commas between them.
bool may_be_whole_board(std::string_view row) {
  static constexpr SymbolSet row_separators("|\\,");
  return row_separators.count_in(trim(row, "|,")) > 0;
}

/// Three or more rows that wall in some floor: a level, though it has no pieces.
bool is_empty_room(const std::vector<Row>& lines) {
  std::vector<std::string_view> rows;
  for (const Row& line : lines) {
    const std::vector<std::string_view> packed = split(line.text, '|');
    rows.insert(rows.end(), packed.begin(), packed.end());
  }
  const auto count = [&](auto matches) { return std::count_if(rows.begin(), rows.end(), matches); };
  return count([](std::string_view row) { return has(row, "#"); }) >= 3 && count(has_word) == 0 &&
         count([](std::string_view row) { return has_any_of(trim(row, " \t-_"), " -_"); }) > 0;
}

void refuse_if_split(const std::vector<Row>& rows, Level& level) {
  std::optional<std::string> split = find_split(rows);
  if (!split) {
    return;
  }
  refuse(level, "split_board", std::move(*split));
  level.unread_rows.clear();
  for (const Row& row : rows) {
    if (&row != rows.data() && row.line > (&row - 1)->line + 1) {
      level.unread_rows.emplace_back();
    }
    level.unread_rows.push_back(row.text);
  }
}

/// A `>` on some rows only may be a slip, and taking it off has moved them.
void note_uneven_quoting(const std::vector<Row>& rows, Drawing& drawing) {
  const auto is_quoted = [](const Row& row) { return row.column > 1; };
  const auto quoted = std::find_if(rows.begin(), rows.end(), is_quoted);
  if (quoted != rows.end() && !std::all_of(rows.begin(), rows.end(), is_quoted)) {
    drawing.guesses.push_back(
        {"stray_sign", "the '>' at " + on_line(quoted->line) + " was taken as e-mail quoting", {}});
  }
}

struct Span {
  std::size_t begin;
  std::size_t end;

  friend bool operator==(const Span&, const Span&) = default;
};

/// `accepts` takes the index of one of `count` rows.
template <class Predicate>
Span widen(Span span, std::size_t count, Predicate accepts) {
  while (span.begin > 0 && accepts(span.begin - 1)) {
    --span.begin;
  }
  while (span.end < count && accepts(span.end)) {
    ++span.end;
  }
  return span;
}

/// The rows of a run that are its board: the sure ones, and those around them that it needs.
std::pair<Span, Drawing> find_board(const std::vector<Row>& rows, const std::vector<Shape>& shapes,
                                    const DrawingReader& drawings) {
  const auto read = [&](Span span) {
    return std::pair(span, drawings.read({rows.data() + span.begin, span.end - span.begin}));
  };
  const auto is_sure = [](Shape shape) { return shape == Shape::row || shape == Shape::damaged; };
  const auto first = std::find_if(shapes.begin(), shapes.end(), is_sure);
  if (first == shapes.end()) {
    return read({0, rows.size()});
  }
  const auto last = std::find_if(shapes.rbegin(), shapes.rend(), is_sure).base();
  auto core = read({static_cast<std::size_t>(first - shapes.begin()),
                    static_cast<std::size_t>(last - shapes.begin())});
  const bool is_enclosed = core.second.is_enclosed;
  if (!is_enclosed) {
    const Span span = widen(core.first, rows.size(),
                            [&](std::size_t row) { return shapes[row] == Shape::mixed; });
    core = span == core.first ? std::move(core) : read(span);
  }
  // Doubtful lines join unless they spoil a playable board; the most of them is tried first.
  // Outside a whole wall, only what a program would draw there is a row: `_X_O`, but not `B`.
  // Around a table, the others are its heading.
  const bool is_table = is_enclosed && core.second.had_layout;
  for (const bool only_floor : {is_table, true}) {
    const Span span = widen(core.first, rows.size(), [&](std::size_t row) {
      return shapes[row] == Shape::floor ||
             (!only_floor && (!is_enclosed || is_drawn_in_one_dialect(rows[row].text)));
    });
    if (span == core.first) {
      continue;
    }
    auto wider = read(span);
    if (is_table ? wider.second.is_playable() && wider.second.is_enclosed && wider.second.had_layout
                 : wider.second.is_playable() ||
                       (only_floor && !is_enclosed && !core.second.is_playable())) {
      return wider;
    }
  }
  return core;
}

template <class Item>
std::vector<Item> take_front(std::vector<Item>& items, std::size_t count) {
  const auto end = items.begin() + static_cast<std::ptrdiff_t>(count);
  std::vector<Item> front(std::make_move_iterator(items.begin()), std::make_move_iterator(end));
  items.erase(items.begin(), end);
  return front;
}

}  // namespace

BoardFinder::BoardFinder(TextLines& lines, const ReadOptions& options)
    : lines_(&lines), drawings_(options) {}

std::optional<FoundBoard> BoardFinder::next(std::vector<TextLine>& before) {
  std::size_t bytes = 0;
  for (; peek(0) != nullptr; blocks_.pop_front()) {
    join_fragments();
    Block& block = blocks_.front();
    if (is_level(block) || is_only_row()) {
      has_found_board_ = true;
      last_board_was_quoted_ = block.rows.front().column > 1;
      if (last_board_was_quoted_) {
        std::for_each(before.begin(), before.end(), forget_quoting);
      }
      Drawing& drawing = *block.drawing;
      note_uneven_quoting(block.rows, drawing);
      FoundBoard found = {{}, block.rows.back().line, drawing.is_enclosed, drawing.players > 0};
      found.level = drawings_.accept(std::move(drawing));
      blocks_.pop_front();
      return found;
    }
    for (Row& row : block.rows) {
      // A long stretch of empty lines says no more than three do.
      if (row.text.empty() && before.size() >= 3 &&
          std::all_of(before.end() - 3, before.end(), [](auto& one) { return one.text.empty(); })) {
        continue;
      }
      bytes += row.text.size() + (4 * sizeof(TextLine));
      if (!lines_->may_hold(bytes, [&] {
            return "the text between two boards, at " + on_line(row.line) + ',';
          })) {
        before.clear();
        return std::nullopt;
      }
      before.push_back({std::move(row.text), row.line, row.column > 1, block.is_in_comment_block});
      if (last_board_was_quoted_) {
        forget_quoting(before.back());
      }
    }
  }
  return std::nullopt;
}

BoardFinder::Block* BoardFinder::peek(std::size_t ahead) {
  while (blocks_.size() <= ahead) {
    if (!scan()) {
      return nullptr;
    }
  }
  return &blocks_[ahead];
}

bool BoardFinder::scan() {
  std::optional<Line> line = lines_->next();
  if (!line) {
    const bool has_run = !run_.rows.empty();
    close_run(run_.rows.size());
    return has_run;
  }
  const bool is_cut = line->is_cut;
  Row row = unwrap(std::move(*line), has_seen_code_tag_);
  notice_comment_block(row);
  const bool is_in_comment_block = row.line <= comment_block_end_;
  const std::optional<std::string> in_xsb = drawings_.translated(row.text);
  const Shape shape = is_in_comment_block ? Shape::text : shape_of(in_xsb ? *in_xsb : row.text);
  if (shape != Shape::text) {
    gather(std::move(row), shape);
    return true;
  }
  close_run(run_.rows.size());
  if (is_cut) {
    lines_->stop("the text at " + on_line(row.line) + " is past the limit of 1 MB for a note");
  } else {
    add_text(std::move(row), is_in_comment_block);
  }
  return true;
}

/// A `Comment:` hides what follows only if its end is in sight, or it would swallow levels.
void BoardFinder::notice_comment_block(const Row& row) {
  if (row.line <= comment_block_end_ || !opens_comment_block(row.text)) {
    return;
  }
  const bool may_be_one_line = !row.text.ends_with(':');
  for (std::size_t ahead = 0; ahead < longest_comment_block; ++ahead) {
    const Line* const line = lines_->peek(ahead);
    if (line == nullptr || opens_comment_block(start_of(*line)) ||
        (may_be_one_line && start_of(*line).empty())) {
      return;
    }
    if (closes_comment_block(start_of(*line))) {
      comment_block_end_ = line->number;
      return;
    }
  }
}

/// Adds a line to the run. Boards with only a rule or a short title between them part here.
void BoardFinder::gather(Row row, Shape shape) {
  if (whole_rows_ > 0 && shape == Shape::row &&
      has_player(drawings_.translated(row.text).value_or(row.text))) {
    close_run(whole_rows_);
  } else if (whole_rows_ == 0 && !run_.rows.empty() && run_.shapes.back() == Shape::row &&
             (shape != Shape::row || may_be_whole_board(run_.rows.back().text)) &&
             ++wholeness_tests_ <= most_wholeness_tests) {
    const Drawing drawing = drawings_.read(run_.rows);
    if (drawing.is_enclosed && drawing.players == 1) {
      whole_rows_ = run_.rows.size();
      gather(std::move(row), shape);
      return;
    }
  }
  // Past this size the board will be refused anyway, so the rest need not be held.
  if (run_bytes_ <= 2 * max_drawing_bytes && run_.rows.size() <= 2 * max_board_squares) {
    run_bytes_ += row.text.size();
    run_.rows.push_back(std::move(row));
    run_.shapes.push_back(shape);
  } else {
    run_.shapes.front() = run_.shapes.back() = Shape::row;
  }
}

void BoardFinder::close_run(std::size_t count) {
  if (count == 0) {
    return;
  }
  std::vector<Row> rows = take_front(run_.rows, count);
  std::vector<Shape> shapes = take_front(run_.shapes, count);
  run_bytes_ = whole_rows_ = 0;
  wholeness_tests_ = 0;

  auto [span, drawing] = find_board(rows, shapes, drawings_);
  for (Row& row : take_front(rows, span.begin)) {
    add_text(std::move(row));
  }
  take_front(shapes, span.begin);
  shapes.resize(span.end - span.begin);
  std::vector<Row> board_rows =
      shapes.size() == rows.size() ? std::exchange(rows, {}) : take_front(rows, shapes.size());
  blocks_.push_back({std::move(board_rows), std::move(shapes), std::move(drawing)});
  for (Row& row : rows) {
    add_text(std::move(row));
  }
}

void BoardFinder::add_text(Row row, bool is_in_comment_block) {
  Block& block = blocks_.emplace_back();
  block.rows.push_back(std::move(row));
  block.is_in_comment_block = is_in_comment_block;
}

/// Where empty or garbled lines have cut one board into open pieces, makes them one level again.
void BoardFinder::join_fragments() {
  const auto is_fragment = [](const Block& block) {
    return block.drawing && !block.drawing->is_enclosed && !block.drawing->is_too_large;
  };
  if (blocks_.front().is_settled || !is_fragment(blocks_.front()) ||
      std::find(blocks_.front().shapes.begin(), blocks_.front().shapes.end(), Shape::row) ==
          blocks_.front().shapes.end()) {
    return;
  }
  std::vector<Row> rows = blocks_.front().rows;
  int players = blocks_.front().drawing->players;
  for (std::size_t ahead = 1; ahead < most_blocks_joined && peek(ahead) != nullptr; ++ahead) {
    Block& block = blocks_[ahead];
    if (block.is_blank()) {
      continue;
    }
    if (!block.drawing) {
      // A garbled row has rows directly above and below it.
      if (!blocks_[ahead - 1].drawing || peek(ahead + 1) == nullptr ||
          !blocks_[ahead + 1].drawing) {
        return;
      }
    } else if (players += block.drawing->players; !is_fragment(block) || players > 1) {
      return;
    }
    block.is_settled = true;
    rows.insert(rows.end(), block.rows.begin(), block.rows.end());
    Drawing drawing = drawings_.read(rows);
    if (drawing.is_too_large) {
      return;
    }
    if (block.drawing && drawing.is_enclosed) {
      refuse_if_split(rows, drawing.level);
      blocks_.erase(blocks_.begin(), blocks_.begin() + static_cast<std::ptrdiff_t>(ahead));
      std::vector<Shape> shapes(rows.size(), Shape::row);
      blocks_.front() = {std::move(rows), std::move(shapes), std::move(drawing)};
      return;
    }
  }
}

bool BoardFinder::is_level(const Block& block) const {
  if (!block.drawing) {
    return false;
  }
  const Drawing& drawing = *block.drawing;
  const auto count = [&](auto... wanted) {
    return std::count_if(block.shapes.begin(), block.shapes.end(),
                         [=](Shape shape) { return ((shape == wanted) || ...); });
  };
  const std::string& first = block.rows.front().text;
  if (drawing.is_playable() || drawing.level.fault->reason == "ambiguous_format") {
    // A word can be a board in letters by chance.
    return drawings_.is_forced() || block.rows.size() > 1 || has_any_of(first, "#$*_-|") ||
           has(first, "√");
  }
  const auto sure_rows = count(Shape::row, Shape::damaged);
  if (drawing.is_too_large) {
    return sure_rows > 0;
  }
  if (drawing.pieces == 0) {
    return sure_rows >= std::min<std::ptrdiff_t>(3, std::ssize(block.rows)) &&
           is_empty_room(block.rows);
  }
  if (block.rows.size() == 1) {
    const bool is_packed = std::count(first.begin(), first.end(), '|') >= 2 && has(first, "#");
    return is_packed || (sure_rows > 0 && drawing.players > 0 && first.ends_with('#') &&
                         trim_start(first).starts_with('#'));
  }
  return sure_rows > 0 || count(Shape::mixed) >= 3 ||
         (drawing.is_enclosed && drawing.players > 0 && block.rows.size() >= 3);
}

bool BoardFinder::may_hold_row(std::string_view line) const {
  return formats::may_hold_row(drawings_.translated(line).value_or(std::string(line)));
}

/// A lone row such as `#$.#` is taken for decoration, unless it ends an input that has no board.
bool BoardFinder::is_only_row() {
  const Block& block = blocks_.front();
  if (has_found_board_ || !block.drawing || block.drawing->pieces == 0 || block.rows.size() > 1 ||
      block.shapes.front() != Shape::row) {
    return false;
  }
  for (std::size_t ahead = 1; peek(ahead) != nullptr; ++ahead) {
    if (ahead == most_blocks_joined || !blocks_[ahead].is_blank()) {
      return false;
    }
  }
  return true;
}

}  // namespace soko::formats
