// The calls that YASC and Sokoban++ look up.
#include <windows.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <span>
#include <string>
#include <vector>

#include "host.hpp"
#include "settings.hpp"
#include "soko/optimize.hpp"
#include "task.hpp"

namespace soko::plugin {
namespace {

constexpr std::string_view plugin_name = "soko " SOKO_VERSION;
constexpr unsigned longest_side = 128;
static_assert(longest_side * longest_side == max_board_squares);

/// YASC keeps a flag of its own in the top bit.
char without_flag(char symbol) { return static_cast<char>(symbol & 0x7f); }

void require_fitting(unsigned width, unsigned height) {
  if (width == 0 || height == 0) {
    throw Refusal(Outcome::invalid, "the board is empty");
  }
  if (std::uint64_t{width} * height > max_board_squares) {
    throw Refusal(Outcome::over_limits, "a board may have at most 16,384 squares");
  }
}

Board read_board(unsigned width, unsigned height, const char* squares) {
  require_fitting(width, height);
  if (squares == nullptr || strnlen(squares, (width * height) + 1) != width * height) {
    throw Refusal(Outcome::invalid, "the board's text is not as long as its size says");
  }
  std::string rows;
  for (unsigned square = 0; square < width * height; ++square) {
    const char symbol = without_flag(squares[square]);
    rows += symbol < ' ' ? '?' : symbol;
    rows += (square + 1) % width == 0 ? "\n" : "";
  }
  try {
    return Board::from_xsb(rows);
  } catch (const std::invalid_argument& error) {
    throw Refusal(Outcome::invalid, error.what());
  }
}

/// Each ends in a NUL, and an empty one ends the list.
std::vector<std::string> read_games(std::span<const char> buffer) {
  std::vector<std::string> games(1);
  for (const char symbol : buffer) {
    if (symbol != '\0') {
      games.back() += without_flag(symbol);
    } else if (!games.back().empty()) {
      games.emplace_back();
    } else {
      break;
    }
  }
  if (games.back().empty()) {
    games.pop_back();
  }
  return games;
}

Outcome outcome_of(const Result& result) {
  switch (result.status) {
    case Status::solved:
      return Outcome::ok;
    case Status::unsolvable:
      return Outcome::impossible;
    case Status::invalid:
      return Outcome::invalid;
    case Status::unknown:
      break;
  }
  if (result.reason == "cancelled") {
    return Outcome::stopped_by_user;
  }
  return result.reason == "time_limit" ? Outcome::timeout : Outcome::gave_up;
}

void require_solved(const Result& result) {
  if (result.status != Status::solved) {
    throw Refusal(outcome_of(result), result.message);
  }
}

/// The buffer is left as it is unless the moves fit, with so many NULs. Returns the last words.
std::string deliver(const Result& result, std::span<char> buffer, std::size_t terminators) {
  std::string text = std::to_string(result.moves) + '/' + std::to_string(result.pushes);
  if (result.solution.size() + terminators > buffer.size()) {
    throw Refusal(Outcome::too_long, "a solution of " + text + " does not fit the host's buffer");
  }
  std::fill_n(std::copy(result.solution.begin(), result.solution.end(), buffer.begin()),
              terminators, '\0');
  if (result.optimal) {
    text += ", optimal in " + std::string(to_string(result.objective.value()));
  }
  return result.message.empty() ? text : text + ": " + result.message;
}

Objective objective_of(unsigned flags) {
  if ((flags & flag::box_lines) != 0) {
    return Objective::box_lines;
  }
  if ((flags & (flag::moves | flag::pushes)) == 0 && (flags & ~flag::solution) != 0) {
    throw Refusal(Outcome::bad_settings, "soko optimizes moves, pushes or box lines");
  }
  return (flags & (flag::moves | flag::pushes)) == flag::pushes ? Objective::pushes
                                                                : Objective::moves;
}

std::span<char> buffer_of(char* start, unsigned size) {
  return {start, start != nullptr ? size : 0};
}

/// `work` returns the last words. No exception reaches the host.
template <class Work>
int serve(HostStatus* status, HostCallback callback, Work work) noexcept {
  Host host(status, callback);
  try {
    host.conclude(work(host));
    return static_cast<int>(Outcome::ok);
  } catch (const Refusal& refusal) {
    host.conclude(refusal.what());
    return static_cast<int>(refusal.outcome);
  } catch (const std::exception& error) {
    host.conclude(error.what());
    return static_cast<int>(Outcome::failure);
  }
}

std::string solve_for(Host& host, const Board& board, std::span<char> buffer) {
  const Settings settings = read_settings();
  Search search = start_solving(
      board, {settings.optimal, settings.limits(settings.solve_seconds), settings.seed});
  const std::string_view objective = to_string(settings.optimal.value_or(Objective::moves));
  const Result result =
      host.watch(search, settings.threads, objective.substr(0, objective.find(',')));
  require_solved(result);
  std::string words = deliver(result, buffer, 1);
  const unsigned proven = objective.starts_with("pushes") ? flag::pushes : flag::moves;
  host.set_flags(flag::solution | (result.optimal ? proven : 0));
  return words;
}

std::string optimize_for(Host& host, const Board& level, std::span<char> buffer) {
  const Objective objective = objective_of(host.flags());
  const Task task(level, read_games(buffer), objective);
  const Settings settings = read_settings();
  Search search = start_optimizing(level, task.best(),
                                   {.objective = objective,
                                    .limits = settings.limits(settings.optimize_seconds),
                                    .seed = settings.seed,
                                    .solutions = task.games(),
                                    .unfinished = true});
  const Result result = host.watch(search, settings.threads, to_string(objective));
  if (result.reason != unfinished_game) {
    require_solved(result);
  }
  // Success means an improvement to YASC, which then adds a solution in the plug-in's name.
  if (!task.is_improved_by(verify(level, result.solution))) {
    throw Refusal(result.reason == "cancelled" ? Outcome::stopped_by_user : Outcome::gave_up,
                  "nothing better was found");
  }
  return deliver({.solution = result.solution,
                  .moves = result.moves,
                  .pushes = result.pushes,
                  .message = result.reason == unfinished_game ? "" : result.message},
                 buffer, 2);
}

std::span<char> emptied(std::span<char> buffer) {
  std::fill_n(buffer.begin(), buffer.empty() ? 0 : 1, '\0');
  return buffer;
}

}  // namespace

extern "C" {

void __stdcall GetPluginName(char* name, unsigned size) {
  if (name != nullptr && size > 0) {
    name[plugin_name.copy(name, size - 1)] = '\0';
  }
}

void __stdcall GetSolverName(char* name, unsigned size) { GetPluginName(name, size); }

void __stdcall GetConstraints(unsigned* width, unsigned* height, unsigned* boxes) {
  for (const auto& [target, most] :
       {std::pair(width, longest_side), std::pair(height, longest_side),
        std::pair(boxes, unsigned{max_board_squares} - 1)}) {
    if (target != nullptr) {
      *target = most;
    }
  }
}

int __stdcall SolveEx(unsigned width, unsigned height, const char* board, char* solution,
                      unsigned size, HostStatus* status, HostCallback callback) {
  return serve(status, callback, [&](Host& host) {
    host.set_flags(0);
    const std::span<char> buffer = emptied(buffer_of(solution, size));
    return solve_for(host, read_board(width, height, board), buffer);
  });
}

int __stdcall Solve(unsigned width, unsigned height, const char* const* rows, char* solution,
                    unsigned size) {
  return serve(nullptr, nullptr, [&](Host& host) {
    const std::span<char> buffer = emptied(buffer_of(solution, size));
    require_fitting(width, height);
    std::string squares;
    for (unsigned row = 0; rows != nullptr && row < height && rows[row] != nullptr; ++row) {
      squares.append(rows[row], strnlen(rows[row], width)).resize((row + 1) * width, ' ');
    }
    return solve_for(host, read_board(width, height, squares.c_str()), buffer);
  });
}

int __stdcall Optimize(unsigned width, unsigned height, const char* board, char* moves,
                       unsigned size, HostStatus* status, HostCallback callback) {
  return serve(status, callback, [&](Host& host) {
    return optimize_for(host, read_board(width, height, board), buffer_of(moves, size));
  });
}

/// The hosts number the secondary metrics in two ways: moves and pushes are 64 and 128 for the one,
/// and 128 and 256 for the other. This allows what is right under either.
int __stdcall IsSupportedOptimization(unsigned flags) {
  constexpr std::array supported = {flag::moves,     flag::moves | 128,    flag::moves | 256,
                                    flag::pushes,    flag::pushes | 64,    flag::pushes | 128,
                                    flag::box_lines, flag::box_lines | 64, flag::box_lines | 128};
  return static_cast<int>(std::count(supported.begin(), supported.end(), flags & ~flag::solution));
}

int __stdcall Terminate() {
  stop_searches();
  return static_cast<int>(Outcome::ok);
}

void __stdcall Configure(HWND window) {
  if (!edit_settings(window)) {
    MessageBoxA(window, "The settings file beside the plug-in cannot be written or opened.",
                plugin_name.data(), MB_ICONERROR);
  }
}

void __stdcall ShowAbout(HWND window) {
  MessageBoxA(window,
              "Solves and optimizes Sokoban levels. Every solution is replayed, and \"impossible\" "
              "is a proof.\n\nMIT licence.",
              plugin_name.data(), MB_ICONINFORMATION);
}

}  // extern "C"

}  // namespace soko::plugin
