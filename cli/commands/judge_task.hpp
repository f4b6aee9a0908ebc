// What `soko path` and `soko magnetic` share. Their inputs are not level files.
#pragma once

#include <cstdint>
#include <streambuf>
#include <string>

#include "arguments/shared_options.hpp"
#include "exit.hpp"
#include "front_end/fields.hpp"
#include "input/input_buffer.hpp"
#include "output/output.hpp"
#include "soko/solve.hpp"

namespace soko::cli {

struct JudgeTaskOptions {
  std::string file = "-";
  std::string encoding;
  LimitOptions limits = {.seconds = 0};
  OutputOptions output;

  void declare(Options& options);
};

/// One run's input, output and limits. From its start, Ctrl-C ends reading and searching.
class JudgeTask {
 public:
  explicit JudgeTask(const JudgeTaskOptions& options);

  std::streambuf* input() { return &input_; }
  Output& output() { return output_; }
  [[nodiscard]] const Limits& limits() const { return limits_; }
  [[nodiscard]] bool wants_json() const { return wants_json_; }

  /// `file`, `level` and `title`, and then the result's fields.
  [[nodiscard]] Record record(std::int64_t level, const Described auto& result) const {
    return record_of(result, Form::json,
                     Record().set("file", path_).set("level", level).set("title", nullptr));
  }
  /// One line on standard error, after the file's name.
  void complain(const std::string& message) const;
  /// A proof that there is no way is an answer like any other.
  [[nodiscard]] Exit exit_for(Status status) const;

 private:
  std::string path_;
  bool wants_json_;
  InputBuffer input_;
  Output output_;
  Limits limits_;
};

}  // namespace soko::cli
