// The runtime, with engines that do as they are told.
#include <gmock/gmock.h>

#include <deque>
#include <functional>
#include <thread>

#include "base/memory.hpp"
#include "runtime/problem.hpp"

namespace soko::test {
namespace {

using Step = Engine::Step;
using Script = std::function<Step(Slice&, ChargedVector<char>&)>;

template <class Base>
class Scripted final : public Base {
 public:
  Scripted(Script script, MemoryPool& pool) : script_(std::move(script)), account_(pool) {}

  Step step(Slice& slice) override {
    slice.meter.spend(slice.until - slice.meter.spent());
    return script_(slice, held_);
  }
  [[nodiscard]] std::uint64_t held_bytes() const override { return account_.held(); }
  void shrink() override { held_ = ChargedVector<char>(account_); }
  [[nodiscard]] std::unique_ptr<Engine> copy(std::uint64_t /*seed*/) const override {
    return std::make_unique<Scripted>(script_, account_.pool());
  }

 private:
  Script script_;
  MemoryAccount account_;
  ChargedVector<char> held_{account_};
};

struct Part {
  Terms terms;
  Script script;
  bool is_complete = false;
};

class Rehearsal final : public Problem {
 public:
  explicit Rehearsal(std::vector<Part> parts) : parts_(std::move(parts)) {}

  void set_up(Scheduler& scheduler, Budget& budget, Meter& /*meter*/,
              std::uint64_t /*seed*/) override {
    for (const Part& part : parts_) {
      if (part.is_complete) {
        scheduler.add(std::make_unique<Scripted<CompleteEngine>>(part.script, budget.memory()),
                      part.terms);
      } else {
        scheduler.add(std::make_unique<Scripted<Engine>>(part.script, budget.memory()), part.terms);
      }
    }
  }
  [[nodiscard]] bool is_settled() const override { return is_unsolvable_; }
  void note_unsolvable() override { is_unsolvable_ = true; }
  Result verdict(StopReason reason) override {
    return is_unsolvable_ ? Result{.status = Status::unsolvable} : stopped_result(reason);
  }
  void describe(Progress& /*progress*/) const override {}

 private:
  std::vector<Part> parts_;
  std::atomic<bool> is_unsolvable_ = false;
};

Result perform(std::vector<Part> parts, Limits limits, int threads = 1) {
  limits.statistics = true;
  return Search(make_job(std::make_unique<Rehearsal>(std::move(parts)), Board::from_xsb("@$."),
                         std::nullopt, limits, {}))
      .run(threads);
}

std::int64_t shrinkings_of(const EngineStatistics& engine) { return engine.counters.back().value; }

Script always(Step step) {
  return [step](Slice&, ChargedVector<char>&) { return step; };
}
Step hoard(Slice& /*slice*/, ChargedVector<char>& held) {
  held.resize(held.size() + 10'000);
  return Step::paused;
}

TEST(Runtime, TakesOnlyACompleteEngineThatRunsDryForAProof) {
  const Limits limits{.seconds = 0};
  EXPECT_EQ(perform({{{}, always(Step::ran_dry)}}, limits).status, Status::unknown);
  EXPECT_EQ(perform({{{}, always(Step::gave_up), true}}, limits).status, Status::unknown);
  EXPECT_EQ(perform({{{}, always(Step::waiting), true}}, limits).status, Status::unknown);
  EXPECT_EQ(perform({{{}, always(Step::ran_dry), true}}, limits).status, Status::unsolvable);
}

TEST(Runtime, GivesEachTeamHalfAndEachEngineItsShareOfThat) {
  const Script go_on = always(Step::paused);
  const Result run =
      perform({{{"a", 1, 0, 0}, go_on}, {{"b", 3, 0, 0}, go_on}, {{"c", 1, 0, 1}, go_on}},
              {.seconds = 0, .work = 8'000'000});
  ASSERT_EQ(run.statistics.size(), 4U);
  EXPECT_NEAR(static_cast<double>(run.statistics[0].work), 1e6, 2e4);
  EXPECT_NEAR(static_cast<double>(run.statistics[1].work), 3e6, 2e4);
  EXPECT_NEAR(static_cast<double>(run.statistics[2].work), 4e6, 2e4);
}

TEST(Runtime, GivesEachThreadAnEngineAndAWorkerOfItsOwn) {
  constexpr int threads = 6;
  std::array<std::atomic<int>, threads> inside{};
  std::atomic<int> at_once = 0;
  std::atomic<bool> all_came = false;
  const Script wait_for_all = [&](Slice& slice, ChargedVector<char>&) {
    EXPECT_EQ(++inside.at(slice.worker), 1);
    if (++at_once == threads) {
      all_came = true;
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
    --at_once;
    --inside.at(slice.worker);
    return all_came ? Step::ran_dry : Step::paused;
  };
  const Result run = perform({{{}, wait_for_all, true}}, {.seconds = 0}, threads);
  EXPECT_EQ(run.statistics.size(), threads + 1);
}

TEST(Scheduler, CopiesAnEngineWhoseShareIsMoreThanOneThread) {
  Budget budget({.seconds = 0});
  Scheduler scheduler(budget, 0);
  for (const int share : {60, 5, 5, 5, 5, 5, 5}) {
    scheduler.add(std::make_unique<Scripted<Engine>>(always(Step::paused), budget.memory()),
                  {.share = share});
  }
  std::deque<Scheduler::Turn> turns;
  for (int slice = 0; slice < 2000; ++slice) {
    while (turns.size() < 4) {
      turns.push_back(scheduler.begin_slice().value());
    }
    Scheduler::Turn& turn = turns.front();
    scheduler.end_slice(turn, turn.slot.engine->step(turn.slice));
    turns.pop_front();
  }
  double of_the_first = 0;
  double of_all = 0;
  for (const Scheduler::Slot& slot : scheduler.slots()) {
    of_all += static_cast<double>(slot.spent);
    of_the_first += slot.terms.share == 60 ? static_cast<double>(slot.spent) : 0;
  }
  EXPECT_NEAR(of_the_first / of_all, 60.0 / 90, 0.03);
}

TEST(Runtime, ShrinksTheLargestEngineAndGoesOnWhileALimitRuns) {
  const auto pool = std::make_shared<MemoryPool>(2'000'000);
  const Result run = perform({{{"greedy"}, hoard}, {{"modest"}, always(Step::paused)}},
                             {.seconds = 0, .work = 20'000'000, .memory = pool});
  EXPECT_EQ(run.reason, "work_limit");
  EXPECT_GT(shrinkings_of(run.statistics[0]), 5);
  EXPECT_EQ(shrinkings_of(run.statistics[1]), 0);
  EXPECT_EQ(pool->used(), 0U);
}

TEST(Runtime, EndsWhenMemoryIsShortAndNoLimitRuns) {
  for (const int threads : {1, 8}) {
    const auto pool = std::make_shared<MemoryPool>(64 << 20);
    const Script hoard_fast = [](Slice&, ChargedVector<char>& held) {
      held.resize(held.size() + 4'000'000);
      return Step::paused;
    };
    EXPECT_EQ(perform({{{}, hoard_fast}, {{}, hoard_fast}}, {.seconds = 0, .memory = pool}, threads)
                  .reason,
              "memory_limit");
  }
}

TEST(Runtime, EndsWhenNoEngineGetsAnywhereInItsMemory) {
  const Limits limits{.seconds = 1000, .memory = std::make_shared<MemoryPool>(5000)};
  EXPECT_EQ(perform({{{}, hoard}, {{}, hoard}}, limits).reason, "memory_limit");
}

TEST(Runtime, PassesOnAFaultOfAnEngineFromAnyThread) {
  const Script fail_late = [](Slice& slice, ChargedVector<char>&) {
    if (slice.worker == 2) {
      throw std::domain_error("a fault");
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
    return Step::paused;
  };
  EXPECT_THROW(perform({{{}, fail_late}}, {.seconds = 0}, 3), std::domain_error);
}

}  // namespace
}  // namespace soko::test
