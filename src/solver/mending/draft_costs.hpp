// What a mending lane weighs drafts by. A flaw that stays grows dearer, until a draft that trades
// it for several fresh ones is the cheaper. This follows Morris's breakout method (1993).
#pragma once

#include <cstddef>
#include <vector>

#include "solver/mending/draft.hpp"

namespace soko {

class DraftCosts {
 public:
  /// The parameters must outlive it.
  DraftCosts(std::size_t squares, const Parameters& parameters)
      : parameters_(&parameters),
        surcharges_(squares),
        cost_of_player_apart_(parameters.mend_stray_cost / 2) {}

  template <class Bits>
  [[nodiscard]] int of(const Draft<Bits>& draft) const {
    const std::size_t moves = draft.gap_time() + draft.half(Direction::backward).size();
    int cost = (draft.strays().count() * parameters_->mend_stray_cost) +
               (draft.regions() * parameters_->mend_region_cost) +
               (static_cast<int>(moves) / parameters_->mend_moves_per_cost);
    const Bits flaws = draft.flaws();
    for (const Square square : flaws) {
      cost += surcharges_[square];
    }
    const bool is_player_apart =
        !draft.end(Direction::forward).reach.meets(draft.end(Direction::backward).reach);
    return cost + (is_player_apart ? cost_of_player_apart_ : 0);
  }

  /// On the squares. If the draft's ends differ only in the player's region, on that.
  template <class Bits>
  void raise_surcharges(const Draft<Bits>& draft, const Bits& squares) {
    if (draft.flaws().empty()) {
      cost_of_player_apart_ += parameters_->mend_stray_cost;
      return;
    }
    for (const Square square : squares) {
      surcharges_[square] += parameters_->mend_stray_cost;
    }
  }

  void transfer(Archive& archive) { archive(surcharges_, cost_of_player_apart_); }

 private:
  const Parameters* parameters_;
  std::vector<int> surcharges_;  // By square.
  int cost_of_player_apart_;
};

}  // namespace soko
