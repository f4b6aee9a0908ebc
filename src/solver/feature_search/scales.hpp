// Weighs a position's children, and so decides which of them are stored and how soon they are
// played.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "solver/feature_search/censuses.hpp"
#include "solver/feature_search/features.hpp"
#include "solver/feature_search/frontier.hpp"
#include "solver/feature_search/novelty.hpp"

namespace soko {

template <class Bits>
class Scales {
 public:
  struct Parent {
    const Bits& boxes;
    std::uint32_t cell;
    int weight;
    Rank best_rank;  ///< On the path to it.
    bool has_put_off_moves;
  };

  Scales(Workspace<Bits>& workspace, const Course<Bits>& course, MemoryAccount& account);

  /// Null unless the search goes by chambers.
  Censuses<Bits>* censuses() { return censuses_ ? &*censuses_ : nullptr; }

  /// In the order of play. The children are left with the best first, and without the dead.
  std::span<const Candidate> weigh(const Parent& parent, std::vector<Child>& children,
                                   Meter& meter);

  void transfer(Archive& archive);

 private:
  void add(const Child& child, int weight);
  void weigh_by_advice(const Parent& parent, std::span<Child> children);
  void weigh_by_census(std::span<const Child> children);

  const Parameters* parameters_;
  Square wall_;
  Direction direction_;
  int unadvised_weight_;
  std::uint64_t seed_;
  Novelty<Bits> novelty_;
  std::optional<Censuses<Bits>> censuses_;
  std::vector<Child> unsorted_;
  std::vector<Candidate> candidates_;
};

}  // namespace soko
