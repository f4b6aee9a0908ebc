// `soko solve`: solves classic levels.
#include "soko/solve.hpp"

#include <algorithm>
#include <filesystem>
#include <system_error>

#include "arguments/described_options.hpp"
#include "collection/collection_run.hpp"
#include "command.hpp"
#include "output/output.hpp"
#include "output/wording.hpp"
#include "soko/games.hpp"
#include "soko/results.hpp"
#include "soko/verify.hpp"

namespace soko::cli {
namespace {

/// Otherwise a night's run would find out only at its end.
void require_writable_folder(const std::string& name, const std::string& contents) {
  if (name.empty()) {
    return;
  }
  const std::filesystem::path probe = platform::to_path(name) / "trial.drafts";
  std::error_code error;
  std::filesystem::create_directories(probe.parent_path(), error);
  if (!error) {
    std::filesystem::create_directory(probe, error);
    // Another run may be making the same trial.
    error = error == std::errc::file_exists ? std::error_code() : error;
  }
  if (error) {
    throw Failure("cannot keep " + contents + " in " + name + ": " + error.message());
  }
  std::filesystem::remove(probe, error);
}

class Solve : public Command {
 public:
  void declare(Options& options) override {
    declare_option(options, "optimal", collection_.call);
    declare_option(options, "solution", [this](const std::string& given) { solution_ = given; });
    declare_option(options, "via", [this](const std::string& given) { via_ = given; });
    moves_.declare(options, "Their notation, and that of solutions; by default lurd");
    declare_saved_game(options, takes_saved_game_);
    collection_.declare(options, CallKind::solve);
    options.footer(
        "With moves or a saved game, the solution begins with those, and `optimal` and\n"
        "`unsolvable` speak of that game.\n\n"
        "Examples:\n"
        "  soko solve levels.sok --level 3 --optimal moves\n"
        "  soko solve levels.sok --time-limit 10 -o solved.sok --resume\n"
        "  soko solve hard.sok --time-limit 3600 --checkpoint saved --progress");
  }

  Exit run() override {
    const SolveOptions& wanted = collection_.call.solve;
    require_writable_folder(wanted.checkpoint, "checkpoints");
    require_writable_folder(wanted.certificate, "certificates");
    job_.objective = wanted.optimal;
    job_.writes_certificates = !wanted.certificate.empty();
    job_.takes_one_level = solution_ || via_;
    job_.needs_proof = job_.objective.has_value();
    job_.continues_proofs = job_.needs_proof && !wanted.checkpoint.empty();
    job_.move_format = moves_.format;
    job_.start = [this](const Entry& entry, const Result& held, const Limits& limits) -> Started {
      if (moves_.are_given()) {
        given_ = moves_.read(entry.level.board);
      }
      try {
        SolveOptions own = collection_.call.solve;
        own.limits = limits;
        own.moves = moves_so_far(entry.level);
        if (held.status == Status::solved) {
          own.solutions.push_back(held.solution);
        }
        if (solution_) {
          own.solutions.push_back(parse_moves(
              *solution_,
              {.format = moves_.format, .board = &entry.level.board, .names = option_names}));
        }
        return start_solving(entry.level, own);
      } catch (const FormatError& error) {
        return Result{.status = Status::invalid, .reason = "bad_moves", .message = error.what()};
      }
    };
    if (via_) {
      read_positions();
    }
    if (moves_.are_given() || takes_saved_game_) {
      report_as_games();
    }
    return run_collection(collection_, job_);
  }

 private:
  void read_positions() {
    const SolveOptions& wanted = collection_.call.solve;
    if (collection_.resume || wanted.optimal || !wanted.certificate.empty() ||
        !wanted.checkpoint.empty()) {
      throw Failure(
          "a search with --via proves nothing of the level, so it takes no --optimal, "
          "--certificate, --checkpoint or --resume");
    }
    InputOptions file = collection_.input;
    file.given_files = {via_.value_or("")};
    file.format.reset();
    file.levels.clear();
    file.shard = file.shard_count = 1;
    const std::vector<std::string> others = moves_.files_with(collection_.input);
    if (is_standard_stream(file.given_files.front()) &&
        std::any_of(others.begin(), others.end(), is_standard_stream)) {
      throw Failure("--via needs a file of its own, since standard input is taken");
    }
    refuse_to_overwrite_inputs(collection_.output.path, file.given_files);
    LevelStream stream(file);
    while (const std::optional<Entry> entry = stream.next()) {
      // A position needs no player and no goals, so only an unread one is at fault.
      if (entry->level.board.height() == 0) {
        entry->report_fault();
        throw QuietExit(Exit::error);
      }
      collection_.call.solve.via.push_back(entry->level.board);
    }
    if (stream.status() != Exit::success) {
      throw QuietExit(stream.status());
    }
  }

  /// Throws FormatError.
  [[nodiscard]] std::string moves_so_far(const Level& level) const {
    return takes_saved_game_ ? saved_game(level).value_or("") : given_;
  }

  /// A proof about a game must never be read back as one about its level.
  void report_as_games() {
    moves_.refuse_beside_saved_game(takes_saved_game_);
    if (collection_.resume) {
      throw Failure("--resume is for whole levels, and not for given moves or saved games");
    }
    refuse_to_overwrite_inputs(collection_.output.path, moves_.files_with(collection_.input));
    job_.takes_one_level = job_.takes_one_level || moves_.are_given();
    const auto played = [this](const Level& level, const Result& result) {
      return result.status == Status::invalid ? "" : moves_so_far(level);
    };
    job_.add_keys = [played](const Level& level, const Result& result, Record& record) {
      const std::string moves = played(level, result);
      record.set("given_moves", moves.size());
      record.set("board_hash", board_hash(verify(level.board, moves).board));
    };
    job_.remark = [played](const Level& level, const Result& result) {
      return result.status == Status::solved
                 ? "after " + count_of(played(level, result).size(), "given move", "given moves")
                 : "";
    };
    job_.as_stored = [played](const Level& level, Result result) {
      if (!played(level, result).empty()) {
        result.optimal = false;
        result.lower_bound.reset();
        result.certificate.clear();
        if (result.status == Status::unsolvable) {
          result = {.objective = result.objective, .reason = "lost_game"};
        }
      }
      return result;
    };
  }

  CollectionOptions collection_;
  MovesOptions moves_;
  bool takes_saved_game_ = false;
  std::string given_;  // Kept, since standard input can be read only once.
  CollectionJob job_;
  std::optional<std::string> solution_;
  std::optional<std::string> via_;
};

const Registration<Solve> solve_command("solve", "Solve levels");

}  // namespace
}  // namespace soko::cli
