// A chunk is as much of a bitboard as one instruction works on: a word, or with AVX2 and in
// WebAssembly a vector of them. The arithmetic operators serve both. These are the few operations
// that differ.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace soko {

using Word = std::uint64_t;

/// Without the instruction, this is quicker than the library call that std::popcount becomes.
inline int count_bits(Word word) {
#if defined(__x86_64__) && !defined(__POPCNT__)
  word -= (word >> 1) & 0x5555555555555555;
  word = (word & 0x3333333333333333) + ((word >> 2) & 0x3333333333333333);
  return static_cast<int>((((word + (word >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101) >> 56);
#else
  return std::popcount(word);
#endif
}

inline bool has_any_bit(Word word) { return word != 0; }
/// For each word of `own`, the one below it, or above it, in a run of chunks.
inline Word words_below(Word lower, Word /*own*/) { return lower; }
inline Word words_above(Word /*own*/, Word upper) { return upper; }

/// The chunk that begins at word `first_word` of a bitboard in which only `bit` is set.
template <class Chunk>
Chunk lone_bit(Word bit, Word first_word) {
  return Word{bit / 64 == first_word} << (bit % 64);
}

// The compilers' own names for vector instructions, because <immintrin.h> takes half a second to
// read. NOLINTBEGIN(*-runtime-int, *-pro-type-vararg)
#if defined(__AVX2__) || defined(__wasm_simd128__)

using TwoWords [[gnu::vector_size(16)]] = Word;

inline bool has_any_bit(TwoWords chunk) {
#ifdef __AVX2__
  using Signed [[gnu::vector_size(16)]] = long long;
  return __builtin_ia32_ptestz128(Signed(chunk), Signed(chunk)) == 0;
#else
  using Bytes [[gnu::vector_size(16)]] = signed char;
  return __builtin_wasm_any_true_v128(Bytes(chunk)) != 0;
#endif
}
inline TwoWords words_below(TwoWords lower, TwoWords own) {
  return __builtin_shufflevector(lower, own, 1, 2);
}
inline TwoWords words_above(TwoWords own, TwoWords upper) {
  return __builtin_shufflevector(own, upper, 1, 2);
}
template <>
inline TwoWords lone_bit(Word bit, Word first_word) {
  return TwoWords(TwoWords{0, 1} + first_word == bit / 64) & (Word{1} << (bit % 64));
}

#else
using TwoWords = Word;
#endif

#ifdef __AVX2__

using FourWords [[gnu::vector_size(32)]] = Word;

inline bool has_any_bit(FourWords chunk) {
  using Signed [[gnu::vector_size(32)]] = long long;
  return __builtin_ia32_ptestz256(Signed(chunk), Signed(chunk)) == 0;
}
inline FourWords words_below(FourWords lower, FourWords own) {
  return __builtin_shufflevector(lower, own, 3, 4, 5, 6);
}
inline FourWords words_above(FourWords own, FourWords upper) {
  return __builtin_shufflevector(own, upper, 1, 2, 3, 4);
}
template <>
inline FourWords lone_bit(Word bit, Word first_word) {
  return FourWords(FourWords{0, 1, 2, 3} + first_word == bit / 64) & (Word{1} << (bit % 64));
}

#else
using FourWords = TwoWords;
#endif
// NOLINTEND(*-runtime-int, *-pro-type-vararg)

/// Where the processor lacks a width, its name stands for the next smaller one.
template <std::size_t Words>
using ChunkFor = std::conditional_t<Words % 4 == 0, FourWords,
                                    std::conditional_t<Words % 2 == 0, TwoWords, Word>>;

}  // namespace soko
