#include "solver/mending/mending_lane.hpp"

#include <algorithm>
#include <bit>
#include <climits>
#include <memory>
#include <optional>
#include <vector>

#include "base/invariant.hpp"
#include "base/random.hpp"
#include "bounds/distance_cache.hpp"
#include "solver/feature_search/feature_search.hpp"
#include "solver/mending/best_draft.hpp"
#include "solver/mending/draft.hpp"
#include "solver/mending/draft_costs.hpp"
#include "solver/mending/zones.hpp"

namespace soko {
namespace {

/// A level of few boxes has no parts to mend, and may need the effort for a proof.
double weight_for(std::size_t boxes, const Habits& habits) {
  const double lack = std::max(1.0, habits.boxes_for_full_share / static_cast<double>(boxes));
  return lack * lack * lack;
}

/// Dives pay best where nearly every box starts on a goal.
template <class Bits>
double weight_of_diving(const Terrain<Bits>& terrain, const Parameters& parameters) {
  const double heaviest = parameters.dive_boxes_per_loose_box;
  const Bits& boxes = terrain.target_bits(Direction::backward);
  const int loose = (boxes - terrain.target_bits(Direction::forward)).count();
  return std::clamp(heaviest * loose / boxes.count(), 1.0, heaviest);
}

template <class Bits>
class MendingEngine final : public Engine {
 public:
  MendingEngine(const Recipe& recipe, Knowledge<Bits>& knowledge, std::uint64_t seed)
      : recipe_(&recipe),
        knowledge_(&knowledge),
        terrain_(&knowledge.terrain()),
        parameters_(&knowledge.parameters()),
        random_(seed),
        account_(knowledge.pool()),
        distances_{DistanceCache(terrain_->sides(), Direction::forward, account_),
                   DistanceCache(terrain_->sides(), Direction::backward, account_)},
        costs_(0, *parameters_) {}

  Step step(Slice& slice) override {
    Workspace<Bits>& workspace = knowledge_->begin_slice(slice);
    blame_.resize(terrain_->size());
    slice.weight = weight_for(terrain_->boxes().size(), recipe_->habits) *
                   (dives() ? weight_of_diving(*terrain_, *parameters_) : 1);
    do {
      if (passes_.empty()) {
        begin_attempt(workspace);
      } else if (!search_) {
        make_search(workspace);
      } else if (const Outcome outcome = search_->run(workspace, slice.until);
                 outcome == Outcome::gave_up || outcome == Outcome::ran_dry) {
        end_pass(workspace);
      }
    } while (!workspace.solution && !slice.is_over());
    knowledge_->end_slice(workspace, slice);
    return Step::paused;
  }

  [[nodiscard]] std::uint64_t held_bytes() const override { return account_.held(); }
  /// The attempt is lost, and the draft is kept.
  void shrink() override {
    search_.reset();
    passes_.clear();
    for (DistanceCache& cache : distances_) {
      cache.clear();
    }
  }

  void transfer(Archive& archive, Slice& slice) override {
    archive(random_, dives_begun_, round_, attempts_in_vain_, fewest_strays_, blame_, costs_,
            passes_, pinned_, zone_, attempts_);
    for (std::optional<Draft<Bits>>* draft : {&anchor_, &draft_, &trial_}) {
      if (archive.agree_on(draft->has_value())) {
        archive(archive.is_loading() ? draft->emplace(bare_draft()) : **draft);
      }
    }
    if (archive.agree_on(search_.has_value())) {
      if (archive.is_loading()) {
        make_search(knowledge_->workspace_for(slice));
      }
      archive(*search_);
    }
  }

  [[nodiscard]] std::unique_ptr<Engine> copy(std::uint64_t seed) const override {
    auto made = std::make_unique<MendingEngine>(*recipe_, *knowledge_, seed);
    // A draft is of no use without its own dive's anchor.
    if (!dives()) {
      made->best_draft_ = best_draft_;
    }
    return made;
  }

  void report(EngineStatistics& statistics) const override {
    if (draft_) {
      statistics.progress = {{"strays", draft_->strays().count()},
                             {"fewest_strays", counts_.fewest_strays},
                             {"draft_moves", std::ssize(draft_->moves())}};
    }
    statistics.counters = {{"dives", static_cast<std::int64_t>(dives_begun_)},
                           {"drafts", counts_.drafts},
                           {"drafts_from_pool", counts_.drafts_from_pool},
                           {"cuts", counts_.cuts},
                           {"attempts", counts_.attempts},
                           {"adopted", counts_.adopted},
                           {"improved", counts_.improved}};
    counts_.searches.report(statistics);
  }

 private:
  struct Counts {
    std::int64_t drafts = 0;
    std::int64_t drafts_from_pool = 0;
    std::int64_t cuts = 0;
    std::int64_t attempts = 0;  // Cuts that were worth a search.
    std::int64_t adopted = 0;
    std::int64_t improved = 0;  // Adopted, with the fewest strays of its round.
    int fewest_strays = INT_MAX;
    SearchCounts searches;
  };

  /// One search of an attempt. It lengthens one half of the trial.
  struct Pass {
    std::uint64_t patience;
    std::uint64_t seed;
    std::uint32_t phase;
    Direction direction;

    void transfer(Archive& archive) { archive(patience, seed, phase, direction); }
  };

  [[nodiscard]] bool dives() const {
    return std::any_of(recipe_->phases.begin(), recipe_->phases.end(),
                       [](const Phase& phase) { return phase.aim == Phase::Aim::anchor; });
  }
  Zones<Bits> zones() { return {*terrain_, *parameters_, random_}; }
  [[nodiscard]] Draft<Bits> bare_draft() const {
    return {
        *terrain_,
        {knowledge_->bare_half(Direction::forward), knowledge_->bare_half(Direction::backward)}};
  }

  void add_pass(Phase::Aim aim, Direction direction) {
    std::uint32_t phase = 0;
    do {
      phase = random_.below(recipe_->phases.size());
    } while (recipe_->phases[phase].aim != aim);
    const Phase& chosen = recipe_->phases[phase];
    passes_.push_back({patience_for(chosen), random_.next(), phase, direction});
  }

  [[nodiscard]] std::uint64_t patience_for(const Phase& phase) const {
    if (phase.strategy.by_chambers) {
      // One door may take far more positions than all the rest.
      return (draft_ ? recipe_->habits.patience : phase.patience) *
             occasional_factor(attempts_ + round_);
    }
    if (draft_) {
      return recipe_->habits.patience * (1 + ((round_ - 1) % 3)) *
             occasional_factor(attempts_in_vain_);
    }
    if (phase.aim == Phase::Aim::anchor) {
      return phase.patience * occasional_factor(dives_begun_);
    }
    // The first drafts are rough, since most levels need no better.
    constexpr std::uint64_t rounds_of_growth = 4;
    return phase.patience * std::min(round_, rounds_of_growth) * occasional_factor(round_);
  }

  void begin_attempt(Workspace<Bits>& workspace) {
    workspace.meter().spend(1000 + (4 * terrain_->flood_cost()));
    pinned_ = zone_ = {};
    if (draft_ && attempts_in_vain_ >= recipe_->habits.attempts * round_) {
      const Bits unfilled = draft_->flaws() - draft_->strays();
      for (const Square square : unfilled) {
        blame_[square] = std::min(most_blame, blame_[square] + 1);
      }
      draft_.reset();
    }
    if (best_draft_->strays() < counts_.fewest_strays) {
      if (!draft_) {
        reset_round();
      }
      adopt(best_draft_->get());
    }
    if (draft_) {
      begin_mending(workspace);
    } else if (dives() && (!anchor_ || round_ == parameters_->dive_rounds)) {
      begin_dive();
    } else {
      begin_round();
    }
  }

  void begin_dive() {
    ++dives_begun_;
    round_ = 0;
    anchor_.reset();
    std::fill(blame_.begin(), blame_.end(), 0);
    trial_ = bare_draft();
    add_pass(Phase::Aim::anchor, Direction::backward);
  }

  void reset_round() {
    ++round_;
    ++counts_.drafts;
    costs_ = DraftCosts(terrain_->size(), *parameters_);
    fewest_strays_ = INT_MAX;
  }

  /// Goes on from another lane's failure, or makes a draft by the halfway method.
  void begin_round() {
    reset_round();
    if (!anchor_ && random_.happens(recipe_->habits.pool_chance)) {
      if (std::optional<Halves> halves = knowledge_->drafts(recipe_->terms.team).take()) {
        ++counts_.drafts_from_pool;
        adopt({*terrain_, std::move(*halves)});
        return;
      }
    }
    trial_ = anchor_ ? *anchor_ : bare_draft();
    const Direction scouted = random_.happens(parameters_->draft_backward_scout_chance)
                                  ? Direction::backward
                                  : Direction::forward;
    add_pass(Phase::Aim::away, scouted);
    if (random_.happens(parameters_->draft_second_scout_chance)) {
      add_pass(Phase::Aim::away, opposite(scouted));
    }
    const Direction first =
        random_.happens(parameters_->draft_follow_scout_chance) ? scouted : opposite(scouted);
    add_pass(Phase::Aim::find, first);
    add_pass(Phase::Aim::find, opposite(first));
  }

  void begin_mending(Workspace<Bits>& workspace) {
    const Bits flaws = zones().choose_flaws(*draft_);
    const typename Draft<Bits>::Cut cut = zones().choose_cut(*draft_, flaws);
    trial_ = draft_->after(cut, workspace);
    ++counts_.cuts;
    if (trial_->strays().count() > draft_->strays().count() + parameters_->cut_most_strays) {
      return;  // A short search would not win so much back.
    }
    ++attempts_in_vain_;
    ++attempts_;
    ++counts_.attempts;
    if (random_.happens(parameters_->mend_surcharge_chance)) {
      costs_.raise_surcharges(*draft_, flaws);
    }
    const bool scouts = random_.happens(recipe_->habits.scout_chance);
    const Habits& habits = recipe_->habits;
    if (trial_->flaws().any() &&
        random_.happens(scouts ? habits.scout_pin_chance : habits.pin_chance)) {
      zone_ = cut.zone | (trial_->flaws() - draft_->flaws());
      pinned_ = trial_->end(Direction::forward).boxes - trial_->flaws() -
                zones().within(scouts ? 1 : 2, zone_);
    }
    const Direction direction = any_direction(random_);
    if (scouts) {
      add_pass(Phase::Aim::away, opposite(direction));
    }
    add_pass(Phase::Aim::find, direction);
    if (random_.happens(parameters_->mend_return_chance)) {
      add_pass(Phase::Aim::find, opposite(direction));
    }
  }

  void take_aim(Course<Bits>& course, Meter& meter) {
    const Bits& boxes = trial_->end(course.direction).boxes;
    const Bits& other_end = trial_->end(opposite(course.direction)).boxes;
    course.aim = zone_.any() ? zones().aim_near(zone_, boxes, other_end) : other_end;
    course.pinned |= course.aim - other_end;
    course.distances = distances_[static_cast<std::size_t>(course.direction)].table_to(
        Maze<Bits>::squares_of(course.aim - course.pinned), meter);
  }

  void make_search(Workspace<Bits>& workspace) {
    SOKO_ASSERT(trial_ && !passes_.empty());
    const Pass& pass = passes_.front();
    const Phase& phase = recipe_->phases[pass.phase];
    typename FeatureSearch<Bits>::Setup setup{
        .course = {pass.direction, &phase.strategy, {}, blame_, pass.seed, pinned_},
        .patience = pass.patience};
    if (phase.aim == Phase::Aim::find) {
      take_aim(setup.course, workspace.meter());
    }
    // A new draft may leave the player in any region of the solved board.
    if (draft_ || trial_->half(pass.direction).size() > 1) {
      setup.start = trial_->half(pass.direction);
    }
    search_.emplace(workspace, std::move(setup), account_, counts_.searches);
  }

  void end_pass(Workspace<Bits>& workspace) {
    const Pass pass = passes_.front();
    passes_.erase(passes_.begin());
    if (search_->has_best()) {
      const Phase::Aim aim = recipe_->phases[pass.phase].aim;
      trial_->set_half(pass.direction, knowledge_->meetings().trails().moves_to(
                                           aim == Phase::Aim::find ? search_->nearest_trail()
                                                                   : search_->best_trail()));
      if (trial_->is_solution()) {
        workspace.solution = trial_->moves();
        passes_.clear();
      } else if (aim == Phase::Aim::anchor) {
        anchor_ = trial_;
        anchor_->anchor_pulls();
      } else if (passes_.empty() && is_worth_taking(*trial_)) {
        adopt(*trial_);
      }
    } else {
      passes_.clear();  // That end is dead.
    }
    search_.reset();
  }

  bool is_worth_taking(const Draft<Bits>& trial) {
    return !draft_ || costs_.of(trial) <= costs_.of(*draft_) + (parameters_->mend_tolerance *
                                                                std::countr_zero(random_.next()));
  }

  void adopt(Draft<Bits> draft) {
    const int strays = draft.strays().count();
    SOKO_ASSERT(draft.flaws().count() == 2 * strays);
    counts_.adopted += draft_ ? 1 : 0;
    counts_.fewest_strays = std::min(counts_.fewest_strays, strays);
    if (strays < fewest_strays_) {
      counts_.improved += draft_ ? 1 : 0;
      fewest_strays_ = strays;
      best_draft_->offer(draft);
      attempts_in_vain_ = 0;
    }
    draft_ = std::move(draft);
  }

  const Recipe* recipe_;
  Knowledge<Bits>* knowledge_;
  const Terrain<Bits>* terrain_;
  const Parameters* parameters_;
  Random random_;
  MemoryAccount account_;
  std::array<DistanceCache, 2> distances_;

  std::shared_ptr<BestDraft<Bits>> best_draft_ = std::make_shared<BestDraft<Bits>>();
  std::uint64_t dives_begun_ = 0;
  std::optional<Draft<Bits>> anchor_;  // The last dive's pulls, which all drafts keep.
  std::uint64_t round_ = 0;            // Counted from the last dive.
  std::vector<int> blame_;             // By square: how many drafts were given up with it unfilled.
  std::optional<Draft<Bits>> draft_;
  DraftCosts costs_;
  int fewest_strays_ = INT_MAX;  // In this round.
  std::uint64_t attempts_ = 0;
  std::uint64_t attempts_in_vain_ = 0;

  Counts counts_;

  // The attempt under way.
  std::optional<Draft<Bits>> trial_;
  Bits zone_;  // Empty if nothing is pinned.
  Bits pinned_;
  std::vector<Pass> passes_;
  std::optional<FeatureSearch<Bits>> search_;
};

}  // namespace

template <class Bits>
std::unique_ptr<Engine> MendingLane<Bits>::make(const Recipe& recipe, Knowledge<Bits>& knowledge,
                                                std::uint64_t seed) {
  return std::make_unique<MendingEngine<Bits>>(recipe, knowledge, seed);
}

SOKO_INSTANTIATE_FOR_BITS(MendingLane);

}  // namespace soko
