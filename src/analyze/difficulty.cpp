// How hard a level is for people: a linear model of the log-odds that a player gives up.
#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "analyze/engines.hpp"
#include "analyze/playtest.hpp"
#include "optimal/optimal_job.hpp"
#include "runtime/errand.hpp"

namespace soko::analyzing {
namespace {

struct Term {
  double weight;   ///< Of the logarithm of one more than the measure.
  double highest;  ///< Among the levels that it was fitted to.
};

#include "analyze/difficulty_model.inc"

Difficulty rate(const Playtest& playtest, const Grid& grid) {
  std::vector<Difficulty::Measure> measures = playtest.measures();
  double log_odds = intercept;
  bool is_in_range =
      grid.boxes().size() <= most_boxes_fitted && playtest.pushes() <= most_pushes_fitted;
  for (std::size_t index = 0; index < terms.size(); ++index) {
    log_odds += terms[index].weight * std::log1p(measures[index].value);
    is_in_range = is_in_range && measures[index].value <= terms[index].highest;
  }
  const double score = 10 * std::log2(1 + std::exp(log_odds));
  return {std::round(score * 100) / 100, is_in_range, std::move(measures)};
}

class HowDifficult final : public FindingEngine {
 public:
  HowDifficult(Findings& findings, Result solved)
      : FindingEngine(findings), best_(std::move(solved)) {}

 private:
  Step find(Findings& findings, Slice& slice) override {
    if (findings.is_solved_at_start()) {
      findings.set_difficulty({});
      return Step::ran_dry;
    }
    if (!playtest_) {
      grid_.emplace(findings.plain_board());
      account_.emplace(slice.meter.budget().memory());
      playtest_.emplace(*grid_, *account_, slice.meter);
    }
    if (errand_.job() != nullptr) {
      return shorten(findings, slice.meter);
    }
    Playtest::State state = Playtest::State::playing;
    while (state == Playtest::State::playing && !slice.is_over()) {
      state = playtest_->play_on();
    }
    if (state == Playtest::State::finished) {
      findings.set_difficulty(rate(*playtest_, *grid_));
      return Step::ran_dry;
    }
    if (state == Playtest::State::needs_solution) {
      errand_.begin(make_optimal_job(findings.board(), Objective::pushes,
                                     slice.meter.budget().limits_for_part(work_for_solution)));
    }
    return Step::paused;
  }

  /// Enough to prove the fewest pushes of nearly every level like those that were fitted.
  static constexpr std::uint64_t work_for_solution = 300'000;

  Step shorten(Findings& findings, Meter& meter) {
    if (!errand_.advance(meter)) {
      return Step::paused;
    }
    Result result = errand_.job()->result();
    if (!result.optimal && result.reason != to_word(StopReason::work_limit)) {
      return Step::gave_up;  // A score must not depend on the user's limits.
    }
    // Even if the first solution is shorter: that one depends on threads and on what was stored.
    if (result.status == Status::solved) {
      best_ = std::move(result);
      findings.offer(best_.solution);
    }
    errand_.end();
    playtest_->show(best_.solution);
    return Step::paused;
  }

  Result best_;
  Errand errand_;
  std::optional<Grid> grid_;
  std::optional<MemoryAccount> account_;
  std::optional<Playtest> playtest_;
};

}  // namespace

std::unique_ptr<Engine> make_difficulty_engine(Findings& findings, Result solved) {
  return std::make_unique<HowDifficult>(findings, std::move(solved));
}

}  // namespace soko::analyzing
