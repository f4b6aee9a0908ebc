// The engines whose answers are proofs.
#include <algorithm>
#include <utility>

#include "analyze/engines.hpp"
#include "analyze/routings.hpp"
#include "analyze/sweep.hpp"
#include "optimal/optimal_job.hpp"
#include "runtime/errand.hpp"
#include "solver/solve_job.hpp"

namespace soko::analyzing {
namespace {

/// An errand on the level with one doubtful place walled up.
class WallTrial : public Errand {
 public:
  /// Goes on with its place for as long as that is in doubt, and then takes the first that is.
  template <class MakeJob>
  void choose_among(const std::vector<Place>& doubtful, const Board& level, Meter& meter,
                    MakeJob make_job) {
    if (job() == nullptr || std::find(doubtful.begin(), doubtful.end(), place_) == doubtful.end()) {
      // For making the job, which may then end before it has counted any work.
      meter.spend(10 * static_cast<Ticks>(level.width()) * static_cast<Ticks>(level.height()));
      place_ = doubtful.front();
      Board walled = level;
      walled[place_] = {.wall = true};
      begin(make_job(walled));
    }
  }
  [[nodiscard]] Place place() const { return place_; }

 private:
  Place place_;
};

class FewestPushes final : public FindingEngine {
 public:
  using FindingEngine::FindingEngine;

 private:
  Step find(Findings& findings, Slice& slice) override {
    if (findings.best().optimal) {
      return Step::ran_dry;
    }
    if (errand_.job() == nullptr) {
      errand_.begin(make_optimal_job(findings.board(), Objective::pushes,
                                     slice.meter.budget().limits_for_part(0), {},
                                     {findings.best().solution}));
    }
    try {
      const bool has_finished = errand_.advance(slice.meter);
      pass_on(findings);
      return has_finished ? Step::ran_dry : Step::paused;
    } catch (const Stopped&) {
      pass_on(findings);
      throw;
    }
  }

  void pass_on(Findings& findings) const {
    const Result result = errand_.job()->result();
    if (result.status == Status::solved) {
      findings.offer(result.solution);
    }
    findings.raise_lower_bound(
        result.lower_bound.value_or(errand_.job()->progress().lower_bound.value_or(0)));
  }

  Errand errand_;
};

class IdleBoxes final : public FindingEngine {
 public:
  using FindingEngine::FindingEngine;

 private:
  Step find(Findings& findings, Slice& slice) override {
    const std::vector<Place> doubtful = findings.doubtful_boxes();
    if (doubtful.empty()) {
      return Step::ran_dry;
    }
    trial_.choose_among(doubtful, findings.board(), slice.meter, [&](const Board& walled) {
      return make_solve_job(walled, slice.meter.budget().limits_for_part(0));
    });
    if (!trial_.advance(slice.meter)) {
      return Step::paused;
    }
    const Result result = trial_.job()->result();
    if (result.status == Status::solved) {
      findings.offer(result.solution);
    } else if (result.status == Status::unsolvable) {
      findings.rule_out_box(trial_.place());
    } else {
      return Step::gave_up;
    }
    return Step::paused;
  }

  WallTrial trial_;
};

class SpareSquares final : public FindingEngine {
 public:
  using FindingEngine::FindingEngine;

 private:
  Step find(Findings& findings, Slice& slice) override {
    const Result best = findings.best();
    if (!best.optimal) {
      return Step::waiting;
    }
    const std::vector<Place> doubtful = findings.doubtful_squares();
    if (doubtful.empty()) {
      return Step::ran_dry;
    }
    trial_.choose_among(doubtful, findings.board(), slice.meter, [&](const Board& walled) {
      return make_optimal_job(walled, Objective::pushes, slice.meter.budget().limits_for_part(0));
    });
    // A wall can only lengthen the level, so neither answer needs the search to reach its end.
    Job& job = *trial_.job();
    if (job.progress().best_length == best.pushes) {
      job.cancel();
    }
    const bool has_finished = trial_.advance(slice.meter);
    const Result result = has_finished ? job.result() : Result();
    if (job.progress().lower_bound > best.pushes || result.status == Status::unsolvable) {
      findings.rule_out_square(trial_.place());
    } else if (result.status == Status::solved && result.pushes == best.pushes) {
      findings.offer(result.solution);
    } else if (has_finished) {
      return Step::gave_up;
    }
    return Step::paused;
  }

  WallTrial trial_;
};

class AllShortestWays final : public FindingEngine {
 public:
  using FindingEngine::FindingEngine;

 private:
  Step find(Findings& findings, Slice& slice) override {
    const Result best = findings.best();
    if (!best.optimal) {
      return Step::waiting;
    }
    if (best.pushes == 0) {
      findings.set_solutions({""});
      findings.set_count("1");
      return Step::ran_dry;
    }
    Meter& meter = slice.meter;
    if (!ways_) {
      grid_.emplace(findings.plain_board());
      account_.emplace(slice.meter.budget().memory());
      ways_.emplace(*grid_, best.pushes, *account_, meter);
    }
    while (!slice.is_over()) {
      if (sweep_ && !sweep_->sweep_on()) {
        end_sweep(findings);
        return Step::ran_dry;
      }
      if (routings_ &&
          (!routings_->search_on() || routings_->found().size() > most_different_solutions)) {
        end_routings(findings, meter);
      }
      if (!sweep_ && !routings_ && !ways_->search_on()) {
        routings_.emplace(*grid_, *ways_, *account_, meter);
      }
    }
    return Step::paused;
  }

  void end_routings(Findings& findings, Meter& meter) {
    std::vector<std::string> solutions;
    for (const RoutingSearch::Found& found : routings_->found()) {
      solutions.push_back(found.moves);
    }
    findings.set_solutions(std::move(solutions));
    routings_.reset();
    std::vector<Square> suspects;
    for (const Place place : findings.doubtful_squares()) {
      suspects.push_back(grid_->square_at(place));
    }
    sweep_.emplace(*grid_, *ways_, std::move(suspects), *account_, meter);
  }

  void end_sweep(Findings& findings) const {
    std::vector<Place> spare;
    for (const Square square : sweep_->avoidable_suspects()) {
      spare.push_back(grid_->place_of(square));
    }
    findings.settle_squares(spare);
    findings.set_count(sweep_->count());
  }

  std::optional<Grid> grid_;
  std::optional<MemoryAccount> account_;
  std::optional<ShortestWays> ways_;
  std::optional<RoutingSearch> routings_;
  std::optional<Sweep> sweep_;
};

}  // namespace

std::unique_ptr<Engine> make_fewest_pushes_engine(Findings& findings) {
  return std::make_unique<FewestPushes>(findings);
}

std::unique_ptr<Engine> make_idle_boxes_engine(Findings& findings) {
  return std::make_unique<IdleBoxes>(findings);
}

std::unique_ptr<Engine> make_shortest_ways_engine(Findings& findings) {
  return std::make_unique<AllShortestWays>(findings);
}

std::unique_ptr<Engine> make_spare_squares_engine(Findings& findings) {
  return std::make_unique<SpareSquares>(findings);
}

}  // namespace soko::analyzing
