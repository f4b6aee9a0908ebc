// The keys of a record, and the notes of a .sok.
#include <algorithm>

#include "board/ranking.hpp"
#include "formats/moves/stored_moves.hpp"
#include "formats/results/result_notes.hpp"
#include "formats/text/strings.hpp"
#include "front_end/fields.hpp"
#include "soko/games.hpp"
#include "soko/optimize.hpp"
#include "soko/results.hpp"
#include "soko/soko.h"

namespace soko {
namespace {

std::string_view objective_name(const Result& result) {
  return result.objective ? to_string(*result.objective) : "";
}

std::string mark_of(const Level& level, const Result& result, std::string_view variant) {
  Record record;
  record.set("level", level.number).set("board_hash", board_hash(level.board));
  record.set("status", to_string(result.status));
  for (const auto& [key, value] :
       {std::pair("objective", objective_name(result)),
        std::pair("optimal", result.optimal ? objective_name(result) : ""),
        std::pair("reason", std::string_view(result.reason)),
        std::pair("certificate", std::string_view(result.certificate)),
        std::pair("variant", variant)}) {
    if (!value.empty()) {
      record.set(key, value);
    }
  }
  if (result.lower_bound && !result.optimal) {
    record.set("lower_bound", result.lower_bound);
  }
  return std::string(result_mark_key).append(formats::trim_end(record.line()));
}

/// On the level's best solution for the objective, which is known to be optimal.
void note_proof(Level& level, Objective objective) {
  const std::string_view note = optimality_note(objective);
  const std::vector<Replay> replays = replay_solutions(level);
  const Replay* const best = best_replay(replays, objective);
  const Replay* replay = replays.data();
  for (Game& game : level.games) {
    if (stands_for_solution(game, level.board) && replay++ == best &&
        !formats::has(game.notes, note)) {
      formats::add_line(game.notes, note);
    }
  }
}

}  // namespace

std::string_view optimality_note(Objective objective) {
  return without_second_part(objective) == Objective::pushes ? "Optimality: Push-optimal solution"
                                                             : "Optimality: Move-optimal solution";
}

Game own_solution(const std::string& moves, std::int64_t pushes, const std::string& role) {
  return {"Solution " + std::to_string(moves.size()) + '/' + std::to_string(pushes), moves,
          role + ": soko " + soko_version()};
}

std::optional<Objective> proof_in_mark(const Level& level) {
  const std::string_view notes = level.games.empty() ? level.notes : level.games.back().notes;
  const std::size_t start = notes.rfind(result_mark_key);
  if (start == std::string_view::npos) {
    return std::nullopt;
  }
  const std::string_view json = notes.substr(start + result_mark_key.size());
  const Record mark = Record::parse(json.substr(0, json.find('\n'))).value_or(Record());
  return mark.at("board_hash").text() == board_hash(level.board)
             ? objective_from_string(mark.at("optimal").text())
             : std::nullopt;
}

std::string result_record(std::string_view file, const Level& level, const Result& result) {
  return record_of(result, Form::json, record_start(file, level)).line();
}

void store_result(Level& level, const Result& result, std::string_view variant) {
  const std::optional<Objective> earlier_proof = proof_in_mark(level);
  remove_result_marks(level.notes);
  for (Game& game : level.games) {
    remove_result_marks(game.notes);
  }
  if (earlier_proof) {
    note_proof(level, *earlier_proof);
  }
  // A stored one may have run lengths, or its letters in another case.
  const auto is_the_solution = [&](const Game& game) {
    const Replay replay = formats::replay_stored(level.board, game);
    return game.is_solution() && formats::solves(replay) && replay.moves == result.solution;
  };
  if (result.status == Status::solved &&
      std::none_of(level.games.begin(), level.games.end(), is_the_solution)) {
    level.games.push_back(own_solution(result.solution, result.pushes, "Solver"));
  }
  const auto is_the_game = [&](const Game& game) {
    return formats::replay_stored(level.board, game).moves == result.solution;
  };
  if (result.reason == unfinished_game && !result.solution.empty() &&
      std::none_of(level.games.begin(), level.games.end(), is_the_game)) {
    level.games.push_back(own_solution(result.solution, result.pushes, "Optimizer"));
    level.games.back().title.replace(0, level.games.back().title.find(' '), "SaveGame");
  }
  if (result.optimal && result.objective) {
    note_proof(level, *result.objective);
  }
  std::string& notes = level.games.empty() ? level.notes : level.games.back().notes;
  formats::add_line(notes, std::string(result_summary_key).append(to_string(result.status)));
  formats::add_line(notes, mark_of(level, result, variant));
}

}  // namespace soko
