// Every kind of bitboard, against std::set.
#include <gtest/gtest.h>

#include <algorithm>
#include <iterator>

#include "board/wide_bits.hpp"
#include "support/levels.hpp"
#include "support/positions.hpp"

namespace soko::test {
namespace {

using Set = std::set<int>;

template <class Bits>
class Bitboard : public testing::Test {
 protected:
  static constexpr int room = 64 * Bits::capacity;
  static constexpr bool is_wide = std::is_same_v<Bits, WideBits>;

  /// Sets differ in their last word, and now and then reach the very last square.
  Set any_set(int percent) {
    const int end = between(random, 0, 15) == 0 ? room : between(random, 0, std::min(room, 700));
    Set set;
    for (int square = 0; square < end; ++square) {
      if (between(random, 0, 99) < percent) {
        set.insert(set.end(), square);
      }
    }
    return set;
  }
  Set any_set() { return any_set(std::array{1, 10, 50, 100}[random.below(4)]); }

  int any_step() {
    return is_wide && random.below(3) == 0 ? (64 * between(random, 1, 3)) + between(random, -1, 1)
                                           : between(random, 1, is_wide ? 200 : 63);
  }

  static Bits bits_of(const Set& set) { return Maze<Bits>::bits_of({set.begin(), set.end()}); }

  static Set shifted(const Set& set, int step) {
    Set result;
    for (const int square : set) {
      if (square + step >= 0 && square + step < room) {
        result.insert(square + step);
      }
    }
    return result;
  }

  Random random = seeded_random();
};

using Kinds = testing::Types<FixedBits<2>, FixedBits<4>, FixedBits<8>, WideBits>;
TYPED_TEST_SUITE(Bitboard, Kinds, );

TYPED_TEST(Bitboard, HoldsWhatWasPutIn) {
  for (int round = 0; round < rounds(200); ++round) {
    Set set = this->any_set();
    TypeParam bits = this->bits_of(set);
    for (int change = 0; change < 4; ++change) {
      const auto square = static_cast<Square>(between(this->random, 0, this->room - 1) >> change);
      ASSERT_EQ(bits.has(square), set.contains(square));
      ASSERT_EQ(squares_in(TypeParam::of(square)), Set{square});
      if (set.erase(square) != 0) {
        bits = bits.without(square);
      } else {
        bits.remove(square);
        bits = bits.with(square);
        set.insert(square);
      }
    }
    ASSERT_EQ(squares_in(bits), set);
    ASSERT_EQ(bits.count(), std::ssize(set));
    ASSERT_EQ(bits.empty(), set.empty());
    ASSERT_TRUE(set.empty() || bits.first() == *set.begin());

    Word folded = 0;
    for (const int square : set) {
      folded |= Word{1} << (square % 64);
    }
    ASSERT_EQ(bits.folded(), folded);

    std::vector<Word> words(TypeParam::stored_words(TypeParam::capacity), ~Word{0});
    bits.store(words.data(), words.size());
    ASSERT_EQ(squares_in(TypeParam::load(words.data(), words.size())), set);
  }
}

TYPED_TEST(Bitboard, CombinesAsSetsDo) {
  for (int round = 0; round < rounds(200); ++round) {
    const Set a = this->any_set();
    const Set b = this->any_set();
    Set both;
    Set only_a;
    Set just_one;
    Set either = a;
    std::set_intersection(a.begin(), a.end(), b.begin(), b.end(), std::inserter(both, both.end()));
    std::set_difference(a.begin(), a.end(), b.begin(), b.end(),
                        std::inserter(only_a, only_a.end()));
    std::set_symmetric_difference(a.begin(), a.end(), b.begin(), b.end(),
                                  std::inserter(just_one, just_one.end()));
    either.insert(b.begin(), b.end());

    const TypeParam x = this->bits_of(a);
    const TypeParam y = this->bits_of(b);
    ASSERT_EQ(squares_in(x & y), both);
    ASSERT_EQ(squares_in(x | y), either);
    ASSERT_EQ(squares_in(x - y), only_a);
    ASSERT_EQ(squares_in(x ^ y), just_one);
    ASSERT_EQ(x.meets(y), !both.empty());
    ASSERT_EQ(y.includes(x), only_a.empty());
    ASSERT_EQ(x == y, a == b);
    // Words that were once in use must leave no trace.
    TypeParam reused = x;
    reused &= y;
    reused |= y;
    reused -= x;
    ASSERT_TRUE(reused == y - x);
    ASSERT_TRUE(((x | y) - (y - x)) == x);
  }
}

TYPED_TEST(Bitboard, ShiftsAcrossWords) {
  for (int round = 0; round < rounds(200); ++round) {
    const Set set = this->any_set();
    const int step = this->any_step();
    ASSERT_EQ(squares_in(this->bits_of(set).raised(step)), this->shifted(set, step)) << step;
    ASSERT_EQ(squares_in(this->bits_of(set).lowered(step)), this->shifted(set, -step)) << step;
  }
}

TYPED_TEST(Bitboard, FindsTheSquaresBeside) {
  for (int round = 0; round < rounds(200); ++round) {
    const TypeParam bits = this->bits_of(this->any_set());
    const int stride = this->any_step();
    ASSERT_TRUE(bits.beside(stride) ==
                (bits.raised(1) | bits.lowered(1) | bits.raised(stride) | bits.lowered(stride)))
        << stride;
  }
}

TYPED_TEST(Bitboard, FloodsWhatIsConnected) {
  for (int round = 0; round < rounds(400); ++round) {
    const int stride = std::max(2, this->any_step());
    Set open = this->any_set(between(this->random, 55, 105));
    std::erase_if(open, [&](int square) { return square % stride == stride - 1; });
    Set seeds;
    for (int seed = between(this->random, 0, 3); seed > 0 && !open.empty(); --seed) {
      seeds.insert(*std::next(open.begin(), this->random.below(open.size())));
    }

    Set wet = seeds;
    for (std::vector<int> stack(seeds.begin(), seeds.end()); !stack.empty();) {
      const int square = stack.back();
      stack.pop_back();
      for (const int next : {square - 1, square + 1, square - stride, square + stride}) {
        if (open.contains(next) && wet.insert(next).second) {
          stack.push_back(next);
        }
      }
    }
    ASSERT_EQ(squares_in(this->bits_of(seeds).flooded(this->bits_of(open), stride)), wet) << stride;
  }
}

}  // namespace
}  // namespace soko::test
