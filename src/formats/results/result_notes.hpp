// The notes that end each level of a .sok of results.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "soko/level.hpp"
#include "soko/solve.hpp"

namespace soko {

/// The result as JSON follows it.
inline constexpr std::string_view result_mark_key = "Soko-Result: ";
/// The line before, for people. It also keeps the mark from being the only line between two boards,
/// which SOK takes for the second one's title.
inline constexpr std::string_view result_summary_key = "Soko result: ";

/// The line in the notes of a solution that is proven best.
std::string_view optimality_note(Objective objective);
/// What the mark of an earlier result says is proven. Release 0.2.0 did not always note that too.
std::optional<Objective> proof_in_mark(const Level& level);
/// With its title, and signed as the work of that kind of program.
Game own_solution(const std::string& moves, std::int64_t pushes, const std::string& role);

}  // namespace soko
