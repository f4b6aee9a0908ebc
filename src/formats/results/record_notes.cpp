#include "formats/results/record_notes.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "board/ranking.hpp"
#include "formats/levels/notes.hpp"
#include "formats/moves/stored_moves.hpp"
#include "formats/results/result_notes.hpp"
#include "formats/text/strings.hpp"
#include "front_end/record.hpp"
#include "soko/games.hpp"
#include "soko/results.hpp"
#include "soko/soko.h"

namespace soko::formats {
namespace {

constexpr std::string_view tidings_key = "Soko-Records: ";
constexpr std::string_view origin_key = "Based on: ";
constexpr std::string_view box_lines_note = "Best for: box lines";
constexpr std::array provable = {Objective::moves, Objective::pushes, Objective::moves_then_pushes,
                                 Objective::pushes_then_moves};

/// What follows the key on the last line that starts with it.
std::string value_after(std::string_view notes, std::string_view key) {
  std::string value;
  for (const std::string_view line : split(notes, '\n')) {
    value = line.starts_with(key) ? std::string(line.substr(key.size())) : value;
  }
  return value;
}

std::string origin_of(const Game& game) {
  if (is_sokos_own(game)) {
    return value_after(game.notes, origin_key);
  }
  const std::string author = find_value(game.notes, Key::author);
  const std::string source = value_after(game.notes, "Source: ");
  return '"' + (game.title.empty() ? "Solution" : game.title) + '"' +
         (author.empty() ? "" : " by " + author) + (source.empty() ? "" : " of " + source);
}

/// The counts that a proof for this objective is about.
std::string lengths_proven(const Replay& best, Objective objective) {
  const Objective first = without_second_part(objective);
  return first == objective
             ? std::to_string(rank_of(best.metrics, first).front())
             : std::to_string(best.metrics.moves) + '/' + std::to_string(best.metrics.pushes);
}

/// One for each game. Saved and reverse games are `invalid` here.
std::vector<KeptSolution> forward_solutions(const Level& level) {
  std::vector<KeptSolution> solutions;
  solutions.reserve(level.games.size());
  for (const Game& game : level.games) {
    solutions.push_back({game.is_solution() ? replay_stored(level.board, game) : Replay()});
  }
  return solutions;
}

void remove_beaten(Level& level, bool keeps_box_lines) {
  const std::vector<KeptSolution> solutions = forward_solutions(level);
  const auto is_best = [&](std::size_t index, Objective objective) {
    // Of two that are as good, a person's stays anyway, and so does the first of soko's.
    for (std::size_t other = 0; other < solutions.size(); ++other) {
      const bool wins_ties = other < index || !is_sokos_own(level.games[other]);
      if (other != index && solves(solutions[other].replay) &&
          (wins_ties ? !is_record(solutions[index].replay, &solutions[other], objective)
                     : is_record(solutions[other].replay, &solutions[index], objective))) {
        return false;
      }
    }
    return true;
  };
  std::vector<Game> kept;
  for (std::size_t index = 0; index < solutions.size(); ++index) {
    const Game& game = level.games[index];
    const bool is_for_box_lines = keeps_box_lines || has(game.notes, box_lines_note);
    if (!is_sokos_own(game) || !solves(solutions[index].replay) ||
        is_best(index, Objective::moves) || is_best(index, Objective::pushes) ||
        (is_for_box_lines && is_best(index, Objective::box_lines))) {
      kept.push_back(game);
    }
  }
  level.games = std::move(kept);
}

void add_best(Level& level, const std::vector<KeptSolution>& all, Objective objective) {
  const KeptSolution* const best = best_kept(all, objective);
  const std::vector<KeptSolution> stored = forward_solutions(level);
  if (best == nullptr || !is_record(best->replay, best_kept(stored, objective), objective)) {
    return;
  }
  Game game = own_solution(best->replay.moves, best->replay.metrics.pushes,
                           best->origin.empty() ? "Solver" : "Optimizer");
  if (!best->origin.empty()) {
    add_line(game.notes, std::string(origin_key) + best->origin);
  }
  if (objective == Objective::box_lines) {
    add_line(game.notes, box_lines_note);
  }
  level.games.push_back(std::move(game));
}

/// The marks of `solve -o` and `optimize -o` speak of a run that is now outdated.
void remove_old_notes(Level& level) {
  const auto clean = [](std::string& notes) {
    if (has(notes, trim_end(result_mark_key))) {
      remove_result_marks(notes);
    }
  };
  for (Game& game : level.games) {
    const bool was_for_box_lines = has(value_after(game.notes, result_mark_key), "box-lines");
    clean(game.notes);
    if (was_for_box_lines && is_sokos_own(game)) {
      add_line(game.notes, box_lines_note);
    }
  }
  clean(level.notes);
  if (has(level.notes, tidings_key)) {
    std::string rest;
    for (const std::string_view line : split(level.notes, '\n')) {
      if (!line.starts_with(tidings_key)) {
        add_line(rest, line);
      }
    }
    level.notes = trim_end(rest);
  }
}

}  // namespace

bool is_sokos_own(const Game& game) {
  bool is_signed = false;
  for (const std::string_view line : split(game.notes, '\n')) {
    const bool signs = line.starts_with("Solver: soko ") || line.starts_with("Optimizer: soko ");
    if (signs ? !has_only(line.substr(line.find("soko ") + 5), "0123456789.")
              : !line.empty() && line != box_lines_note && !line.starts_with(origin_key) &&
                    line != optimality_note(Objective::moves) &&
                    line != optimality_note(Objective::pushes) &&
                    !line.starts_with(result_mark_key) && !line.starts_with(result_summary_key)) {
      return false;
    }
    is_signed = is_signed || signs;
  }
  constexpr std::string_view title = "Solution ";
  return is_signed && game.title.starts_with(title) &&
         has_only(std::string_view(game.title).substr(title.size()), "0123456789/");
}

std::vector<KeptSolution> kept_solutions(const Level& level) {
  std::vector<KeptSolution> solutions;
  for (const Game& game : level.games) {
    if (stands_for_solution(game, level.board)) {
      solutions.push_back({replay_stored(level.board, game), origin_of(game)});
    }
  }
  return solutions;
}

const KeptSolution* best_kept(const std::vector<KeptSolution>& solutions, Objective objective) {
  const KeptSolution* best = nullptr;
  for (const KeptSolution& solution : solutions) {
    best = is_record(solution.replay, best, objective) ? &solution : best;
  }
  return best;
}

bool is_record(const Replay& replay, const KeptSolution* best, Objective objective) {
  const auto lengths = [&](const Metrics& counts) {
    return std::array{rank_of(counts, objective).front(), counts.moves, counts.pushes};
  };
  return solves(replay) &&
         (best == nullptr || lengths(replay.metrics) < lengths(best->replay.metrics));
}

Tidings noted_tidings(const Level& level) {
  Tidings tidings;
  const Record note = Record::parse(value_after(level.notes, tidings_key)).value_or(Record());
  const std::optional<Objective> marked = proof_in_mark(level);
  const bool is_of_board =
      !note.entries.empty() && note.at("board_hash").text() == board_hash(level.board);
  if (!is_of_board && !marked) {
    return tidings;
  }
  const std::vector<KeptSolution> solutions = kept_solutions(level);
  for (const Objective objective : provable) {
    const KeptSolution* const best = best_kept(solutions, objective);
    // The solution that a proof was about may have been deleted since.
    const auto bears_proof = [&](const Game& game) {
      const KeptSolution noted = {has(game.notes, optimality_note(objective))
                                      ? replay_stored(level.board, game)
                                      : Replay()};
      return solves(noted.replay) &&
             lengths_proven(noted.replay, objective) == lengths_proven(best->replay, objective);
    };
    if (best != nullptr &&
        ((is_of_board && note.at("optimal " + std::string(to_string(objective))).text() ==
                             lengths_proven(best->replay, objective)) ||
         (marked == objective &&
          std::any_of(level.games.begin(), level.games.end(), bears_proof)))) {
      tidings.proven.push_back(objective);
    }
  }
  if (const auto* const work = note.at("work_in_vain").get_if<std::int64_t>(); is_of_board) {
    tidings.work_in_vain = work != nullptr && *work > 0 ? static_cast<std::uint64_t>(*work) : 0;
    tidings.is_unsolvable =
        note.at("unsolvable").text() == "true" && best_kept(solutions, Objective::moves) == nullptr;
  }
  return tidings;
}

void note_tidings(Level& level, const Tidings& tidings, const std::vector<Objective>& objectives) {
  remove_old_notes(level);
  for (const Game& game : tidings.borrowed) {
    const std::string moves = replay_stored(level.board, game).moves;
    const auto is_it = [&](const Game& other) {
      return !is_sokos_own(other) && replay_stored(level.board, other).moves == moves;
    };
    if (std::none_of(level.games.begin(), level.games.end(), is_it)) {
      level.games.push_back(game);
    }
  }
  std::vector<KeptSolution> all = kept_solutions(level);
  all.insert(all.end(), tidings.found.begin(), tidings.found.end());
  for (const Objective objective : objectives) {
    add_best(level, all, objective);
  }
  remove_beaten(level, std::count(objectives.begin(), objectives.end(), Objective::box_lines) > 0);

  Record note;
  note.set("board_hash", board_hash(level.board));
  const std::vector<KeptSolution> stored = forward_solutions(level);
  for (const Objective objective : provable) {
    const KeptSolution* const best = best_kept(stored, objective);
    if (best == nullptr ||
        std::count(tidings.proven.begin(), tidings.proven.end(), objective) == 0) {
      continue;
    }
    note.set("optimal " + std::string(to_string(objective)),
             lengths_proven(best->replay, objective));
    Game& game = level.games[static_cast<std::size_t>(best - stored.data())];
    if (is_sokos_own(game) && !has(game.notes, optimality_note(objective))) {
      add_line(game.notes, optimality_note(objective));
    }
  }
  if (tidings.is_unsolvable) {
    note.set("unsolvable", true);
  }
  if (tidings.work_in_vain > 0) {
    note.set("work_in_vain", tidings.work_in_vain);
  }
  if (note.entries.size() > 1) {
    add_line(level.notes, std::string(tidings_key).append(trim_end(note.line())));
  }
}

}  // namespace soko::formats
