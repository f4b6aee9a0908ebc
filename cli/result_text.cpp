// The wording and the keys of results.
#include "result_text.hpp"

#include <algorithm>
#include <cmath>

#include "board/wording.hpp"
#include "formats/stored_moves.hpp"
#include "formats/strings.hpp"
#include "formats/unicode.hpp"
#include "tally.hpp"

namespace soko::cli {
namespace {

std::string_view objective_of(const CollectionJob& job) {
  return job.objective ? to_string(*job.objective) : "";
}

bool puts_pushes_first(Objective objective) {
  return objective == Objective::pushes || objective == Objective::pushes_then_moves;
}

std::string describe_bound(const Result& result, const CollectionJob& job) {
  if (result.optimal) {
    return ", optimal in " + std::string(objective_of(job));
  }
  if (!job.objective || !result.lower_bound || result.status == Status::unsolvable) {
    return "";
  }
  return ", at least " + std::to_string(*result.lower_bound) +
         (puts_pushes_first(*job.objective) ? " pushes" : " moves") + " needed";
}

}  // namespace

Exit exit_for(Status status) {
  switch (status) {
    case Status::solved:
      return Exit::success;
    case Status::unsolvable:
      return Exit::definite_no;
    case Status::unknown:
      return Exit::limit_reached;
    case Status::invalid:
      break;
  }
  return Exit::error;
}

void add_notation(Record& record, std::optional<std::string_view> moves, MoveFormat format) {
  if (format >= MoveFormat::gym_sokoban) {
    record.set("actions", moves ? std::optional(to_actions(*moves, format)) : std::nullopt);
  } else if (format != MoveFormat::lurd) {
    record.set("formatted", moves ? std::optional(format_moves(*moves, format)) : std::nullopt);
  }
}

Outcome outcome_of(const Level& level, const Result& result, const CollectionJob& job) {
  return {level.number,   board_hash(level.board),
          result.status,  std::string(objective_of(job)),
          result.optimal, result.reason};
}

std::string result_as_json(const Entry& entry, const Result& result, const CollectionJob& job) {
  const bool is_solved = result.status == Status::solved;
  const auto if_solved = [&](auto value) {
    return is_solved ? std::optional(value) : std::nullopt;
  };
  Record record = entry.record();
  record.set("board_hash", board_hash(entry.level.board))
      .set("status", to_string(result.status))
      .set("solution", if_solved(std::string_view(result.solution)))
      .set("moves", if_solved(result.moves))
      .set("pushes", if_solved(result.pushes))
      .set_or_null("objective", objective_of(job))
      .set_or_null("optimal", result.optimal ? objective_of(job) : "")
      .set("lower_bound", result.lower_bound)
      .set_or_null("reason", result.reason)
      .set_or_null("message", result.message)
      .set("seconds", std::round(result.seconds * 1e6) / 1e6)
      .set("work", result.work);
  add_notation(record, if_solved(std::string_view(result.solution)), job.move_format);
  if (job.add_keys) {
    job.add_keys(entry.level, result, record);
  }
  return record.line();
}

std::string result_as_text(const Entry& entry, const Result& result, const CollectionJob& job,
                           const Painter& painter) {
  const bool is_solved = result.status == Status::solved;
  std::string text = painter.paint(Style::strong, entry.name()) + ": " +
                     painter.paint(style_of(result.status), to_string(result.status));
  if (is_solved) {
    text += ", " + count_of(static_cast<std::size_t>(result.moves), "move", "moves") + ", " +
            count_of(static_cast<std::size_t>(result.pushes), "push", "pushes");
  }
  text += describe_bound(result, job);
  if (const std::string remark = job.remark ? job.remark(entry.level, result) : "";
      !remark.empty()) {
    text += ", " + remark;
  }
  if (!result.message.empty()) {
    text += ": " + unicode::printable_line(result.message);
  }
  if (result.status != Status::invalid) {
    text += painter.paint(Style::faint, " (" + describe_duration(result.seconds) + ')');
  }
  text += '\n';
  if (painter.has_colour()) {
    text += painter.board(entry.level.board, result.places);
  }
  if (is_solved) {
    text += format_moves(result.solution, job.move_format) + '\n';
  }
  return painter.has_colour() ? text + '\n' : text;
}

void store_result(Level& level, const Result& result, const CollectionJob& job) {
  remove_result_marks(level.notes);
  for (Game& game : level.games) {
    remove_result_marks(game.notes);
  }
  // A stored one may have run lengths, or its letters in another case.
  const auto is_the_solution = [&](const Game& game) {
    const Replay replay = formats::replay_stored(level.board, game.moves);
    return game.is_solution() && formats::solves(replay) && replay.moves == result.solution;
  };
  if (result.status == Status::solved &&
      std::none_of(level.games.begin(), level.games.end(), is_the_solution)) {
    Game game = {"Solution " + std::to_string(result.moves) + '/' + std::to_string(result.pushes),
                 result.solution, "Solver: soko " SOKO_VERSION};
    if (result.optimal && job.objective) {
      game.notes += puts_pushes_first(*job.objective) ? "\nOptimality: Push-optimal solution"
                                                      : "\nOptimality: Move-optimal solution";
    }
    level.games.push_back(std::move(game));
  }
  formats::add_line(level.games.empty() ? level.notes : level.games.back().notes,
                    result_mark(outcome_of(level, result, job)));
}

}  // namespace soko::cli
