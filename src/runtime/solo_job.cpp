#include "runtime/solo_job.hpp"

#include <atomic>
#include <utility>

#include "runtime/problem.hpp"

namespace soko {
namespace {

class Solo final : public Problem {
 public:
  Solo(const char* name, std::unique_ptr<Soloist> search)
      : name_(name), search_(std::move(search)) {}

  void set_up(Scheduler& scheduler, Budget& /*budget*/, Meter& /*meter*/,
              std::uint64_t /*seed*/) override {
    scheduler.add(std::make_unique<SoloEngine>(*this), {.name = name_});
  }
  [[nodiscard]] bool is_settled() const override { return is_settled_.load(); }
  Result verdict(StopReason reason) override {
    Result result = is_settled() ? std::move(*search_->verdict) : stopped_result(reason);
    search_.reset();
    return result;
  }
  void describe(Progress& /*progress*/) const override {}
  void report(EngineStatistics& shared) override { shared.stage = "try"; }

 private:
  class SoloEngine final : public Engine {
   public:
    explicit SoloEngine(Solo& solo) : solo_(&solo) {}

    Step step(Slice& slice) override {
      if (!solo_->search_) {
        return Step::gave_up;
      }
      // A small level would be solved within the shortest slice, whatever the limit.
      const Work length = (slice.until - slice.meter.spent()) / ticks_per_work_unit;
      slice.until = slice.meter.spent() + ticks_of(slice.meter.budget().work_left(length));
      const Step step = solo_->search_->step(slice);
      solo_->is_settled_ = solo_->search_->verdict.has_value();
      return step;
    }
    [[nodiscard]] std::uint64_t held_bytes() const override {
      return solo_->search_ ? solo_->search_->account.held() : 0;
    }
    void shrink() override { solo_->search_.reset(); }

   private:
    Solo* solo_;
  };

  const char* name_;
  std::unique_ptr<Soloist> search_;
  std::atomic<bool> is_settled_ = false;
};

}  // namespace

std::unique_ptr<Job> make_solo_job(const char* name, std::unique_ptr<Soloist> search,
                                   const Board& board, const Limits& limits) {
  return make_job(std::make_unique<Solo>(name, std::move(search)), board, std::nullopt, limits, {});
}

}  // namespace soko
