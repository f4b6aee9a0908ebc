// SOK's reverse games. One starts with the boxes on the goals and the player where the level has
// them, and opens with a jump in brackets, which passes through anything. A capital pulls. It is
// won when the boxes are where the level has them, and the player can walk to the start.
#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "board/walk.hpp"
#include "formats/levels/notes.hpp"
#include "formats/moves/run_length.hpp"
#include "formats/moves/stored_moves.hpp"
#include "formats/text/strings.hpp"
#include "soko/games.hpp"

namespace soko::formats {
namespace {

constexpr std::string_view reverse_letters = "lurdLURD";

Place stepped(Place place, std::size_t heading) {
  constexpr std::array<Place, 4> steps = {{{0, -1}, {-1, 0}, {0, 1}, {1, 0}}};
  return {place.row + steps.at(heading % 4).row, place.column + steps.at(heading % 4).column};
}

class ReversePlay {
 public:
  explicit ReversePlay(const Board& level)
      : level_(level), board_(level), player_(level.players().front()) {
    for (const Place box : level.boxes()) {
      board_[box].box = false;
    }
    for (const Place goal : level.goals()) {
      board_[goal].box = true;
    }
    board_[player_].player = false;
  }

  Replay play(std::string_view moves) {
    std::optional<Place> take_off;
    for (const char letter : moves) {
      const bool is_move = letter != '[' && letter != ']';
      number_ += is_move ? 1 : 0;
      if (!is_move && (letter == '[') == take_off.has_value()) {
        return unmatched();
      }
      if (letter == '[') {
        take_off = player_;
      } else if (letter == ']' && !land(*std::exchange(take_off, std::nullopt))) {
        return illegal("bad_jump", "ends a jump where the player cannot be");
      } else if (is_move && take_off) {
        player_ = stepped(player_, reverse_letters.find(letter));
      } else if (is_move) {
        if (std::optional<Replay> fault = move(reverse_letters.find(letter))) {
          return std::move(*fault);
        }
      }
    }
    return take_off ? unmatched() : finish();
  }

 private:
  static Replay unmatched() {
    return {.reason = "bad_moves", .message = "the reverse game has an unmatched bracket"};
  }

  [[nodiscard]] bool is_free(Place place) const {
    return board_.contains(place) && !board_[place].wall && !board_[place].box;
  }

  [[nodiscard]] std::optional<std::string> walk(Place from, Place to) const {
    const int stride = board_.width() + 1;
    std::string steps;
    const auto is_open = [&](int square) { return is_free({square / stride, square % stride}); };
    const auto is_end = [&](int square) { return square == (to.row * stride) + to.column; };
    return WalkFinder(stride * board_.height(), stride)
                   .find((from.row * stride) + from.column, is_open, is_end, steps)
               ? std::optional(steps)
               : std::nullopt;
  }

  /// Once a box has moved, a jump may only spare the player a walk.
  bool land(Place take_off) {
    if (!is_free(player_) || backwards_.empty()) {
      return is_free(player_);
    }
    const std::optional<std::string> steps = walk(player_, take_off);
    if (steps) {
      backwards_.append(steps->rbegin(), steps->rend());
    }
    return steps.has_value();
  }

  std::optional<Replay> move(std::size_t letter) {
    const bool pulls = letter >= 4;
    const Place next = stepped(player_, letter);
    const Place behind = stepped(player_, letter + 2);
    if (!is_free(player_) || !is_free(next)) {
      const bool is_wall = !board_.contains(next) || board_[next].wall;
      return illegal(is_wall ? "walk_into_wall" : "walk_into_box",
                     is_wall ? "walks into a wall" : "walks into a box");
    }
    if (pulls && !(board_.contains(behind) && board_[behind].box)) {
      return illegal("nothing_to_pull", "has no box to pull");
    }
    if (pulls) {
      board_[behind].box = false;
      board_[player_].box = true;
    }
    if (pulls || !backwards_.empty()) {
      backwards_ += reverse_letters[(letter + 2) % 4];
    }
    player_ = next;
    return std::nullopt;
  }

  [[nodiscard]] Replay ended(Replay::Outcome outcome, const char* reason,
                             std::string message) const {
    Replay replay = {
        .outcome = outcome, .reason = reason, .message = std::move(message), .board = board_};
    if (is_free(player_)) {
      replay.board[player_].player = true;
    }
    return replay;
  }
  [[nodiscard]] Replay illegal(const char* reason, const char* what) const {
    Replay replay = ended(Replay::Outcome::illegal, reason,
                          "move " + std::to_string(number_) + " of the reverse game " + what);
    replay.first_illegal = std::max<std::int64_t>(number_, 1);
    return replay;
  }

  [[nodiscard]] Replay finish() const {
    const bool are_boxes_home = board_.boxes() == level_.boxes();
    const std::optional<std::string> opening =
        are_boxes_home ? walk(level_.players().front(), player_) : std::nullopt;
    if (!opening) {
      return ended(Replay::Outcome::unfinished, "boxes_off_goals",
                   are_boxes_home ? "the reverse game ends with the player shut off from the start"
                                  : "the reverse game does not bring the boxes to their start");
    }
    return verify(level_, *opening + std::string(backwards_.rbegin(), backwards_.rend()));
  }

  const Board& level_;
  Board board_;
  Place player_;
  std::int64_t number_ = 0;
  std::string backwards_;  // The forward moves, from the last push back.
};

}  // namespace

bool is_reverse(const Game& game) {
  return game.fault.empty() && game.moves.starts_with('[') && !has_any_of(game.moves, "{}");
}

Replay replay_reverse(const Board& board, std::string_view moves) {
  if (find_fault(board)) {
    return verify(board, "");
  }
  const Expansion plain = expand_runs(moves.substr(0, moves.find('*')), max_moves, white_space);
  if (plain.problem != Expansion::Problem::none || !has_only(plain.text, "lurdLURD[]")) {
    return {.reason = "bad_moves", .message = "the moves of the reverse game cannot be read"};
  }
  return ReversePlay(board).play(plain.text);
}

}  // namespace soko::formats

bool soko::stands_for_solution(const Game& game, const Board& board) {
  if (!formats::is_reverse(game)) {
    return game.is_solution();
  }
  return (formats::names_solution(game.title) && !formats::names_saved_game(game.title)) ||
         formats::solves(formats::replay_reverse(board, game.moves));
}
