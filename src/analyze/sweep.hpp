// One pass over the shortest ways, from the start to the ends, that counts them and finds the
// squares that some way never steps on. It holds two layers of positions at a time.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "analyze/shortest_ways.hpp"

namespace soko::analyzing {

class Sweep {
 public:
  /// `suspects` are empty squares. All else must outlive this.
  Sweep(const Grid& grid, ShortestWays& ways, std::vector<Square> suspects, MemoryAccount& account,
        Meter& meter);

  /// Passes one more position. False once the two below are known.
  bool sweep_on();

  /// In decimal digits.
  [[nodiscard]] std::string count() const;
  [[nodiscard]] std::vector<Square> avoidable_suspects() const;

 private:
  /// All the ways to one position.
  struct Arrivals {
    explicit Arrivals(MemoryAccount& account) : count(account), entrances(account) {}

    /// In base 10^18, the lowest part first.
    ChargedVector<std::uint64_t> count;
    /// For each last push, the player's square, and then a bit for each suspect that can have been
    /// avoided until then.
    ChargedVector<Word> entrances;
  };
  using Layer =
      std::unordered_map<Positions::Id, Arrivals, std::hash<Positions::Id>, std::equal_to<>,
                         ChargedAllocator<std::pair<const Positions::Id, Arrivals>>>;

  void pass(Positions::Id id, const Arrivals& arrivals);
  void walk(const std::vector<Square>& boxes, const Arrivals& arrivals,
            const std::vector<Positions::Link>& onward);
  void step_on(Square square, const ChargedVector<Word>& from, std::size_t first_word);
  [[nodiscard]] bool has_all(Square square);
  [[nodiscard]] Word* avoided_at(Square square) { return &avoided_[row_at_[square] * words_]; }
  [[nodiscard]] Square stand_of(Push push) const {
    return grid_->next(push.box, opposite(push.heading));
  }
  /// That word of the set of all suspects but this square.
  [[nodiscard]] Word all_but(Square square, std::size_t word) const;

  const Grid* grid_;
  ShortestWays* ways_;
  MemoryAccount* account_;
  Meter* meter_;
  std::vector<Square> suspects_;
  std::size_t words_;
  std::vector<std::size_t> suspect_at_;  // By square; past all words for any other.

  Layer layer_;
  Layer next_layer_;
  Arrivals ends_;

  // For walk(): a row of bits for each square that it has reached, and then by square.
  ChargedVector<Word> avoided_;
  std::vector<std::uint16_t> row_at_;
  std::vector<std::uint8_t> is_open_;
  std::vector<std::uint8_t> is_queued_;
  std::vector<Square> queue_;
};

}  // namespace soko::analyzing
