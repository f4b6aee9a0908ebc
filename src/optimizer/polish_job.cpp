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
    const Work for_moves = std::min(static_cast<Work>(result.moves) * given().polish_work_per_move,
                                    given().polish_most_work_for_moves);
    const Work full = for_moves + (search_work_ * given().polish_percent_of_search / 100);
    const Work instant = given().polish_instant;
    const bool is_past = search_work_ > instant + (instant / 2);
    const Work room = is_past ? full : instant - std::min(instant, search_work_);
    return extra_work_ + std::max<Work>(1, std::clamp(room, for_moves / 8, full));
  }

  /// A solution is wasteful if it takes several times the pushes that bring each box to its nearest
  /// goal. With few boxes to deliver that says little, and one on a goal may well have to make way.
  [[nodiscard]] Work work_for_new_plan(const Result& result) const {
    const std::vector<Place> all = board_.boxes();
    const std::int64_t boxes =
        std::count_if(all.begin(), all.end(), [&](Place box) { return !board_[box].goal; });
    if (boxes < given().polish_fewest_boxes) {
      return 0;
    }
    const Grid grid(board_);
    if (!optimizer::suits_planner(grid)) {
      return 0;
    }
    Budget unlimited(without_limits());
    Meter meter(unlimited);
    const SideDistances distances =
        distances_to(Sides(grid), Direction::forward, grid.goals(), meter);
    std::int64_t least = 0;
    for (const Square box : grid.boxes()) {
      least += nearest(distances[box]) == 0 ? 2 : nearest(distances[box]);
    }
    const auto waste = static_cast<double>(result.pushes) -
                       (given().polish_waste_ratio * static_cast<double>(least));
    return static_cast<Work>(
        std::clamp(waste * static_cast<double>(boxes) * given().polish_work_per_waste, 0.0,
                   static_cast<double>(given().polish_most_work_for_plan)));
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
