#include "solver/feature_search/frontier.hpp"

#include <algorithm>

#include "base/invariant.hpp"

namespace soko {

std::uint32_t Frontier::cell_named(Rank name) {
  auto at = std::partition_point(names_.begin(), names_.end(),
                                 [&](const Name& other) { return other.name < name; });
  if (at == names_.end() || at->name != name) {
    cells_.push_back({ChargedVector<Entry>(*account_)});
    at = names_.insert(at, {name, static_cast<std::uint32_t>(cells_.size() - 1)});
    for (auto later = at; later != names_.end(); ++later) {
      cells_[later->cell].place = static_cast<std::uint32_t>(later - names_.begin() + 1);
    }
  }
  return at->cell;
}

void Frontier::add(std::uint32_t cell, std::uint32_t node, std::span<const Candidate> candidates) {
  if (candidates.empty()) {
    return;
  }
  SOKO_ASSERT(cell < cells_.size());
  const std::uint32_t first = moves_.size();
  for (const Candidate& candidate : candidates) {
    SOKO_ASSERT(candidate.weight <= Candidate::heaviest);
    moves_.append({(std::uint64_t{candidate.weight} << Rank::high_bits) | candidate.rank.high,
                   candidate.tested, candidate.stands_for_more, candidate.leaves,
                   &candidate == &candidates.back(), candidate.move, candidate.regions});
    if (has_long_ranks_) {
      low_ranks_.append(candidate.rank.low);
    }
  }
  ChargedVector<Entry>& heap = cells_[cell].heap;
  heap.push_back({moves_[first].key, first, node});
  std::push_heap(heap.begin(), heap.end(), ComesLater{this});
  // A new cell is progress of some kind, so it is followed up at once.
  if (!std::exchange(cells_[cell].is_waiting, true)) {
    waiting_.push_back({now_, cell});
    std::push_heap(waiting_.begin(), waiting_.end(), ComesLater{this});
  }
}

std::uint64_t Frontier::wait_of(const Cell& cell) const {
  const std::uint64_t place = cell.place;
  if (shares_ == Shares::by_weight) {
    const std::uint64_t weight = cell.heap.front().key >> Rank::high_bits;
    return place << (2 * std::min<std::uint64_t>(weight, 12));
  }
  return shares_ == Shares::equal ? 1 : place * place;
}

Frontier::Cell* Frontier::next_cell() {
  best_had_last_turn_ = !best_had_last_turn_;
  if (shares_ != Shares::by_weight && best_had_last_turn_ && best_cell_ < cells_.size() &&
      !cells_[best_cell_].heap.empty()) {
    return &cells_[best_cell_];
  }
  while (!waiting_.empty()) {
    std::pop_heap(waiting_.begin(), waiting_.end(), ComesLater{this});
    Booking& booking = waiting_.back();
    Cell& cell = cells_[booking.cell];
    now_ = booking.due;
    if (!cell.heap.empty()) {
      booking.due += wait_of(cell);
      std::push_heap(waiting_.begin(), waiting_.end(), ComesLater{this});
      return &cell;
    }
    cell.is_waiting = false;
    waiting_.pop_back();
  }
  return nullptr;
}

std::optional<Frontier::Turn> Frontier::take() {
  Cell* const cell = next_cell();
  if (cell == nullptr) {
    return std::nullopt;
  }
  ChargedVector<Entry>& heap = cell->heap;
  std::pop_heap(heap.begin(), heap.end(), ComesLater{this});
  Entry& entry = heap.back();
  const StoredMove& stored = moves_[entry.move];
  const Turn turn{entry.node,
                  {{entry.key % (std::uint64_t{1} << Rank::high_bits), low_rank(entry.move)},
                   static_cast<std::uint16_t>(entry.key >> Rank::high_bits),
                   stored.tested,
                   stored.stands_for_more,
                   stored.leaves,
                   stored.move,
                   stored.regions}};
  if (stored.is_last) {
    heap.pop_back();
  } else {
    entry.key = moves_[++entry.move].key;
    std::push_heap(heap.begin(), heap.end(), ComesLater{this});
  }
  return turn;
}

void Frontier::transfer(Archive& archive) {
  archive(moves_, low_ranks_, names_, waiting_, now_, best_cell_, best_had_last_turn_);
  cells_.resize(names_.size(), {ChargedVector<Entry>(*account_)});
  for (Cell& cell : cells_) {
    archive(cell.heap, cell.place, cell.is_waiting);
  }
}

}  // namespace soko
