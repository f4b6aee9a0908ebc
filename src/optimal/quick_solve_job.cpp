#include "optimal/quick_solve_job.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "board/avx2_twin.hpp"
#include "bounds/fixtures.hpp"
#include "deadlock/diagnosis.hpp"
#include "optimal/optimal_job.hpp"
#include "optimal/searches/layer_search.hpp"
#include "optimal/searches/two_way_search.hpp"
#include "optimal/tiny_lane.hpp"
#include "optimizer/polish_job.hpp"
#include "runtime/solo_job.hpp"
#include "runtime/staged_job.hpp"
#include "solver/porter/porter.hpp"
#include "solver/solve_job.hpp"

namespace soko::optimal {
namespace {

/// A search for the fewest moves: by layers if the floor suits them, and else from both ends. It
/// beats the lanes where the player has few choices, and it sees that by getting deep.
class BriefSearch final : public Soloist {
 public:
  BriefSearch(const Board& board, const Grid& grid, const Limits& limits)
      : Soloist(*limits.memory),
        board_(&board),
        grid_(&grid),
        given_(&parameters_of(limits)),
        is_by_layers_(suits_layer_search(grid, Objective::moves)) {
    double layouts = 1;
    for (std::size_t box = 0; box < grid.boxes().size(); ++box) {
      layouts *= static_cast<double>(grid.floor().size() - box) / static_cast<double>(box + 1);
    }
    has_few_layouts_ = layouts <= given_->brief_few_layouts;
  }

  Step step(Slice& slice) override {
    Meter& meter = slice.meter;
    if (!prover_) {
      if (depth_ == 0 && !has_few_layouts_ && is_refuted(meter, /*has_run_dry=*/false)) {
        return Step::gave_up;
      }
      prover_ = is_by_layers_ ? make_layer_search(*grid_, account, meter)
                              : make_two_way_search(*grid_, Objective::moves, account, meter);
    }
    if (!prover_) {
      return Step::gave_up;
    }
    const bool has_ended = prover_->step(slice) == Step::gave_up;
    const Findings& found = prover_->findings;
    if (found.floor == endless_cost) {
      is_refuted(meter, /*has_run_dry=*/true);
      return Step::gave_up;
    }
    depth_ = std::max(depth_, first_part(found.floor));
    // The search from both ends has a solution a little before it knows the shortest.
    if (found.solution && (depth_ >= std::ssize(*found.solution) || !may_go_on(meter))) {
      verdict = solved_result(*board_, *found.solution);
    } else if (has_ended) {
      is_by_layers_ = false;
      prover_.reset();
    }
    return may_go_on(meter) ? Step::paused : Step::gave_up;
  }

 private:
  bool is_refuted(Meter& meter, bool has_run_dry) {
    if (Fault fault = why_unsolvable(*board_, meter);
        has_run_dry || fault.reason != searched_all().reason) {
      verdict = faulty_result(Status::unsolvable, std::move(fault));
    }
    return verdict.has_value();
  }

  [[nodiscard]] bool may_go_on(const Meter& meter) const {
    const double depth = static_cast<double>(depth_) / static_cast<double>(grid_->floor().size());
    const Work work = meter.spent() / ticks_per_work_unit;
    return work < given_->brief_most_work &&
           (work < given_->brief_least_work || (is_by_layers_ && has_few_layouts_) ||
            static_cast<double>(work) < given_->brief_work_for_depth * depth * depth * depth);
  }

  const Board* board_;
  const Grid* grid_;
  const Parameters* given_;
  bool is_by_layers_;
  bool has_few_layouts_ = false;
  std::unique_ptr<Prover> prover_;
  std::int64_t depth_ = 0;  // No solution has fewer moves.
};

class Porter final : public Soloist {
 public:
  Porter(const Board& board, const Grid& grid, MemoryPool& pool)
      : Soloist(pool), board_(&board), grid_(&grid) {}

  Step step(Slice& slice) override {
    if (const std::optional<std::string> moves = carry_boxes(*grid_, account, slice.meter)) {
      verdict = solved_result(*board_, *moves);
    }
    return Step::gave_up;
  }

 private:
  const Board* board_;
  const Grid* grid_;
};

/// It is a base, since the stages of a job outlive its members.
struct Site {
  Board board;
  Grid grid;  ///< With the fixtures as walls.
  Portfolio tiny_portfolio;
};

class QuickSolveJob final : private Site, public StagedJob {
 public:
  QuickSolveJob(Site site, bool is_small, const Limits& limits, RunOptions options,
                std::uint64_t extra_polish)
      : Site(std::move(site)),
        StagedJob(limits),
        is_small_(is_small),
        options_(std::move(options)),
        extra_polish_(extra_polish) {
    Limits own = whole_limits();
    if (is_small) {
      auto search = std::make_unique<BriefSearch>(board, grid, own);
      begin_stage(make_solo_job("brief", std::move(search), board, own));
      return;
    }
    // A run in short pieces must leave the lanes some work, since only they keep theirs.
    own.work -= options_.checkpoint.empty() ? 0 : own.work / 2;
    auto porter = std::make_unique<Porter>(board, grid, *own.memory);
    begin_stage(with_polish(make_solo_job("porter", std::move(porter), board, own), board, own,
                            extra_polish_));
  }

 private:
  void stage_ended(Result result) override {
    if (result.status != Status::unknown || std::exchange(have_lanes_begun_, true)) {
      finish(std::move(result));
    } else if (const std::optional<Limits> limits = limits_left()) {
      begin_stage(with_polish(make_lanes(*limits), board, *limits, extra_polish_));
    } else if (stop_reason() == StopReason::work_limit) {
      // The lanes name an evident fault, and write a checkpoint, under any limit of work.
      Limits least = whole_limits();
      least.work = 1;
      begin_stage(make_polished_solve_job(board, least, options_));
    } else {
      finish(stopped_result(stop_reason()));
    }
  }

  std::unique_ptr<Job> make_lanes(const Limits& limits) {
    const Parameters& given = parameters_of(limits);
    if (!is_small_ || grid.floor().size() > given.tiny_most_floor) {
      return make_solve_job(board, limits, options_);
    }
    tiny_portfolio = portfolio_with_tiny_lane(given);
    return make_solve_job(board, limits, options_, &tiny_portfolio);
  }

  const bool is_small_;
  const RunOptions options_;
  const std::uint64_t extra_polish_;
  bool have_lanes_begun_ = false;
};

std::unique_ptr<Job> make_quick_job(const Board& board, const Limits& limits,
                                    const RunOptions& options, bool may_be_brief,
                                    std::uint64_t extra_polish) {
  if (!find_fault(board)) {
    const Board walled = with_fixtures_as_walls(board);
    Grid grid(walled);
    const Parameters& given = parameters_of(limits);
    const bool is_small = may_be_brief && grid.floor().size() <= given.brief_most_floor;
    if ((is_small || grid.floor().size() >= given.porter_least_floor) &&
        grid.boxes() != grid.goals() && !find_walled_off(walled, grid)) {
      return std::make_unique<QuickSolveJob>(Site{board, std::move(grid)}, is_small, limits,
                                             options, extra_polish);
    }
  }
  return make_polished_solve_job(board, limits, options, extra_polish);
}

}  // namespace
}  // namespace soko::optimal

namespace soko {

std::unique_ptr<Job> make_quick_solve_job(const Board& board, const Limits& limits,
                                          const RunOptions& options) {
  if (const auto twin = avx2_twin<make_quick_solve_job>()) {
    return twin(board, limits, options);
  }
  // The lanes alone read a checkpoint or lessons, and would not be reached on a small level.
  const bool starts_afresh = options.checkpoint.empty() && options.lessons.empty();
  return optimal::make_quick_job(board, limits, options, starts_afresh, 0);
}

std::unique_ptr<Job> make_planning_job(const Board& board, const Limits& limits,
                                       std::uint64_t extra_polish) {
  if (const auto twin = avx2_twin<make_planning_job>()) {
    return twin(board, limits, extra_polish);
  }
  return optimal::make_quick_job(board, limits, {}, /*may_be_brief=*/false, extra_polish);
}

}  // namespace soko
