#include "exact/room.hpp"

#include <algorithm>

#include "board/playable.hpp"

namespace soko::research {

std::u16string packed(const Position& position) {
  std::u16string key(position.boxes.begin(), position.boxes.end());
  key += static_cast<char16_t>(position.player);
  return key;
}

Room::Room(const Board& board)
    : grid_(playable_grid(board)),
      bare_(board),
      squares_(1),
      cells_(static_cast<std::size_t>(board.width()) * board.height()),
      neighbours_(1) {
  std::vector<Cell> by_grid_square(grid_.size());
  for (const Square square : grid_.floor()) {
    const Place place = grid_.place_of(square);
    const auto cell = static_cast<Cell>(squares_.size());
    squares_.push_back(static_cast<std::uint32_t>((place.row * board.width()) + place.column));
    cells_[squares_.back()] = cell;
    by_grid_square[square] = cell;
    bare_[place] = {.goal = board[place].goal};
    if (board[place].goal) {
      goals_.push_back(cell);
    }
  }
  neighbours_.resize(squares_.size());
  for (int action = 0; action < action_count; ++action) {
    const Heading heading = grid_.heading_of(action_letters[action]);
    for (const Square square : grid_.floor()) {
      neighbours_[by_grid_square[square]][action] = by_grid_square[grid_.next(square, heading)];
    }
  }
  for (std::size_t square = 0; square < cells_.size(); ++square) {
    const Tile tile = board[place_at(square)];
    is_hopeless_ |= cells_[square] == 0 && tile.box != tile.goal;
  }
}

Place Room::place_at(std::size_t square) const {
  return {static_cast<int>(square) / bare_.width(), static_cast<int>(square) % bare_.width()};
}

std::string Room::key() const {
  // Walls may part the floor, and any one cell says which part is the player's.
  return bare_.to_xsb() + std::to_string(bare_.width()) + ' ' + std::to_string(squares_[1]);
}

Position Room::position_of(const Board& board) const {
  Position position;
  for (std::size_t cell = 1; cell < squares_.size(); ++cell) {
    const Tile tile = board[place_at(squares_[cell])];
    if (tile.player) {
      position.player = static_cast<Cell>(cell);
    } else if (tile.box) {
      position.boxes.push_back(static_cast<Cell>(cell));
    }
  }
  return position;
}

Board Room::board_of(const Position& position) const {
  Board board = bare_;
  board[place_at(squares_[position.player])].player = true;
  for (const Cell box : position.boxes) {
    board[place_at(squares_[box])].box = true;
  }
  return board;
}

Moved Room::play(Position& position, int action) const {
  std::vector<Cell>& boxes = position.boxes;
  auto box = boxes.end();
  const Move move = move_from(
      position.player, [&](Cell cell) { return next(cell, action); },
      [&](Cell cell) {
        const auto found = cell == 0 ? boxes.end() : std::find(boxes.begin(), boxes.end(), cell);
        box = std::min(box, found);
        return cell == 0              ? Occupant::wall
               : found == boxes.end() ? Occupant::nothing
                                      : Occupant::box;
      });
  if (move.moved == Moved::box) {
    *box = move.beyond;
    std::sort(boxes.begin(), boxes.end());
  }
  position.player = move.moved == Moved::nothing ? position.player : move.ahead;
  return move.moved;
}

}  // namespace soko::research
