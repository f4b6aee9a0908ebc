#include "optimizer/polish_job.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "optimizer/beam.hpp"
#include "optimizer/optimize_job.hpp"
#include "runtime/parameters.hpp"
#include "runtime/staged_job.hpp"
#include "solver/solve_job.hpp"

namespace soko {
namespace {

class PolishJob final : public StagedJob {
 public:
  PolishJob(std::unique_ptr<Job> search, Board board, const Limits& limits,
            std::uint64_t extra_work)
      : StagedJob(limits), board_(std::move(board)), extra_work_(extra_work) {
    begin_stage(std::move(search));
  }

 private:
  void stage_ended(Result result) override {
    const int stage = stages_++;
    if (stage == 0) {
      search_work_ = result.work;
    } else {
      result.objective.reset();
      result.reason.clear();
      result.message.clear();
    }
    Work work = 0;
    if (result.status == Status::solved && result.pushes > 0 && stage < 2) {
      work = stage == 0 ? work_for_passes(result) : work_for_new_plan(result);
    }
    if (const std::optional<Limits> limits = work > 0 ? limits_left(work) : std::nullopt) {
      const double patience = stage == 0 ? given().polish_patience : static_cast<double>(work);
      begin_stage(make_optimize_job(board_, result.solution, {Objective::moves, *limits},
                                    {.patience = patience * ticks_per_work_unit,
                                     .plans = stage == 0 ? Plans::kept : Plans::first}));
    } else {
      finish(std::move(result));
    }
  }

  [[nodiscard]] const Parameters& given() const { return parameters_of(whole_limits()); }

  /// An answer that would come in an instant is not held up beyond that.
  [[nodiscard]] Work work_for_passes(const Result& result) const {
    // On a small floor, a full polish would take longer than a proof of the fewest pushes.
    const Work full_floor = given().polish_full_floor;
    const Work floor = std::min<Work>(Grid(board_).floor().size(), full_floor);
    const Work for_moves = std::min(static_cast<Work>(result.moves) * given().polish_work_per_move *
                                        floor * floor / (full_floor * full_floor),
                                    given().polish_most_work_for_moves);
    const Work full = for_moves + (search_work_ * given().polish_percent_of_search / 100);
    const Work instant = given().polish_instant;
    const bool is_past = search_work_ > 2 * instant;
    const Work room = is_past ? full : instant - std::min(instant, search_work_);
    return extra_work_ + std::max<Work>(1, std::clamp(room, for_moves / 8, full));
  }

  /// A solution is wasteful if it takes several times the pushes that bring each box to its nearest
  /// goal. Boxes on goals may well have to make way, so only the others can justify a wait.
  [[nodiscard]] Work work_for_new_plan(const Result& result) const {
    const Grid grid(board_);
    const auto boxes = static_cast<std::int64_t>(grid.boxes().size());
    if (boxes < given().polish_fewest_boxes || !optimizer::suits_planner(grid)) {
      return 0;
    }
    Budget unlimited(without_limits());
    Meter meter(unlimited);
    const SideDistances distances =
        distances_to(Sides(grid), Direction::forward, grid.goals(), meter);
    std::int64_t least = 0;
    std::int64_t loose = 0;
    for (const Square box : grid.boxes()) {
      least += nearest(distances[box]);
      loose += nearest(distances[box]) > 0 ? 1 : 0;
    }
    const auto work_for = [&](std::int64_t count, std::int64_t needed) {
      const double waste = static_cast<double>(result.pushes) -
                           (given().polish_waste_ratio * static_cast<double>(needed));
      const double work = waste * static_cast<double>(count) * given().polish_work_per_waste;
      return std::min(static_cast<Work>(std::max(work, 0.0)), given().polish_most_work_for_plan);
    };
    const Work instant = given().polish_instant + (given().polish_instant / 5);
    const Work room = instant - std::min(instant, search_work_ + result.work);
    return std::max(
        std::min(work_for(boxes, least), room),
        loose < given().polish_fewest_boxes ? 0 : work_for(loose, least + (2 * (boxes - loose))));
  }

  const Board board_;
  const Work extra_work_;
  Work search_work_ = 0;
  int stages_ = 0;
};

}  // namespace

std::unique_ptr<Job> with_polish(std::unique_ptr<Job> search, const Board& board,
                                 const Limits& limits, std::uint64_t extra_work) {
  return std::make_unique<PolishJob>(std::move(search), board, limits, extra_work);
}

std::unique_ptr<Job> make_polished_solve_job(const Board& board, const Limits& limits,
                                             const RunOptions& options, std::uint64_t extra_work) {
  return with_polish(make_solve_job(board, limits, options), board, limits, extra_work);
}

}  // namespace soko
