// Every move costs the same, so each end grows by whole layers, and the first position that both
// have seen is on a shortest solution. At this size a wrongly predicted branch costs more than the
// work that it would save. So a layer is made in passes, each of which writes every result and
// moves on by one place or none.
#include "optimal/searches/layer_search.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <span>
#include <stdexcept>
#include <vector>

#include "optimal/bounds/dead_pairs.hpp"
#include "optimal/searches/pile.hpp"
#include "optimal/searches/small_board.hpp"

namespace soko::optimal {
namespace {

class LayerSearch final : public Prover {
 public:
  LayerSearch(const Grid& grid, MemoryAccount& account, Meter& meter)
      : grid_(&grid), board_(grid), dead_pairs_(board_, account, meter), account_(&account) {
    layouts_.append({}, account);  // Number 0 marks an empty slot.
    begin(Direction::forward, board_.player());
    begin(Direction::backward, board_.floor() & ~board_.targets(Direction::forward));
    meter.spend(2000);
  }

  Step step(Slice& slice) override {
    Meter& meter = slice.meter;
    while (!is_over() && floor_ < known.ceiling && !slice.is_over()) {
      if (ends_[0].front.size() <= ends_[1].front.size()) {
        add_layer<Direction::forward>(meter);
      } else {
        add_layer<Direction::backward>(meter);
      }
    }
    findings.floor = floor_;
    if (have_met_) {
      findings.solution = join_by_walks(*grid_, best_pushes(), meter);
    }
    return is_over() ? Step::gave_up : Step::paused;
  }

 private:
  /// So many leaving waves go through the passes together.
  static constexpr std::uint32_t batch = 128;

  /// A layout's number. It is short, so that a table that is mostly empty stays in the cache.
  using Slot = std::uint16_t;

  struct Layout {
    Word boxes;
    /// By direction: the free squares that it has not been to. None if the layout is dead.
    std::array<Word, 2> unseen;
    /// By direction: the squares from which a box can be moved.
    std::array<Word, 2> exits;
  };

  /// A push or pull into a layout. Number 0 stands for the end itself.
  struct Arrival {
    std::uint32_t parent;
    std::uint16_t player;  // The number of its bit, afterwards.
    std::uint16_t heading;
  };

  /// Squares that one arrival leads to in one number of moves.
  struct Wave {
    Word squares;
    std::uint32_t layout;
    std::uint32_t arrival;
  };

  /// Squares of a leaving wave from which a step along `heading` moves a box.
  struct Moves {
    Word squares;
    std::uint32_t wave;
    Heading heading;
  };

  /// One push or pull, and what it leads to.
  struct Child {
    Word boxes;
    Arrival arrival;
  };

  struct End {
    Pile<Wave> front;
    Pile<Arrival> arrivals;
  };

  [[nodiscard]] bool is_over() const { return have_met_ || is_full_; }

  void begin(Direction direction, Word squares) {
    Layout layout = fresh_layout(board_.targets(opposite(direction)));
    layout.unseen[std::size_t(direction)] &= ~squares;
    End& end = ends_[std::size_t(direction)];
    end.front.append({squares, layouts_.size(), 0}, *account_);
    end.arrivals.append({}, *account_);
    layouts_.append(layout, *account_);
  }

  [[nodiscard]] Layout fresh_layout(Word boxes) const {
    const Word open = board_.floor() & ~boxes;
    return {boxes,
            {open, open},
            {board_.exits(Direction::forward, boxes), board_.exits(Direction::backward, boxes)}};
  }

  template <Direction direction>
  void add_layer(Meter& meter) {
    const Pile<Wave>& front = ends_[std::size_t(direction)].front;
    meter.spend(100 + (3 * Ticks{front.size()}));
    walk<direction>();
    for (std::uint32_t first = 0; first < leaving_.size() && !is_over(); first += batch) {
      list_moves<direction>(first, std::min(first + batch, leaving_.size()));
      make_children<direction>();
      meter.spend(20 * Ticks{children_.size()});
      const std::uint32_t known_layouts = layouts_.size();
      is_full_ = known_layouts + children_.size() > std::numeric_limits<Slot>::max();
      if (!is_full_) {
        look_up<direction>();
        complete_layouts<direction>(known_layouts);
        arrive<direction>();
      }
    }
    if (!is_over()) {
      floor_ = front.size() == 0 ? endless_cost : floor_ + cost_of_first_part(1);
    }
  }

  /// Takes each wave a step further, and keeps aside its squares that are exits.
  template <Direction direction>
  void walk() {
    constexpr auto mine = std::size_t(direction);
    Pile<Wave>& front = ends_[mine].front;
    leaving_.clear();
    Wave* leaving = leaving_.extend(front.size(), *account_);
    Wave* kept = front.begin();
    Layout* const layouts = layouts_.begin();
    Word shared = 0;
    for (const Wave wave : front) {
      Layout& layout = layouts[wave.layout];
      const Word exits = layout.exits[mine];
      const Word unseen = layout.unseen[mine];
      *leaving = {wave.squares & exits, wave.layout, wave.arrival};
      leaving += (wave.squares & exits) != 0 ? 1 : 0;
      const Word next = board_.around(wave.squares) & unseen;
      layout.unseen[mine] = unseen ^ next;
      shared |= next & ~layout.unseen[1 - mine];
      *kept = {next, wave.layout, wave.arrival};
      kept += next != 0 ? 1 : 0;
    }
    front.end_at(kept);
    leaving_.end_at(leaving);
    have_met_ |= shared != 0;
  }

  /// Divides these leaving waves by heading.
  template <Direction direction>
  void list_moves(std::uint32_t first, std::uint32_t last) {
    moves_.clear();
    Moves* next = moves_.extend(headings.size() * (last - first), *account_);
    const Wave* const leaving = leaving_.begin();
    const Layout* const layouts = layouts_.begin();
    for (std::uint32_t id = first; id < last; ++id) {
      const Wave wave = leaving[id];
      const Word boxes = layouts[wave.layout].boxes;
      for (const Heading heading : headings) {
        const Word squares = wave.squares & board_.movers(direction, heading, boxes);
        *next = {squares, id, heading};
        next += squares != 0 ? 1 : 0;
      }
    }
    moves_.end_at(next);
  }

  /// Makes the move from one square of each entry, round by round, until none is left.
  template <Direction direction>
  void make_children() {
    children_.clear();
    const Wave* const leaving = leaving_.begin();
    const Layout* const layouts = layouts_.begin();
    while (moves_.size() != 0) {
      Child* child = children_.extend(moves_.size(), *account_);
      Moves* kept = moves_.begin();
      for (const Moves moves : moves_) {
        const Heading heading = moves.heading;
        const Word square = lowest_of(moves.squares);
        *kept = {moves.squares ^ square, moves.wave, heading};
        kept += moves.squares != square ? 1 : 0;

        const Wave& wave = leaving[moves.wave];
        const Word player = board_.stepped(square, heading);
        const int bit = std::countr_zero(player);
        const Word boxes = layouts[wave.layout].boxes;
        const Arrival arrival{wave.arrival, static_cast<std::uint16_t>(bit),
                              static_cast<std::uint16_t>(heading)};
        if constexpr (direction == Direction::forward) {
          const Word others = boxes ^ player;
          *child = {others | board_.stepped(player, heading), arrival};
          child += (others & dead_pairs_.fatal_after(bit, heading)) == 0 ? 1 : 0;
        } else {
          *child++ = {boxes ^ square ^ board_.stepped(square, opposite(heading)), arrival};
        }
      }
      moves_.end_at(kept);
      children_.end_at(child);
    }
  }

  /// Writes each child's layout into a wave past the front's end. New layouts get only boxes.
  template <Direction direction>
  void look_up() {
    Wave* arriving = ends_[std::size_t(direction)].front.extend(children_.size(), *account_);
    layouts_.extend(children_.size(), *account_);
    grow_slots_for(layouts_.size() + children_.size());
    Layout* const layouts = layouts_.begin();
    Slot* const slots = slots_.data();
    const std::size_t mask = slots_.size() - 1;
    std::uint32_t unused = layouts_.size();
    for (const Child& child : children_) {
      const Word boxes = child.boxes;
      std::size_t at = hash_of(boxes) & mask;
      while (((layouts[slots[at]].boxes ^ boxes) & all_if(slots[at] != 0)) != 0) {
        at = (at + 1) & mask;
      }
      const bool is_new = slots[at] == 0;
      const std::uint32_t id = slots[at] | (unused & static_cast<std::uint32_t>(all_if(is_new)));
      slots[at] = static_cast<Slot>(id);
      layouts[unused].boxes = boxes;
      unused += is_new ? 1 : 0;
      arriving++->layout = id;
    }
    layouts_.end_at(layouts + unused);
  }

  template <Direction direction>
  void complete_layouts(std::uint32_t first) {
    for (Layout& layout : std::span(layouts_.begin() + first, layouts_.end())) {
      const Word alive = all_if(!board_.is_crowded(direction, layout.boxes));
      layout = fresh_layout(layout.boxes);
      layout.unseen[std::size_t(direction)] &= alive;
    }
  }

  /// Adds a wave to the front for each child whose position is new.
  template <Direction direction>
  void arrive() {
    constexpr auto mine = std::size_t(direction);
    End& end = ends_[mine];
    end.arrivals.extend(children_.size(), *account_);
    Arrival* const arrivals = end.arrivals.begin();
    Layout* const layouts = layouts_.begin();
    std::uint32_t unused = end.arrivals.size();
    Wave* kept = end.front.end();
    const Wave* arriving = kept;
    Word shared = 0;
    for (const Child& child : children_) {
      const std::uint32_t id = arriving++->layout;
      Layout& layout = layouts[id];
      const Word is_new = (layout.unseen[mine] >> child.arrival.player) & 1;
      const Word square = is_new << child.arrival.player;
      layout.unseen[mine] ^= square;
      shared |= square & ~layout.unseen[1 - mine];
      arrivals[unused] = child.arrival;
      *kept = {square, id, unused};
      kept += is_new;
      unused += static_cast<std::uint32_t>(is_new);
    }
    end.front.end_at(kept);
    end.arrivals.end_at(arrivals + unused);
    have_met_ |= shared != 0;
  }

  static std::size_t hash_of(Word boxes) {
    return static_cast<std::size_t>(((boxes ^ (boxes >> 29)) * 0x9e3779b97f4a7c15) >> 40);
  }

  /// The table is kept so empty that the first probe nearly always decides.
  void grow_slots_for(std::size_t layouts) {
    if (4 * layouts <= slots_.size()) {
      return;
    }
    slots_ = Block<Slot>(*account_, std::bit_ceil(std::max<std::size_t>(8192, 8 * layouts)));
    const std::size_t mask = slots_.size() - 1;
    for (std::uint32_t id = 1; id < layouts_.size(); ++id) {
      std::size_t at = hash_of(layouts_[id].boxes) & mask;
      while (slots_[at] != 0) {
        at = (at + 1) & mask;
      }
      slots_[at] = static_cast<Slot>(id);
    }
  }

  /// The first position that both ends have seen is in both fronts, or they had met sooner.
  [[nodiscard]] std::array<std::uint32_t, 2> arrivals_that_meet() const {
    for (const Wave& first : ends_[0].front) {
      if ((first.squares & ~layouts_[first.layout].unseen[1]) == 0) {
        continue;
      }
      for (const Wave& second : ends_[1].front) {
        if (first.layout == second.layout && (first.squares & second.squares) != 0) {
          return {first.arrival, second.arrival};
        }
      }
    }
    throw std::logic_error("the ends of a search have met outside their fronts");
  }

  [[nodiscard]] std::vector<Push> best_pushes() const {
    const auto [first, second] = arrivals_that_meet();
    std::vector<Push> pushes;
    for (std::uint32_t id = first; id != 0; id = ends_[0].arrivals[id].parent) {
      const Arrival& push = ends_[0].arrivals[id];
      pushes.push_back({board_.square_of(push.player, *grid_), push.heading});
    }
    std::reverse(pushes.begin(), pushes.end());
    for (std::uint32_t id = second; id != 0; id = ends_[1].arrivals[id].parent) {
      const Arrival& pull = ends_[1].arrivals[id];
      const Heading back = opposite(Heading{pull.heading});
      pushes.push_back({grid_->next(board_.square_of(pull.player, *grid_), back), back});
    }
    return pushes;
  }

  const Grid* grid_;
  SmallBoard board_;
  DeadPairs dead_pairs_;
  MemoryAccount* account_;

  Pile<Layout> layouts_;
  Block<Slot> slots_;
  std::array<End, 2> ends_;
  Cost floor_ = cost_of_first_part(1);  // The length of a solution that the next layer finds.
  bool have_met_ = false;
  bool is_full_ = false;

  // What the passes hand on.
  Pile<Wave> leaving_;
  Pile<Moves> moves_;
  Pile<Child> children_;
};

}  // namespace

bool suits_layer_search(const Grid& grid, Objective objective) {
  return objective == Objective::moves && SmallBoard::holds(grid);
}

std::unique_ptr<Prover> make_layer_search(const Grid& grid, MemoryAccount& account, Meter& meter) {
  return std::make_unique<LayerSearch>(grid, account, meter);
}

}  // namespace soko::optimal
