#include "formats/levels/canonical.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>
#include <vector>

#include "formats/levels/region.hpp"

namespace soko {
namespace {

/// One of the eight ways to turn and mirror a board, without a copy.
class View {
 public:
  View(const Board& board, unsigned symmetry) : board_(&board), symmetry_(symmetry) {}

  [[nodiscard]] int width() const { return swaps_axes() ? board_->height() : board_->width(); }
  [[nodiscard]] int height() const { return swaps_axes() ? board_->width() : board_->height(); }

  Tile operator[](Place place) const {
    const int row = (symmetry_ & 1U) != 0 ? height() - 1 - place.row : place.row;
    const int column = (symmetry_ & 2U) != 0 ? width() - 1 - place.column : place.column;
    return (*board_)[swaps_axes() ? Place{column, row} : Place{row, column}];
  }

  [[nodiscard]] bool comes_before(const View& other) const {
    if (width() != other.width()) {
      return width() > other.width();
    }
    for (Place place; place.row < height(); ++place.row) {
      for (place.column = 0; place.column < width(); ++place.column) {
        const int difference = formats::code_of((*this)[place]) - formats::code_of(other[place]);
        if (difference != 0) {
          return difference < 0;
        }
      }
    }
    return false;
  }

 private:
  [[nodiscard]] bool swaps_axes() const { return (symmetry_ & 4U) != 0; }

  const Board* board_;
  unsigned symmetry_;
};

Board least_view_of(const Board& bare) {
  View least(bare, 0);
  for (unsigned symmetry = 1; symmetry < 8; ++symmetry) {
    if (const View view(bare, symmetry); view.comes_before(least)) {
      least = view;
    }
  }
  Board canonical(least.width(), least.height());
  for (Place place; place.row < canonical.height(); ++place.row) {
    for (place.column = 0; place.column < canonical.width(); ++place.column) {
      canonical[place] = least[place];
    }
  }
  return canonical;
}

/// A seed's split of levels is drawn from these numbers, so they must stay as they are.
char spelling_of(Tile tile, Likeness likeness) {
  const bool is_goal = tile.goal && likeness < Likeness::walls;
  if (tile.wall) {
    return 0;
  }
  if (tile.player && likeness < Likeness::boxes) {
    return is_goal ? 6 : 5;
  }
  if (tile.box && likeness < Likeness::room) {
    return is_goal ? 3 : 4;
  }
  return is_goal ? 2 : 1;
}

}  // namespace

Board without_decoration(const Board& board) {
  const std::vector<Place> players = board.players();
  if (players.size() != 1) {
    throw std::invalid_argument("only a board with one player has a canonical form");
  }
  const formats::Region region(board, players.front());
  // A loose box or an empty goal out of reach is not decoration, and stays.
  const auto stays = [&](Place place) {
    return (int{region.contains(place)} | int{board[place].box != board[place].goal}) != 0;
  };
  return formats::cut_out(board, stays, {.wall = true});
}

Board canonical_board(const Board& board) { return least_view_of(without_decoration(board)); }

void fill_dead_ends(Board& board) {
  const auto is_open = [&](Place place) { return board.contains(place) && !board[place].wall; };
  for (Place start; start.row < board.height(); ++start.row) {
    for (start.column = 0; start.column < board.width(); ++start.column) {
      for (Place place = start; board[place] == Tile{};) {
        const auto [row, column] = place;
        const std::array<Place, 4> sides = {
            {{row - 1, column}, {row, column - 1}, {row, column + 1}, {row + 1, column}}};
        if (std::count_if(sides.begin(), sides.end(), is_open) != 1) {
          break;
        }
        board[place].wall = true;
        place = *std::find_if(sides.begin(), sides.end(), is_open);
      }
    }
  }
}

Board canonical_core(const Board& board) {
  Board core = without_decoration(board);
  core[core.players().front()].player = false;
  fill_dead_ends(core);
  return least_view_of(
      formats::cut_out(core, [&](Place place) { return !core[place].wall; }, {.wall = true}));
}

std::string least_spelling(const Board& canonical, Likeness likeness) {
  const int width = canonical.width();
  const int height = canonical.height();
  std::string squares;
  for (Place place; place.row < height; ++place.row) {
    for (place.column = 0; place.column < width; ++place.column) {
      squares += spelling_of(canonical[place], likeness);
    }
  }
  std::string least;
  std::string spelling;
  // The canonical board is never higher than wide, so only a square one can be transposed.
  for (int symmetry = 0; symmetry < (width == height ? 8 : 4); ++symmetry) {
    spelling.clear();
    for (int row = 0; row < height; ++row) {
      for (int column = 0; column < width; ++column) {
        const int y = (symmetry & 1) != 0 ? height - 1 - row : row;
        const int x = (symmetry & 2) != 0 ? width - 1 - column : column;
        spelling += squares[(symmetry & 4) != 0 ? (x * width) + y : (y * width) + x];
      }
    }
    if (symmetry == 0 || spelling < least) {
      least.swap(spelling);
    }
  }
  return least + ' ' + std::to_string(width);
}

}  // namespace soko
