// The selected levels of all the input files, one at a time.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "arguments/shared_options.hpp"
#include "exit.hpp"
#include "front_end/record.hpp"
#include "system/platform.hpp"

namespace soko::cli {

struct InputFile {
  std::string path;  ///< `-` for standard input.
  CollectionInfo info;
};

struct Entry {
  std::shared_ptr<const InputFile> file;
  Level level;

  /// `a.sok: level 3 "First"`, safe to print.
  [[nodiscard]] std::string name() const;
  /// With `file`, `level` and `title`.
  [[nodiscard]] Record record() const;
  /// Each a line on standard error.
  void report_fault() const;
  void report_warnings() const;
};

class LevelStream {
 public:
  explicit LevelStream(InputOptions options);

  /// Nothing at the end. A file that cannot be read is reported, and the others go on.
  std::optional<Entry> next();
  /// For `--moves` and the like. Throws unless exactly one level is selected.
  Entry only_level();

  /// Exit::error if a file could not be read, or lacked a selected level.
  [[nodiscard]] Exit status() const { return status_; }
  /// Of all the input, from 0 to 1; 0 while its size is not known. Any thread may ask.
  [[nodiscard]] double fraction_read() const { return fraction_read_; }

  /// `action` is called whenever input may have to be waited for: the moment to flush.
  void before_reading(std::function<void()> action) { before_reading_ = std::move(action); }
  /// Once the flag is set, next() throws QuietExit instead of reading on.
  void stop_on(const std::atomic<bool>& flag) { stop_ = &flag; }

  /// Starts again from the first level; the first call must come before any next(). Pipes are
  /// copied to temporary files for that. A `quiet` pass reports nothing.
  void rewind(bool quiet);

 private:
  void open_next_file();
  std::optional<Entry> next_in_file();
  void fail(const std::string& message);

  InputOptions options_;
  std::vector<std::string> paths_;
  std::function<void()> before_reading_;
  const std::atomic<bool>* stop_ = nullptr;
  std::map<std::size_t, std::shared_ptr<platform::File>> copies_;
  std::int64_t last_wanted_ = 0;
  std::uint64_t total_bytes_ = 0;

  bool is_quiet_ = false;
  Exit status_ = Exit::success;
  std::size_t files_opened_ = 0;
  std::uint64_t bytes_before_file_ = 0;
  std::uint64_t file_bytes_ = 0;
  std::optional<LevelReader> reader_;
  std::shared_ptr<const InputFile> file_;
  std::int64_t levels_in_file_ = 0;
  std::int64_t selected_ = 0;
  std::atomic<double> fraction_read_ = 0;
};

}  // namespace soko::cli
