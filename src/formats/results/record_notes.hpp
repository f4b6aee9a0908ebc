// What a .sok of records holds beside people's solutions: soko's own, and a note on each level of
// what is proven and what was tried.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "soko/level.hpp"
#include "soko/solve.hpp"
#include "soko/verify.hpp"

namespace soko::formats {

struct KeptSolution {
  Replay replay;
  /// Whose solution it goes back to; empty if it is soko's from the start.
  std::string origin;
};

/// What is known of one board.
struct Tidings {
  std::vector<Game> borrowed;  ///< From other files, with their credit.
  std::vector<KeptSolution> found;
  std::vector<Objective> proven;  ///< For these, the best of all the solutions is optimal.
  bool is_unsolvable = false;
  std::uint64_t work_in_vain = 0;  ///< Since the last gain.
};

/// As soko wrote it, with no word of a person's in its title or notes.
bool is_sokos_own(const Game& game);
/// Each game that stands for a solution, whether or not it is one.
std::vector<KeptSolution> kept_solutions(const Level& level);
/// Of those that solve, the first that is best. Null if none does.
const KeptSolution* best_kept(const std::vector<KeptSolution>& solutions, Objective objective);
/// By the objective, moves and pushes. The lesser metrics are not worth another stored solution.
bool is_record(const Replay& replay, const KeptSolution* best, Objective objective);

/// The proofs and the effort that soko has noted, if they were of this board and its best
/// solutions.
Tidings noted_tidings(const Level& level);
/// Adds what the level lacks, and takes out soko's own beaten solutions and outdated notes.
void note_tidings(Level& level, const Tidings& tidings, const std::vector<Objective>& objectives);

}  // namespace soko::formats
