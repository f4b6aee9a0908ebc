// Another plan is rough, and the path is polished, so the two cannot be compared as they are. A
// trial gives the newcomer ever dearer passes, for as long as it keeps closing in on the path.
#include <array>
#include <utility>

#include "optimizer/pass.hpp"

namespace soko::optimizer {
namespace {

struct Round {
  int percent_behind;  ///< At most, or the trial ends.
  Vicinity vicinity;   ///< No strays stand for reordering.
};

constexpr std::array<Round, 8> trial_rounds = {{{60, {0}},
                                                {45, {1, 1, 3}},
                                                {30, {0}},
                                                {25, {2, 1, 4}},
                                                {18, {3, 4, 7}},
                                                {12, {0}},
                                                {10, {Vicinity::most_strays, 4, 7}},
                                                {5, {3, 16, 10}}}};

class Trial final : public Pass {
 public:
  Trial(ScratchBoard& scratch, const Path& path, std::string moves, Ticks ticks)
      : scratch_(scratch), path_(path), until_(scratch.meter().spent() + ticks) {
    take(std::move(moves));
  }

  bool try_next() override {
    if (pass_ && pass_->try_next()) {
      return true;
    }
    end_pass();
    if (round_ == trial_rounds.size() || scratch_.meter().spent() > until_ ||
        rival_->cost() < path_.cost() ||
        rival_->cost() - path_.cost() > path_.cost() / 100 * trial_rounds[round_].percent_behind) {
      return false;
    }
    const Vicinity vicinity = trial_rounds[round_++].vicinity;
    pass_ = vicinity.strays == 0 ? reorder_runs(scratch_, *rival_, 64)
                                 : search_vicinity(scratch_, *rival_, vicinity);
    return true;
  }

  std::optional<std::string> findings() override {
    return pass_ ? pass_->findings().value_or(rival_->moves()) : rival_->moves();
  }

 private:
  void take(std::string moves) {
    scratch_.meter().spend(moves.size() * 30);  // For the splice that made them.
    rival_ = std::make_unique<Path>(scratch_.grid(), scratch_.prices(), std::move(moves),
                                    scratch_.account(), scratch_.meter());
  }
  void end_pass() {
    std::optional<std::string> moves = pass_ ? pass_->findings() : std::nullopt;
    pass_.reset();
    if (moves) {
      take(std::move(*moves));
    }
  }

  ScratchBoard& scratch_;
  const Path& path_;
  Ticks until_;
  std::unique_ptr<Path> rival_;
  std::unique_ptr<Pass> pass_;
  std::size_t round_ = 0;
};

}  // namespace

std::unique_ptr<Pass> try_rival(ScratchBoard& scratch, const Path& path, std::string moves,
                                Ticks ticks) {
  return std::make_unique<Trial>(scratch, path, std::move(moves), ticks);
}

}  // namespace soko::optimizer
