#include "optimal/searches/split_search.hpp"

#include <utility>

#include "optimal/bounds/split.hpp"
#include "optimal/searches/push_search.hpp"
#include "runtime/parameters.hpp"

namespace soko::optimal {
namespace {

template <class Bits>
class SplitSearch final : public Prover {
 public:
  SplitSearch(const Grid& grid, Teamwork teamwork, MemoryAccount& account, Meter& meter)
      : account_(&account),
        estimator_(std::make_shared<Estimator<Bits>>(grid, Teamwork(), account, meter)),
        split_(estimator_->terrain(), estimator_->tolls().table(), teamwork, account),
        random_(teamwork.seed),
        turn_ends_at_(ticks_of(parameters_of(meter).split_first_turn)) {}

  Step step(Slice& slice) override {
    Meter& meter = slice.meter;
    is_in_search_ = false;
    if (meter.spent() >= turn_ends_at_) {
      take_next_turn(meter);
    }
    if (search_) {
      is_in_search_ = true;
      search_->known = known;
      const Step step = search_->step(slice);
      findings = std::exchange(search_->findings, {});
      findings.needless = std::move(needless_);
      return step;
    }
    if (in_pieces(slice, [&] { return split_.step(meter); }) == Step::ran_dry) {
      turn_ends_at_ = 0;
    }
    const int penalty = split_.penalty();
    const Grid& grid = estimator_->terrain();
    findings.floor =
        penalty >= hopeless
            ? endless_cost
            : cost_of_first_part(estimator_->tolls().base(grid.boxes(), grid.player()) + penalty);
    return Step::paused;
  }

  bool forget(Meter& meter) override { return is_in_search_ && search_->forget(meter); }

 private:
  /// The bound and the search take turns, which grow so that the search stays complete. The
  /// conflicts that it learns outlast it.
  void take_next_turn(Meter& meter) {
    const Parameters& parameters = parameters_of(meter);
    turn_ends_at_ = meter.spent() + ticks_of(parameters.split_first_turn) +
                    (meter.spent() / parameters.split_turn_divisor);
    if (search_) {
      search_.reset();
      return;
    }
    Packing<Bits> packing = split_.packing(random_, meter);
    std::vector<Push> needless;
    for (const Square box : estimator_->terrain().floor()) {
      for (const Heading heading : headings) {
        if (estimator_->tolls().table()[box][heading] != 0 && !packing.played[heading].has(box)) {
          needless.push_back({box, heading});
        }
      }
    }
    needless_ = std::make_shared<std::vector<Push>>(std::move(needless));
    estimator_->use(split_.best().approach.best().search);
    search_ = GuidedPushSearch<Bits>::make(estimator_, std::move(packing), *account_, meter);
  }

  MemoryAccount* account_;
  std::shared_ptr<Estimator<Bits>> estimator_;
  Split<Bits> split_;
  std::unique_ptr<Prover> search_;
  std::shared_ptr<const std::vector<Push>> needless_;
  Random random_;
  Ticks turn_ends_at_;
  bool is_in_search_ = false;  // Its last step was, and so the bound is whole.
};

}  // namespace

std::unique_ptr<Prover> make_split_search(const Grid& grid, Teamwork teamwork,
                                          MemoryAccount& account, Meter& meter) {
  return with_bits_for(grid, [&]<class Bits>(const Bits& /*kind*/) -> std::unique_ptr<Prover> {
    if constexpr (has_conflicts<Bits>) {
      return std::make_unique<SplitSearch<Bits>>(grid, teamwork, account, meter);
    } else {
      return nullptr;
    }
  });
}

}  // namespace soko::optimal
