// The jobs as a front end calls them: with options by name, and with a record for the answer.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "front_end/fields.hpp"
#include "soko/analyze.hpp"
#include "soko/generate.hpp"
#include "soko/optimize.hpp"
#include "soko/solve.hpp"

namespace soko {

enum class CallKind : std::uint8_t { solve, optimize, hint, analyze, verify, generate };

/// The enumerator's name.
std::string_view to_string(CallKind kind);

/// The values of all options. The parts' own limits are not used.
struct CallOptions {
  Limits limits;
  std::uint64_t memory_bytes = 0;  ///< 0 means the default pool.
  int threads = 1;
  std::vector<std::string> settings;  ///< What `limits.parameters` was made from.
  /// Plain LURD: the moves made so far, the solution to optimize, or the moves to verify.
  std::string moves;

  SolveOptions solve;
  OptimizeOptions optimize;
  AnalyzeOptions analyze;
  std::optional<std::string> plan;
  bool skip_blocked = false;
  GenerateOptions generate;
  /// Of new levels. Their defaults depend on the other options.
  std::optional<int> width;
  std::optional<int> height;
  std::optional<int> boxes;

  /// `limits`, with a new pool if there is a memory limit.
  [[nodiscard]] Limits new_limits() const;
  /// `generate`, with the size and new limits. Throws std::invalid_argument if options clash.
  [[nodiscard]] GenerateOptions for_generator() const;
};

/// src/entry/options.cpp has them all.
struct Option {
  enum class Type : std::uint8_t {
    flag,
    integer,    ///< From 0 to `most`.
    amount,     ///< A number that is not negative.
    word,       ///< One of `choices`.
    words,      ///< One of them, or a list.
    moves,      ///< A front end reads them in the user's notation, and hands over plain LURD.
    lurd,       ///< The same, but users give them in LURD whatever their notation.
    folder,     ///< A path. JavaScript has no files, and lacks these options.
    settings,   ///< `NAME=VALUE`, a list of those, or a record. They add up.
    positions,  ///< A text of boards, or a list of those. The command line takes a file.
    text,
    board,  ///< A front end takes a level in its own way, and hands over the rows.
  };

  std::string_view name;
  std::vector<CallKind> calls;
  Type type;
  std::string_view value_name;  ///< What stands for the value in a command's help.
  std::string_view help;        ///< Whole sentences, with the default.
  /// Takes a value that set() has checked: numbers as numbers, and words as a list.
  void (*store)(CallOptions& options, const Value& value);
  std::vector<std::string> choices;
  std::uint64_t most = UINT64_MAX;
  /// Where the command line has another name than `--` and this one with dashes.
  std::string_view flag;

  [[nodiscard]] bool is_of(CallKind kind) const;
  /// A number or a flag may be given as text, and null means 0 or none. Throws
  /// std::invalid_argument, saying what was expected. The caller adds the option's name.
  void set(CallOptions& options, const Value& value) const;
};

std::string_view to_string(Option::Type type);

std::span<const Option> list_options();
/// Null if there is none.
const Option* find_option(std::string_view name);

struct Call {
  std::shared_ptr<Search> search;
  /// Once the search has finished; for an analysis, at any time.
  std::function<Record(Form)> answer;
};

/// The answer is no worse than the level's stored solutions. They also give a hint its default
/// plan, and an analysis its intended solution. New levels come from a Generator instead.
Call start_call(CallKind kind, const Level& level, const CallOptions& options);

}  // namespace soko
