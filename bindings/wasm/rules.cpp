// What is asked between two frames: the rules, and the way to a square.
#include <stdexcept>
#include <utility>

#include "protocol.hpp"
#include "soko/hint.hpp"
#include "soko/level.hpp"
#include "soko/magnetic.hpp"
#include "soko/steering.hpp"
#include "soko/verify.hpp"

namespace soko::web {
namespace {

Json play_classic(const Board& board, const std::string& moves) {
  const Replay replay = verify(board, moves);
  if (replay.outcome == Replay::Outcome::invalid) {
    throw std::invalid_argument(replay.message);
  }
  return {{"rows", rows_of(replay.board)},
          {"moves", replay.moves},
          {"pushes", replay.metrics.pushes},
          {"solved", replay.outcome == Replay::Outcome::solved},
          {"illegal", replay.first_illegal ? replay.message : ""},
          {"broken", false},
          {"legalPushes", ""}};
}

Json play_magnetic(const Board& board, const std::string& moves) {
  MagneticGame game(board);
  std::vector<MagneticPush> made;
  std::string illegal;
  for (const MagneticPush push : parse_magnetic_pushes(moves)) {
    if (const std::optional<Fault> fault = game.push(push)) {
      illegal = "push " + std::to_string(made.size() + 1) + ": " + fault->message;
      break;
    }
    made.push_back(push);
  }
  return {{"rows", rows_of(game.board())},
          {"moves", format_magnetic_pushes(made)},
          {"pushes", made.size()},
          {"solved", illegal.empty() && game.solved()},
          {"illegal", illegal},
          {"broken", game.broken()},
          {"legalPushes", format_magnetic_pushes(game.legal_pushes())}};
}

Json moves_or_null(const Result& result) {
  return result.status == Status::solved ? Json(result.solution) : Json();
}

}  // namespace

Json inspect(const Json& request) {
  const Board board = board_of(request);
  const std::optional<Fault> fault =
      is_magnetic(request) ? find_magnetic_fault(board) : find_fault(board);
  Json gap;
  for (const Fault& warning : is_magnetic(request) ? std::vector<Fault>() : find_warnings(board)) {
    if (warning.reason == "open_wall") {
      gap = describe(warning.places.front());
    }
  }
  return {{"fault", describe(fault)}, {"gap", std::move(gap)}};
}

Json deadlock(const Json& request) { return describe(find_deadlock(board_of(request))); }

Json list_dead_squares(const Json& request) { return describe(dead_squares(board_of(request))); }

Json play(const Json& request) {
  return (is_magnetic(request) ? play_magnetic : play_classic)(board_of(request),
                                                               text_at(request, "moves"));
}

Json walk(const Json& request) {
  return moves_or_null(soko::walk(board_of(request), place_of(request.at("to"))));
}

Json carry(const Json& request) {
  if (is_magnetic(request)) {
    return carry_magnetic(request);
  }
  const Replay replay = verify(board_of(request), text_at(request, "moves"));
  if (replay.outcome == Replay::Outcome::invalid || replay.first_illegal) {
    throw std::invalid_argument(replay.message);
  }
  return moves_or_null(soko::carry(replay.board, place_of(request.at("from")),
                                   place_of(request.at("to")), {.seconds = 2}));
}

}  // namespace soko::web
