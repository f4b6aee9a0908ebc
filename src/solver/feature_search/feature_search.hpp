// Feature-space search (Shoham and Schaeffer, 2020) over macro moves, in either direction.
//
// A node is filed under the cell of the best position on its path, so a setback makes no new cell.
// The guide only orders moves: nothing is dropped but by sound tests and whole states are compared,
// so a search that runs dry has seen every position that matters. One that goes by chambers does
// drop moves, and only gives up.
#pragma once

#include <climits>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "board/state_table.hpp"
#include "solver/feature_search/exits.hpp"
#include "solver/feature_search/frontier.hpp"
#include "solver/feature_search/guide.hpp"
#include "solver/feature_search/scales.hpp"

namespace soko {

enum class Outcome : std::uint8_t { paused, solved, ran_dry, gave_up };

/// What the searches of one engine have done.
struct SearchCounts {
  std::int64_t searches = 0;
  std::int64_t played = 0;    ///< Moves that led to a new position.
  std::int64_t dead = 0;      ///< Of those, the ones that the costly tests refused.
  std::int64_t expanded = 0;  ///< A position counts again when more of its moves are generated.
  std::int64_t children = 0;

  void report(EngineStatistics& statistics) const {
    statistics.counters.insert(statistics.counters.end(), {{"searches", searches},
                                                           {"played", played},
                                                           {"dead", dead},
                                                           {"expanded", expanded},
                                                           {"children", children}});
  }
};

template <class Bits>
class FeatureSearch {
 public:
  struct Setup {
    Course<Bits> course;
    /// Positions without a better one after which it gives up. 0 means never.
    std::uint64_t patience = 0;
    /// A broad search gives all cells equal turns, and leaves out none of a box's long moves.
    bool is_broad = false;
    std::unique_ptr<PackingOrder<Bits>> packing_order;
    /// With exits, boxes leave the board. Such a search meets no other and never runs dry.
    std::unique_ptr<Exits<Bits>> exits;
    /// If given, the search goes on from the end of these moves, which begin as a trail does. It
    /// then never runs dry.
    std::vector<BoxMove> start;
  };

  /// The account and the counts must outlive it.
  FeatureSearch(Workspace<Bits>& workspace, Setup setup, MemoryAccount& account,
                SearchCounts& counts);

  /// Works until the workspace's meter has passed `until`. A solution is left in the workspace.
  Outcome run(Workspace<Bits>& workspace, Ticks until);

  [[nodiscard]] bool has_best() const { return best_rank_ != no_rank; }
  /// Of the best position so far, of which there must be one.
  [[nodiscard]] Bits best_boxes() const { return nodes_.boxes(best_); }
  /// From there back to its origin. The first move only places the player, and a box that has left
  /// the board comes back from the wall.
  [[nodiscard]] std::vector<BoxMove> way_back() const;

  /// The trail of the best position, and of the one with the fewest boxes off the aim.
  [[nodiscard]] TrailId best_trail() const { return nodes_[best_].trail; }
  [[nodiscard]] TrailId nearest_trail() const { return nodes_[nearest_].trail; }
  [[nodiscard]] int fewest_strays() const { return nearest_rank_.first; }

  /// For loading, it must have been made with the same setup.
  void transfer(Archive& archive);

 private:
  static constexpr std::uint32_t no_node = ~std::uint32_t{0};

  struct Node {
    Rank best_rank;  // On the path to here.
    std::uint32_t parent;
    TrailId trail;
    std::uint32_t cell;
    std::uint16_t weight;
    Square player;
    std::uint32_t regions;
    std::uint32_t patterns_known;  // So many were learned before it, and none of them fits.
  };
  static_assert(sizeof(Node) == 40);

  [[nodiscard]] Position<Bits> position_of(std::uint32_t id) const {
    return terrain_->position(nodes_.boxes(id), nodes_[id].player);
  }
  /// The squares on which a move from `before` to `after` may have made a box worth moving.
  [[nodiscard]] Bits affected_squares(const Position<Bits>& before,
                                      const Position<Bits>& after) const;
  /// The boxes that the player can touch, and may move.
  [[nodiscard]] Bits at_hand(const Position<Bits>& position) const;
  /// Up to `count` of those that are off the aim, by chance.
  [[nodiscard]] Bits pick_strays(const Position<Bits>& position, std::uint64_t hash,
                                 std::size_t count) const;
  /// `move` led to the position from `parent`, which is no_node for an origin.
  bool is_dead(Workspace<Bits>& workspace, const Position<Bits>& position, std::uint32_t parent,
               const BoxMove& move);

  void add_origin(Workspace<Bits>& workspace, std::span<const BoxMove> moves);
  void play(Workspace<Bits>& workspace, std::uint32_t parent, const Candidate& candidate);
  void expand_again(Workspace<Bits>& workspace, std::uint32_t id, const Candidate& more);
  /// The moves of boxes outside `focus` are put off.
  void expand(Workspace<Bits>& workspace, std::uint32_t id, const Position<Bits>& position,
              const Bits& focus);
  /// These expand the node by a delivery, or by the moves of a few boxes, if that brings progress.
  bool try_delivery(Workspace<Bits>& workspace, std::uint32_t id, const Position<Bits>& position);
  bool try_sample(Workspace<Bits>& workspace, std::uint32_t id, const Position<Bits>& position,
                  std::uint64_t hash);

  // The steps of an expansion. They hand on the workspace's children.
  void generate_children(Workspace<Bits>& workspace, std::uint32_t id,
                         const Position<Bits>& position, const Bits& focus);
  void appraise_children(Workspace<Bits>& workspace, std::uint32_t id,
                         const Position<Bits>& position, int regions);
  void look_for_meeting(Workspace<Bits>& workspace, std::uint32_t id, const Bits& boxes);
  void file_children(Workspace<Bits>& workspace, std::uint32_t id, const Bits& boxes,
                     bool has_put_off_moves);

  const Terrain<Bits>* terrain_;
  const Parameters* parameters_;
  SearchCounts* counts_;
  Direction direction_;
  const Strategy* strategy_;
  Bits aim_;
  Bits pinned_;
  std::vector<BoxMove> start_;
  std::uint64_t seed_;
  std::uint64_t patience_;
  std::size_t moves_per_box_;
  std::unique_ptr<Exits<Bits>> exits_;
  Guide<Bits> guide_;
  StateTable<Bits, Node> nodes_;
  Frontier frontier_;
  Trails::Writer trail_;
  std::size_t unopened_origins_;
  Scales<Bits> scales_;
  std::uint32_t best_ = no_node;
  Rank best_rank_ = no_rank;
  std::uint32_t nearest_ = no_node;
  std::pair<int, Rank> nearest_rank_ = {INT_MAX, no_rank};
};

}  // namespace soko
