// Finds records by hash. It holds ids only: the caller stores the records and compares them whole,
// so a collision never loses a state. A slot takes 8 bytes, and the table is 35% to 70% full.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include "base/budget.hpp"
#include "base/memory.hpp"

namespace soko {

class HashIndex {
 public:
  explicit HashIndex(MemoryAccount& account)
      : account_(&account), slots_(account, std::size_t{1} << (32 - shift_)) {}

  void prefetch(std::uint64_t hash) const { __builtin_prefetch(&slots_[tag_of(hash) >> shift_]); }

  /// `is_wanted(id)` is asked for each id that was added with a like hash.
  template <class IsWanted>
  [[nodiscard]] std::optional<std::uint32_t> find(std::uint64_t hash, IsWanted is_wanted) const {
    const std::uint32_t tag = tag_of(hash);
    const std::size_t mask = slots_.size() - 1;
    for (std::size_t at = tag >> shift_; slots_[at].tag != 0; at = (at + 1) & mask) {
      if (slots_[at].tag == tag && is_wanted(slots_[at].id)) {
        return slots_[at].id;
      }
    }
    return std::nullopt;
  }

  /// If this throws, the index is as it was.
  void add(std::uint64_t hash, std::uint32_t id, Meter& meter) {
    if (count_ >= slots_.size() / 10 * 7) {
      grow(meter);
    }
    place({tag_of(hash), id}, slots_, shift_);
    ++count_;
  }

  template <class Archive>
  void transfer(Archive& archive) {
    archive(shift_, count_);
    slots_.transfer(archive, *account_);
  }

 private:
  struct Slot {
    std::uint32_t tag;  // 0 marks an empty slot.
    std::uint32_t id;
  };

  static std::uint32_t tag_of(std::uint64_t hash) {
    const auto tag = static_cast<std::uint32_t>(hash >> 32);
    return tag == 0 ? 1 : tag;
  }

  static void place(Slot slot, const Block<Slot>& slots, int shift) {
    const std::size_t mask = slots.size() - 1;
    std::size_t at = slot.tag >> shift;
    while (slots[at].tag != 0) {
      at = (at + 1) & mask;
    }
    slots[at] = slot;
  }

  // The tag's high bits pick the slot, so this reads and writes in order and needs no record.
  [[gnu::noinline]] void grow(Meter& meter) {
    if (shift_ == 1) {
      throw OutOfMemory();
    }
    Block<Slot> larger(*account_, slots_.size() * 2);
    for (std::size_t at = 0; at < slots_.size(); ++at) {
      meter.spend(12);
      if (slots_[at].tag != 0) {
        place(slots_[at], larger, shift_ - 1);
      }
    }
    slots_ = std::move(larger);
    --shift_;
  }

  MemoryAccount* account_;
  int shift_ = 24;
  std::size_t count_ = 0;
  Block<Slot> slots_;
};

}  // namespace soko
