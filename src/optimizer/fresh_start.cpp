#include "optimizer/fresh_start.hpp"

#include "optimizer/polish_job.hpp"
#include "runtime/errand.hpp"

namespace soko::optimizer {
namespace {

class SolvingAgain final : public Pass {
 public:
  SolvingAgain(const Board& board, const FreshStart& start, Meter& meter) : meter_(meter) {
    errand_.begin(make_polished_solve_job(board, meter.budget().limits_for_part(start.work),
                                          {.seed = start.seed}, start.work));
  }

  bool try_next() override { return !errand_.advance(meter_); }
  std::optional<std::string> findings() override { return errand_.stop_for_solution(); }

 private:
  Meter& meter_;
  Errand errand_;
};

}  // namespace

std::unique_ptr<Pass> start_afresh(const Board& board, const FreshStart& start, Meter& meter) {
  return std::make_unique<SolvingAgain>(board, start, meter);
}

}  // namespace soko::optimizer
