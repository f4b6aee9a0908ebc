#include "generator/workbench.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "generator/survey.hpp"
#include "optimal/optimal_job.hpp"
#include "optimizer/optimize_job.hpp"
#include "soko/analyze.hpp"

namespace soko::generator {
namespace {

constexpr std::uint64_t proof_bytes = 512 << 20;

constexpr std::uint64_t usual_proof_work = 300'000;

/// Most proofs and climbs are quick or hopeless, but a hard request may have no quick ones. So
/// every fourth attempt may take four times as long, and every sixteenth four times that.
std::uint64_t persistence_of(std::uint64_t number) {
  return std::uint64_t{number % 4 == 3 ? 4U : 1U} * (number % 16 == 15 ? 4U : 1U);
}

/// Memory that is held in one pool, on behalf of a search that draws on another.
class Reservation {
 public:
  explicit Reservation(MemoryPool& pool) : pool_(&pool) {}
  Reservation(const Reservation&) = delete;
  Reservation& operator=(const Reservation&) = delete;
  ~Reservation() { pool_->give_back(bytes_); }

  void raise_to(std::uint64_t bytes) {
    if (bytes > bytes_ && !pool_->take(bytes - bytes_)) {
      throw OutOfMemory();
    }
    bytes_ = std::max(bytes_, bytes);
  }

 private:
  MemoryPool* pool_;
  std::uint64_t bytes_ = 0;
};

}  // namespace

Workbench::Workbench(const Request& wanted, std::uint64_t attempt,
                     const std::shared_ptr<MemoryPool>& memory, const std::function<void()>& check)
    : request(wanted),
      poll(check),
      number(attempt),
      random(mix(mix(request.seed) + number)),
      aim(request.lowest_aim +
          static_cast<int>(random.below(request.highest_aim - request.lowest_aim + 1))),
      persistence(persistence_of(number)),
      proof_work(usual_proof_work * persistence),
      budget({.seconds = 0, .memory = memory}),
      meter(budget),
      account(*memory) {}

void Workbench::set_solution(GeneratedLevel& level, const std::string& solution) {
  meter.spend(50 * (solution.size() + (request.width * request.height)));
  Replay replay = verify(level.board, solution);
  if (replay.outcome != Replay::Outcome::solved) {
    throw std::logic_error("the generator found moves that do not replay: " + replay.message);
  }
  level.solution = std::move(replay.moves);
  level.metrics = replay.metrics;
  level.is_proven = length_of(level) == level.lower_bound;
}

void Workbench::tighten(GeneratedLevel& level) {
  Draft draft = Survey::tightened(level.board, level.solution, *this);
  level.board = std::move(draft.board);
  set_solution(level, draft.solution);
}

std::int64_t Workbench::length_of(const GeneratedLevel& level) const {
  return request.measure == Objective::moves ? level.metrics.moves : level.metrics.pushes;
}

bool Workbench::starts_idly(const std::string& solution) const {
  return !request.is_loose && !request.harder_than &&
         solution.find_first_of("LURD") > std::size_t{most_first_steps};
}

bool Workbench::accepts(const GeneratedLevel& level) const {
  const bool is_on_goal = level.board[level.board.players().front()].goal;
  return (request.player_may_start_on_goal || !is_on_goal) && !starts_idly(level.solution) &&
         (level.is_proven || request.keeps_unproven) && length_of(level) >= request.shortest &&
         length_of(level) <= request.longest;
}

Result Workbench::run(const std::function<Search(const Limits&)>& start, std::uint64_t work) {
  // A search changes course as its pool fills. In the shared pool, the memory limit and the other
  // threads would decide which levels a seed gives.
  const auto own_pool = std::make_shared<MemoryPool>(proof_bytes);
  Reservation reservation(budget.memory());
  Search search = start({.seconds = 0, .work = work, .memory = own_pool});
  while (search.advance() != Search::Step::finished) {
    reservation.raise_to(2 * own_pool->used());  // The next slice may double a table.
    poll();
  }
  Result result = search.result();
  meter.spend(result.work * ticks_per_work_unit);
  return result;
}

Result Workbench::find_shortest(const Board& board, std::uint64_t work) {
  return run(
      [&](const Limits& limits) {
        return Search(make_optimal_job(board, request.measure, limits));
      },
      work);
}

void Workbench::shorten(GeneratedLevel& level, const Result& shortest) {
  const auto take_if_shorter = [&](const Result& result) {
    const std::int64_t length = request.measure == Objective::moves ? result.moves : result.pushes;
    if (result.status == Status::solved && length <= length_of(level)) {
      set_solution(level, result.solution);
    }
    level.is_proven = length_of(level) == level.lower_bound;
  };
  level.lower_bound = std::max(level.lower_bound, shortest.lower_bound.value_or(0));
  take_if_shorter(shortest);
  if (!level.is_proven) {
    constexpr std::uint64_t polish_work = 50'000;
    take_if_shorter(run(
        [&](const Limits& limits) {
          return Search(make_optimize_job(level.board, level.solution, {request.measure, limits}));
        },
        polish_work));
  }
}

std::optional<double> Workbench::difficulty_of(const Board& board, const std::string& solution) {
  std::optional<AnalysisView> view;
  run(
      [&](const Limits& limits) -> Search {
        AnalysisSearch search = start_analyzing(board, {limits, solution, true});
        view = search.view();
        return static_cast<Search&&>(search);
      },
      0);
  const std::optional<Difficulty> difficulty = view->analysis().difficulty;
  return difficulty ? std::optional(difficulty->score) : std::nullopt;
}

}  // namespace soko::generator
