// The level as the optimizer's passes see it. They change a few boxes at a time and need the length
// of every walk, so a word a square suits them better than bitboards, and one copy of their code
// serves all sizes of board.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "bounds/distances.hpp"
#include "bounds/sides.hpp"
#include "optimizer/path.hpp"

namespace soko::optimizer {

/// What never changes, shared by all threads.
struct LevelTables {
  LevelTables(const Board& board, Objective objective, Meter& meter,
              std::optional<Place> last_place = {});
  LevelTables(const LevelTables&) = delete;
  LevelTables& operator=(const LevelTables&) = delete;

  Grid grid;
  Prices prices;
  Square exit;  ///< Where the player must end; the wall, if anywhere will do.
  Sides sides;
  SideDistances to_goal;
  /// A box's fewest pushes to any goal; 0 on goals only.
  std::vector<Distance> height;
};

/// One thread's board to play on.
class ScratchBoard {
 public:
  ScratchBoard(const LevelTables& tables, MemoryAccount& account, Meter& meter);

  [[nodiscard]] const LevelTables& tables() const { return *tables_; }
  [[nodiscard]] const Grid& grid() const { return tables_->grid; }
  [[nodiscard]] Prices prices() const { return tables_->prices; }
  [[nodiscard]] MemoryAccount& account() const { return *account_; }
  [[nodiscard]] Meter& meter() const { return *meter_; }

  [[nodiscard]] bool has_box(Square square) const { return marks_[square] == box; }
  [[nodiscard]] bool is_free(Square square) const { return marks_[square] < box; }
  /// Puts a box on a free square, or takes it away.
  void toggle(Square square) { marks_[square] = has_box(square) ? 0 : box; }
  /// Moves the box, or moves it back.
  void toggle(BoxStep push) {
    toggle(push.from);
    toggle(push.to);
  }
  /// To where the level has them.
  void reset_boxes();

  /// The steps to `square` from everywhere, if no box were in the way. Good until the next call.
  const Distance* steps_to(Square square) {
    return step_rows_[square] != nullptr ? step_rows_[square] : tabulate_steps_to(square);
  }
  /// The length of the shortest walk, unless it is longer than `limit`.
  std::optional<int> walk(Square from, Square to, int limit);
  /// Of the walk from there to the exit. Nothing if there is no way.
  std::optional<Cost> cost_of_leaving(Square player);

  /// Calls `visit(push, walk)`, nearest first, for each push that is not plainly fatal. The player
  /// walks only where `may_enter(square, steps)`. `visit` must leave the boxes as they were.
  template <class MayEnter, class Visit>
  void for_each_push(Square player, MayEnter may_enter, Visit visit) {
    std::size_t count = 0;
    spread(player, may_enter, [&](Square square, Heading heading, int steps) {
      const Square landing = grid().next(square, heading);
      if (is_free(landing) && tables_->to_goal[landing][opposite(heading)] != unreachable) {
        at_hand_[count++] = {{square, landing}, steps};
      }
    });
    for (std::size_t i = 0; i < count; ++i) {
      visit(at_hand_[i].first, at_hand_[i].second);
    }
  }
  /// Whether the push completes a block of two by two boxes and walls with a box off its goal.
  [[nodiscard]] bool jams(BoxStep push) const;
  [[nodiscard]] std::uint64_t layout_after(std::uint64_t layout, BoxStep push) const {
    return layout ^ grid().box_key(push.from) ^ grid().box_key(push.to);
  }
  [[nodiscard]] Heading heading_of(BoxStep push) const {
    const bool is_across = push.to != push.from + 1 && push.from != push.to + 1;
    return (push.to > push.from ? 2U : 0U) | (is_across ? 1U : 0U);
  }

  /// The path's moves with `pushes`, joined by the best walks, in place of those up to stop `last`.
  /// It is not metered, so that what was found before a limit can still be had.
  std::string splice(const Path& path, std::span<const BoxStep> pushes, std::size_t last);

 private:
  // Any other mark is the number of the last spread() that came by.
  static constexpr std::uint32_t wall = UINT32_MAX;
  static constexpr std::uint32_t box = wall - 1;

  struct Reached {
    Square square;
    std::uint16_t steps;
  };

  /// The best walks to a square.
  struct Arrival {
    int steps = 0;
    int turns = 0;
    unsigned facing = 0;  // A bit for each heading in which one of them ends.

    [[nodiscard]] bool faces(Heading heading) const { return ((facing >> heading) & 1U) != 0; }
  };

  template <class MayEnter, class OnBox>
  void spread(Square player, MayEnter may_enter, OnBox on_box) {
    const std::uint32_t visit = begin_visit();
    std::uint32_t* const marks = marks_.data();
    Reached* const queue = queue_.data();
    const Grid& squares = grid();
    std::size_t count = 0;
    queue[count++] = {player, 0};
    marks[player] = visit;
    for (std::size_t done = 0; done < count; ++done) {
      const Reached here = queue[done];
      const auto further = static_cast<std::uint16_t>(here.steps + 1);
      unsigned boxes = 0;
      // Without branches, which would be mispredicted about once a square.
      for (const Heading heading : headings) {
        const Square next = squares.next(here.square, heading);
        const std::uint32_t mark = marks[next];
        const bool is_new = mark < visit;
        marks[next] = std::max(mark, visit);
        queue[count] = {next, further};
        count +=
            static_cast<std::size_t>(is_new) & static_cast<std::size_t>(may_enter(next, further));
        boxes |= static_cast<unsigned>(mark == box) << heading;
      }
      for (; boxes != 0; boxes &= boxes - 1) {
        const auto heading = static_cast<Heading>(std::countr_zero(boxes));
        on_box(squares.next(here.square, heading), heading, here.steps);
      }
    }
    reached_ = count;
    meter_->spend(20 + (count * ticks_per_square));
  }
  static constexpr Ticks ticks_per_square = 12;

  std::uint32_t begin_visit();
  const Distance* tabulate_steps_to(Square square);
  void place_boxes();
  void find_arrivals(Square from, unsigned facing, Square to);
  /// The shortest walk between the two, with the fewest turns, and then the second.
  void append_moves(BoxStep previous, BoxStep next, std::string& moves);

  const LevelTables* tables_;
  MemoryAccount* account_;
  Meter* meter_;
  std::vector<std::uint32_t> marks_;
  std::uint32_t visit_ = 0;
  std::vector<Reached> queue_;
  std::size_t reached_ = 0;
  std::vector<std::pair<BoxStep, int>> at_hand_;
  std::vector<const Distance*> step_rows_;
  std::vector<Block<Distance>> step_tables_;
  std::vector<Arrival> arrivals_;
};

}  // namespace soko::optimizer
