#include "soko/board.hpp"

#include <algorithm>
#include <stdexcept>

#include "base/wording.hpp"

namespace soko {
namespace {

template <class Predicate>
std::vector<Place> places_where(const Board& board, Predicate matches) {
  std::vector<Place> places;
  for (int row = 0; row < board.height(); ++row) {
    for (int column = 0; column < board.width(); ++column) {
      if (matches(board[{row, column}])) {
        places.push_back({row, column});
      }
    }
  }
  return places;
}

}  // namespace

std::optional<Tile> tile_from_xsb(char symbol) {
  switch (symbol) {
    case ' ':
    case '-':
    case '_':
      return Tile{};
    case '#':
      return Tile{.wall = true};
    case '.':
      return Tile{.goal = true};
    case '$':
      return Tile{.box = true};
    case '*':
      return Tile{.goal = true, .box = true};
    case '@':
      return Tile{.player = true};
    case '+':
      return Tile{.goal = true, .player = true};
    default:
      return std::nullopt;
  }
}

char to_xsb(Tile tile) {
  if (tile.wall) {
    return '#';
  }
  if (tile.box) {
    return tile.goal ? '*' : '$';
  }
  if (tile.player) {
    return tile.goal ? '+' : '@';
  }
  return tile.goal ? '.' : ' ';
}

Board::Board(int width, int height) : width_(width), height_(height) {
  if (width < 0 || height < 0 || std::int64_t{width} * height > max_board_squares) {
    throw std::invalid_argument("a board of " + std::to_string(width) + " by " +
                                std::to_string(height) + " is outside the limit of " +
                                std::to_string(max_board_squares) + " squares");
  }
  tiles_.resize(static_cast<std::size_t>(width) * static_cast<std::size_t>(height));
}

Board Board::from_xsb(std::string_view rows) {
  std::vector<std::string_view> lines;
  std::size_t width = 0;
  while (!rows.empty()) {
    const std::size_t end = std::min(rows.find('\n'), rows.size());
    lines.push_back(rows.substr(0, end));
    width = std::max(width, end);
    rows.remove_prefix(std::min(end + 1, rows.size()));
  }
  Board board(static_cast<int>(width), static_cast<int>(lines.size()));
  Place place;
  for (const std::string_view line : lines) {
    for (const char symbol : line) {
      const std::optional<Tile> tile = tile_from_xsb(symbol);
      if (!tile) {
        throw std::invalid_argument("unknown character at " + describe(place));
      }
      board[place] = *tile;
      ++place.column;
    }
    place = {place.row + 1, 0};
  }
  return board;
}

std::string Board::to_xsb() const {
  std::string text;
  for (int row = 0; row < height_; ++row) {
    for (int column = 0; column < width_; ++column) {
      text += soko::to_xsb((*this)[{row, column}]);
    }
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

std::vector<Place> Board::boxes() const {
  return places_where(*this, [](Tile tile) { return tile.box; });
}

std::vector<Place> Board::goals() const {
  return places_where(*this, [](Tile tile) { return tile.goal; });
}

std::vector<Place> Board::players() const {
  return places_where(*this, [](Tile tile) { return tile.player; });
}

std::optional<Fault> find_fault(const Board& board) {
  std::size_t players = 0;
  std::size_t boxes = 0;
  std::size_t goals = 0;
  for (int row = 0; row < board.height(); ++row) {
    for (int column = 0; column < board.width(); ++column) {
      const Tile tile = board[{row, column}];
      players += static_cast<std::size_t>(tile.player);
      boxes += static_cast<std::size_t>(tile.box);
      goals += static_cast<std::size_t>(tile.goal);
    }
  }
  if (players == 0) {
    return Fault{"no_player", "no player", {}};
  }
  if (players > 1) {
    return Fault{"many_players", count_of(players, "player", "players"), board.players()};
  }
  if (boxes == 0) {
    return Fault{"no_box", "no box", {}};
  }
  if (boxes != goals) {
    return Fault{"unequal_boxes_and_goals",
                 count_of(boxes, "box", "boxes") + " and " + count_of(goals, "goal", "goals"),
                 {}};
  }
  return std::nullopt;
}

}  // namespace soko
