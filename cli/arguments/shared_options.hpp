// The options that mean the same in every command, each declared once. A command holds the groups
// it needs and calls their declare().
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "arguments/options.hpp"
#include "exit.hpp"
#include "front_end/fields.hpp"
#include "soko/formats.hpp"
#include "soko/limits.hpp"
#include "soko/moves.hpp"

namespace soko::cli {

inline constexpr OptionNames option_names = {.format = "--from",
                                             .symbols = "--symbols",
                                             .board_key = "--board-key",
                                             .encoding = "--encoding",
                                             .moves_format = "--moves-format",
                                             .memory_limit = "--memory-limit"};

/// FILE..., `--level`, `--shard`, `--from`, `--symbols`, `--board-key` and `--encoding`. Reading
/// also keeps to the command's `--moves-format` and `--memory-limit`.
struct InputOptions : ReadOptions {
  std::vector<std::string> given_files;
  /// First and last, both included. None means all.
  std::vector<std::pair<std::int64_t, std::int64_t>> levels;
  std::int64_t shard = 1;
  std::int64_t shard_count = 1;

  void declare(Options& options);
  /// `--level` alone.
  void declare_levels(Options& options);
  [[nodiscard]] bool selects(std::int64_t number) const;
  /// A file with fewer levels than this lacks one that was asked for.
  [[nodiscard]] std::int64_t last_required() const;
  /// `-` if none was given.
  [[nodiscard]] std::vector<std::string> files() const;
};

/// `-o`, `--force` and `--json`.
struct OutputOptions {
  std::string path;
  bool force = false;
  bool json = false;

  void declare(Options& options, bool with_json = true);
  /// What follows the path's last dot, in lower case, and the format that it stands for.
  [[nodiscard]] std::string ending() const;
  [[nodiscard]] std::optional<Format> format() const { return format_from_string(ending()); }
  /// For a command that writes levels: that of `--to` or `--json`, or else of the ending.
  [[nodiscard]] std::optional<Format> level_format(std::optional<Format> to) const;
  /// For a command whose report is text or JSON Lines. Throws Failure for an ending such as `.sok`.
  [[nodiscard]] bool reports_json() const;
  /// For one that also writes a table to a .csv. Nothing means text.
  [[nodiscard]] std::optional<Form> report_form() const;
  [[nodiscard]] bool is_table() const;
};

/// `--time-limit`, `--work-limit`, `--memory-limit` and `--threads`.
struct LimitOptions {
  double seconds = 60;
  std::uint64_t work = 0;
  std::uint64_t memory_bytes = 0;
  int threads = 0;

  void declare(Options& options);
  [[nodiscard]] int thread_count() const;
  /// With a new memory pool, of what the process has not used yet. So call it once, after reading
  /// has begun. It leaves `cancelled` to the caller: see platform::catch_interrupts().
  [[nodiscard]] Limits limits(Limits others = {}) const;
};

/// `--moves-format`.
void declare_move_format(Options& options, const std::string& help, MoveFormat& target);

/// `--encoding`.
void declare_encoding(Options& options, std::string& target);

/// `--saved-game`.
void declare_saved_game(Options& options, bool& target);

/// `--moves`, `--moves-file` and `--moves-format`.
struct MovesOptions {
  std::optional<std::string> text;
  std::optional<std::string> file;
  MoveFormat format = MoveFormat::lurd;
  std::string encoding;
  std::uint64_t memory_bytes = 0;

  void declare(Options& options, const std::string& format_help =
                                     "Their notation, and that of stored moves that are not LURD");
  [[nodiscard]] bool are_given() const { return text || file; }
  /// Throws Failure if both are given.
  void refuse_beside_saved_game(bool takes_saved_game) const;
  /// All that the command reads. Throws Failure if levels and moves are both on standard input.
  [[nodiscard]] std::vector<std::string> files_with(const InputOptions& levels) const;
  /// Plain LURD for that board; empty if none are given. Warnings go to standard error.
  [[nodiscard]] std::string read(const Board& board) const;

  /// For another notation than those of `format`. `parse` may throw FormatError.
  template <class Parse>
  [[nodiscard]] auto read_with(Parse parse, const char* option = "--moves") const {
    try {
      return parse(given_text());
    } catch (const FormatError& error) {
      throw Failure(file.value_or(option) + ": " + error.what());
    }
  }

 private:
  [[nodiscard]] std::string given_text() const;
};

}  // namespace soko::cli
