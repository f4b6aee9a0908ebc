#include "solver/lane.hpp"

#include <optional>
#include <vector>

#include "board/random.hpp"
#include "deadlock/subset_tables.hpp"
#include "solver/feature_search.hpp"

namespace soko {
namespace {

template <class Bits>
class TablesLane final : public Lane<Bits> {
 public:
  TablesLane(const Terrain<Bits>& terrain, MemoryAccount& account) : tables_(terrain, account) {}

  LaneState run(Workspace<Bits>& workspace, Ticks until) override {
    const bool has_more = tables_.run(
        {&workspace.deadlocks(Direction::forward), &workspace.deadlocks(Direction::backward)},
        until, workspace.meter);
    return has_more ? LaneState::running : LaneState::done;
  }

 private:
  SubsetTables<Bits> tables_;
};

template <class Bits>
class SearchLane final : public Lane<Bits> {
 public:
  SearchLane(const Recipe& recipe, const Terrain<Bits>& terrain, std::uint64_t seed,
             MemoryAccount& account)
      : recipe_(&recipe),
        terrain_(&terrain),
        random_(seed),
        account_(&account),
        blame_(terrain.size()) {}

  LaneState run(Workspace<Bits>& workspace, Ticks until) override {
    do {
      if (!search_) {
        begin_leg(workspace);
      }
      const Outcome outcome = search_->run(workspace, until);
      if (outcome == Outcome::solved) {
        return LaneState::solved;
      }
      if (outcome == Outcome::ran_dry && leg().aim != Leg::Aim::exits) {
        return LaneState::searched_all;
      }
      if (outcome != Outcome::paused) {
        end_leg();
      }
      if (recipe_->runs_once && round_ > 1) {
        return LaneState::done;
      }
    } while (workspace.meter.spent() < until);
    return LaneState::running;
  }

 private:
  [[nodiscard]] const Leg& leg() const { return recipe_->legs[leg_]; }

  [[nodiscard]] Bits aim() const {
    switch (leg().aim) {
      case Leg::Aim::far_end:
      case Leg::Aim::plan:
        return terrain_->target_bits(leg().direction);
      case Leg::Aim::find:
        return find_.front().boxes;
      case Leg::Aim::away:
      case Leg::Aim::exits:
        break;
    }
    return {};
  }

  void begin_leg(Workspace<Bits>& workspace) {
    const Direction direction = leg().direction;
    typename FeatureSearch<Bits>::Setup setup{
        .course = {direction, &leg().strategy, aim(), blame_, random_.next()},
        .patience = leg().patience * round_ * (round_ + 1) / 2,
        .is_broad = round_ % 2 == 0};
    if (leg().aim == Leg::Aim::plan) {
      setup.plan = std::make_unique<Plan<Bits>>(*terrain_, find_, *account_, workspace.meter);
    } else if (leg().aim == Leg::Aim::exits) {
      const typename Exits<Bits>::Rules rules{.fewest_steps = round_ % 3 == 0 ? 3 : 6,
                                              .farthest_first = round_ % 2 == 1};
      setup.exits = std::make_unique<Exits<Bits>>(workspace, rules, *account_);
    }
    search_.emplace(workspace, std::move(setup), *account_);
  }

  void end_leg() {
    const bool has_find = search_->has_best();
    if (has_find) {
      keep_find(search_->way());
    }
    search_.reset();
    if (!has_find || ++leg_ == recipe_->legs.size()) {
      ++round_;
      leg_ = 0;
    }
  }

  void keep_find(std::vector<Position<Bits>> found) {
    if (leg().aim == Leg::Aim::find) {
      const Bits unfilled = aim() - found.front().boxes;
      for (const Square square : unfilled) {
        ++blame_[square];
      }
    }
    find_ = std::move(found);
  }

  const Recipe* recipe_;
  const Terrain<Bits>* terrain_;
  Random random_;
  MemoryAccount* account_;
  std::uint64_t round_ = 1;
  std::size_t leg_ = 0;
  std::optional<FeatureSearch<Bits>> search_;
  std::vector<Position<Bits>> find_;  // And the way back from it.
  std::vector<int> blame_;
};

}  // namespace

template <class Bits>
std::unique_ptr<Lane<Bits>> Lane<Bits>::make(const Recipe& recipe, const Terrain<Bits>& terrain,
                                             std::uint64_t seed, MemoryAccount& account) {
  if (recipe.legs.empty()) {
    return std::make_unique<TablesLane<Bits>>(terrain, account);
  }
  return std::make_unique<SearchLane<Bits>>(recipe, terrain, seed, account);
}

SOKO_INSTANTIATE_FOR_BITS(Lane);

}  // namespace soko
