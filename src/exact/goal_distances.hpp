// Breadth-first search backwards from the solved board. Layer d holds the positions whose shortest
// solution takes exactly d moves, or pushes; a position that no layer holds is lost.
//
// Each layout of boxes is stored once, with two bytes of distance for every square that the player
// might stand on. So a step of the player is an array access, and only a pull needs the hash table.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "base/arena.hpp"
#include "base/hash_index.hpp"
#include "board/grid.hpp"
#include "soko/solve.hpp"

namespace soko {

class GoalDistances {
 public:
  /// The grid's floor, numbered from 1 without gaps. 0 stands for every wall.
  using Cell = std::uint16_t;
  struct State {
    std::uint32_t layout;
    Cell player;
  };
  static constexpr int max_depth = 65000;

  /// Starts with layer 0. Only the grid's floor and goals matter; `measure` is moves or pushes.
  GoalDistances(Grid grid, Objective measure, MemoryAccount& account, Meter& meter);

  /// Goes on to the next layer. False if that is empty. depth() must be below max_depth.
  /// `poll` is called at least every millisecond or so, and may throw.
  bool deepen(const std::function<void()>& poll = [] {});

  [[nodiscard]] int depth() const { return depth_; }
  [[nodiscard]] std::span<const State> layer() const { return layer_; }
  [[nodiscard]] std::uint64_t state_count() const { return state_count_; }
  [[nodiscard]] const Grid& grid() const { return grid_; }

  [[nodiscard]] std::uint32_t layout_count() const { return records_.size(); }
  /// The layout of these boxes, if it has been reached. There must be one box for each goal.
  [[nodiscard]] std::optional<std::uint32_t> find(std::span<const Cell> boxes) const;
  /// Nothing for a position that has not been reached.
  [[nodiscard]] std::optional<int> distance(State state) const;
  /// In no order.
  [[nodiscard]] std::span<const Cell> boxes_of(State state) const {
    return {record(state) + on_goals_slot() + 1, grid_.goals().size()};
  }
  [[nodiscard]] int boxes_on_goals(State state) const { return record(state)[on_goals_slot()]; }

 private:
  // A record has one mark for each cell, then the count of boxes on goals, then the boxes' cells.
  using Mark = std::uint16_t;
  static constexpr Mark unseen = 0;
  static constexpr Mark first_distance = 1;
  static constexpr Mark box_mark = 0xfffe;
  static constexpr Mark wall_mark = 0xffff;

  [[nodiscard]] Mark* record(State state) const { return records_.record(state.layout); }
  [[nodiscard]] std::size_t on_goals_slot() const { return squares_.size(); }
  void move_box(State state, Cell from, Cell to, std::vector<Cell>& boxes) const;
  [[nodiscard]] std::uint64_t hash_of(std::span<const Cell> boxes) const;
  std::uint32_t find_or_add(std::span<const Cell> boxes);
  void reach(State state, Mark* marks);
  void expand(State state);

  Grid grid_;
  bool counts_walking_;
  Meter* meter_;
  std::vector<Square> squares_;  // By cell, as are the next three.
  std::vector<std::array<Cell, 4>> neighbours_;
  std::vector<std::uint64_t> keys_;
  std::vector<std::uint8_t> is_goal_;
  std::vector<Cell> cells_;  // By square.
  std::vector<Cell> pulled_boxes_;

  Arena<Mark> records_;
  HashIndex index_;
  ChargedVector<State> layer_;
  ChargedVector<State> last_layer_;
  int depth_ = 0;
  std::uint64_t state_count_ = 0;
};

}  // namespace soko
