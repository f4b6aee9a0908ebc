// Allocations that are charged to a MemoryPool. Each throws OutOfMemory rather than pass the limit.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <type_traits>
#include <utility>
#include <vector>

#include "soko/limits.hpp"

namespace soko {

/// A bad_alloc, so that one handler serves the pool's limit and the machine's.
struct OutOfMemory : std::bad_alloc {};

/// An owner's line to the pool. It knows how much that owner holds, and must outlive all of it.
class MemoryAccount {
 public:
  explicit MemoryAccount(MemoryPool& pool) : pool_(&pool) {}

  /// Large blocks come as untouched pages, which cost nothing until they are used.
  [[nodiscard]] void* allocate_zeroed(std::size_t count, std::size_t item_bytes);
  void release(void* block, std::size_t count, std::size_t item_bytes) noexcept;

  [[nodiscard]] std::uint64_t held() const { return held_.load(std::memory_order_relaxed); }
  [[nodiscard]] MemoryPool& pool() const { return *pool_; }

 private:
  MemoryPool* pool_;
  std::atomic<std::uint64_t> held_ = 0;
};

/// An array of fixed length whose bytes start as zero.
template <class T>
class Block {
  static_assert(std::is_trivially_destructible_v<T>);

 public:
  Block() = default;
  Block(MemoryAccount& account, std::size_t size)
      : items_(static_cast<T*>(account.allocate_zeroed(size, sizeof(T))), {&account, size}) {}

  [[nodiscard]] std::size_t size() const { return items_ ? items_.get_deleter().size : 0; }
  [[nodiscard]] T* data() const { return items_.get(); }
  T& operator[](std::size_t index) const { return items_.get()[index]; }

  template <class Archive>
  void transfer(Archive& archive, MemoryAccount& account) {
    if (const std::size_t saved = archive.agree_on(size()); saved != size()) {
      *this = Block(account, saved);
    }
    archive.bytes(static_cast<void*>(data()), size() * sizeof(T));
  }

 private:
  struct Release {
    MemoryAccount* account;
    std::size_t size;
    void operator()(T* items) const { account->release(items, size, sizeof(T)); }
  };
  std::unique_ptr<T, Release> items_;
};

/// For standard containers: `ChargedVector<int> numbers(account);`.
template <class T>
class ChargedAllocator {
 public:
  using value_type = T;
  using propagate_on_container_move_assignment = std::true_type;
  using propagate_on_container_swap = std::true_type;

  ChargedAllocator(MemoryAccount& account) : account_(&account) {}  // NOLINT(*-explicit-*)
  template <class Other>
  ChargedAllocator(const ChargedAllocator<Other>& other)  // NOLINT(*-explicit-*)
      : account_(&other.account()) {}

  [[nodiscard]] T* allocate(std::size_t count) {
    return static_cast<T*>(account_->allocate_zeroed(count, item_bytes));
  }
  void deallocate(T* items, std::size_t count) {
    account_->release(static_cast<void*>(items), count, item_bytes);
  }
  [[nodiscard]] MemoryAccount& account() const { return *account_; }

  friend bool operator==(const ChargedAllocator&, const ChargedAllocator&) = default;

 private:
  static constexpr std::size_t item_bytes = sizeof(T);  // NOLINT(bugprone-sizeof-expression)
  MemoryAccount* account_;
};

template <class T>
using ChargedVector = std::vector<T, ChargedAllocator<T>>;

}  // namespace soko
