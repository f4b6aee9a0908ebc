// Dijkstra's algorithm over (layout of boxes, player's square). There are only two prices, so two
// first-in-first-out queues stand in for a heap: one of pushes, and one of walks. A walk is a whole
// wave of squares in one bitboard, and a layout is looked up only when a box moves.
#include "optimal/searches/two_way_search.hpp"

#include <algorithm>
#include <array>
#include <type_traits>

#include "base/arena.hpp"
#include "base/hash_index.hpp"
#include "board/maze.hpp"
#include "bounds/live_squares.hpp"
#include "deadlock/freeze.hpp"
#include "optimal/bounds/quotas.hpp"

namespace soko::optimal {
namespace {

/// A first-in-first-out queue that uses its room again.
template <class T>
class Ring {
 public:
  explicit Ring(MemoryAccount& account) : account_(&account), items_(account, mask_ + 1) {}

  [[nodiscard]] bool empty() const { return head_ == tail_; }
  [[nodiscard]] std::size_t size() const { return tail_ - head_; }
  [[nodiscard]] const T& front() const { return items_[head_ & mask_]; }
  void pop() { ++head_; }
  /// A condition that is hard to predict costs less here than as a branch.
  void push_if(bool wanted, const T& item) {
    items_[tail_ & mask_] = item;
    tail_ += wanted ? 1 : 0;
    if (tail_ - head_ > mask_) [[unlikely]] {
      grow();
    }
  }

 private:
  [[gnu::noinline]] void grow() {
    Block<T> larger(*account_, items_.size() * 2);
    const std::size_t start = head_ & mask_;
    std::rotate_copy(items_.data(), &items_[start], items_.data() + items_.size(), larger.data());
    head_ = 0;
    tail_ = items_.size();
    mask_ = larger.size() - 1;
    items_ = std::move(larger);
  }

  MemoryAccount* account_;
  std::size_t mask_ = 255;
  std::size_t head_ = 0;
  std::size_t tail_ = 0;
  Block<T> items_;
};

template <class Bits>
class TwoWaySearch final : public Prover {
 public:
  TwoWaySearch(const Maze<Bits>& maze, const Sides& sides, Objective objective,
               MemoryAccount& account, Meter& meter)
      : maze_(maze),
        costs_(objective),
        layouts_(account),
        index_(account),
        ends_{End(sides, Direction::forward, account, meter),
              End(sides, Direction::backward, account, meter)} {
    begin<Direction::forward>(maze_.player(), meter);
    begin<Direction::backward>(maze_.wall(), meter);
  }

  Step step(Slice& slice) override {
    Meter& meter = slice.meter;
    while (floor() < std::min(best_.cost, known.ceiling) && !slice.is_over()) {
      if (ends_[0].waiting() <= ends_[1].waiting()) {
        advance<Direction::forward>(meter);
      } else {
        advance<Direction::backward>(meter);
      }
    }
    findings.floor = std::min(floor(), best_.cost);
    if (best_.cost < known.ceiling) {
      findings.solution = join_by_walks(maze_, best_pushes(), meter);
    }
    return Step::paused;
  }

 private:
  static constexpr std::uint32_t none = 0xffffffff;

  struct Layout {
    Bits boxes;
    /// By direction: the free squares whose cost is not settled. None if the layout is dead.
    std::array<Bits, 2> unseen;
    std::array<std::uint32_t, 2> last_arrival;
  };

  /// A push or pull into a layout.
  struct Arrival {
    Cost cost;
    std::uint32_t layout;
    std::uint32_t parent;
    std::uint32_t earlier;  // Into the same layout.
    Square player;          // wall() at the solved board, where the player may be anywhere.
    std::uint8_t heading;
  };

  /// Squares that one arrival leads to at one cost.
  struct Wave {
    Bits squares;
    Cost cost;
    Layout* layout;
    std::uint32_t arrival;
  };

  struct End {
    End(const Sides& sides, Direction direction, MemoryAccount& account, Meter& meter)
        : live(sides, direction, meter),
          quotas(sides, direction, meter),
          arrivals(account),
          waves(account) {}

    [[nodiscard]] Cost next_arrival_cost() const {
      return started < arrivals.size() ? arrivals[started].cost : endless_cost;
    }
    [[nodiscard]] Cost next_cost() const {
      return std::min(next_arrival_cost(), waves.empty() ? endless_cost : waves.front().cost);
    }
    [[nodiscard]] std::size_t waiting() const { return arrivals.size() - started + waves.size(); }

    LiveSquares<Bits> live;
    Quotas<Bits> quotas;
    Arena<Arrival> arrivals;
    std::uint32_t started = 0;
    Ring<Wave> waves;
  };

  struct Meeting {
    Cost cost = endless_cost;
    std::array<std::uint32_t, 2> arrivals{};
  };

  /// A solution that has not been met has a push that neither end has made.
  [[nodiscard]] Cost floor() const {
    return std::min(endless_cost, ends_[0].next_cost() + ends_[1].next_cost() + costs_.push);
  }

  template <Direction direction>
  void begin(Square player, Meter& meter) {
    const Bits& boxes = maze_.target_bits(opposite(direction));
    const std::uint32_t id = layout_of(direction, boxes, maze_.wall(), meter);
    End& end = ends_[std::size_t(direction)];
    arrive<direction>({0, id, none, none, player, 0});
    end.started = 1;
    const Bits squares = player == maze_.wall() ? maze_.floor_bits() : Bits::of(player);
    end.waves.push_if(true, {squares, 0, &layouts_[id], 0});
  }

  /// Settles squares of the lowest cost at one end, a bounded number at a time.
  template <Direction direction>
  [[gnu::flatten]] void advance(Meter& meter) {
    End& end = ends_[std::size_t(direction)];
    const Cost cost = end.next_cost();
    unsigned count = 0;
    for (; count < batch && !end.waves.empty() && end.waves.front().cost == cost; ++count) {
      const Wave wave = end.waves.front();
      end.waves.pop();
      settle<direction>(wave, meter);
    }
    for (; count < batch && end.next_arrival_cost() == cost; ++count, ++end.started) {
      const Arrival& arrival = end.arrivals[end.started];
      settle<direction>({Bits::of(arrival.player), cost, &layouts_[arrival.layout], end.started},
                        meter);
    }
    // Large tables miss the cache.
    meter.spend(count * ((12 * Bits::capacity) + (layouts_.size() > 50'000 ? 60 : 0)));
  }

  template <Direction direction>
  void settle(const Wave& wave, Meter& meter) {
    End& end = ends_[std::size_t(direction)];
    const Bits boxes = wave.layout->boxes;
    const Bits open = maze_.floor_bits() - boxes;
    Bits& unseen = wave.layout->unseen[std::size_t(direction)];
    Bits squares = wave.squares & unseen;
    if (costs_.walk == 0 && squares.any()) {
      squares = maze_.flood(squares, unseen);
    }
    unseen -= squares;
    const Bits next = maze_.around(squares) & unseen;
    end.waves.push_if(next.any(), {next, wave.cost + costs_.walk, wave.layout, wave.arrival});

    // A pull takes the player onto a square that this wave need not hold.
    std::array<Bits, 4> movable;
    for (const Heading heading : headings) {
      const Heading back = opposite(heading);
      const Bits landings = end.live.after[heading] & open;
      movable[heading] =
          direction == Direction::forward
              ? maze_.movable(direction, heading, boxes, squares, landings)
              : boxes & maze_.stepped(landings & squares & maze_.stepped(open, back), back);
    }
    for (const Square box : movable[0] | movable[1] | movable[2] | movable[3]) {
      unsigned ways = 0;
      for (const Heading heading : headings) {
        ways |= unsigned{movable[heading].has(box)} << heading;
      }
      for (; ways != 0; ways &= ways - 1) {
        move<direction>(wave, boxes, {box, Heading(std::countr_zero(ways))}, meter);
      }
    }
  }

  template <Direction direction>
  void move(const Wave& wave, const Bits& boxes, Push push, Meter& meter) {
    const Square landing = maze_.next(push.box, push.heading);
    const Square player =
        direction == Direction::forward ? push.box : maze_.next(landing, push.heading);
    const std::uint32_t id =
        layout_of(direction, boxes.without(push.box).with(landing), landing, meter);
    if (layouts_[id].unseen[std::size_t(direction)].has(player)) {
      arrive<direction>({wave.cost + costs_.push, id, wave.arrival, none, player,
                         static_cast<std::uint8_t>(push.heading)});
    }
    meter.spend(30);
  }

  std::uint32_t layout_of(Direction direction, const Bits& boxes, Square arrived, Meter& meter) {
    std::array<Word, Bits::capacity> words;
    boxes.store(words.data(), words.size());
    std::uint64_t hash = 0;
    for (const Word word : words) {
      hash = (std::rotl(hash, 32) ^ word ^ (word >> 29)) * 0x9e3779b97f4a7c15;
    }
    if (const auto id = index_.find(
            hash, [&](std::uint32_t other) { return layouts_[other].boxes == boxes; })) {
      return *id;
    }
    const End& end = ends_[std::size_t(direction)];
    const bool is_dead =
        arrived != maze_.wall() && (end.quotas.are_exceeded_by(boxes) ||
                                    freezes_off_target(maze_, direction, end.live, boxes, arrived));
    const Bits unseen = is_dead ? Bits() : maze_.floor_bits() - boxes;
    const std::uint32_t id = layouts_.append({boxes, {unseen, unseen}, {none, none}});
    index_.add(hash, id, meter);
    meter.spend(60);
    return id;
  }

  template <Direction direction>
  void arrive(Arrival arrival) {
    constexpr auto mine = std::size_t(direction);
    Layout& layout = layouts_[arrival.layout];
    arrival.earlier = layout.last_arrival[mine];
    layout.last_arrival[mine] = ends_[mine].arrivals.append(arrival);
    for (std::uint32_t other = layout.last_arrival[1 - mine]; other != none;
         other = ends_[1 - mine].arrivals[other].earlier) {
      std::array<std::uint32_t, 2> pair{other, other};
      pair[mine] = layout.last_arrival[mine];
      meet(layout.boxes, pair);
    }
  }

  [[gnu::noinline]] void meet(const Bits& boxes, const std::array<std::uint32_t, 2>& pair) {
    const Arrival& first = ends_[0].arrivals[pair[0]];
    const Arrival& second = ends_[1].arrivals[pair[1]];
    Bits open = maze_.floor_bits() - boxes;
    Bits wave = Bits::of(first.player);
    for (Cost cost = first.cost + second.cost; cost < best_.cost && wave.any();
         cost += costs_.walk) {
      if (second.player == maze_.wall() || wave.has(second.player)) {
        best_ = {cost, pair};
      }
      open -= wave;
      wave = maze_.around(wave) & open;
    }
  }

  [[nodiscard]] std::vector<Push> best_pushes() const {
    std::vector<Push> pushes;
    for (std::uint32_t id = best_.arrivals[0]; id != 0; id = ends_[0].arrivals[id].parent) {
      const Arrival& push = ends_[0].arrivals[id];
      pushes.push_back({push.player, push.heading});
    }
    std::reverse(pushes.begin(), pushes.end());
    for (std::uint32_t id = best_.arrivals[1]; id != 0; id = ends_[1].arrivals[id].parent) {
      const Arrival& pull = ends_[1].arrivals[id];
      const Heading back = opposite(Heading{pull.heading});
      pushes.push_back({maze_.next(pull.player, back), back});
    }
    return pushes;
  }

  static constexpr unsigned batch = 1024;

  Maze<Bits> maze_;
  ObjectiveCosts costs_;
  Arena<Layout> layouts_;
  HashIndex index_;
  std::array<End, 2> ends_;
  Meeting best_;
};

}  // namespace

std::unique_ptr<Prover> make_two_way_search(const Grid& grid, Objective objective,
                                            MemoryAccount& account, Meter& meter) {
  const auto make = [&]<class Bits>(const Bits& /*kind*/) -> std::unique_ptr<Prover> {
    if constexpr (std::is_same_v<Bits, WideBits>) {
      return nullptr;
    } else {
      return std::make_unique<TwoWaySearch<Bits>>(Maze<Bits>(grid), Sides(grid), objective, account,
                                                  meter);
    }
  };
  // It stores three bitboards a layout, so small ones pay here.
  if (grid.words() > 2 || grid.stride() >= 64) {
    return with_bits_for(grid, make);
  }
  return grid.words() == 1 ? make(FixedBits<1>()) : make(FixedBits<2>());
}

}  // namespace soko::optimal
