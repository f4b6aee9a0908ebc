// How far a search has come: for people at a terminal, and for programs with `--progress`.
#pragma once

#include <chrono>
#include <string>

#include "arguments/options.hpp"
#include "front_end/record.hpp"
#include "soko/limits.hpp"

namespace soko::cli {

/// `1.25 s, 7 of 20 boxes on goals, 3.4M positions, 85 MB`, and the bounds if there are any.
std::string describe_progress(const Progress& progress);

void declare_progress(Options& options, bool& target);

/// The records of `--progress`.
class ProgressLog {
 public:
  /// True once a second, counted from the log's making.
  bool is_due();
  /// One line on standard error: the level's own keys, and then how far it has come.
  static void write(Record level, const Progress& progress);

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::seconds interval{1};

  Clock::time_point next_ = Clock::now() + interval;
};

}  // namespace soko::cli
