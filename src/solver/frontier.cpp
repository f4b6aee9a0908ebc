#include "solver/frontier.hpp"

#include <algorithm>

namespace soko {

std::uint32_t Frontier::cell_named(std::uint64_t name) {
  const auto [entry, is_new] =
      cell_by_name_.try_emplace(name, static_cast<std::uint32_t>(cells_.size()));
  if (is_new) {
    cells_.push_back({ChargedVector<Entry>(*account_), name});
    names_.insert(std::lower_bound(names_.begin(), names_.end(), name), name);
  }
  return entry->second;
}

void Frontier::add(std::uint32_t cell, std::uint32_t node, std::span<const Candidate> candidates) {
  if (candidates.empty()) {
    return;
  }
  const std::uint32_t first = candidates_.size();
  for (const Candidate& candidate : candidates) {
    candidates_.append(candidate);
  }
  candidates_[candidates_.size() - 1].is_last = true;
  ChargedVector<Entry>& heap = cells_[cell].heap;
  heap.push_back({candidates.front().key, first, node});
  std::push_heap(heap.begin(), heap.end(), ComesLater());
  // A new cell is progress of some kind, so it is followed up at once.
  if (!std::exchange(cells_[cell].is_waiting, true)) {
    waiting_.push_back({now_, cell});
    std::push_heap(waiting_.begin(), waiting_.end(), ComesLater());
  }
}

Frontier::Cell* Frontier::next_cell() {
  best_had_last_turn_ = !best_had_last_turn_;
  if (best_had_last_turn_ && best_cell_ < cells_.size() && !cells_[best_cell_].heap.empty()) {
    return &cells_[best_cell_];
  }
  while (!waiting_.empty()) {
    std::pop_heap(waiting_.begin(), waiting_.end(), ComesLater());
    Booking& booking = waiting_.back();
    Cell& cell = cells_[booking.cell];
    now_ = booking.due;
    if (!cell.heap.empty()) {
      const std::uint64_t place =
          std::upper_bound(names_.begin(), names_.end(), cell.name) - names_.begin();
      booking.due += equal_shares_ ? 1 : place * place;
      std::push_heap(waiting_.begin(), waiting_.end(), ComesLater());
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
  std::pop_heap(heap.begin(), heap.end(), ComesLater());
  Entry& entry = heap.back();
  const Turn turn{entry.node, candidates_[entry.candidate]};
  if (turn.candidate.is_last) {
    heap.pop_back();
  } else {
    entry.key = candidates_[++entry.candidate].key;
    std::push_heap(heap.begin(), heap.end(), ComesLater());
  }
  return turn;
}

}  // namespace soko
