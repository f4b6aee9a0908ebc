// `soko optimize`: shortens given moves, or each level's best stored solution.
#include "soko/optimize.hpp"

#include <utility>

#include "collection_run.hpp"
#include "command.hpp"
#include "console.hpp"
#include "formats/stored_moves.hpp"
#include "output.hpp"

namespace soko::cli {
namespace {

using formats::solves;

/// The reasons of verify() for moves that can be read but do not solve.
bool is_failed_replay(std::string_view reason) {
  return reason == "walk_into_wall" || reason == "push_into_wall" || reason == "push_into_box" ||
         reason == "boxes_off_goals";
}

/// Each with a message that says which it is.
std::vector<Replay> replay_solutions(const Level& level) {
  std::vector<Replay> replays;
  for (const Game& game : level.games) {
    if (!game.is_solution()) {
      continue;
    }
    Replay replay = formats::replay_stored(level.board, game.moves);
    replay.message = "solution " + std::to_string(replays.size() + 1) + ": " + replay.message;
    replays.push_back(std::move(replay));
  }
  return replays;
}

class Optimize : public Command {
 public:
  void declare(Options& options) override {
    options.choice(
        "--for", "OBJECTIVE", "What to save first, by default moves", {"moves", "pushes"},
        [this](const std::string& given) { objective_ = *objective_from_string(given); });
    moves_.declare(options);
    collection_.declare(options);
    options.footer(
        "Without --moves or --moves-file, each level's best stored solution is shortened.\n"
        "It goes on until the time limit, or until nothing is left to try.\n\n"
        "Examples:\n"
        "  soko optimize levels.sok --level 3 --moves dRurD --for pushes\n"
        "  soko optimize solved.sok --time-limit 1 -o shorter.sok");
  }

  Exit run() override {
    refuse_to_overwrite_inputs(collection_.output.path, moves_.files_with(collection_.input));
    CollectionJob job = {.objective = objective_,
                         .takes_one_level = moves_.are_given(),
                         .move_format = moves_.format};
    job.start = [this](const Entry& entry, const Limits& limits) { return start(entry, limits); };
    job.is_definite_no = is_failed_replay;
    job.add_keys = [this](const Level& level, const Result& /*result*/, Record& record) {
      const Replay original = original_of(level);
      const auto if_solved = [&](std::int64_t count) {
        return solves(original) ? std::optional(count) : std::nullopt;
      };
      record.set("original_moves", if_solved(original.metrics.moves))
          .set("original_pushes", if_solved(original.metrics.pushes))
          .set("first_illegal", original.first_illegal);
    };
    job.remark = [this](const Level& level, const Result& result) -> std::string {
      if (result.status != Status::solved) {
        return "";
      }
      const Metrics before = original_of(level).metrics;
      return "from " + std::to_string(before.moves) + " and " + std::to_string(before.pushes);
    };
    return run_collection(collection_, job);
  }

 private:
  std::variant<Search, Result> start(const Entry& entry, const Limits& limits) {
    const Level& level = entry.level;
    if (moves_.are_given()) {
      given_ = verify(level.board, moves_.read(level.board));
    }
    const Replay original = original_of(level, entry.name());
    if (!solves(original)) {
      return Result{
          .status = Status::invalid, .reason = original.reason, .message = original.message};
    }
    return start_optimizing(level.board, original.moves, {objective_, limits});
  }

  /// The moves to shorten, or why there are none. Given the level's name, it warns of stored ones
  /// that do not solve it.
  [[nodiscard]] Replay original_of(const Level& level, const std::string& name = "") const {
    if (moves_.are_given()) {
      return given_;
    }
    std::vector<Replay> replays = replay_solutions(level);
    if (replays.empty()) {
      return {.reason = "no_solution",
              .message = "the level has no stored solution; give --moves, or run `soko solve`"};
    }
    const auto rank = [this](const Replay& replay) {
      const Metrics& counts = replay.metrics;
      return objective_ == Objective::moves ? std::pair(counts.moves, counts.pushes)
                                            : std::pair(counts.pushes, counts.moves);
    };
    Replay* best = nullptr;
    for (Replay& replay : replays) {
      if (solves(replay) && (best == nullptr || rank(replay) < rank(*best))) {
        best = &replay;
      }
    }
    for (const Replay& replay : replays) {
      if (!name.empty() && best != nullptr && !solves(replay)) {
        console::warning(name + ": passed over " + replay.message);
      }
    }
    return std::move(best != nullptr ? *best : replays.front());
  }

  CollectionOptions collection_;
  MovesOptions moves_;
  Objective objective_ = Objective::moves;
  Replay given_;  // Kept, since standard input can be read only once.
};

const Registration<Optimize> optimize_command("optimize", "Shorten a solution");

}  // namespace
}  // namespace soko::cli
