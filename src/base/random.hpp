// Hash mixing and random numbers that are the same on every platform.
#pragma once

#include <bit>
#include <cstdint>
#include <initializer_list>

namespace soko {

/// The finalizer of SplitMix64 (Steele, Lea and Flood): every input bit affects every output bit.
constexpr std::uint64_t mix(std::uint64_t value) {
  value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9;
  value = (value ^ (value >> 27)) * 0x94d049bb133111eb;
  return value ^ (value >> 31);
}

/// Mostly 1, and 2^n for one count in 4^n.
constexpr std::uint64_t occasional_factor(std::uint64_t count) {
  return std::uint64_t{1} << (std::countr_zero(count) / 2);
}

class Random {
 public:
  explicit constexpr Random(std::uint64_t seed) : state_(seed) {}

  constexpr std::uint64_t next() { return mix(state_ += 0x9e3779b97f4a7c15); }
  /// From 0 up to, but not including, `bound`.
  constexpr std::uint32_t below(std::uint32_t bound) {
    return static_cast<std::uint32_t>(((next() >> 32) * bound) >> 32);
  }
  constexpr bool happens(std::uint32_t percent) { return below(100) < percent; }
  constexpr int one_of(std::initializer_list<int> choices) {
    return choices.begin()[below(static_cast<std::uint32_t>(choices.size()))];
  }

 private:
  std::uint64_t state_;
};

}  // namespace soko
