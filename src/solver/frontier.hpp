// The moves that a feature-space search has yet to play, filed by cell. Every other turn goes to
// the best cell. The rest are shared out so that the n-th best gets one for every n * n of the
// best's. Within a cell the lowest key comes first.
//
// A node's moves are stored once, in order, and only the first unplayed one is in its cell's heap.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "board/grid.hpp"
#include "search/arena.hpp"

namespace soko {

struct Candidate {
  std::uint64_t key : 61;
  bool tested : 1;
  bool stands_for_more : 1;  ///< It is no move: the node has more, which were not stored.
  bool is_last : 1;
  BoxMove move;
  Square exit;
};

class Frontier {
 public:
  struct Turn {
    std::uint32_t node;
    Candidate candidate;
  };

  /// With `equal_shares`, the turns that are not the best cell's go round all cells alike.
  explicit Frontier(MemoryAccount& account, bool equal_shares)
      : account_(&account), equal_shares_(equal_shares), candidates_(account) {}

  /// The index of the cell with this name, which is made if it is new. Lower names are better.
  std::uint32_t cell_named(std::uint64_t name);
  void set_best_cell(std::uint32_t cell) { best_cell_ = cell; }

  /// `candidates` are in the order of their keys.
  void add(std::uint32_t cell, std::uint32_t node, std::span<const Candidate> candidates);
  /// Nothing once every move has been played.
  std::optional<Turn> take();

 private:
  struct Entry {
    std::uint64_t key;
    std::uint32_t candidate;
    std::uint32_t node;
  };
  struct Cell {
    ChargedVector<Entry> heap;
    std::uint64_t name;
    bool is_waiting = false;
  };
  struct Booking {
    std::uint64_t due;
    std::uint32_t cell;
  };

  struct ComesLater {
    bool operator()(const Entry& a, const Entry& b) const {
      return a.key != b.key ? a.key > b.key : a.candidate > b.candidate;
    }
    bool operator()(const Booking& a, const Booking& b) const {
      return a.due != b.due ? a.due > b.due : a.cell < b.cell;
    }
  };

  Cell* next_cell();

  MemoryAccount* account_;
  bool equal_shares_;
  Arena<Candidate> candidates_;
  std::vector<Cell> cells_;
  std::unordered_map<std::uint64_t, std::uint32_t> cell_by_name_;
  std::vector<std::uint64_t> names_;  // In rising order.
  std::vector<Booking> waiting_;      // A heap.
  std::uint64_t now_ = 0;
  std::uint32_t best_cell_ = ~std::uint32_t{0};
  bool best_had_last_turn_ = false;
};

}  // namespace soko
