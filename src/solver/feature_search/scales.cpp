#include "solver/feature_search/scales.hpp"

#include <algorithm>
#include <array>

namespace soko {
namespace {

/// Ties are broken by chance. `unsorted` is scratch space.
void sort_best_first(std::vector<Child>& children, std::vector<Child>& unsorted,
                     std::uint64_t seed) {
  constexpr int index_bits = 7;
  const auto luck = [seed](const Child& child) {
    return ((child.hash ^ seed) * 0x9e3779b97f4a7c15) >> (64 - index_bits);
  };
  std::array<std::int64_t, 1 << index_bits> keys;  // NOLINT(*-member-init)
  if (children.size() > keys.size() ||
      std::any_of(children.begin(), children.end(),
                  [](const Child& child) { return child.rank.low != 0; })) {
    std::sort(children.begin(), children.end(), [&](const Child& a, const Child& b) {
      return a.astray != b.astray ? b.astray
             : a.rank != b.rank   ? a.rank < b.rank
                                  : (a.hash ^ seed) < (b.hash ^ seed);
    });
    return;
  }
  // Counting the lesser keys has no branch to mispredict, which makes it quicker than a sort.
  const auto used = std::span(keys).first(children.size());
  for (std::size_t i = 0; i < used.size(); ++i) {
    const std::uint64_t merit =
        (std::uint64_t{children[i].astray} << Rank::high_bits) | children[i].rank.high;
    used[i] =
        static_cast<std::int64_t>((((merit << index_bits) | luck(children[i])) << index_bits) | i);
  }
  unsorted = children;
  for (std::size_t i = 0; i < used.size(); ++i) {
    std::size_t place = 0;
    for (const std::int64_t key : used) {
      place += key < used[i] ? 1 : 0;
    }
    children[place] = unsorted[i];
  }
}

void sort_lightest_first(std::vector<Candidate>& candidates) {
  std::stable_sort(candidates.begin(), candidates.end(),
                   [](const Candidate& a, const Candidate& b) { return a.weight < b.weight; });
}

}  // namespace

template <class Bits>
Scales<Bits>::Scales(Workspace<Bits>& workspace, const Course<Bits>& course, MemoryAccount& account)
    : parameters_(&workspace.knowledge.parameters()),
      wall_(workspace.knowledge.terrain().wall()),
      direction_(course.direction),
      unadvised_weight_(course.strategy->weighted ? 1 : 0),
      seed_(course.seed),
      novelty_(workspace.knowledge.terrain(), direction_, course.strategy->novelty, account) {
  if (course.strategy->by_chambers) {
    censuses_.emplace(workspace.knowledge.terrain(), seed_, account, workspace.meter());
  }
}

template <class Bits>
std::span<const Candidate> Scales<Bits>::weigh(const Parent& parent, std::vector<Child>& children,
                                               Meter& meter) {
  std::erase_if(children, [](const Child& child) { return child.dead; });
  sort_best_first(children, unsorted_, seed_);
  meter.spend(150 + (children.size() * (censuses_ ? 60 : 35)));

  candidates_.clear();
  if (censuses_) {
    weigh_by_census(children);
  } else {
    weigh_by_advice(parent, children);
  }
  if (parent.has_put_off_moves) {
    // Whatever would come after them is generated again with them.
    std::erase_if(candidates_, [](const Candidate& candidate) {
      return candidate.stands_for_more || candidate.weight == Candidate::heaviest;
    });
    add({.rank = parent.best_rank}, parent.weight + parameters_->search_put_off_weight);
    candidates_.back().stands_for_more = true;
  }
  return candidates_;
}

template <class Bits>
void Scales<Bits>::add(const Child& child, int weight) {
  constexpr int heaviest = Candidate::heaviest;
  const bool leaves = child.move.to == wall_;
  candidates_.push_back(
      {.rank = child.rank,
       .weight = static_cast<std::uint16_t>(child.astray ? heaviest : std::min(weight, heaviest)),
       .tested = child.tested,
       .leaves = leaves,
       .move = {child.move.from, leaves ? child.exit : child.move.to, child.move.player},
       .regions = child.regions});
}

// A path weighs as much as it has unadvised moves.
template <class Bits>
void Scales<Bits>::weigh_by_advice(const Parent& parent, std::span<Child> children) {
  for (Child& child : children) {
    if (!child.astray && candidates_.size() < parameters_->search_novel_moves &&
        novelty_.note_if_novel(parent.cell, parent.boxes, child.move)) {
      child.advised = true;
    }
    if (child.advised) {
      add(child, parent.weight);
    }
  }
  const std::size_t room = candidates_.size() + parameters_->search_stored_moves;
  for (const Child& child : children) {
    if (!child.advised) {
      add(child, parent.weight + unadvised_weight_);
      if (candidates_.size() > room) {
        candidates_.back().stands_for_more = true;
        break;
      }
    }
  }
}

// Only the last move counts, so a new census comes first however it was reached.
template <class Bits>
void Scales<Bits>::weigh_by_census(std::span<const Child> children) {
  for (const Child& child : children) {
    const int weight = censuses_->visit(child.census);
    add(child, child.advised ? 0 : weight);
  }
  sort_lightest_first(candidates_);
  while (candidates_.size() > parameters_->search_stored_moves && candidates_.back().weight > 0) {
    candidates_.pop_back();
  }
}

template <class Bits>
void Scales<Bits>::transfer(Archive& archive) {
  archive(novelty_);
  if (censuses_) {
    archive(*censuses_);
  }
}

SOKO_INSTANTIATE_FOR_BITS(Scales);

}  // namespace soko
