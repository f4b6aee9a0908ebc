#include "base/arena.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <utility>

namespace soko {
namespace {

/// Small, so that a trivial level touches little memory.
constexpr std::size_t segment_bytes = 16384;

}  // namespace

Segments::Segments(MemoryAccount& account, std::size_t record_bytes)
    : account_(&account),
      record_bytes_(record_bytes),
      shift_(std::countr_zero(
          std::bit_floor(std::max<std::size_t>(1, segment_bytes / record_bytes)))) {}

Segments::Segments(Segments&& other) noexcept : Segments(*other.account_, other.record_bytes_) {
  *this = std::move(other);
}

Segments& Segments::operator=(Segments&& other) noexcept {
  std::swap(account_, other.account_);
  std::swap(record_bytes_, other.record_bytes_);
  std::swap(shift_, other.shift_);
  std::swap(size_, other.size_);
  std::swap(room_, other.room_);
  std::swap(starts_, other.starts_);
  return *this;
}

Segments::~Segments() {
  for (std::byte* const start : starts_) {
    account_->release(start, std::size_t{1} << shift_, record_bytes_);
  }
}

void Segments::add_segment() {
  const std::uint32_t records = 1U << shift_;
  if (room_ >= std::numeric_limits<std::uint32_t>::max() - records) {
    throw OutOfMemory();
  }
  // Room first, so that a block is never left without an owner.
  if (starts_.size() == starts_.capacity()) {
    starts_.reserve((2 * starts_.size()) + 1);
  }
  starts_.push_back(static_cast<std::byte*>(account_->allocate_zeroed(records, record_bytes_)));
  room_ += records;
}

}  // namespace soko
