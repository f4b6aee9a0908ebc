// Sets of squares for boards of any size, with the interface of FixedBits. A set has room for the
// largest board but touches only the words in use, so its cost follows the level's size.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstring>

#include "board/bits.hpp"
#include "soko/board.hpp"

namespace soko {

// Words past size_, which is a whole number of chunks, count as zero. They are never read, so they
// are not initialised or copied.
// NOLINTBEGIN(*-member-init, *-use-equals-default, *-special-member-functions)
class WideBits {
 public:
  /// A Grid adds one square to each of at most 128 rows.
  static constexpr std::size_t capacity = (max_board_squares + 256) / 64;

  WideBits() {}
  WideBits(const WideBits& other) { *this = other; }
  WideBits& operator=(const WideBits& other) {  // NOLINT(*-self-assignment)
    return fill(other.size_, [&](std::size_t i) { return other.chunk(i); });
  }
  // NOLINTEND(*-member-init, *-use-equals-default, *-special-member-functions)

  static constexpr std::size_t stored_words(std::size_t needed) { return needed; }
  static WideBits load(const Word* words, std::size_t count);
  void store(Word* words, std::size_t count) const;

  template <class Archive>
  void transfer(Archive& archive) {
    const std::size_t size = archive.agree_on(size_);
    if (archive.is_loading()) {
      *this = {};
      widen(size);
    }
    archive.bytes(words_.data(), size * sizeof(Word));
  }

  static WideBits of(Square square) { return WideBits().with(square); }
  [[nodiscard]] bool has(Square square) const {
    return ((word(square / 64U) >> (square % 64U)) & 1) != 0;
  }
  void add(Square square) {
    widen((square / 64U) + 1);
    words_[square / 64U] |= Word{1} << (square % 64U);
  }
  void remove(Square square) {
    if (square / 64U < size_) {
      words_[square / 64U] &= ~(Word{1} << (square % 64U));
    }
  }
  // Whole chunks are written, because reading one back would wait for a write to a part of it.
  [[nodiscard]] WideBits with(Square square) const {
    return generate(std::max<std::size_t>(size_, (square / 64U) + 1),
                    [&](std::size_t i) { return chunk_or_zero(i) | lone_bit<Chunk>(square, i); });
  }
  [[nodiscard]] WideBits without(Square square) const {
    return generate(size_, [&](std::size_t i) { return chunk(i) & ~lone_bit<Chunk>(square, i); });
  }

  [[nodiscard]] bool any() const {
    return has_any(size_, [&](std::size_t i) { return chunk(i); });
  }
  [[nodiscard]] bool empty() const { return !any(); }
  [[nodiscard]] bool meets(const WideBits& other) const {
    return has_any(std::min(size_, other.size_),
                   [&](std::size_t i) { return chunk(i) & other.chunk(i); });
  }
  [[nodiscard]] bool includes(const WideBits& other) const {
    return !has_any(other.size_, [&](std::size_t i) { return other.chunk(i) & ~chunk_or_zero(i); });
  }
  [[nodiscard]] int count() const;
  [[nodiscard]] Square first() const { return *begin(); }
  [[nodiscard]] Word folded() const;

  [[nodiscard]] SquareIterator begin() const { return {words_.data(), size_}; }
  [[nodiscard]] static SquareIterator::End end() { return {}; }

  /// Here `step` and `stride` may be of any size.
  [[nodiscard]] WideBits raised(unsigned step) const;
  [[nodiscard]] WideBits lowered(unsigned step) const;
  [[nodiscard]] WideBits beside(unsigned stride) const;
  [[nodiscard]] WideBits flooded(const WideBits& open, unsigned stride) const;
  bool grow(const WideBits& open, unsigned stride);

  friend WideBits operator&(const WideBits& a, const WideBits& b) {
    return generate(std::min(a.size_, b.size_),
                    [&](std::size_t i) { return a.chunk(i) & b.chunk(i); });
  }
  friend WideBits operator|(const WideBits& a, const WideBits& b) {
    return generate(std::max(a.size_, b.size_),
                    [&](std::size_t i) { return a.chunk_or_zero(i) | b.chunk_or_zero(i); });
  }
  friend WideBits operator^(const WideBits& a, const WideBits& b) {
    return generate(std::max(a.size_, b.size_),
                    [&](std::size_t i) { return a.chunk_or_zero(i) ^ b.chunk_or_zero(i); });
  }
  friend WideBits operator-(const WideBits& a, const WideBits& b) {
    return generate(a.size_, [&](std::size_t i) { return a.chunk(i) & ~b.chunk_or_zero(i); });
  }
  WideBits& operator&=(const WideBits& other);
  WideBits& operator|=(const WideBits& other);
  WideBits& operator-=(const WideBits& other);
  friend bool operator==(const WideBits& a, const WideBits& b) { return (a ^ b).empty(); }

 private:
  using Chunk = ChunkFor<4>;
  static constexpr std::size_t chunk_words = sizeof(Chunk) / 8;

  /// `make_chunk` is given the index of the chunk's first word.
  template <class MakeChunk>
  [[gnu::always_inline]] WideBits& fill(std::size_t size, MakeChunk make_chunk) {
    std::size_t i = 0;
    for (; i < size; i += chunk_words) {
      const Chunk made = make_chunk(i);
      std::memcpy(&words_[i], &made, sizeof(made));
    }
    size_ = i;
    return *this;
  }
  template <class MakeChunk>
  [[gnu::always_inline]] static WideBits generate(std::size_t size, MakeChunk make_chunk) {
    WideBits bits;
    bits.fill(size, make_chunk);
    return bits;
  }
  template <class MakeChunk>
  static bool has_any(std::size_t size, MakeChunk make_chunk) {
    Chunk all{};
    for (std::size_t i = 0; i < size; i += chunk_words) {
      all |= make_chunk(i);
    }
    return has_any_bit(all);
  }

  [[nodiscard]] Chunk chunk(std::size_t i) const {
    Chunk read{};
    std::memcpy(&read, &words_[i], sizeof(read));
    return read;
  }
  /// For these two, an index that wrapped below zero is past the end too.
  [[nodiscard]] Chunk chunk_or_zero(std::size_t i) const { return i < size_ ? chunk(i) : Chunk{}; }
  [[nodiscard]] Word word(std::size_t index) const { return index < size_ ? words_[index] : 0; }
  void widen(std::size_t size) {
    for (; size_ < size; size_ += chunk_words) {
      std::fill_n(&words_[size_], chunk_words, 0);
    }
  }

  std::array<Word, capacity> words_;
  std::size_t size_ = 0;
};

}  // namespace soko
