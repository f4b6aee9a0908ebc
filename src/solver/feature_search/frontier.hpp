// The moves that a feature-space search has yet to play, filed by cell. Every other turn goes to
// the best cell. The rest are shared out so that the n-th best gets one for every n * n of the
// best's. Within a cell the lowest weight comes first, and then the lowest rank.
//
// A node's moves are stored once, in order, and only the first unplayed one is in its cell's heap.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/archive.hpp"
#include "base/arena.hpp"
#include "board/grid.hpp"
#include "solver/feature_search/rank.hpp"

namespace soko {

struct Candidate {
  static constexpr std::uint16_t heaviest = (1U << 12) - 1;

  Rank rank;
  std::uint16_t weight = 0;
  bool tested = false;
  bool stands_for_more = false;  ///< It is no move: the node has more, which were not stored.
  bool leaves = false;           ///< The box leaves the board from the square that it is moved to.
  BoxMove move;
  std::uint16_t regions = 0;  ///< After the move.
};

class Frontier {
 public:
  struct Turn {
    std::uint32_t node;
    Candidate candidate;
  };

  enum class Shares : std::uint8_t {
    by_place,
    equal,     ///< The turns that are not the best cell's go round all cells alike.
    by_weight  ///< No cell is favoured once it has only heavy moves left.
  };

  /// Without `has_long_ranks`, the low word of every rank must be 0.
  Frontier(MemoryAccount& account, Shares shares, bool has_long_ranks)
      : account_(&account),
        shares_(shares),
        has_long_ranks_(has_long_ranks),
        moves_(account),
        low_ranks_(account) {}

  /// The index of the cell with this name, which is made if it is new. Lower names are better.
  std::uint32_t cell_named(Rank name);
  void set_best_cell(std::uint32_t cell) { best_cell_ = cell; }

  /// `candidates` are in the order in which they are to be played.
  void add(std::uint32_t cell, std::uint32_t node, std::span<const Candidate> candidates);
  /// Nothing once every move has been played.
  std::optional<Turn> take();

  void transfer(Archive& archive);

 private:
  struct StoredMove {
    std::uint64_t key : 60;  // The weight, and the high word of the rank.
    bool tested : 1;
    bool stands_for_more : 1;
    bool leaves : 1;
    bool is_last : 1;
    BoxMove move;
    std::uint16_t regions;
  };
  struct Entry {
    std::uint64_t key;
    std::uint32_t move;
    std::uint32_t node;
  };
  struct Cell {
    ChargedVector<Entry> heap;
    std::uint32_t place = 0;  // From 1, for the best.
    bool is_waiting = false;
  };
  struct Name {
    Rank name;
    std::uint32_t cell;
  };
  struct Booking {
    std::uint64_t due;
    std::uint32_t cell;
  };

  struct ComesLater {
    const Frontier* frontier;

    bool operator()(const Entry& a, const Entry& b) const {
      if (a.key != b.key) {
        return a.key > b.key;
      }
      const std::uint64_t first = frontier->low_rank(a.move);
      const std::uint64_t second = frontier->low_rank(b.move);
      return first != second ? first > second : a.move > b.move;
    }
    bool operator()(const Booking& a, const Booking& b) const {
      return a.due != b.due ? a.due > b.due : a.cell < b.cell;
    }
  };

  [[nodiscard]] std::uint64_t low_rank(std::uint32_t move) const {
    return has_long_ranks_ ? low_ranks_[move] : 0;
  }
  [[nodiscard]] std::uint64_t wait_of(const Cell& cell) const;
  Cell* next_cell();

  MemoryAccount* account_;
  Shares shares_;
  bool has_long_ranks_;
  Arena<StoredMove> moves_;
  Arena<std::uint64_t> low_ranks_;
  std::vector<Cell> cells_;
  std::vector<Name> names_;       // In rising order.
  std::vector<Booking> waiting_;  // A heap.
  std::uint64_t now_ = 0;
  std::uint32_t best_cell_ = ~std::uint32_t{0};
  bool best_had_last_turn_ = false;
};

}  // namespace soko
