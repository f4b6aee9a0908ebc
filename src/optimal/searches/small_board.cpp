#include "optimal/searches/small_board.hpp"

#include <span>

namespace soko::optimal {

SmallBoard::SmallBoard(const Grid& grid)
    : side_(side_for(grid)), turns_{-1, -static_cast<int>(side_), 1, static_cast<int>(side_)} {
  const auto bit_of = [&](Square square) {
    return Word{1} << ((square / grid.stride() * side_) + (square % grid.stride()));
  };
  const auto bits_of = [&](const std::vector<Square>& squares) {
    Word bits = 0;
    for (const Square square : squares) {
      bits |= bit_of(square);
    }
    return bits;
  };
  floor_ = bits_of(grid.floor());
  player_ = bit_of(grid.player());

  for (unsigned bit = 0; bit < 64; bit += side_) {
    first_column_ |= Word{1} << bit;
  }
  const Word first_row = (Word{1} << side_) - 1;
  const std::array edges = {first_column_, first_row, first_column_ << (side_ - 1),
                            first_row << (64 - side_)};
  for (const Heading heading : headings) {
    walkers_[heading] = floor_ & stepped(floor_, opposite(heading)) & ~edges[heading];
  }
  rules_ = {rules_for(Direction::forward, bits_of(grid.goals())),
            rules_for(Direction::backward, bits_of(grid.boxes()))};
}

SmallBoard::Rules SmallBoard::rules_for(Direction direction, Word targets) const {
  // The squares from which a lone box can move along each heading.
  std::array<Word, 4> departures{};
  for (const Heading heading : headings) {
    const Heading back = opposite(heading);
    departures[heading] =
        walkers_[heading] &
        (direction == Direction::forward ? walkers_[back] : stepped(walkers_[heading], back));
  }

  // For each target, the squares from which a lone box can get there.
  std::array<Word, 64> room{};
  const std::span basins(room.data(), static_cast<std::size_t>(count_bits(targets)));
  Word live = 0;
  Word rest = targets;
  for (Word& basin : basins) {
    for (Word grown = lowest_of(rest); grown != basin;) {
      basin = grown;
      for (const Heading heading : headings) {
        grown |= stepped(grown, opposite(heading)) & departures[heading];
      }
    }
    live |= basin;
    rest &= rest - 1;
  }

  Rules made;
  made.targets = targets;
  for (const Heading heading : headings) {
    made.movers[heading] = stepped(departures[heading] & stepped(live, opposite(heading)),
                                   player_side(direction, heading));
  }
  // Each square suggests an area: those that lead to no target that it does not lead to.
  for (Word untried = live; untried != 0;) {
    const Word square = lowest_of(untried);
    Quota quota{.area = live};
    Word alike = live;
    for (const Word basin : basins) {
      if ((basin & square) != 0) {
        ++quota.most;
        alike &= basin;
      } else {
        quota.area &= ~basin;
      }
    }
    untried &= ~(alike & quota.area);
    if (quota.most < count_bits(quota.area) && quota.most < count_bits(targets)) {
      made.quotas.push_back(quota);
    }
  }
  return made;
}

}  // namespace soko::optimal
