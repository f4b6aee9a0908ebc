#include "optimizer/polish_job.hpp"

#include <algorithm>
#include <optional>
#include <utility>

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
    if (std::exchange(has_polish_begun_, true)) {
      result.objective.reset();
      result.reason.clear();
      result.message.clear();
    } else if (result.status == Status::solved && result.pushes > 0) {
      const Work work = extra_work_ + work_for(result);
      if (const std::optional<Limits> limits = limits_left(work)) {
        const double patience = std::max(given().polish_patience, static_cast<double>(work) / 4);
        begin_stage(
            make_optimize_job(board_, result.solution, {Objective::moves, *limits},
                              {.patience = patience * ticks_per_work_unit, .replans = true}));
        return;
      }
    }
    finish(std::move(result));
  }

  [[nodiscard]] const Parameters& given() const { return parameters_of(whole_limits()); }

  [[nodiscard]] Work work_for(const Result& result) const {
    const Grid grid(board_);
    // On a small floor, a full polish would take longer than a proof of the fewest pushes.
    const double size =
        std::min(1.0, static_cast<double>(grid.floor().size()) / given().polish_full_floor);
    const double for_moves =
        std::min(static_cast<double>(result.moves) * given().polish_work_per_move,
                 given().polish_most_work_for_moves);
    const double wanted = for_moves + work_for_waste(grid, result);
    const auto search = static_cast<double>(result.work);
    const double work = std::min(wanted, (wanted * size * size * size * size) +
                                             (search * given().polish_small_floor_part)) +
                        (search * given().polish_part_of_search);
    // An answer that would come in an instant is not held up a little beyond that.
    const double room = given().polish_instant - search;
    const bool is_cut = room > 0 && work < room * given().polish_worth_a_wait;
    return 1 + static_cast<Work>(is_cut ? std::min(work, room) : work);
  }

  /// A solution is wasteful if it takes several times the pushes that bring each box to its nearest
  /// goal. Boxes on goals may well have to make way, so only the others justify a wait.
  [[nodiscard]] double work_for_waste(const Grid& grid, const Result& result) const {
    Budget unlimited(without_limits());
    Meter meter(unlimited);
    const SideDistances distances =
        distances_to(Sides(grid), Direction::forward, grid.goals(), meter);
    auto waste = static_cast<double>(result.pushes);
    double loose = 0;
    for (const Square box : grid.boxes()) {
      const Distance least = nearest(distances[box]);
      waste -= least > 0 ? least * given().polish_waste_ratio : 1;
      loose += least > 0 ? 1 : 0;
    }
    return std::clamp(waste * loose * given().polish_work_per_waste, 0.0,
                      loose * given().polish_most_work_per_box);
  }

  const Board board_;
  const Work extra_work_;
  bool has_polish_begun_ = false;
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
