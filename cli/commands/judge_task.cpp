#include "commands/judge_task.hpp"

#include "output/console.hpp"

namespace soko::cli {

void JudgeTaskOptions::declare(Options& options) {
  options.file(file);
  declare_encoding(options, encoding);
  limits.declare(options);
  output.declare(options);
}

JudgeTask::JudgeTask(const JudgeTaskOptions& options)
    : path_(options.file),
      wants_json_(options.output.reports_json()),
      input_(path_),
      output_(options.output.path, options.output.force, {path_}) {
  LimitOptions one_thread = options.limits;
  one_thread.threads = 1;
  limits_ = one_thread.limits();
  limits_.cancelled = &platform::catch_interrupts();
  input_.stop_on(*limits_.cancelled);
}

void JudgeTask::complain(const std::string& message) const {
  console::error((is_standard_stream(path_) ? "" : path_ + ": ") + message);
}

Exit JudgeTask::exit_for(Status status) const {
  if (*limits_.cancelled) {
    return Exit::interrupted;
  }
  if (status == Status::invalid) {
    return Exit::error;
  }
  return status == Status::unknown ? Exit::limit_reached : Exit::success;
}

}  // namespace soko::cli
