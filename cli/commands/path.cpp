// `soko path`: the walking task.
#include "soko/path.hpp"

#include <istream>

#include "command.hpp"
#include "commands/judge_task.hpp"

namespace soko::cli {
namespace {

class Path : public Command {
 public:
  void declare(Options& options) override {
    options.flag("--compact", "Leave out the spaces between the steps", is_compact_);
    options_.declare(options);
    options.footer(
        "Reads one board of `#@+$*.` and spaces, and prints a shortest walk to any goal, or\n"
        "`no path`. No box is moved. The search takes one thread.");
  }

  Exit run() override {
    JudgeTask task(options_);
    std::istream text(task.input());
    const Result result = find_path(text, task.limits(), options_.encoding);
    if (task.wants_json()) {
      task.output().write(task.record(1, result).line());
    } else if (result.status != Status::invalid) {
      task.output().write(path_answer(result, is_compact_));
      task.output().write("\n");
    }
    task.output().close();
    if (result.status == Status::invalid || result.status == Status::unknown) {
      task.complain(result.message);
    }
    return task.exit_for(result.status);
  }

 private:
  JudgeTaskOptions options_;
  bool is_compact_ = false;
};

const Registration<Path> path_command("path", "Walk to a goal without moving a box");

}  // namespace
}  // namespace soko::cli
