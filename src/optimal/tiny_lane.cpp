#include "optimal/tiny_lane.hpp"

#include <memory>

#include "optimal/searches/two_way_search.hpp"
#include "runtime/job.hpp"
#include "solver/shared/findings.hpp"
#include "solver/shared/knowledge.hpp"

namespace soko::optimal {
namespace {

class TinyEngine final : public CompleteEngine {
 public:
  TinyEngine(SolveFindings& findings, MemoryPool& pool) : findings_(&findings), account_(pool) {}

  Step step(Slice& slice) override {
    if (!has_begun_) {
      has_begun_ = true;
      prover_ = make_two_way_search(findings_->grid(), Objective::pushes, account_, slice.meter);
    }
    if (!prover_) {
      return Step::gave_up;
    }
    prover_->step(slice);
    const Ticks tiring = ticks_of(parameters_of(slice.meter).tiny_tiring_work);
    slice.weight = 1 + (static_cast<double>(slice.meter.spent()) / static_cast<double>(tiring));
    if (const Findings& found = prover_->findings; found.solution) {
      findings_->settle(solved_result(findings_->board(), *found.solution));
    } else if (found.floor == endless_cost) {
      return Step::ran_dry;
    }
    return Step::paused;
  }

  [[nodiscard]] std::uint64_t held_bytes() const override { return account_.held(); }
  void shrink() override { prover_.reset(); }

 private:
  SolveFindings* findings_;
  MemoryAccount account_;
  std::unique_ptr<Prover> prover_;
  bool has_begun_ = false;
};

template <class Bits>
struct TinyLane {
  static std::unique_ptr<Engine> make(const Recipe& /*recipe*/, Knowledge<Bits>& knowledge,
                                      std::uint64_t /*seed*/) {
    return std::make_unique<TinyEngine>(knowledge.findings(), knowledge.pool());
  }
};

}  // namespace

Portfolio portfolio_with_tiny_lane(const Parameters& given) {
  Portfolio lanes = portfolio_for(given);
  const Terms terms = {
      .name = "tiny", .share = given.tiny_share, .delay = ticks_of(given.tiny_delay), .team = 1};
  if (terms.share > 0) {
    lanes.push_back({terms, algorithm<TinyLane>});
  }
  return lanes;
}

}  // namespace soko::optimal
