#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <memory>

#include "base/memory.hpp"
#include "soko/limits.hpp"

#ifdef __GLIBC__
#include <malloc.h>
#include <sys/mman.h>
#endif

namespace soko {
namespace {

std::uint64_t charge_for(std::size_t count, std::size_t item_bytes) {
  constexpr std::uint64_t allocator_overhead = 16;
  return (std::uint64_t{count} * item_bytes) + allocator_overhead;
}

/// A large table is read at random, and with small pages each read would also miss the TLB.
void ask_for_huge_pages([[maybe_unused]] void* block, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  constexpr std::size_t page = std::size_t{2} << 20;
  if (bytes >= 2 * page && std::align(page, page, block, bytes) != nullptr) {
    madvise(block, bytes - (bytes % page), MADV_HUGEPAGE);
  }
#endif
}

}  // namespace

std::shared_ptr<MemoryPool> default_memory_pool() {
  // Never destroyed, since other threads may still start searches while the process ends.
  static auto* const pool = new MemoryPool(default_memory_bytes());  // NOLINT(*-owning-memory)
  return {std::shared_ptr<MemoryPool>(), pool};
}

bool MemoryPool::take(std::uint64_t bytes) {
  // Adding first and giving back would let one thread's refusal refuse another's too.
  std::uint64_t before = used_.load();
  do {
    if (bytes > limit_ - before) {
      return false;
    }
  } while (!used_.compare_exchange_weak(before, before + bytes));

  // Small blocks that were freed stay in the heap, where neither a large block nor another thread
  // can use them. They go back to the system once they might take the process past the limit.
  if (holes_.load() > std::max(limit_ / 16, limit_ - before - bytes)) {
    holes_.store(0);
#ifdef __GLIBC__
    malloc_trim(0);
#endif
  }
  return true;
}

void MemoryPool::give_back(std::uint64_t bytes) {
  used_.fetch_sub(bytes);
  holes_.fetch_add(bytes, std::memory_order_relaxed);
}

void* MemoryAccount::allocate_zeroed(std::size_t count, std::size_t item_bytes) {
  const std::uint64_t bytes = charge_for(count, item_bytes);
  if (!pool_->take(bytes)) {
    throw OutOfMemory();
  }
  void* block = std::calloc(count == 0 ? 1 : count, item_bytes);  // NOLINT(*-no-malloc)
  if (block == nullptr) {
    pool_->give_back(bytes);
    throw OutOfMemory();
  }
  ask_for_huge_pages(block, count * item_bytes);
  held_.fetch_add(bytes, std::memory_order_relaxed);
  return block;
}

void MemoryAccount::release(void* block, std::size_t count, std::size_t item_bytes) noexcept {
  std::free(block);  // NOLINT(*-no-malloc)
  pool_->give_back(charge_for(count, item_bytes));
  held_.fetch_sub(charge_for(count, item_bytes), std::memory_order_relaxed);
}

}  // namespace soko
