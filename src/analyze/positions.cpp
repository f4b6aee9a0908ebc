#include "analyze/positions.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "board/state_table.hpp"
#include "bounds/matching.hpp"
#include "bounds/terrain.hpp"
#include "deadlock/freeze.hpp"

namespace soko::analyzing {
namespace {

struct MatchingBound {
  MatchingBound(const Sides& sides, Direction direction, MemoryAccount& account, Meter& meter)
      : table(sides, direction, sides.grid().targets(direction), account, meter),
        matching(table, sides.grid().size(), account) {}

  PushDistances table;
  Matching matching;
};

template <class Bits>
class PositionsAs final : public Positions {
 public:
  PositionsAs(const Grid& grid, MemoryAccount& account, Meter& meter)
      : terrain_(grid, meter),
        account_(&account),
        meter_(&meter),
        table_(account, terrain_.stored_words()),
        kept_(account),
        kept_links_(account) {}

  [[nodiscard]] std::uint32_t size() const override { return table_.size(); }

  std::vector<Id> origins(Direction direction) override {
    std::vector<Id> ids;
    for (const Position<Bits>& position : terrain_.origins(direction)) {
      ids.push_back(*id_of(position, terrain_.hash_of(position.boxes), New::add));
    }
    return ids;
  }

  const std::vector<Link>& links(Id from, Direction direction, New positions) override {
    const std::size_t key = (2 * std::size_t{from}) + static_cast<std::size_t>(direction);
    if (key < kept_.size() && kept_[key].second != 0) {
      const auto [first, end] = kept_[key];
      meter_->spend(40);
      links_.assign(kept_links_.data() + first, kept_links_.data() + end - 1);
      return links_;
    }
    if (list_links(from, direction, positions) && terrain_.stored_words() > most_words_not_kept) {
      kept_.resize(std::max(kept_.size(), key + 1));
      kept_[key] = {kept_links_.size(), kept_links_.size() + links_.size() + 1};
      kept_links_.insert(kept_links_.end(), links_.begin(), links_.end());
    }
    return links_;
  }

  const std::vector<Square>& boxes(Id id) override {
    boxes_.clear();
    const Bits bits = table_.boxes(id);
    for (const Square box : bits) {
      boxes_.push_back(box);
    }
    meter_->spend(10 + (2 * boxes_.size()));
    return boxes_;
  }

  int bound(Id id, Direction direction) override {
    std::optional<MatchingBound>& bound = bounds_[static_cast<std::size_t>(direction)];
    if (!bound) {
      bound.emplace(terrain_.sides(), direction, *account_, *meter_);
    }
    bound->matching.assign(boxes(id), *meter_);
    return bound->matching.cost();
  }

 private:
  /// On a larger board a position's links take less room than it does, and long to list again.
  static constexpr std::size_t most_words_not_kept = 16;

  struct Node {
    Square player;
  };

  [[nodiscard]] Position<Bits> position_of(Id id) const {
    return id + newest_reaches_.size() >= size()
               ? Position<Bits>{table_.boxes(id), newest_reaches_[id % newest_reaches_.size()]}
               : terrain_.position(table_.boxes(id), table_[id].player);
  }

  /// A box that parts none of the player's region spares a flood along every corridor of it.
  [[nodiscard]] Position<Bits> after(const Position<Bits>& before, const Shove<Bits>& shove) const {
    const auto is_in_reach = [&](Heading side) {
      return before.reach.has(terrain_.next(shove.to, side));
    };
    if (std::count_if(headings.begin(), headings.end(), is_in_reach) > 1) {
      return terrain_.position(shove.boxes, shove.player);
    }
    return {shove.boxes,
            terrain_.flood(before.reach.without(shove.to), terrain_.floor_bits() - shove.boxes)};
  }

  /// False if a new position was skipped.
  bool list_links(Id from, Direction direction, New positions) {
    meter_->spend(40 + terrain_.flood_cost());
    links_.clear();
    bool is_complete = true;
    const Position<Bits> position = position_of(from);
    const std::uint64_t hash = terrain_.hash_of(position.boxes);
    const LiveSquares<Bits>& live = terrain_.live(direction);
    const auto link = [&](const Shove<Bits>& shove) {
      const auto& [box, landing, player, heading, boxes] = shove;
      meter_->spend(50 + terrain_.flood_cost());
      if (freezes_off_target<Bits>(terrain_, direction, live, boxes, landing)) {
        return;
      }
      const std::uint64_t moved_hash = hash ^ terrain_.box_key(box) ^ terrain_.box_key(landing);
      if (const auto id = id_of(after(position, shove), moved_hash, positions)) {
        links_.push_back({*id, {box, heading}});
      } else {
        is_complete = false;
      }
    };
    terrain_.for_each_shove(direction, position, position.boxes, live.after, link);
    return is_complete;
  }

  std::optional<Id> id_of(const Position<Bits>& position, std::uint64_t boxes_hash, New positions) {
    const Square player = position.reach.first();
    const std::uint64_t hash = boxes_hash ^ terrain_.player_key(player);
    const std::optional<Id> known = table_.find(hash, position.boxes, player);
    if (known || positions == New::skip) {
      return known;
    }
    newest_reaches_[size() % newest_reaches_.size()] = position.reach;
    return table_.add(hash, position.boxes, {player}, *meter_);
  }

  Terrain<Bits> terrain_;
  MemoryAccount* account_;
  Meter* meter_;
  StateTable<Bits, Node> table_;
  std::array<Bits, 8> newest_reaches_;
  std::array<std::optional<MatchingBound>, 2> bounds_;
  /// By position and direction: where its links begin, and one past their end. 0 if not kept.
  ChargedVector<std::pair<std::size_t, std::size_t>> kept_;
  ChargedVector<Link> kept_links_;
  std::vector<Link> links_;
  std::vector<Square> boxes_;
};

}  // namespace

std::unique_ptr<Positions> Positions::of(const Grid& grid, MemoryAccount& account, Meter& meter) {
  // Two kinds rather than the solver's four: compile time matters more here than the last tenth.
  if (grid.words() <= 4 && grid.stride() < 64) {
    return std::make_unique<PositionsAs<FixedBits<4>>>(grid, account, meter);
  }
  return std::make_unique<PositionsAs<WideBits>>(grid, account, meter);
}

}  // namespace soko::analyzing
