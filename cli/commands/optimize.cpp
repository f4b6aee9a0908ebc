// `soko optimize`: shortens given moves, or each level's best stored solution.
#include <utility>

#include "arguments/described_options.hpp"
#include "collection/collection_run.hpp"
#include "collection/records_run.hpp"
#include "command.hpp"
#include "output/console.hpp"
#include "output/output.hpp"
#include "output/wording.hpp"
#include "soko/games.hpp"
#include "soko/results.hpp"

namespace soko::cli {
namespace {

bool is_solution(const Replay& replay) { return replay.outcome == Replay::Outcome::solved; }

/// The reasons of verify() for moves that can be read but do not solve.
bool is_failed_replay(std::string_view reason) {
  return reason == "walk_into_wall" || reason == "push_into_wall" || reason == "push_into_box" ||
         reason == "boxes_off_goals";
}

Stretch parse_stretch(const std::string& text) {
  const std::size_t dash = text.find('-');
  if (dash == 0 || dash == std::string::npos) {
    throw Failure("expected two counts of pushes such as 10-40, not '" + text + "'");
  }
  const std::int64_t first = parse_integer(text.substr(0, dash), 1, max_moves);
  return {first,
          dash + 1 == text.size() ? 0 : parse_integer(text.substr(dash + 1), first, max_moves)};
}

class Optimize : public Command {
 public:
  void declare(Options& options) override {
    declare_option(options, "objective", collection_.call);
    moves_.declare(options);
    declare_saved_game(options, takes_saved_game_);
    options.reword("--saved-game", "Shorten each level's saved game, to the same position");
    options.value("--pushes", "FROM-TO",
                  "Change only that stretch, counted from 1. The position after it stays as it is",
                  [this](const std::string& text) { wanted().pushes = parse_stretch(text); });
    records_.declare(options);
    collection_.declare(options, CallKind::optimize);
    options.footer(
        "Without --moves or --moves-file, each level's best stored solution is shortened.\n"
        "It goes on until the time limit, or until the solution is proven optimal.\n\n"
        "Examples:\n"
        "  soko optimize levels.sok --level 3 --moves dRurD --for pushes\n"
        "  soko optimize solved.sok --for both --time-limit 1 -o shorter.sok\n"
        "  soko optimize records.sok --for both --update --total-time 28800 --with friend.sok");
  }

  Exit run() override {
    moves_.refuse_beside_saved_game(takes_saved_game_);
    wanted().unfinished = wanted().unfinished || takes_saved_game_;
    const bool is_for_games = wanted().unfinished || wanted().pushes;
    if (records_.is_asked_for() && !collection_.lists_parameters) {
      if (is_for_games || moves_.are_given()) {
        throw Failure("--update, --with and --total-time are for stored solutions as a whole");
      }
      return records_.run(collection_);
    }
    if (is_for_games && collection_.resume) {
      throw Failure("--resume is for whole solutions, and not for stretches or unfinished games");
    }
    refuse_to_overwrite_inputs(collection_.output.path, moves_.files_with(collection_.input));
    const bool is_for_both = !collection_.call.optimize.also.empty();
    CollectionJob job = {.objective = objective(),
                         .variant = is_for_both                           ? "both"
                                    : objective() == Objective::box_lines ? "box-lines"
                                                                          : "",
                         .takes_one_level = moves_.are_given(),
                         .ends_with_bound = true,
                         .move_format = moves_.format};
    job.start = [this](const Entry& entry, const Result& held, const Limits& limits) {
      return start(entry, held, limits);
    };
    job.is_definite_no = is_failed_replay;
    job.add_keys = [this, is_for_both](const Level& level, const Result& result, Record& record) {
      const Replay original = original_of(level);
      const auto if_solved = [&](std::int64_t count) {
        return can_shorten(original) ? std::optional(count) : std::nullopt;
      };
      record.set("original_moves", if_solved(original.metrics.moves))
          .set("original_pushes", if_solved(original.metrics.pushes))
          .set("first_illegal", original.first_illegal)
          .set("original_box_lines", if_solved(original.metrics.box_lines))
          .set("box_lines", result.status == Status::solved || result.reason == unfinished_game
                                ? Value(verify(level.board, result.solution).metrics.box_lines)
                                : Value());
      if (is_for_both) {
        record.set("best_for_pushes", nullptr);  // So that every row of a table has the column.
      }
    };
    job.remark = [this](const Level& level, const Result& result) -> std::string {
      if (result.status != Status::solved && result.reason != unfinished_game) {
        return "";
      }
      const Metrics before = original_of(level).metrics;
      const std::string moves = std::to_string(before.moves);
      if (objective() != Objective::box_lines) {
        return "from " + moves + " and " + std::to_string(before.pushes);
      }
      return count_of(result.box_lines.value_or(0), "box line", "box lines") + ", from " + moves +
             ", " + std::to_string(before.pushes) + " and " + std::to_string(before.box_lines);
    };
    return run_collection(collection_, job);
  }

 private:
  [[nodiscard]] Objective objective() const { return collection_.call.optimize.objective; }

  OptimizeOptions& wanted() { return collection_.call.optimize; }
  [[nodiscard]] bool can_shorten(const Replay& game) const {
    const OptimizeOptions& asked = collection_.call.optimize;
    return is_solution(game) ||
           (game.outcome == Replay::Outcome::unfinished && (asked.unfinished || asked.pushes));
  }

  Started start(const Entry& entry, const Result& held, const Limits& limits) {
    const Level& level = entry.level;
    if (moves_.are_given()) {
      given_ = verify(level.board, moves_.read(level.board));
    }
    const Replay original = original_of(level, entry.name());
    if (!can_shorten(original) && held.status != Status::solved) {
      const bool is_unfinished = original.outcome == Replay::Outcome::unfinished;
      return Result{.status = Status::invalid,
                    .reason = original.reason,
                    .message = original.message +
                               (is_unfinished ? "; --unfinished shortens such moves" : "")};
    }
    if (!can_shorten(original)) {
      console::warning(entry.name() + ": going on from the output's solution: " + original.message);
    }
    OptimizeOptions own = collection_.call.optimize;
    own.limits = limits;
    if (held.status == Status::solved) {
      own.solutions.push_back(held.solution);
    }
    return start_optimizing(level, can_shorten(original) ? original.moves : held.solution, own);
  }

  /// The moves to shorten, or why there are none. Given the level's name, it warns of stored ones
  /// that do not solve it.
  [[nodiscard]] Replay original_of(const Level& level, const std::string& name = "") const {
    if (takes_saved_game_) {
      return saved_game_of(level);
    }
    const std::vector<Replay> replays =
        moves_.are_given() ? std::vector{given_} : replay_solutions(level);
    if (replays.empty()) {
      return {.reason = "no_solution",
              .message = "the level has no stored solution; give --moves, or run `soko solve`"};
    }
    const Replay* const best = shortest_solution(replays, objective());
    for (const Replay& replay : replays) {
      if (!name.empty() && best != nullptr && !is_solution(replay)) {
        console::warning(name + ": passed over " + replay.message);
      }
    }
    return best != nullptr ? *best : replays.front();
  }

  static Replay saved_game_of(const Level& level) try {
    const std::optional<std::string> moves = saved_game(level);
    return moves ? verify(level.board, *moves)
                 : Replay{.reason = "no_solution", .message = "the level has no saved game"};
  } catch (const FormatError& error) {
    return {.reason = "bad_moves", .message = error.what()};
  }

  CollectionOptions collection_;
  RecordsRun records_;
  bool takes_saved_game_ = false;
  MovesOptions moves_;
  Replay given_;  // Kept, since standard input can be read only once.
};

const Registration<Optimize> optimize_command("optimize", "Shorten a solution");

}  // namespace
}  // namespace soko::cli
