#include "analyze/findings.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "analyze/routings.hpp"
#include "base/invariant.hpp"
#include "board/pusher.hpp"
#include "bounds/fixtures.hpp"
#include "runtime/job.hpp"

namespace soko::analyzing {
namespace {

/// With a player on every square that the moves step on.
Board trodden_by(const std::string& moves, Board board) {
  const Grid grid(board);
  Square player = grid.player();
  for (const char letter : moves) {
    player = grid.next(player, grid.heading_of(letter));
    board[grid.place_of(player)].player = true;
  }
  return board;
}

}  // namespace

template <class Predicate>
void Findings::Suspects::confirm_if(Predicate holds) {
  std::copy_if(doubtful.begin(), doubtful.end(), std::back_inserter(confirmed), holds);
  std::erase_if(doubtful, holds);
}

std::optional<std::vector<Place>> Findings::Suspects::answer() const {
  if (!doubtful.empty()) {
    return std::nullopt;
  }
  std::vector<Place> places = confirmed;
  std::sort(places.begin(), places.end(), [](Place first, Place second) {
    return std::tie(first.row, first.column) < std::tie(second.row, second.column);
  });
  return places;
}

Findings::Findings(Board board, const AnalyzeOptions& options)
    : board_(std::move(board)),
      plain_board_(with_fixtures_as_walls(board_)),
      wants_only_difficulty_(options.only_difficulty) {}

Analysis Findings::analysis() const {
  const std::scoped_lock lock(mutex_);
  Analysis analysis = known_;
  if (known_.result.status == Status::solved && !wants_only_difficulty_) {
    analysis.idle_boxes = boxes_.answer();
    analysis.spare_squares = squares_.answer();
  }
  return analysis;
}

Result Findings::best() const {
  const std::scoped_lock lock(mutex_);
  return known_.result;
}

std::vector<Place> Findings::doubtful_boxes() const {
  const std::scoped_lock lock(mutex_);
  return boxes_.doubtful;
}

std::vector<Place> Findings::doubtful_squares() const {
  const std::scoped_lock lock(mutex_);
  return squares_.doubtful;
}

bool Findings::is_complete() const {
  const std::scoped_lock lock(mutex_);
  return known_.difficulty &&
         (wants_only_difficulty_ || (boxes_.doubtful.empty() && squares_.doubtful.empty() &&
                                     known_.optimal_solutions && known_.different_solutions));
}

void Findings::begin(const Result& verdict) {
  const std::scoped_lock lock(mutex_);
  known_.result = verdict;
  known_.result.objective = Objective::pushes;
  if (verdict.status == Status::unsolvable && !wants_only_difficulty_) {
    known_.idle_boxes.emplace();
    known_.spare_squares.emplace();
    known_.optimal_solutions = "0";
    known_.different_solutions.emplace();
  } else if (verdict.status == Status::solved) {
    boxes_.doubtful = board_.boxes();
    std::erase_if(boxes_.doubtful, [&](Place box) { return !board_[box].goal; });
    const Grid grid(board_);
    for (const Square square : grid.floor()) {
      if (board_[grid.place_of(square)] == Tile{}) {
        squares_.doubtful.push_back(grid.place_of(square));
      }
    }
    known_.result.reason.clear();
    known_.result.message.clear();
    known_.result.lower_bound = 0;
    take(is_solved_at_start() ? "" : verdict.solution);
    if (intended_) {
      take(*intended_);
    }
  }
}

void Findings::set_intended(std::string moves) {
  const std::scoped_lock lock(mutex_);
  intended_ = std::move(moves);
}

void Findings::offer(const std::string& moves) {
  const std::scoped_lock lock(mutex_);
  take(moves);
}

void Findings::take(const std::string& moves) {
  const Result solved = solved_result(board_, moves);
  Result& best = known_.result;
  SOKO_ASSERT(best.lower_bound <= solved.pushes);
  if (std::tie(solved.pushes, solved.moves) < std::tie(best.pushes, best.moves)) {
    best.solution = solved.solution;
    best.pushes = solved.pushes;
    best.moves = solved.moves;
  }
  best.optimal = best.lower_bound == best.pushes;
  learn_from(solved);
}

void Findings::learn_from(const Result& solved) {
  const Board trodden = trodden_by(solved.solution, board_);
  const auto is_avoided = [&](Place place) { return !trodden[place].player; };
  boxes_.confirm_if(is_avoided);
  if (!known_.result.optimal || solved.pushes != known_.result.pushes || wants_only_difficulty_) {
    return;
  }
  squares_.confirm_if(is_avoided);
  if (intended_ && is_short_cut(solved.solution)) {
    known_.short_cut = true;
  } else if (intended_ && count_pushes(*intended_) == solved.pushes) {
    known_.short_cut = false;
  }
}

bool Findings::is_short_cut(const std::string& shortest) const {
  const Grid grid(plain_board_);
  return count_pushes(shortest) < count_pushes(*intended_) &&
         routing_key(grid, shortest) != routing_key(grid, *intended_);
}

void Findings::raise_lower_bound(std::int64_t pushes) {
  const std::scoped_lock lock(mutex_);
  if (pushes > known_.result.lower_bound) {
    known_.result.lower_bound = pushes;
    take(known_.result.solution);
  }
}

void Findings::set_difficulty(Difficulty difficulty) {
  const std::scoped_lock lock(mutex_);
  known_.difficulty = std::move(difficulty);
}

void Findings::set_solutions(std::vector<std::string> solutions) {
  const std::scoped_lock lock(mutex_);
  for (const std::string& moves : solutions) {
    take(moves);
  }
  if (intended_) {
    known_.short_cut =
        solutions.begin() != std::stable_partition(solutions.begin(), solutions.end(),
                                                   [&](auto& one) { return is_short_cut(one); });
  }
  known_.has_more_different_solutions = solutions.size() > most_different_solutions;
  solutions.resize(std::min(solutions.size(), most_different_solutions));
  known_.different_solutions = std::move(solutions);
}

void Findings::set_count(std::string digits) {
  const std::scoped_lock lock(mutex_);
  known_.optimal_solutions = std::move(digits);
}

void Findings::set_result(Result result) {
  const std::scoped_lock lock(mutex_);
  known_.result = std::move(result);
}

void Findings::rule_out_box(Place box) {
  const std::scoped_lock lock(mutex_);
  std::erase(boxes_.doubtful, box);
}

void Findings::rule_out_square(Place square) {
  const std::scoped_lock lock(mutex_);
  std::erase(squares_.doubtful, square);
}

void Findings::settle_squares(const std::vector<Place>& spare) {
  const std::scoped_lock lock(mutex_);
  squares_.confirm_if(
      [&](Place place) { return std::find(spare.begin(), spare.end(), place) != spare.end(); });
  squares_.doubtful.clear();
}

}  // namespace soko::analyzing
