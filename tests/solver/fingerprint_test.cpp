// The work of the whole portfolios, on fixed levels. A change that only tidies or speeds up must
// leave these numbers, and so must every compiler and processor. A change to a search brings a new
// one, with its counts of levels solved, and a new `revision_of_working_state` if it is the
// solver's.
#include <gtest/gtest.h>

#include "optimal/yardsticks.hpp"
#include "soko/optimize.hpp"
#include "solver/checks.hpp"
#include "support/files.hpp"

namespace soko::test {
namespace {

class Fingerprint {
 public:
  void add(const Result& result) {
    work_ += result.work;
    for (const std::uint64_t number :
         {result.work, static_cast<std::uint64_t>(result.lower_bound.value_or(0))}) {
      value_ = mix(value_ + number);
    }
    for (const char letter : result.solution) {
      value_ = mix(value_ + static_cast<unsigned char>(letter));
    }
  }
  [[nodiscard]] std::string text() const {
    return std::to_string(work_) + " units, " + std::to_string(value_);
  }

 private:
  std::uint64_t work_ = 0;
  std::uint64_t value_ = 0;
};

/// From a tiny board to one that needs wide bitboards.
constexpr std::array<LevelShape, 4> shapes_of_each_size = {
    {{10, 10, 22, 10}, {14, 14, 45, 10}, {20, 20, 90, 12}, {26, 26, 130, 12}}};

TEST(Fingerprints, OfSolving) {
  Random random(1);
  Fingerprint fingerprint;
  for (const LevelShape& shape : shapes_of_each_size) {
    for (int round = 0; round < 2; ++round) {
      fingerprint.add(solve(solvable_level(random, shape), within(150'000)));
    }
  }
  fingerprint.add(solve(crowded_level(), within(50'000)));
  for (int round = 0; round < 20; ++round) {
    fingerprint.add(solve(two_room_level(random), within(150'000)));
  }
  EXPECT_EQ(fingerprint.text(), "97280 units, 811859833089855038");
}

TEST(Fingerprints, OfProving) {
  Random random(2);
  Fingerprint fingerprint;
  for (const Objective objective : all_objectives) {
    SolveOptions options = within(40'000);
    options.optimal = objective;
    fingerprint.add(solve(warehouse_level(random, 7, 7, 4), options));
    fingerprint.add(solve(solvable_level(random, shapes_of_each_size[1]), options));
    fingerprint.add(solve(warehouse_level(random, 11, 9, 8), options));
    fingerprint.add(solve(solvable_level(random, {26, 26, 8, 25}), options));
  }
  EXPECT_EQ(fingerprint.text(), "174258 units, 12525985024022323700");
}

// Levels from a seed are too easy for the engines that begin late.
TEST(Fingerprints, OfHardLevels) {
  SKIP_WITHOUT_SHARED();
  const std::vector<DrawnLevel> levels = read_levels(shared_path("levels/suite/xsokoban.xsb"));
  SolveOptions options = within(600'000);
  Fingerprint fingerprint;
  fingerprint.add(solve(levels.at(28).board, options));
  options.optimal = Objective::pushes;
  fingerprint.add(solve(levels.at(15).board, options));
  EXPECT_EQ(fingerprint.text(), "1200266 units, 15266921810267209285");
}

TEST(Fingerprints, OfOptimizing) {
  Random random(3);
  Fingerprint fingerprint;
  for (const Objective objective : {Objective::moves, Objective::pushes}) {
    for (const LevelShape& shape : {LevelShape{8, 8, 5, 15}, LevelShape{14, 14, 16, 20}}) {
      const PulledLevel level = pulled_level(random, shape);
      OptimizeOptions options;
      options.objective = objective;
      options.limits = within(100'000).limits;
      fingerprint.add(optimize(level.board, level.solution, options));
    }
  }
  EXPECT_EQ(fingerprint.text(), "122242 units, 3758326147120449087");
}

}  // namespace
}  // namespace soko::test
