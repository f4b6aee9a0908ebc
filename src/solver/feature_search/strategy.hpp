// The settings that make one feature-space search differ from another.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace soko {

/// What can be measured of a position. Lower is always better.
enum class Measure : std::uint8_t {
  regions,      ///< Separate areas of free floor.
  shut_off,     ///< Free squares that the player cannot walk to.
  clumped,      ///< The islands of boxes and walls that free floor runs round, negated.
  wedged,       ///< Boxes off the aim that could not move even with the player beside them.
  cramped,      ///< The same, but a box counts once for each axis along which it could not.
  misplaced,    ///< Boxes that are not on a square of the aim.
  distance,     ///< The cheapest matching of boxes to the aim.
  unswept,      ///< The aim's squares from the first empty one on, in an order across the board.
  near_origin,  ///< The sum of each box's distances to where this direction's boxes begin, negated.
  unmoved,      ///< Boxes on the squares where this direction's boxes begin.
  blame,        ///< How often the lane has failed to fill the boxes' squares.
  boxes,        ///< Boxes that are still on the board.
  unpacked,     ///< Steps of the packing order that remain.
  out_of_order,  ///< Boxes that the order's next steps would shut in. It must come after
                 ///< `unpacked`.
};

/// A weighted sum of measures.
struct Criterion {
  struct Term {
    Measure measure;
    int weight;
  };

  Criterion(Measure measure) : terms{{measure, 1}} {}  // NOLINT(*-explicit-*)

  std::vector<Term> terms;
  /// Positions share a cell if they agree in every criterion that has this set.
  bool parts_cells = false;
};

enum class Novel : std::uint8_t {
  nothing,
  boxes,
  holes  ///< Squares where this direction's boxes begin, and that are now empty.
};

struct Strategy {
  /// Ranks positions: by the first, ties by the second, and so on.
  std::vector<Criterion> order;
  /// Each of these, which must be in `order`, has an advisor who names the best move to improve it.
  std::vector<Measure> advisors;
  /// One more advisor names the best move of all, if it improves the rank.
  bool greedy_advisor = false;
  /// One more names the best move that makes a new move possible.
  bool explorer = false;
  /// Paths with fewer unadvised moves come first. Otherwise the rank alone decides.
  bool weighted = false;
  /// A move counts as advised if it brings together a pair of these that is new to the cell.
  Novel novelty = Novel::nothing;
  /// A move that brings no progress is followed up nearby. Moves elsewhere come much later.
  bool local = false;
  /// Positions with a new census come first, and most moves to a familiar one are dropped. The
  /// search must have no exits.
  bool by_chambers = false;
  /// If not 0, a search, which must be `local`, follows up progress only around so many of the
  /// boxes off the aim.
  std::size_t boxes_at_once = 0;
  /// On a board of many boxes, progress is followed up nearby and with a few other boxes. The rest
  /// move only if that finds no more.
  bool samples = false;
  /// If a box can go straight to an exit, or to where the order wants one, all else is put off. The
  /// search must have exits or a packing order.
  bool delivers = false;
  /// Prices a child's distance as if every box kept its target, which is quicker.
  bool rough = false;
  /// A box's moves end after so many, nearest first. Its single steps are always among them.
  std::size_t moves_per_box = 6000;
};

}  // namespace soko
