#include "board/wide_bits.hpp"

#include <utility>

namespace soko {
namespace {

// A shift by 64 is undefined, so these take it in two steps.
Word carried_up(Word word, unsigned bits) { return (word >> 1) >> (63 - bits); }
Word carried_down(Word word, unsigned bits) { return (word << 1) << (63 - bits); }

}  // namespace

WideBits WideBits::load(const Word* words, std::size_t count) {
  WideBits bits;
  bits.widen(count);
  std::copy_n(words, count, bits.words_.data());
  return bits;
}

void WideBits::store(Word* words, std::size_t count) const {
  for (std::size_t i = 0; i < count; ++i) {
    words[i] = word(i);
  }
}

int WideBits::count() const {
  int total = 0;
  for (std::size_t i = 0; i < size_; ++i) {
    total += count_bits(words_[i]);
  }
  return total;
}

Word WideBits::folded() const {
  Word all = 0;
  for (std::size_t i = 0; i < size_; ++i) {
    all |= words_[i];
  }
  return all;
}

WideBits WideBits::raised(unsigned step) const {
  if (step < 64) {
    const bool spills = carried_up(word(size_ - 1), step) != 0 && size_ < capacity;
    return generate(size_ + (spills ? 1 : 0), [&](std::size_t i) {
      const Chunk own = chunk_or_zero(i);
      return (own << step) | (words_below(chunk_or_zero(i - chunk_words), own) >> (64 - step));
    });
  }
  const std::size_t whole = step / 64;
  const unsigned bits = step % 64;
  WideBits result;
  result.widen(std::min(capacity, size_ + whole + 1));
  for (std::size_t i = 0; i < result.size_; ++i) {
    result.words_[i] = (word(i - whole) << bits) | carried_up(word(i - whole - 1), bits);
  }
  return result;
}

WideBits WideBits::lowered(unsigned step) const {
  if (step < 64) {
    return generate(size_, [&](std::size_t i) {
      const Chunk own = chunk(i);
      return (own >> step) | (words_above(own, chunk_or_zero(i + chunk_words)) << (64 - step));
    });
  }
  const std::size_t whole = step / 64;
  const unsigned bits = step % 64;
  WideBits result;
  result.size_ = size_;
  for (std::size_t i = 0; i < size_; ++i) {
    result.words_[i] = (word(i + whole) >> bits) | carried_down(word(i + whole + 1), bits);
  }
  return result;
}

WideBits WideBits::beside(unsigned stride) const {
  if (stride >= 64) {
    return lowered(1) | raised(1) | lowered(stride) | raised(stride);
  }
  const bool spills = carried_up(word(size_ - 1), stride) != 0 && size_ < capacity;
  return generate(size_ + (spills ? 1 : 0), [&](std::size_t i) {
    const Chunk own = chunk_or_zero(i);
    return squares_beside(words_below(chunk_or_zero(i - chunk_words), own), own,
                          words_above(own, chunk_or_zero(i + chunk_words)), stride);
  });
}

bool WideBits::grow(const WideBits& open, unsigned stride) {
  // Single steps would take time in the square of a large maze's size.
  constexpr std::size_t most_words_for_steps = 32;
  if (stride >= 64 || open.size_ > most_words_for_steps) {
    const WideBits before = std::exchange(*this, flooded(open, stride));
    return !before.includes(*this);
  }
  widen(open.size_);
  Chunk lower{};
  Chunk news{};
  fill(open.size_, [&](std::size_t i) {
    const Chunk own = chunk(i);
    const Chunk below = words_below(std::exchange(lower, own), own);
    const Chunk above = words_above(own, chunk_or_zero(i + chunk_words));
    const Chunk grown = spread(below, own, above, open.chunk(i), stride);
    news |= grown ^ own;
    return grown;
  });
  return has_any_bit(news);
}

// A large board may be a long maze, so only the words that just changed pass the water on.
WideBits WideBits::flooded(const WideBits& open, unsigned stride) const {
  const std::size_t whole = stride / 64;
  const unsigned bits = stride % 64;
  WideBits wet;
  wet.widen(open.size_);
  std::array<std::uint16_t, capacity> changed;  // NOLINT(*-member-init)
  std::array<bool, capacity> is_listed{};
  std::size_t changed_count = 0;
  const auto pour = [&](std::size_t i, Word water) {
    if (i < open.size_ && (water & open.words_[i] & ~wet.words_[i]) != 0) {
      wet.words_[i] |= water & open.words_[i];
      if (!is_listed[i]) {
        is_listed[i] = true;
        changed[changed_count++] = static_cast<std::uint16_t>(i);
      }
    }
  };
  for (std::size_t i = 0; i < size_; ++i) {
    pour(i, words_[i]);
  }
  while (changed_count > 0) {
    const std::size_t i = changed[--changed_count];
    Word water = open.words_[i] == ~Word{0} ? ~Word{0} : wet.words_[i];
    for (Word before = 0; before != water;) {
      before = water;
      const Word across = whole == 0 ? (water << bits) | (water >> bits) : 0;
      water = spread_along_rows((water | across) & open.words_[i], open.words_[i]);
    }
    wet.words_[i] = water;
    is_listed[i] = false;
    pour(i + 1, water >> 63);
    pour(i - 1, water << 63);
    pour(i + whole, water << bits);
    pour(i + whole + 1, carried_up(water, bits));
    pour(i - whole, water >> bits);
    pour(i - whole - 1, carried_down(water, bits));
  }
  return wet;
}

WideBits& WideBits::operator&=(const WideBits& other) {
  return fill(std::min(size_, other.size_),
              [&](std::size_t i) { return chunk(i) & other.chunk(i); });
}

WideBits& WideBits::operator|=(const WideBits& other) {
  return fill(std::max(size_, other.size_),
              [&](std::size_t i) { return chunk_or_zero(i) | other.chunk_or_zero(i); });
}

WideBits& WideBits::operator-=(const WideBits& other) {
  return fill(size_, [&](std::size_t i) { return chunk(i) & ~other.chunk_or_zero(i); });
}

}  // namespace soko
