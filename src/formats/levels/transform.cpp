#include "soko/transform.hpp"

#include <algorithm>
#include <cstdlib>
#include <stdexcept>
#include <vector>

#include "formats/levels/canonical.hpp"
#include "formats/levels/region.hpp"
#include "formats/moves/stored_moves.hpp"

namespace soko {
namespace {

int quarters_of(Orientation orientation) { return ((orientation.quarter_turns % 4) + 4) % 4; }

Place turned_place(Place place, const Board& board, Orientation orientation) {
  int width = board.width();
  int height = board.height();
  for (int turn = 0; turn < quarters_of(orientation); ++turn) {
    place = {place.column, height - 1 - place.row};
    std::swap(width, height);
  }
  return {place.row, orientation.mirrored ? width - 1 - place.column : place.column};
}

/// A game of several players starts with the top left one, who is another after turning. So this
/// switch comes before its moves.
std::string switch_to_first_player(const Board& board, const Board& after,
                                   Orientation orientation) {
  const std::vector<Place> players = board.players();
  if (players.size() < 2) {
    return "";
  }
  const Place from = after.players().front();
  const Place to = turned_place(players.front(), board, orientation);
  const std::string path = std::string(static_cast<std::size_t>(to.row - from.row), 'd') +
                           std::string(static_cast<std::size_t>(std::abs(to.column - from.column)),
                                       to.column < from.column ? 'l' : 'r');
  return path.empty() ? "" : '{' + path + '}';
}

}  // namespace

Board turned(const Board& board, Orientation orientation) {
  Board result = quarters_of(orientation) % 2 == 0 ? Board(board.width(), board.height())
                                                   : Board(board.height(), board.width());
  for (Place place; place.row < board.height(); ++place.row) {
    for (place.column = 0; place.column < board.width(); ++place.column) {
      result[turned_place(place, board, orientation)] = board[place];
    }
  }
  return result;
}

std::string turned(std::string_view moves, Orientation orientation) {
  constexpr std::string_view clockwise = "urdlURDL";
  const auto quarters = static_cast<std::size_t>(quarters_of(orientation));
  std::string result(moves);
  for (char& letter : result) {
    if (const std::size_t at = clockwise.find(letter); at != std::string_view::npos) {
      const std::size_t heading = (at + quarters) % 4;
      letter = clockwise[(at / 4 * 4) + (orientation.mirrored ? (4 - heading) % 4 : heading)];
    }
  }
  return result;
}

Level turned(const Level& level, Orientation orientation) {
  if (!level.unread_rows.empty()) {
    throw FormatError("its rows are not a board");
  }
  Level result = level;
  result.board = turned(level.board, orientation);
  for (Game& game : result.games) {
    if (!game.fault.empty() ||
        game.moves.find_first_not_of("urdlURDL0123456789()[]{}*") != std::string::npos) {
      throw FormatError("one of its games cannot be read" +
                        (game.fault.empty() ? "" : ": " + game.fault));
    }
    game.moves = switch_to_first_player(level.board, result.board, orientation) +
                 turned(game.moves, orientation);
  }
  return result;
}

Board trimmed(const Board& board) {
  std::vector<formats::Region> regions;
  const auto is_reached = [&](Place place) {
    return std::any_of(regions.begin(), regions.end(),
                       [&](const formats::Region& region) { return region.contains(place); });
  };
  for (const Place player : board.players()) {
    if (!is_reached(player)) {
      regions.emplace_back(board, player);
    }
  }
  if (regions.empty()) {
    return board;
  }
  // A piece out of reach is the author's ornament, and keeps its walls too.
  const auto is_floor = [&](Place place) {
    return board.contains(place) && (is_reached(place) || board[place].box || board[place].goal);
  };
  const auto stays = [&](Place place) {
    bool touches_floor = false;
    for (int near = 0; near < 9 && !touches_floor; ++near) {
      touches_floor = is_floor({place.row + (near / 3) - 1, place.column + (near % 3) - 1});
    }
    return board[place].wall ? touches_floor : is_floor(place);
  };
  return formats::cut_out(board, stays, Tile{});
}

Level after_moves(const Level& level, std::string_view moves) {
  const Replay made = verify(level.board, moves);
  if (made.outcome == Replay::Outcome::invalid || made.first_illegal) {
    throw std::invalid_argument(made.message);
  }
  if (made.moves.empty()) {
    return level;
  }
  Level rest = level;
  rest.board = made.board;
  rest.games.clear();
  for (const Game& game : level.games) {
    const Replay whole = formats::replay_stored(level.board, game);
    if (formats::solves(whole) && whole.moves.starts_with(made.moves) &&
        whole.moves != made.moves) {
      // Its title and notes speak of the whole.
      rest.games.push_back({"Solution", whole.moves.substr(made.moves.size())});
    }
  }
  return rest;
}

std::optional<Orientation> find_orientation(const Board& from, const Board& to) {
  if (from.players().size() != 1 || to.players().size() != 1) {
    return std::nullopt;
  }
  const Board source = without_decoration(from);
  const Board target = without_decoration(to);
  for (int way = 0; way < 8; ++way) {
    if (const Orientation orientation = {way % 4, way >= 4};
        turned(source, orientation) == target) {
      return orientation;
    }
  }
  return std::nullopt;
}

bool take_games(Level& level, const Level& other) {
  const std::optional<Orientation> orientation = find_orientation(other.board, level.board);
  if (!orientation) {
    return false;
  }
  for (Game game : other.games) {
    if (game.fault.empty()) {
      game.moves = turned(game.moves, *orientation);
    }
    if (std::find(level.games.begin(), level.games.end(), game) == level.games.end()) {
      level.games.push_back(std::move(game));
    }
  }
  return true;
}

}  // namespace soko
