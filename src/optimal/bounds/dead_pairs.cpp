#include "optimal/bounds/dead_pairs.hpp"

#include <bit>

#include "optimal/searches/pile.hpp"

namespace soko::optimal {
namespace {

struct Pair {
  Word boxes;
  Word players;
};

/// From 0 to 2015, for a word with two bits.
std::size_t number_of(Word boxes) {
  const auto high = static_cast<std::size_t>(63 - std::countl_zero(boxes));
  return (high * (high - 1) / 2) + static_cast<std::size_t>(std::countr_zero(boxes));
}

}  // namespace

DeadPairs::DeadPairs(const SmallBoard& board, MemoryAccount& account, Meter& meter) {
  Pile<Pair> open;
  for (Word first = board.targets(Direction::forward); first != 0; first &= first - 1) {
    for (Word second = first & (first - 1); second != 0; second &= second - 1) {
      const Word boxes = lowest_of(first) | lowest_of(second);
      open.append({boxes, board.floor() & ~boxes}, account);
    }
  }
  for (auto& by_heading : fatal_) {
    by_heading.fill(~Word{0});
  }
  const Block<Word> seen(account, 64 * 63 / 2);
  for (std::size_t done = 0; done < open.size(); ++done) {
    const auto [boxes, players] = open[done];
    Word& known = seen[number_of(boxes)];
    if ((players & ~known) == 0) {
      continue;
    }
    const Word reach = board.flood(players, board.floor() & ~boxes);
    known |= reach;
    Pair* next = open.extend(2 * headings.size(), account);
    for (const Word box : {lowest_of(boxes), boxes & (boxes - 1)}) {
      for (const Heading heading : headings) {
        // The push along `heading` that may have brought this box here, and the pull that undoes
        // it.
        const Heading back = opposite(heading);
        const Word player = board.stepped(box, back);
        const Word other = boxes ^ box;
        fatal_[std::countr_zero(player)][heading] &= ~(other & all_if((player & reach) != 0));
        *next = {other | player, board.stepped(player, back)};
        next += (player & reach & board.movers(Direction::backward, back, boxes)) != 0 ? 1 : 0;
      }
    }
    open.end_at(next);
    meter.spend(50);
  }
}

}  // namespace soko::optimal
