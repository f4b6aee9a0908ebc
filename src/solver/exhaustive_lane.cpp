#include "solver/exhaustive_lane.hpp"

#include <algorithm>
#include <deque>
#include <mutex>

#include "solver/shared/join.hpp"
#include "solver/shared/knowledge.hpp"

namespace soko {
namespace {

/// The positions that were reached, in shards with a lock each.
template <class Bits>
class Reached {
 public:
  /// The number in the shard, and then the shard.
  using Id = std::uint32_t;
  static constexpr Id none = UINT32_MAX;

  struct Node {
    Id parent;
    Square from;
    Square to;
    Square player;
  };
  struct Visit {
    Id id;
    Bits boxes;
    Node node;
  };

  Reached(const Terrain<Bits>& terrain, MemoryPool& pool) : terrain_(&terrain), account_(pool) {}

  void begin(const std::vector<Position<Bits>>& origins, Meter& meter) {
    const std::scoped_lock lock(mutex_);
    if (shards_.empty()) {
      make_shards();
      for (const Position<Bits>& origin : origins) {
        add(terrain_->hash_of(origin), origin.boxes,
            {none, terrain_->wall(), terrain_->wall(), origin.reach.first()}, meter);
      }
      has_begun_ = true;
    }
  }

  void add(std::uint64_t hash, const Bits& boxes, const Node& node, Meter& meter) {
    Shard& shard = shards_[hash % shard_count];
    const std::scoped_lock lock(shard.mutex);
    if (shard.is_spoiled || shard.nodes.size() >= none / shard_count) {
      throw OutOfMemory();
    }
    if (!shard.nodes.find(hash, boxes, node.player)) {
      ++added_;
      shard.is_spoiled = true;
      shard.nodes.add(hash, boxes, node, meter);
      shard.is_spoiled = false;
    }
  }

  /// The oldest few that nobody has taken, from the next shard that has any.
  void take(std::size_t& shard_number, std::vector<Visit>& visits) {
    visits.clear();
    for (std::size_t tried = 0; tried < shard_count && visits.empty(); ++tried) {
      Shard& shard = shards_[++shard_number % shard_count];
      const std::scoped_lock lock(shard.mutex);
      for (; !shard.is_spoiled && shard.taken < shard.nodes.size() && visits.size() < 16;
           ++shard.taken) {
        visits.push_back(
            {static_cast<Id>((shard.taken * shard_count) + (shard_number % shard_count)),
             shard.nodes.boxes(shard.taken), shard.nodes[shard.taken]});
      }
    }
  }
  /// All their children have been added. After an exception this is not said, so it never runs dry.
  void finish(std::size_t visits) { finished_ += visits; }

  [[nodiscard]] bool is_dry() const {
    // In this order, equal counts were equal at one moment.
    const std::uint64_t finished = finished_.load();
    return has_begun_.load() && finished == added_.load();
  }
  /// A search that spreads has a good part of its positions still to expand.
  [[nodiscard]] bool is_closing_in(std::uint64_t divisor) const {
    const std::uint64_t finished = finished_.load();
    return (added_.load() - finished) * divisor < finished;
  }
  void report(EngineStatistics& statistics) const {
    const auto finished = static_cast<std::int64_t>(finished_.load());
    statistics.progress = {{"closed", finished},
                           {"open", static_cast<std::int64_t>(added_.load()) - finished}};
  }

  /// As a trail: the first only places the player.
  std::vector<BoxMove> moves_to(Id id) {
    std::vector<BoxMove> moves;
    while (id != none) {
      Shard& shard = shards_[id % shard_count];
      const std::scoped_lock lock(shard.mutex);
      const Node& node = shard.nodes[id / shard_count];
      moves.push_back({node.from, node.to, node.player});
      id = node.parent;
    }
    return {moves.rbegin(), moves.rend()};
  }

  [[nodiscard]] std::uint64_t held_bytes() const { return account_.held(); }
  [[nodiscard]] bool is_abandoned() const { return is_abandoned_; }
  void abandon() {
    shards_.clear();
    is_abandoned_ = true;
  }

  void transfer(Archive& archive) {
    archive(is_abandoned_);
    if (archive.agree_on(!shards_.empty()) && shards_.empty()) {
      make_shards();
      has_begun_ = true;
    }
    for (Shard& shard : shards_) {
      archive(shard.nodes, shard.taken);
    }
    added_ = archive.agree_on(added_.load());
    finished_ = archive.agree_on(finished_.load());
  }

 private:
  static constexpr std::size_t shard_count = 16;

  struct Shard {
    Shard(MemoryAccount& account, std::size_t stored_words) : nodes(account, stored_words) {}

    std::mutex mutex;
    StateTable<Bits, Node> nodes;
    std::uint32_t taken = 0;
    bool is_spoiled = false;  // An exception came while a position was added.
  };

  void make_shards() {
    std::deque<Shard> shards;
    while (shards.size() < shard_count) {
      shards.emplace_back(account_, terrain_->stored_words());
    }
    shards_.swap(shards);
  }

  const Terrain<Bits>* terrain_;
  MemoryAccount account_;
  std::mutex mutex_;
  std::deque<Shard> shards_;
  std::atomic<bool> has_begun_ = false;
  std::atomic<std::uint64_t> added_ = 0;
  std::atomic<std::uint64_t> finished_ = 0;
  bool is_abandoned_ = false;
};

template <class Bits>
class ExhaustiveEngine final : public CompleteEngine {
 public:
  ExhaustiveEngine(Knowledge<Bits>& knowledge, Direction direction,
                   std::shared_ptr<Reached<Bits>> reached, bool is_copy)
      : knowledge_(&knowledge),
        direction_(direction),
        reached_(std::move(reached)),
        is_copy_(is_copy) {}

  Step step(Slice& slice) override {
    if (reached_->is_abandoned()) {
      return Step::gave_up;
    }
    is_in_step_ = true;
    Workspace<Bits>& workspace = knowledge_->begin_slice(slice);
    workspace.deadlocks(direction_).patterns().catch_up(slice.meter);
    reached_->begin(knowledge_->origins(direction_), slice.meter);
    do {
      reached_->take(shard_, visits_);
      for (const Visit& visit : visits_) {
        expand(workspace, visit);
      }
      // With a solution in hand it must never seem to have run dry.
      reached_->finish(workspace.solution ? 0 : visits_.size());
    } while (!visits_.empty() && !workspace.solution && !slice.is_over());
    knowledge_->end_slice(workspace, slice);
    is_in_step_ = false;
    const Parameters& parameters = knowledge_->parameters();
    slice.weight =
        reached_->is_closing_in(parameters.closing_divisor) ? 1 / parameters.closing_boost : 1;
    if (reached_->is_dry()) {
      return Step::ran_dry;
    }
    return visits_.empty() ? Step::waiting : Step::paused;
  }

  [[nodiscard]] std::uint64_t held_bytes() const override {
    return is_copy_ ? 0 : reached_->held_bytes();
  }
  /// A proof needs every position, so there is nothing that it could do without.
  void shrink() override {
    if (!is_copy_ || is_in_step_) {
      reached_->abandon();
    }
  }

  void transfer(Archive& archive, Slice& /*slice*/) override { archive(*reached_, shard_); }

  [[nodiscard]] std::unique_ptr<Engine> copy(std::uint64_t /*seed*/) const override {
    return std::make_unique<ExhaustiveEngine>(*knowledge_, direction_, reached_, true);
  }
  void report(EngineStatistics& statistics) const override { reached_->report(statistics); }

 private:
  using Visit = typename Reached<Bits>::Visit;

  void expand(Workspace<Bits>& workspace, const Visit& visit) {
    const Terrain<Bits>& terrain = knowledge_->terrain();
    Deadlocks<Bits>& deadlocks = workspace.deadlocks(direction_);
    Meter& meter = workspace.meter();
    const Bits& targets = terrain.target_bits(direction_);
    ++workspace.positions;
    meter.spend(100 + (3 * terrain.flood_cost()));
    const Position<Bits> position = terrain.position(visit.boxes, visit.node.player);
    const bool is_forward = direction_ == Direction::forward;
    if (position.boxes == targets && terrain.may_end_in(direction_, position.reach)) {
      const std::vector<BoxMove> moves = reached_->moves_to(visit.id);
      workspace.solution = is_forward ? join_halves(moves, {{}}) : join_halves({{}}, moves);
      return;
    }
    if (deadlocks.is_dead(position, Bits::of(visit.node.to), meter)) {
      return;
    }
    const Bits movers = deadlocks.worth_moving(position, position.boxes);
    const std::uint64_t hash = terrain.hash_of(position.boxes);
    const auto add = [&](const Shove<Bits>& shove) {
      const auto& [from, to, stand, heading, boxes] = shove;
      if (!deadlocks.is_dead_on_arrival(boxes, to, stand, targets - boxes)) {
        meter.spend(150 + terrain.flood_cost());
        const Square player = terrain.position(boxes, stand).reach.first();
        reached_->add(
            hash ^ terrain.box_key(from) ^ terrain.box_key(to) ^ terrain.player_key(player), boxes,
            {visit.id, from, to, player}, meter);
      }
    };
    terrain.for_each_shove(direction_, position, movers, deadlocks.landings(), add);
    meter.spend(deadlocks.patterns().take_cost());
  }

  Knowledge<Bits>* knowledge_;
  Direction direction_;
  std::shared_ptr<Reached<Bits>> reached_;
  bool is_copy_;
  bool is_in_step_ = false;
  std::size_t shard_ = 0;
  std::vector<Visit> visits_;
};

}  // namespace

template <class Bits>
std::unique_ptr<Engine> ExhaustiveLane<Bits>::make(const Recipe& recipe, Knowledge<Bits>& knowledge,
                                                   std::uint64_t /*seed*/) {
  return std::make_unique<ExhaustiveEngine<Bits>>(
      knowledge, recipe.phases.front().direction,
      std::make_shared<Reached<Bits>>(knowledge.terrain(), knowledge.pool()), false);
}

SOKO_INSTANTIATE_FOR_BITS(ExhaustiveLane);

}  // namespace soko
