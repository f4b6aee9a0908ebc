#include "optimizer/standings.hpp"

#include <algorithm>
#include <stdexcept>

#include "board/ranking.hpp"

namespace soko::optimizer {
namespace {

constexpr std::array first_parts = {Objective::moves, Objective::pushes, Objective::box_lines};
constexpr std::string_view step_letters = "lurdLURD";

std::size_t place_of(Objective objective) {
  return static_cast<std::size_t>(
      std::find(first_parts.begin(), first_parts.end(), without_second_part(objective)) -
      first_parts.begin());
}

}  // namespace

void Standings::post(Replay solution) {
  const auto posted = std::make_shared<const Replay>(std::move(solution));
  std::unique_lock lock(mutex_);
  bool is_best = false;
  for (const Objective objective : first_parts) {
    std::shared_ptr<const Replay>& best = bests_[place_of(objective)];
    if (!best || rank_of(posted->metrics, objective) < rank_of(best->metrics, objective)) {
      best = posted;
      is_best = true;
    }
  }
  lock.unlock();
  if (is_best && on_best_) {
    on_best_(posted->moves);
  }
}

void Standings::post(const std::string& moves) {
  Replay replay = verify(board_, moves);
  if (replay.outcome != Replay::Outcome::solved) {
    throw std::logic_error("a search found moves that do not replay: " + replay.message);
  }
  post(std::move(replay));
}

std::shared_ptr<const Replay> Standings::best(Objective objective) const {
  const std::scoped_lock lock(mutex_);
  return bests_[place_of(objective)];
}

std::int64_t Standings::ceiling(Objective objective) const {
  const std::scoped_lock lock(mutex_);
  return rank_of(bests_[place_of(objective)]->metrics, objective).front();
}

void Standings::raise_floor(Objective objective, std::int64_t floor) {
  const std::scoped_lock lock(mutex_);
  floors_[place_of(objective)] = std::max(floors_[place_of(objective)], floor);
}

std::int64_t Standings::floor(Objective objective) const {
  const std::scoped_lock lock(mutex_);
  return floors_[place_of(objective)];
}

void teach_solution(Lessons& lessons, const std::string& moves) {
  std::vector<std::int64_t> steps;
  steps.reserve(moves.size());
  for (const char letter : moves) {
    steps.push_back(static_cast<std::int64_t>(step_letters.find(letter)));
  }
  lessons.add("solution", steps);
}

std::vector<std::string> solutions_in(const Lessons& lessons, const Board& board) {
  std::vector<std::string> solutions;
  lessons.for_each("solution", 0, [&](Lessons::Numbers steps) {
    std::string& moves = solutions.emplace_back();
    for (const std::int64_t step : steps) {
      moves += step_letters[static_cast<std::size_t>(step) % step_letters.size()];
    }
    if (verify(board, moves).outcome != Replay::Outcome::solved) {
      throw BadCheckpoint("has a solution that does not solve the level");
    }
  });
  return solutions;
}

}  // namespace soko::optimizer
