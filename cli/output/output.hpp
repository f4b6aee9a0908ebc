// Where results go: standard output, or the file of `-o`.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "front_end/fields.hpp"
#include "output/console.hpp"
#include "output/json_array.hpp"
#include "soko/files.hpp"
#include "system/platform.hpp"

namespace soko::cli {

/// Empty or `-`.
inline bool is_standard_stream(const std::string& path) { return path.empty() || path == "-"; }

/// What follows the path's last dot, in lower case.
std::string ending_of(const std::string& path);

/// The file, or standard input.
platform::File open_input(const std::string& path);

/// Throws Failure if the output is one of the inputs, under whatever name.
void refuse_to_overwrite_inputs(const std::string& path, const std::vector<std::string>& inputs);

/// Opens a file to add to it. Throws Failure if another run is writing it.
platform::File open_for_appending(const std::string& path);

/// Where `--resume` keeps the results that it cannot append.
inline std::string resuming_path(const std::string& path) { return path + ".resuming"; }

/// A buffered writer. Its methods throw if a write fails: QuietExit, if a pipe was closed.
class Output {
 public:
  /// What becomes of the file if the run does not end well. An old one always survives.
  enum class Kind : std::uint8_t {
    report,   ///< A new file grows as it is written. An old one is replaced at the end.
    results,  ///< Too dear to lose: they grow in the file, and an old one waits beside it.
    picture,  ///< Useless unless whole: there is no file until close().
  };

  /// Standard output.
  Output();
  explicit Output(platform::File file);
  /// Refuses a path that is one of the inputs, or that exists unless `force` is set. The file is
  /// touched only once there is something to write, so a run that fails early loses nothing.
  Output(const std::string& path, bool force, const std::vector<std::string>& inputs,
         Kind kind = Kind::report);

  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  /// Writes what is left, so that an error elsewhere loses no answer. Only close() reports failure.
  ~Output();

  /// JSON Lines become one array in a file that ends in .json.
  void write(std::string_view text);
  /// A line of JSON, or a row of a table that the first record gives its header.
  void write(const Record& record, Form form);
  void flush();
  /// Makes the file, even if nothing is ever written to it.
  void create();
  /// Writes over the start of a file, for a header that is known only at the end.
  void rewrite_start(std::string_view text);
  void close();

  [[nodiscard]] bool is_terminal() const { return is_terminal_; }
  [[nodiscard]] bool is_closed_pipe() const {
    return is_pipe_or_device_ && file_->is_closed_pipe();
  }
  [[nodiscard]] const Painter& painter() const { return painter_; }

 private:
  void adopt_stream(platform::File file);
  void end_array();

  std::optional<platform::File> file_;  ///< With a replacement, it only holds the file's lock.
  std::optional<FileReplacement> replacement_;
  Kind kind_ = Kind::report;
  bool write_failed_ = false;
  std::string path_;
  bool force_ = false;
  bool is_pipe_or_device_ = false;
  bool is_terminal_ = false;
  Painter painter_;
  std::string buffer_;
  std::optional<JsonArray> array_;
  bool has_header_row_ = false;
};

}  // namespace soko::cli
