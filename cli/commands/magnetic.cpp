// `soko magnetic`: the magnetic task, with the pushes themselves on request.
#include "soko/magnetic.hpp"

#include <istream>
#include <stdexcept>
#include <utility>

#include "command.hpp"
#include "commands/judge_task.hpp"
#include "output/progress.hpp"
#include "output/wording.hpp"

namespace soko::cli {
namespace {

constexpr double seconds_before_progress = 0.3;

std::string drawing(const Board& board, const Painter& painter) {
  std::string text;
  for (const char symbol : to_magnetic_rows(board)) {
    const std::string_view one(&symbol, 1);
    if (symbol == 'o' || symbol == 'w') {
      text += painter.paint(symbol == 'w' ? Style::good : Style::doubtful, one);
    } else {
      text += symbol == '.' ? painter.paint(Style::faint, one) : std::string(one);
    }
  }
  return text + '\n';
}

void show_pushes(const Board& board, const std::vector<MagneticPush>& pushes, Output& output) {
  MagneticGame game(board);
  output.write(drawing(board, output.painter()));
  int number = 0;
  for (const MagneticPush push : pushes) {
    game.push(push);
    output.write("Push " + std::to_string(++number) + ": " + row_and_column(push.box) + ", " +
                 format_moves({&push.direction, 1}, MoveFormat::words) +
                 (game.broken() ? " (apart)\n" : "\n"));
    output.write(drawing(game.board(), output.painter()));
  }
}

class Magnetic : public Command {
 public:
  void declare(Options& options) override {
    options.flag("--show", "Draw the board after each push", shows_);
    selection_.declare_levels(options);
    options_.declare(options);
    options.footer(
        "Reads the number of cases, and for each a line `ROWS COLUMNS` and rows of `.#xow`: "
        "empty,\n"
        "wall, goal, box, box on a goal. Prints the fewest pushes, or -1. A case counts as a "
        "level.\n"
        "The search takes one thread.");
  }

  Exit run() override {
    if (shows_ && options_.output.reports_json()) {
      throw Failure("give --show or --json, not both");
    }
    JudgeTask task(options_);
    Exit status = Exit::error;
    try {
      status = answer_all(task);
    } catch (const std::invalid_argument& error) {
      task.complain(error.what());
    }
    task.output().close();
    return status;
  }

 private:
  Exit answer_all(JudgeTask& task) const {
    std::istream text(task.input());
    MagneticReader reader(text, options_.encoding);
    MagneticSolver solver(task.limits());
    Exit status = Exit::success;
    std::int64_t cases = 0;
    while (const std::optional<MagneticCase> next = reader.next()) {
      cases = next->number;
      if (selection_.selects(cases)) {
        status = worse(status, answer(task, solver, *next));
      }
      if (status == Exit::interrupted) {
        return status;
      }
    }
    if (cases < selection_.last_required()) {
      throw std::invalid_argument("the input has " + count_of(cases, "case", "cases") +
                                  ", so no case " + std::to_string(selection_.last_required()));
    }
    task.output().create();
    return status;
  }

  Exit answer(JudgeTask& task, MagneticSolver& solver, const MagneticCase& given) const {
    Output& output = task.output();
    const std::string name = "case " + std::to_string(given.number) + ": ";
    const auto watch = [&](const Progress& progress) {
      if (progress.seconds > seconds_before_progress) {
        console::show_progress(name + describe_progress(progress));
      }
      return !output.is_closed_pipe();
    };
    const MagneticResult result = given.fault ? MagneticResult{.status = Status::invalid,
                                                               .reason = given.fault->reason,
                                                               .message = given.fault->message}
                                              : solver.solve(given.board, watch);
    console::show_progress("");

    if (task.wants_json()) {
      const Value count = result.status == Status::solved ? Value(result.pushes.size()) : Value();
      output.write(task.record(given.number, result).set("pushes", count).line());
    } else if (!given.fault) {
      output.write(magnetic_answer(given.number, result) + '\n');
      if (shows_) {
        show_pushes(given.board, result.pushes, output);
      }
    }
    output.flush();
    if (given.fault) {
      task.complain(result.message);
    } else if (result.status == Status::unknown) {
      task.complain(name + result.message);
    }
    return task.exit_for(result.status);
  }

  JudgeTaskOptions options_;
  InputOptions selection_;
  bool shows_ = false;
};

const Registration<Magnetic> magnetic_command(
    "magnetic", "Find the fewest pushes for boxes that stay together");

}  // namespace
}  // namespace soko::cli
