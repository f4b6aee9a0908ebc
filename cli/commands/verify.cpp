// `soko verify`: replays given or stored moves, and says where they go wrong.
#include "soko/verify.hpp"

#include <array>

#include "arguments/described_options.hpp"
#include "command.hpp"
#include "front_end/fields.hpp"
#include "input/listing.hpp"
#include "soko/games.hpp"
#include "soko/results.hpp"
#include "soko/text.hpp"

namespace soko::cli {
namespace {

using Outcome = Replay::Outcome;

struct MetricName {
  const char* words;
  std::int64_t Metrics::* member;
};

constexpr std::array<MetricName, 6> metric_names = {{
    {"moves", &Metrics::moves},
    {"pushes", &Metrics::pushes},
    {"box lines", &Metrics::box_lines},
    {"box changes", &Metrics::box_changes},
    {"pushing sessions", &Metrics::pushing_sessions},
    {"player lines", &Metrics::player_lines},
}};

struct Verdict {
  /// Among the level's solutions, from 1; nothing if there was none to replay.
  std::optional<std::int64_t> index;
  std::string title;
  /// Nothing if the level has no solution.
  std::optional<Replay> replay;

  [[nodiscard]] bool was_played() const { return replay && replay->outcome != Outcome::invalid; }

  [[nodiscard]] const char* status() const {
    constexpr std::array<const char*, 4> names = {"solved", "unfinished", "illegal", "invalid"};
    return replay ? names.at(static_cast<std::size_t>(replay->outcome)) : "no_solution";
  }

  [[nodiscard]] Exit exit() const {
    if (replay && replay->outcome == Outcome::invalid) {
      return Exit::error;
    }
    return replay && replay->outcome == Outcome::solved ? Exit::success : Exit::definite_no;
  }
};

Record as_record(const Entry& entry, const Verdict& verdict, Form form) {
  const Replay nothing = {.reason = "no_solution", .message = "the level has no stored solution"};
  const Replay& replay = verdict.replay ? *verdict.replay : nothing;
  Record record = entry.record();
  record.set("index", verdict.index).set_or_null("solution_title", verdict.title);
  record = record_of(replay, form, std::move(record));
  if (replay.outcome == Outcome::solved) {
    record.set("board", nullptr);
  }
  record.set("status", verdict.status());
  return record;
}

std::string as_text(const Entry& entry, const Verdict& verdict, bool is_stored,
                    const Painter& painter) {
  std::string text = entry.name();
  if (is_stored && verdict.index) {
    text += ", solution " + std::to_string(*verdict.index);
  }
  if (!verdict.replay) {
    return text + ": " + painter.paint(Style::doubtful, "no solution is stored") + '\n';
  }
  const Replay& replay = *verdict.replay;
  const bool is_solved = replay.outcome == Outcome::solved;
  text += ": " + painter.paint(is_solved ? Style::good : Style::bad, verdict.status());
  if (!is_solved) {
    text += ": " + printable_line(replay.message);
  }
  text += '\n';
  if (!verdict.was_played()) {
    return text;
  }
  for (const MetricName& metric : metric_names) {
    text += (&metric == metric_names.data() ? "  " : ", ") + std::string(metric.words) + ' ' +
            std::to_string(replay.metrics.*metric.member);
  }
  text += '\n';
  return is_solved ? text : text + painter.board(replay.board);
}

/// For a level without a solution, whose owner may think that it has one.
void warn_of_unplayed_moves(const Entry& entry, MoveFormat format) {
  if (!entry.level.games.empty()) {
    console::warning(
        entry.name() +
        ": its games are saved or reverse ones, by their title or a '*', and are not replayed");
  }
  if (('\n' + entry.level.notes).find("\nSolution") != std::string::npos) {
    console::warning(entry.name() + ": its note 'Solution' holds no moves that can be read" +
                     (format == MoveFormat::lurd ? "; --moves-format names their notation" : ""));
  }
}

class Verify : public Command {
 public:
  void declare(Options& options) override {
    moves_.declare(options);
    input_.declare(options);
    output_options_.declare(options);
    declare_other_options(options, CallKind::verify, call_);
    options.footer("Without --moves or --moves-file, every stored solution is replayed.");
  }

  Exit run() override {
    form_ = output_options_.report_form();
    output_.emplace(output_options_.path, output_options_.force, moves_.files_with(input_));
    const Exit status = moves_.are_given()
                            ? replay_given(LevelStream(input_).only_level())
                            : for_each_level(input_, *output_, [this](const Entry& entry) {
                                return replay_stored(entry);
                              });
    if (!form_ && reported_ > 1) {
      output_->write(std::to_string(solved_) + " of " + std::to_string(reported_) + " solved\n");
    }
    output_->close();
    return status;
  }

 private:
  Exit replay_given(const Entry& entry) {
    if (entry.level.fault) {
      return report_fault(entry);
    }
    entry.report_warnings();
    const Board& board = entry.level.board;
    return report(entry, {1, "", verify(board, moves_.read(board), call_.skip_blocked)});
  }

  Exit replay_stored(const Entry& entry) {
    if (entry.level.fault) {
      return report_fault(entry);
    }
    entry.report_warnings();
    Exit status = Exit::success;
    std::int64_t index = 0;
    for (const Game& game : entry.level.games) {
      if (!stands_for_solution(game, entry.level.board)) {
        continue;
      }
      const Verdict verdict = {++index, game.title,
                               replay_game(entry.level.board, game, call_.skip_blocked)};
      status = worse(status, report(entry, verdict));
    }
    if (index == 0) {
      warn_of_unplayed_moves(entry, moves_.format);
    }
    return index == 0 ? report(entry, {}) : status;
  }

  Exit report_fault(const Entry& entry) {
    const Fault& fault = *entry.level.fault;
    return report(entry, {.replay = Replay{.reason = fault.reason, .message = fault.message}});
  }

  Exit report(const Entry& entry, const Verdict& verdict) {
    ++reported_;
    solved_ += verdict.exit() == Exit::success ? 1 : 0;
    if (form_) {
      output_->write(as_record(entry, verdict, *form_), *form_);
    } else {
      output_->write(as_text(entry, verdict, !moves_.are_given(), output_->painter()));
    }
    if (verdict.exit() == Exit::error && (form_ || !output_->is_terminal())) {
      console::error(entry.name() + ": " + verdict.replay->message);
    }
    return verdict.exit();
  }

  InputOptions input_;
  OutputOptions output_options_;
  MovesOptions moves_;
  CallOptions call_;
  std::optional<Form> form_;
  std::optional<Output> output_;
  std::int64_t reported_ = 0;
  std::int64_t solved_ = 0;
};

const Registration<Verify> verify_command("verify",
                                          "Replay moves, or the solutions stored in a file");

}  // namespace
}  // namespace soko::cli
