// Whether a certificate is of a level that the user gives.
#include <algorithm>
#include <tuple>
#include <utility>

#include "level.hpp"

namespace checker {
namespace {

constexpr std::string_view blanks = " \t";
constexpr std::string_view symbols = "#@+$*. -_";
// SOK's other ways to write some of those, and what they stand for.
constexpr std::string_view synonyms = "-_WpPbB";
constexpr std::string_view meanings = "  #@+$*";

constexpr std::size_t most_symbols = std::size_t{4} * most_squares;
constexpr int deepest_group = 20;

using Rows = std::vector<std::string_view>;

bool is_digit(char symbol) { return symbol >= '0' && symbol <= '9'; }

/// As in `5#|#@$.#|5#`, where a count repeats the next symbol or `(group)`, and a bar ends a row.
bool is_run_length(std::string_view line) {
  return line.find_first_not_of("#@+$*. -_WpPbB()|0123456789") == std::string_view::npos &&
         line.find_first_of("|0123456789") != std::string_view::npos &&
         line.find_first_of("#W") != std::string_view::npos && !is_digit(line.back());
}

/// Takes symbols and groups off `line`, up to a `)`. Past the largest board it gives up, with a
/// `?`.
std::string expand(std::string_view& line, int depth = 0) {
  std::string text;
  while (!line.empty() && line.front() != ')') {
    std::size_t count = is_digit(line.front()) ? 0 : 1;
    for (; is_digit(line.front()) && count <= most_symbols; line.remove_prefix(1)) {
      count = (10 * count) + static_cast<std::size_t>(line.front() - '0');
    }
    std::string part(1, line.front());
    line.remove_prefix(1);
    if (part == "(" && depth < deepest_group) {
      part = expand(line, depth + 1);
      part += line.starts_with(')') ? "" : "?";
      line.remove_prefix(line.empty() ? 0 : 1);
    }
    if (count == 0 || text.size() + (std::uint64_t{count} * part.size()) > most_symbols) {
      line = {};
      return "?";
    }
    for (; count > 0; --count) {
      text += part;
    }
  }
  return text;
}

/// A line between walls is a row whatever it holds, so that no part of a board passes for all.
bool is_row(std::string_view line) {
  line.remove_prefix(std::min(line.find_first_not_of(blanks), line.size()));
  const auto has_only = [&](std::string_view allowed) {
    return !line.empty() && line.find_first_not_of(allowed) == std::string_view::npos;
  };
  return has_only(symbols) || is_run_length(line) ||
         (line.starts_with('#') && line.ends_with('#')) ||
         (has_only("#@+$*. -_WpPbB") && line.find_first_of("#W") != std::string_view::npos);
}

/// Each run of rows that has a player, or a box among walls. Other runs are decoration.
std::vector<Rows> boards_in(std::string_view text) {
  text.remove_prefix(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
  const char line_end = text.find('\n') == std::string_view::npos ? '\r' : '\n';
  std::vector<Rows> boards;
  Rows rows;
  for (std::size_t start = 0; start <= text.size() || !rows.empty();) {
    std::string_view line = text.substr(std::min(start, text.size()));
    line = line.substr(0, line.find(line_end));
    start += line.size() + 1;
    line = line.substr(0, line.find_last_not_of(" \t\r") + 1);
    if (is_row(line)) {
      rows.push_back(line);
      continue;
    }
    const auto has_any = [&](const char* wanted) {
      return std::ranges::any_of(rows, [&](std::string_view row) {
        return row.find_first_of(wanted) != std::string_view::npos;
      });
    };
    if (has_any("@") || (has_any("#W") && has_any(rows.size() > 1 ? "+$*pPbB" : "+pP"))) {
      boards.push_back(rows);
    }
    rows.clear();
  }
  return boards;
}

/// With only its width and squares. Nothing unless the rows are XSB with one player.
std::optional<Certificate> board_of(const Rows& lines) {
  std::vector<std::string> rows;
  std::size_t size = 0;
  for (std::string_view line : lines) {
    const std::string text =
        is_run_length(line) ? expand(line) : std::string(std::exchange(line, {}));
    size += text.size();
    if (!line.empty() || size > most_symbols) {
      return std::nullopt;
    }
    for (std::size_t start = 0; start < text.size(); start += rows.back().size() + 1) {
      rows.push_back(text.substr(start, text.find('|', start) - start));
    }
  }
  std::size_t indent = std::string_view::npos;
  std::size_t end = 0;
  for (const std::string_view row : rows) {
    indent = std::min(indent, row.find_first_not_of(blanks));
    end = std::max(end, row.size());
  }
  if (indent > end || (end - indent) * rows.size() > most_symbols) {
    return std::nullopt;
  }
  Certificate board;
  board.width = static_cast<int>(end - indent);
  for (const std::string_view row : rows) {
    const std::string_view drawn = row.substr(std::min(indent, row.size()));
    board.squares.append(drawn).append(end - indent - drawn.size(), ' ');
  }
  for (char& symbol : board.squares) {
    const std::size_t synonym = synonyms.find(symbol);
    symbol = synonym == std::string_view::npos ? symbol : meanings[synonym];
  }
  const auto players =
      std::ranges::count(board.squares, '@') + std::ranges::count(board.squares, '+');
  const bool is_xsb = board.squares.find_first_not_of(symbols) == std::string::npos;
  return is_xsb && players == 1 ? std::optional(board) : std::nullopt;
}

/// All that bears on play: the floor that the player is not walled off from, and every box and
/// goal, each by where it lies from the player.
std::vector<std::tuple<int, int, char>> essence_of(const Certificate& board) {
  const Level level(board);
  const std::vector<int> steps = level.walk(level.player, {});
  std::vector<std::tuple<int, int, char>> squares;
  for (int square = 0; square < level.area; ++square) {
    const char symbol = board.squares[square];
    if (steps[square] >= 0 || (symbol != ' ' && symbol != '#')) {
      squares.emplace_back((square / board.width) - (level.player / board.width),
                           (square % board.width) - (level.player % board.width), symbol);
    }
  }
  return squares;
}

}  // namespace

std::size_t find_level(const Certificate& certificate, std::string_view levels,
                       std::optional<std::size_t> only) {
  const std::string advice = "; `soko convert --to xsb` rewrites other formats and encodings";
  const std::vector<Rows> boards = boards_in(levels);
  if (boards.empty()) {
    throw Unreadable("the levels' file has no board in plain XSB" + advice);
  }
  if (only > boards.size()) {
    throw Unreadable("the levels' file ends with level " + std::to_string(boards.size()));
  }
  const auto wanted = essence_of(certificate);
  std::size_t unread = 0;
  for (std::size_t number = only.value_or(1); number <= only.value_or(boards.size()); ++number) {
    const std::optional<Certificate> board = board_of(boards[number - 1]);
    if (board && essence_of(*board) == wanted) {
      return number;
    }
    unread = board || unread != 0 ? unread : number;
  }
  if (unread != 0) {
    throw Unreadable("it is of no level that could be read, and level " + std::to_string(unread) +
                     " is not plain XSB with one player" + advice);
  }
  throw Rejected("it is a certificate of another level");
}

}  // namespace checker
