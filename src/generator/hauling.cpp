// Varies a room until its boxes can be hauled far enough, and proves the level's length.
#include <algorithm>
#include <bit>
#include <utility>

#include "generator/haul.hpp"
#include "generator/room.hpp"
#include "generator/workbench.hpp"
#include "solver/route.hpp"

namespace soko::generator {
namespace {

constexpr int rooms_compared = 10;
constexpr int patience_for_hauls = 500;

class Hauling {
 public:
  explicit Hauling(Workbench& bench)
      : bench_(&bench), request_(&bench.request), terms_{bench.aim, request_->longest} {}

  Harvest run() {
    for (int room = 0; room < rooms_compared && !is_long_enough(); ++room) {
      try_room(random_room(*request_, bench_->random), 0);
    }
    Harvest harvest;
    climb(harvest);
    if (!harvest.level && is_long_enough()) {
      terms_.allows_detours = false;
      haul_.reset();
      try_room(room_, 0);
      climb(harvest);
    }
    if (harvest.level && request_->aims_at_difficulty()) {
      reshape_for_difficulty(*bench_, harvest);
    }
    return harvest;
  }

 private:
  [[nodiscard]] bool is_long_enough() const {
    return haul_ && haul_->boxes_on_goals == 0 && haul_->bound >= request_->shortest;
  }

  void try_room(Board room, int tolerance) {
    bench_->poll();
    Haul haul = haul_boxes(room, terms_, bench_->account, bench_->meter);
    if (!haul_ || haul.merit() + tolerance >= haul_->merit()) {
      room_ = std::move(room);
      haul_ = std::move(haul);
    }
  }

  void climb(Harvest& harvest) {
    Random& random = bench_->random;
    const Ticks until = bench_->meter.spent() + climb_ticks;
    for (int best = haul_->merit(), failures = 0; !is_long_enough() && !request_->has_given_goals &&
                                                  failures < patience_for_hauls &&
                                                  bench_->meter.spent() < until;) {
      Board varied = haul_->boxes_on_goals > 0 && random.below(10) == 0
                         ? with_covered_goals_moved(*request_, room_, haul_->board, random)
                         : varied_room(*request_, room_, random);
      // One time in eight a step down is allowed, and in 64 two: that leads off low summits.
      try_room(std::move(varied), std::countr_zero(random.next()) / 3);
      failures = haul_->merit() > best ? 0 : failures + 1;
      best = std::max(best, haul_->merit());
      harvest.reach = std::max(harvest.reach, haul_->boxes_on_goals == 0 ? haul_->bound : 0);
    }
    if (is_long_enough()) {
      harvest.reach = haul_->bound;
      reap(harvest);
    }
  }

  void reap(Harvest& harvest) {
    GeneratedLevel level = {
        .board = haul_->board, .optimal = Objective::pushes, .lower_bound = haul_->bound};
    bench_->set_solution(level, route(Grid(level.board), haul_->pushes, bench_->meter));
    if (!level.is_proven) {
      // Hauls are cheap, so another is a better use of time than a long proof.
      bench_->shorten(level, bench_->find_shortest(level.board, bench_->proof_work / 3));
    }
    bench_->tighten(level);
    if (bench_->accepts(level)) {
      harvest.level = std::move(level);
    }
  }

  Workbench* bench_;
  const Request* request_;
  HaulTerms terms_;
  Board room_;
  std::optional<Haul> haul_;
};

}  // namespace

Harvest by_hauling(Workbench& bench) { return Hauling(bench).run(); }

}  // namespace soko::generator
