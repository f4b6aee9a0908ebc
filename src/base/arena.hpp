// A growing array of records that never move, so growth causes no copying and no spike in memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <vector>

#include "base/memory.hpp"

namespace soko {

/// The part of an Arena that does not depend on its type, and so is compiled once.
class Segments {
 public:
  Segments(MemoryAccount& account, std::size_t record_bytes);
  Segments(Segments&& other) noexcept;
  Segments& operator=(Segments&& other) noexcept;
  Segments(const Segments&) = delete;
  Segments& operator=(const Segments&) = delete;
  ~Segments();

  /// The index of a new record.
  std::uint32_t append() {
    if (size_ == room_) [[unlikely]] {
      add_segment();
    }
    return size_++;
  }
  [[nodiscard]] void* record(std::uint32_t index) const {
    return starts_[index >> shift_] + ((index & ((1U << shift_) - 1)) * record_bytes_);
  }
  [[nodiscard]] std::uint32_t size() const { return size_; }

  template <class Archive>
  void transfer(Archive& archive) {
    if (archive.is_loading()) {
      *this = Segments(*account_, record_bytes_);
    }
    archive(size_);
    const std::size_t count = archive.agree_on(starts_.size());
    for (std::size_t i = 0; i < count; ++i) {
      if (i == starts_.size()) {
        add_segment();
      }
      archive.bytes(starts_[i], record_bytes_ << shift_);
    }
  }

 private:
  void add_segment();

  MemoryAccount* account_;
  std::size_t record_bytes_;
  int shift_;  // A segment has 2 to this power records.
  std::uint32_t size_ = 0;
  std::uint32_t room_ = 0;
  std::vector<std::byte*> starts_;
};

/// Each record is `record_length` items of T, zero at first.
template <class T>
class Arena : private Segments {
 public:
  explicit Arena(MemoryAccount& account, std::size_t record_length = 1)
      : Segments(account, record_length * sizeof(T)) {
    static_assert(std::is_trivially_destructible_v<T>);
  }

  using Segments::append;
  using Segments::size;
  using Segments::transfer;

  std::uint32_t append(const T& item) {
    const std::uint32_t index = append();
    (*this)[index] = item;
    return index;
  }
  [[nodiscard]] T* record(std::uint32_t index) const {
    return static_cast<T*>(Segments::record(index));
  }
  T& operator[](std::uint32_t index) const { return *record(index); }
};

}  // namespace soko
