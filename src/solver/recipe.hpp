// What a lane does, as data. recipes.cpp has the portfolio.
#pragma once

#include <cstdint>
#include <memory>
#include <tuple>
#include <vector>

#include "board/maze.hpp"
#include "runtime/scheduler.hpp"
#include "solver/feature_search/strategy.hpp"

namespace soko {

template <class Bits>
class Knowledge;
struct Recipe;

/// The recipe and the knowledge must outlive the engine.
template <class Bits>
using MakeLane = std::unique_ptr<Engine> (*)(const Recipe&, Knowledge<Bits>&, std::uint64_t seed);

/// A kind of engine, for every kind of bitboard.
using Algorithm = std::tuple<MakeLane<FixedBits<4>>, MakeLane<FixedBits<8>>, MakeLane<WideBits>>;
template <template <class> class Lane>
inline constexpr Algorithm algorithm = {Lane<FixedBits<4>>::make, Lane<FixedBits<8>>::make,
                                        Lane<WideBits>::make};

/// One feature-space search of a lane, from its direction's origin. It leaves a find behind: its
/// best position, and the way there.
struct Phase {
  enum class Aim : std::uint8_t {
    far_end,
    find,     ///< The find of the phase before.
    packing,  ///< The far end, by way of that find, read as a packing order.
    away,     ///< No board: the search only looks for a good find.
    anchor,   ///< The same, backwards, and a MendingLane's next drafts all keep the way there.
    exits     ///< No board, and boxes leave the board. The find is a packing order.
  };

  Direction direction = Direction::forward;
  Aim aim = Aim::far_end;
  Strategy strategy;
  /// The phase ends after so many positions without a better one, in the first round. 0: never.
  std::uint64_t patience = 0;
};

/// How a MendingLane goes about its attempts. Chances are in percent.
struct Habits {
  std::uint64_t patience = 0;
  std::uint64_t attempts = 0;  ///< In vain, after which the first draft is given up.
  std::uint32_t pool_chance = 0;
  std::uint32_t scout_chance = 0;
  std::uint32_t pin_chance = 0;
  std::uint32_t scout_pin_chance = 0;  ///< In an attempt that has a scout.
  double boxes_for_full_share = 1;
};

struct Recipe {
  Terms terms;  ///< Its name is one word, under which its progress is stored in checkpoints.
  Algorithm algorithm;
  /// A SearchLane's round is these in order. Rounds repeat with other seeds and more patience.
  /// An ExhaustiveLane has one, for its direction. A MendingLane picks among them at random, for
  /// either direction.
  std::vector<Phase> phases;
  bool runs_once = false;
  Habits habits;
};

using Portfolio = std::vector<Recipe>;

/// The lanes that have a share.
Portfolio portfolio_for(const Parameters& given);
/// For the default parameters.
const Portfolio& standard_portfolio();

}  // namespace soko
