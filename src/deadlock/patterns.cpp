#include "deadlock/patterns.hpp"

#include <algorithm>

namespace soko {

void PatternLog::append(const Pattern& pattern) {
  const std::scoped_lock lock(mutex_);
  // Room first: running out of memory must not leave half a pattern behind.
  std::uint32_t at = end_.load();
  while (squares_.size() < at + 3 + pattern.boxes.size()) {
    squares_.append();
  }
  squares_[at++] =
      static_cast<Square>((2 * pattern.boxes.size()) + (pattern.is_second_hand ? 1 : 0));
  squares_[at++] = pattern.player;
  squares_[at++] = pattern.vacant;
  for (const Square box : pattern.boxes) {
    squares_[at++] = box;
  }
  end_.store(at);
}

bool PatternLog::read(std::uint32_t& cursor, Pattern& pattern) const {
  if (cursor == end_.load()) {
    return false;
  }
  const std::scoped_lock lock(mutex_);
  pattern.is_second_hand = squares_[cursor] % 2 != 0;
  pattern.boxes.resize(squares_[cursor++] / 2);
  pattern.player = squares_[cursor++];
  pattern.vacant = squares_[cursor++];
  for (Square& box : pattern.boxes) {
    box = squares_[cursor++];
  }
  return true;
}

void PatternLog::transfer(Archive& archive) {
  archive(squares_);
  end_.store(archive.agree_on(end_.load()));
}

template <class Bits>
Patterns<Bits>::Patterns(const Terrain<Bits>& terrain, Direction direction, PatternLog& log,
                         MemoryAccount& account)
    : terrain_(&terrain),
      often_filled_(terrain.target_bits(direction) | terrain.target_bits(opposite(direction))),
      log_(&log),
      account_(&account),
      boxes_(account, terrain.stored_words()),
      regions_(account, terrain.stored_words()),
      shelves_(terrain.size(), ChargedVector<Shelf>(account)),
      has_matched_(account) {}

template <class Bits>
void Patterns<Bits>::learn(const Pattern& pattern, Meter& meter) {
  log_->append(pattern);
  catch_up(meter);
}

template <class Bits>
void Patterns<Bits>::catch_up(Meter& meter) {
  for (Pattern pattern; log_->read(cursor_, pattern);) {
    shelve(pattern);
    meter.spend(terrain_->flood_cost() + (pattern.boxes.size() * 80));
  }
}

template <class Bits>
void Patterns<Bits>::shelve(const Pattern& pattern) {
  const Bits boxes = Maze<Bits>::bits_of(pattern.boxes);
  const Entry entry{boxes.folded(), boxes_.append(boxes), pattern.vacant};
  has_matched_.push_back(0);
  vacancies_.add(pattern.vacant);
  regions_.append(terrain_->position(boxes, pattern.player).reach);
  for (const Square box : pattern.boxes) {
    const Bits others = boxes.without(box);
    const Bits rare = others - often_filled_;
    const Square partner = rare.any() ? rare.first() : (others.any() ? others.first() : box);
    ChargedVector<Shelf>& shelves = shelves_[box];
    auto shelf = std::find_if(shelves.begin(), shelves.end(),
                              [&](const Shelf& candidate) { return candidate.partner == partner; });
    if (shelf == shelves.end()) {
      shelf = shelves.insert(shelves.end(), {partner, ChargedVector<Entry>(*account_)});
    }
    shelf->entries.push_back(entry);
  }
}

template <class Bits>
void Patterns<Bits>::transfer(Archive& archive) {
  const std::uint32_t saved_cursor = archive.agree_on(cursor_);
  for (Pattern pattern; cursor_ < saved_cursor && log_->read(cursor_, pattern);) {
    shelve(pattern);
  }
  archive(has_matched_, steps_);
}

SOKO_INSTANTIATE_FOR_BITS(Patterns);

}  // namespace soko
