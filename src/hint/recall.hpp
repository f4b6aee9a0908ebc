// Decides the present position of a game so that following hints must win, though no call knows
// what the last one said. A solution found afresh each time may undo the last hint for ever.
//
// The moves so far say what earlier hints were. A search on one thread always finds the same plan
// from the same position, so this goes through the game again: it makes a plan at the start, keeps
// it while the player's pushes are the plan's, and makes another after each push that is not. A
// player who follows the hint therefore gets the same plan next time, with one push fewer to go.
//
// That would cost a search for each of a player's own pushes. So after some work, plans are made
// only at the counts of pushes that are the present one with its lowest binary digits cleared: for
// 13, at 8, 12 and 13. A plan may then be dropped at a rounder count, but one made at a power of
// two is kept until the next, and so in the end one is followed to its finish.
//
// A search of the past is given up after a fixed work. That allowance grows with each position that
// the game repeats, so a player who went round for ever would have enough for any search.
//
// A game without a push has no past to go by, and is left to foresight.hpp.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "hint/kept_plan.hpp"
#include "hint/way_home.hpp"

namespace soko::hinting {

class Recall final : public StagedJob {
 public:
  /// `game` is a replay of `level` with no illegal move. The given plan may be null, and otherwise
  /// must outlive the job. With one, the past that counts begins where the game left it.
  Recall(const Board& level, const Replay& game, const KeptPlan* given, const Limits& limits);

  /// Once it has solved the position.
  [[nodiscard]] PlanUse plan_use() const { return plan_use_; }

 private:
  void stage_ended(Result result) override;
  void search_on();
  [[nodiscard]] bool makes_plan_at(std::size_t stop) const;
  void begin_search(const Limits& limits);

  const Board present_;
  const KeptPlan* given_;
  const TracedMoves game_;
  std::size_t first_stop_ = 0;
  std::size_t stop_ = 0;  // The count of pushes after which the search in hand begins.
  std::uint64_t allowance_ = 0;
  std::uint64_t replanning_work_ = 0;
  const WayHome* way_home_ = nullptr;  // Within the stage. Null if no push has been made.
  PlanUse plan_use_ = PlanUse::made;
};

}  // namespace soko::hinting
