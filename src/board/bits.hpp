// Sets of squares, one bit a square, for boards of up to a few words. Sizes are fixed at compile
// time so that a set lives in registers; wide_bits.hpp has the same interface for larger boards.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "board/chunks.hpp"

namespace soko {

/// A bit's index: row * stride + column, in a Grid.
using Square = std::uint16_t;

/// Grows `seeds`, a subset of `open`, along the runs of `open`: up to their high ends by the carry
/// of an addition, and three bits towards their low ends. More would only make each step of a flood
/// wait longer for the one before.
template <class Chunk>
[[gnu::always_inline]] inline Chunk spread_along_rows(Chunk seeds, Chunk open) {
  const Chunk open_twice = open & (open >> 1);
  const Chunk low =
      (seeds >> 1) | ((seeds >> 2) & open_twice) | ((seeds >> 3) & (open_twice & (open >> 2)));
  return (low | seeds | ~(seeds + open)) & open;
}

/// The squares next to those of a chunk, given the word below and the word above each of its own.
/// `stride` is under 64.
template <class Chunk>
[[gnu::always_inline]] inline Chunk squares_beside(Chunk below, Chunk own, Chunk above,
                                                   unsigned stride) {
  return ((own << stride) | (own >> stride) | (own << 1) | (own >> 1)) |
         (((below >> (64 - stride)) | (below >> 63)) | ((above << (64 - stride)) | (above << 63)));
}

/// One step of a flood through `open`, with the same arguments.
template <class Chunk>
[[gnu::always_inline]] inline Chunk spread(Chunk below, Chunk own, Chunk above, Chunk open,
                                           unsigned stride) {
  return spread_along_rows((own | squares_beside(below, own, above, stride)) & open, open);
}

/// Visits the set bits of an array of words, lowest first.
class SquareIterator {
 public:
  struct End {};

  SquareIterator(const Word* words, std::size_t count) : words_(words), count_(count) {
    rest_ = count == 0 ? 0 : words[0];
    skip_empty_words();
  }
  Square operator*() const { return static_cast<Square>((index_ * 64) + std::countr_zero(rest_)); }
  SquareIterator& operator++() {
    rest_ &= rest_ - 1;
    skip_empty_words();
    return *this;
  }
  bool operator==(End /*end*/) const { return rest_ == 0; }

 private:
  void skip_empty_words() {
    while (rest_ == 0 && ++index_ < count_) {
      rest_ = words_[index_];
    }
  }

  const Word* words_;
  std::size_t count_;
  std::size_t index_ = 0;
  Word rest_;
};

template <std::size_t Words>
class FixedBits {
 public:
  static constexpr std::size_t capacity = Words;

  /// How many words store() writes for a board that needs `needed`.
  static constexpr std::size_t stored_words(std::size_t /*needed*/) { return Words; }
  static FixedBits load(const Word* words, std::size_t /*count*/) {
    return generate([&](std::size_t i) { return chunk_at(words + i); });
  }
  void store(Word* words, std::size_t /*count*/) const {
    std::memcpy(words, words_.data(), sizeof(words_));
  }

  static FixedBits of(Square square) {
    return generate([&](std::size_t i) { return lone_bit<Chunk>(square, i); });
  }
  [[nodiscard]] bool has(Square square) const {
    return ((words_[square / 64U] >> (square % 64U)) & 1) != 0;
  }
  // Whole-set operations, because an indexed write would force the set out of its registers.
  void add(Square square) { *this = with(square); }
  void remove(Square square) { *this = without(square); }
  [[nodiscard]] FixedBits with(Square square) const { return *this | of(square); }
  [[nodiscard]] FixedBits without(Square square) const { return *this - of(square); }

  [[nodiscard]] bool any() const {
    Chunk all{};
    for_each_chunk([&](std::size_t i) { all |= chunk(i); });
    return has_any_bit(all);
  }
  [[nodiscard]] bool empty() const { return !any(); }
  [[nodiscard]] bool meets(const FixedBits& other) const { return (*this & other).any(); }
  [[nodiscard]] bool includes(const FixedBits& other) const { return (other - *this).empty(); }
  [[nodiscard]] int count() const {
    int total = 0;
    for (const Word word : words_) {
      total += count_bits(word);
    }
    return total;
  }
  /// The set must not be empty.
  [[nodiscard]] Square first() const { return *begin(); }
  /// Bit `square % 64` is set for each square: a quick filter for includes().
  [[nodiscard]] Word folded() const {
    Word all = 0;
    for (const Word word : words_) {
      all |= word;
    }
    return all;
  }

  /// The set must not change or end while it is iterated.
  [[nodiscard]] SquareIterator begin() const { return {words_.data(), Words}; }
  [[nodiscard]] SquareIterator::End end() const { return {}; }

  /// Every square plus, or minus, `step`, which is from 1 to 63.
  [[nodiscard, gnu::always_inline]] FixedBits raised(unsigned step) const {
    return generate([&](std::size_t i) { return (chunk(i) << step) | (below(i) >> (64 - step)); });
  }
  [[nodiscard, gnu::always_inline]] FixedBits lowered(unsigned step) const {
    return generate([&](std::size_t i) { return (chunk(i) >> step) | (above(i) << (64 - step)); });
  }

  /// Every square that is next to one of these, walls included.
  [[nodiscard, gnu::always_inline]] FixedBits beside(unsigned stride) const {
    return generate(
        [&](std::size_t i) { return squares_beside(below(i), chunk(i), above(i), stride); });
  }

  /// Spreads this set, a subset of `open`, through it by a step at least. False if it cannot.
  [[gnu::always_inline]] bool grow(const FixedBits& open, unsigned stride) {
    const FixedBits grown = generate(
        [&](std::size_t i) { return spread(below(i), chunk(i), above(i), open.chunk(i), stride); });
    const bool has_grown = grown != *this;
    *this = grown;
    return has_grown;
  }
  /// All of `open` that is connected to this set, which must be a subset of it.
  [[nodiscard, gnu::flatten]] FixedBits flooded(const FixedBits& open, unsigned stride) const {
    FixedBits wet = *this;
    while (wet.grow(open, stride)) {
    }
    return wet & open;  // Returned as it is, it would live in memory throughout.
  }

  friend FixedBits operator&(const FixedBits& a, const FixedBits& b) {
    return generate([&](std::size_t i) { return a.chunk(i) & b.chunk(i); });
  }
  friend FixedBits operator|(const FixedBits& a, const FixedBits& b) {
    return generate([&](std::size_t i) { return a.chunk(i) | b.chunk(i); });
  }
  friend FixedBits operator^(const FixedBits& a, const FixedBits& b) {
    return generate([&](std::size_t i) { return a.chunk(i) ^ b.chunk(i); });
  }
  friend FixedBits operator-(const FixedBits& a, const FixedBits& b) {
    return generate([&](std::size_t i) { return a.chunk(i) & ~b.chunk(i); });
  }
  FixedBits& operator&=(const FixedBits& other) { return *this = *this & other; }
  FixedBits& operator|=(const FixedBits& other) { return *this = *this | other; }
  FixedBits& operator-=(const FixedBits& other) { return *this = *this - other; }
  friend bool operator==(const FixedBits& a, const FixedBits& b) { return (a ^ b).empty(); }

 private:
  using Chunk = ChunkFor<Words>;
  static constexpr std::size_t chunk_words = sizeof(Chunk) / 8;

  /// With a loop of one or two turns, the compiler would think an operation too long to inline.
  template <class Visit>
  [[gnu::always_inline, gnu::flatten]] static void for_each_chunk(Visit visit) {
    if constexpr (Words > 2 * chunk_words) {
      for (std::size_t i = 0; i < Words; i += chunk_words) {
        visit(i);
      }
    } else {
      visit(0);
      if constexpr (Words > chunk_words) {
        visit(chunk_words);
      }
    }
  }
  /// `make_chunk` is given the index of the chunk's first word, as the three below are.
  template <class MakeChunk>
  [[gnu::always_inline]] static FixedBits generate(MakeChunk make_chunk) {
    FixedBits bits;
    for_each_chunk([&](std::size_t i) {
      const Chunk chunk = make_chunk(i);
      std::memcpy(&bits.words_[i], &chunk, sizeof(chunk));
    });
    return bits;
  }
  [[nodiscard]] Chunk chunk(std::size_t i) const { return chunk_at(&words_[i]); }
  [[nodiscard]] Chunk below(std::size_t i) const {
    return words_below(i > 0 ? chunk(i - chunk_words) : Chunk{}, chunk(i));
  }
  [[nodiscard]] Chunk above(std::size_t i) const {
    return words_above(chunk(i), i + chunk_words < Words ? chunk(i + chunk_words) : Chunk{});
  }
  static Chunk chunk_at(const Word* words) {
    Chunk chunk{};
    std::memcpy(&chunk, words, sizeof(chunk));
    return chunk;
  }

  std::array<Word, Words> words_{};
};

}  // namespace soko
