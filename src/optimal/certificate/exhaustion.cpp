// The bound is known, so positions are simply taken cheapest first. Each is ruled out by a
// deadlock, a table, conflicts or the rim, or else becomes a step that says what is left of the
// bound.
#include <map>
#include <optional>
#include <stdexcept>

#include "deadlock/pi_corral.hpp"
#include "optimal/certificate/argument.hpp"
#include "optimal/certificate/conflict_steps.hpp"
#include "optimal/certificate/rim.hpp"
#include "optimal/certificate/tables.hpp"

namespace soko::certificate {
namespace {

constexpr Direction forward = Direction::forward;

[[noreturn]] void refute() {
  throw std::logic_error("the search for a certificate has refuted its claim");
}

template <class Bits>
class Exhaustion final : public Argument {
 public:
  Exhaustion(const Brief& brief, Direction direction)
      : claim_(&brief.claim),
        direction_(direction),
        scribe_(brief.board, brief.grid, brief.account, brief.meter),
        terrain_(scribe_.terrain),
        dead_(scribe_, direction),
        tables_(scribe_, dead_),
        nodes_(brief.account, terrain_.stored_words()),
        citations_(brief.account) {
    if constexpr (optimal::has_conflicts<Bits>) {
      // Otherwise tolls are too plentiful for conflicts to repay the search for them.
      if (claim_->bound != never && !claim_->counts_moves) {
        const optimal::Game<Bits> game(terrain_, tables_.tolls(), forward, optimal::Exits::targets,
                                       {});
        conflicts_.emplace(scribe_, dead_,
                           std::make_shared<optimal::ConflictSearch<Bits>>(
                               terrain_, game, optimal::Teamwork(), brief.account));
      }
    }
    if (claim_->bound != never && !claim_->counts_moves) {
      rim_.emplace(scribe_);
    }
    for (const Position<Bits>& origin : terrain_.origins(direction)) {
      offer(origin.boxes, direction == forward ? terrain_.player() : origin.reach.first(), 0);
    }
  }

  Step step(Slice& slice) override {
    if (is_out_of_reach()) {
      throw NoCertificate("it would have to list too many positions");
    }
    return in_pieces(slice, [&] {
      slice.meter.spend(piece_ticks);
      return argue_on();
    });
  }
  [[nodiscard]] const Proof& proof() const override { return scribe_.proof; }

 private:
  struct Node {
    int cost = 0;  // Of getting here.
    std::uint32_t first_citation = 0;
    std::uint8_t citations = 0;  // None until it is visited. If it is expanded, its own step.
    bool is_expanded = false;
    Square player = 0;
  };

  /// Millions of positions, most of them still open, have not covered a quarter of the way.
  [[nodiscard]] bool is_out_of_reach() const {
    constexpr std::uint32_t many_positions = 2'000'000;
    if (claim_->bound == never || open_.empty() || nodes_.size() < many_positions) {
      return false;
    }
    std::size_t open = 0;
    for (const auto& [cost, layer] : open_) {
      open += layer.size();
    }
    return open > nodes_.size() / 3 &&
           open_.begin()->first + (rim_ ? rim_->radius() : 0) < claim_->bound / 4;
  }

  /// False once the proof is complete.
  bool argue_on() {
    if (!open_.empty() && rim_ && tend_rim()) {
      return true;
    }
    if (!open_.empty()) {
      const auto cheapest = open_.begin();
      const std::uint32_t id = cheapest->second.back();
      cheapest->second.pop_back();
      if (cheapest->second.empty()) {
        open_.erase(cheapest);
      }
      visit(id);
      return true;
    }
    if (justified_ < nodes_.size()) {
      justify(justified_++);
      return true;
    }
    if constexpr (optimal::has_conflicts<Bits>) {
      if (conflicts_ && conflicts_->justify_next()) {
        return true;
      }
    }
    std::vector<Citations>& conclusion = scribe_.proof.conclusion;
    conclusion = {direction_ == forward
                      ? cite(terrain_.target_bits(Direction::backward), terrain_.player())
                      : Citations()};
    for (const Position<Bits>& ending : scribe_.endings()) {
      conclusion.push_back(direction_ == forward ? Citations()
                                                 : cite(ending.boxes, ending.reach.first()));
    }
    return false;
  }

  /// Whichever end has the smaller frontier gets its next layer. False if that is not the rim.
  bool tend_rim() {
    const auto& [cost, layer] = *open_.begin();
    if (rim_->is_round() && cost + rim_->radius() >= claim_->bound) {
      leave_rest_to_rim();
    } else if (!rim_->is_round() || (cost != layer_begun_ && rim_->frontier() < layer.size())) {
      rim_->grow();
    } else {
      layer_begun_ = cost;
    }
    return open_.empty() || layer_begun_ != open_.begin()->first;
  }

  void leave_rest_to_rim() {
    for (const auto& [cost, layer] : open_) {
      for (const std::uint32_t id : layer) {
        const Bits boxes = nodes_.boxes(id);
        const auto [hash, player] = key_of(boxes, nodes_[id].player);
        if (cost + rim_->pushes_from(hash, boxes, player) < claim_->bound) {
          refute();
        }
      }
    }
    beyond_rim_ = rim_->close();
    open_.clear();
  }

  /// Where walks count, each of the player's squares is a position of its own.
  [[nodiscard]] std::pair<std::uint64_t, Square> key_of(const Bits& boxes, Square player) const {
    const Square stand_in =
        claim_->counts_moves ? player : scribe_.position(boxes, player).reach.first();
    scribe_.meter->spend(100);
    return {terrain_.hash_of(boxes) ^ terrain_.player_key(stand_in), stand_in};
  }

  /// What the position must be shown to cost beyond its base.
  [[nodiscard]] int shortfall(const Bits& boxes, Square player, int cost) const {
    return claim_->bound == never ? never : claim_->bound - cost - tables_.base(boxes, player);
  }

  void offer(const Bits& boxes, Square player, int cost) {
    if (shortfall(boxes, player, cost) <= 0) {
      return;
    }
    const auto [hash, stand_in] = key_of(boxes, player);
    std::optional<std::uint32_t> id = nodes_.find(hash, boxes, stand_in);
    if (id && nodes_[*id].cost <= cost) {
      return;
    }
    id = id ? id : nodes_.add(hash, boxes, {.player = stand_in}, *scribe_.meter);
    nodes_[*id].cost = cost;
    open_.try_emplace(cost, *scribe_.account).first->second.push_back(*id);
  }

  std::optional<Citations> rule_out(const Position<Bits>& position, int cost, int tolls) {
    std::optional<StepId> step = dead_.look_up(position);
    if (!step && direction_ == forward) {
      step = tables_.show(position, claim_->bound == never ? never : claim_->bound - cost);
    }
    step = step ? step : dead_.prove(position);
    if constexpr (optimal::has_conflicts<Bits>) {
      if (!step && conflicts_) {
        return conflicts_->show(position, tolls);
      }
    }
    return step ? std::optional(Citations{*step}) : std::nullopt;
  }

  void visit(std::uint32_t id) {
    Node& node = nodes_[id];
    if (node.citations != 0) {
      return;
    }
    const Position<Bits> position = scribe_.position(nodes_.boxes(id), node.player);
    const int tolls = shortfall(position.boxes, node.player, node.cost);
    std::optional<Citations> citations = rule_out(position, node.cost, tolls);
    if (!citations) {
      if (position.boxes == terrain_.target_bits(direction_) &&
          (direction_ == forward || position.reach.has(terrain_.player()))) {
        refute();
      }
      node.is_expanded = true;
      citations = Citations{claim_->counts_moves
                                ? scribe_.proof.state(Proof::Word::walk, tolls, node.player,
                                                      scribe_.numbers_of(position.boxes))
                                : scribe_.state(direction_, tolls, position)};
      expand(node, position);
    }
    node.first_citation = citations_.size();
    node.citations = static_cast<std::uint8_t>(citations->size());
    for (const StepId step : *citations) {
      citations_.append(step);
    }
  }

  [[nodiscard]] Bits movers_of(const Position<Bits>& position) const {
    scribe_.meter->spend(2 * terrain_.flood_cost());
    return direction_ != forward || claim_->counts_moves
               ? position.boxes
               : boxes_worth_pushing<Bits>(terrain_, terrain_.live(forward), position,
                                           terrain_.target_bits(forward));
  }

  void expand(const Node& node, const Position<Bits>& position) {
    Bits unseen = claim_->counts_moves ? position.reach : Bits();
    int steps = 0;
    for (Bits wave = unseen & Bits::of(node.player); wave.any();
         wave = terrain_.around(wave) & unseen, ++steps) {
      unseen -= wave;
      for (const Square square : wave) {
        walks_[square] = steps;
      }
      scribe_.meter->spend(10 * terrain_.set_cost());
    }
    for (const auto& move : scribe_.moves_of(direction_, movers_of(position), node.player)) {
      if (move.is_live) {
        offer(move.after(position.boxes), move.player,
              node.cost + 1 + walks_[terrain_.next(move.box, opposite(move.heading))]);
      }
    }
  }

  /// A position that was never offered needs no more than its base.
  [[nodiscard]] Citations cite(const Bits& boxes, Square player) const {
    const auto [hash, stand_in] = key_of(boxes, player);
    Citations citations;
    if (const auto id = nodes_.find(hash, boxes, stand_in)) {
      if (nodes_[*id].citations == 0) {
        return {beyond_rim_};
      }
      for (std::uint32_t nth = 0; nth < nodes_[*id].citations; ++nth) {
        citations.push_back(citations_[nodes_[*id].first_citation + nth]);
      }
    }
    return citations;
  }

  void justify(std::uint32_t id) {
    const Node& node = nodes_[id];
    if (!node.is_expanded) {
      return;
    }
    const Position<Bits> position = scribe_.position(nodes_.boxes(id), node.player);
    const Bits movers = movers_of(position);
    std::vector<Citations> moves;
    for (const auto& move : scribe_.moves_of(direction_, movers, node.player)) {
      moves.push_back(move.is_live ? cite(move.after(position.boxes), move.player)
                                   : Citations{dead_.dead_square(move)});
    }
    scribe_.justify(citations_[node.first_citation], position.boxes, movers, moves);
  }

  const Claim* claim_;
  Direction direction_;
  Scribe<Bits> scribe_;
  const Terrain<Bits>& terrain_;
  DeadGroups<Bits> dead_;
  Tables<Bits> tables_;  // Going backwards, only its first table is used, which cites nothing.
  std::optional<optimal::IfFixed<Bits, ConflictSteps<Bits>>> conflicts_;

  std::optional<Rim<Bits>> rim_;
  int layer_begun_ = -1;
  StepId beyond_rim_ = 0;  // For the nodes that were never visited.

  StateTable<Bits, Node> nodes_;
  Arena<StepId> citations_;
  std::map<int, ChargedVector<std::uint32_t>> open_;
  std::vector<int> walks_ = std::vector<int>(terrain_.size());  // All 0 unless they count.
  std::uint32_t justified_ = 0;
};

}  // namespace

std::unique_ptr<Argument> argue_by_exhaustion(const Brief& brief, Direction direction) {
  return with_bits_for(brief.grid,
                       [&]<class Bits>(const Bits& /*kind*/) -> std::unique_ptr<Argument> {
                         return std::make_unique<Exhaustion<Bits>>(brief, direction);
                       });
}

}  // namespace soko::certificate
