// Shortening a solution, or a stretch of any game.
#include "soko/optimize.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "base/wording.hpp"
#include "board/ranking.hpp"
#include "optimal/shorten_job.hpp"

namespace soko {
namespace {

/// How many of the moves it takes to make so many pushes.
std::size_t moves_through_push(const std::string& moves, std::int64_t pushes) {
  std::size_t count = 0;
  for (; pushes > 0; ++count) {
    pushes -= moves[count] < 'a' ? 1 : 0;
  }
  return count;
}

/// The level whose solutions lead from one position to the boxes of the other.
Board level_between(Board start, const Board& end) {
  for (int row = 0; row < start.height(); ++row) {
    for (int column = 0; column < start.width(); ++column) {
      start[{row, column}].goal = end[{row, column}].box;
    }
  }
  return start;
}

/// Shortens a part of a game, and speaks of the whole.
class ShorteningJob final : public Job {
 public:
  /// For all of a level's solutions.
  explicit ShorteningJob(std::unique_ptr<Job> whole) : part_(std::move(whole)) {}

  ShorteningJob(const Board& board, const Replay& game, const OptimizeOptions& options)
      : board_(board), objective_(options.objective), end_(game.board) {
    const std::string& moves = game.moves;
    const std::size_t first =
        options.pushes ? moves_through_push(moves, options.pushes->first - 1) : 0;
    const std::size_t last = options.pushes && options.pushes->last != 0
                                 ? moves_through_push(moves, options.pushes->last)
                                 : moves.size();
    before_ = moves.substr(0, first);
    after_ = moves.substr(last);
    const Board end = verify(board, moves.substr(0, last)).board;
    const Board level = level_between(verify(board, before_).board, end);
    const bool may_end_anywhere = after_.empty() && game.outcome == Replay::Outcome::solved;
    part_ =
        make_shorten_job(level, {verify(level, moves.substr(first, last - first))},
                         {options.objective, options.limits, options.seed, options.also},
                         may_end_anywhere ? std::nullopt : std::optional(end.players().front()));
  }

  Search::Step advance() override { return part_->advance(); }
  void cancel() override { part_->cancel(); }
  [[nodiscard]] bool has_long_steps() const override { return part_->has_long_steps(); }
  [[nodiscard]] std::uint64_t work() const override { return part_->work(); }

  [[nodiscard]] Progress progress() const override {
    Progress progress = part_->progress();
    if (board_) {
      const Replay game = game_with(progress.best_solution);
      progress.lower_bound.reset();
      progress.best_length = rank_of(game.metrics, objective_).front();
      progress.best_solution = game.moves;
    }
    return progress;
  }

  /// Time and work are those of the whole run.
  [[nodiscard]] Result result() const override {
    Result result = part_->result();
    for (Result& best : result.bests) {
      best.seconds = result.seconds;
      best.work = result.work;
      speak_of_game(best);
    }
    speak_of_game(result);
    return result;
  }

 private:
  [[nodiscard]] Replay game_with(const std::string& part) const {
    Replay game = verify(*board_, before_ + part + after_);
    if (game.outcome != Replay::Outcome::solved && (game.first_illegal || game.board != end_)) {
      throw std::logic_error("a shortened game does not end in the same position");
    }
    return game;
  }

  void speak_of_game(Result& result) const {
    if (!board_ || result.status != Status::solved) {
      return;
    }
    const Replay game = game_with(result.solution);
    take_solution(result, game);
    result.box_lines = game.metrics.box_lines;
    result.optimal = false;
    result.lower_bound.reset();
    if (game.outcome != Replay::Outcome::solved) {
      result.status = Status::unknown;
      result.reason = unfinished_game;
      result.message = game.message;
    }
  }

  std::optional<Board> board_;  // Only for a part.
  Objective objective_ = Objective::moves;
  Board end_;
  std::string before_;
  std::string after_;
  std::unique_ptr<Job> part_;
};

}  // namespace

Search start_optimizing(const Board& board, std::string_view solution,
                        const OptimizeOptions& options) {
  const auto refused = [&](std::string reason, std::string message) {
    return Search(make_finished_job({.status = Status::invalid,
                                     .objective = options.objective,
                                     .reason = std::move(reason),
                                     .message = std::move(message)}));
  };
  std::vector<Replay> given = {verify(board, solution)};
  const Replay::Outcome outcome = given.front().outcome;
  const bool is_unfinished = outcome == Replay::Outcome::unfinished;
  if (options.pushes && (is_unfinished || outcome == Replay::Outcome::solved)) {
    const std::int64_t all = given.front().metrics.pushes;
    const std::int64_t first = options.pushes->first;
    const std::int64_t last = options.pushes->last == 0 ? all : options.pushes->last;
    if (first < 1 || last < first || last > all) {
      return refused("bad_stretch", "the moves have " + count_of(all, "push", "pushes") +
                                        ", so there is no stretch from " + std::to_string(first) +
                                        " to " + std::to_string(last));
    }
    return Search(std::make_unique<ShorteningJob>(board, given.front(), options));
  }
  if (options.unfinished && is_unfinished) {
    return Search(std::make_unique<ShorteningJob>(board, given.front(), options));
  }
  for (const std::string& other : options.solutions) {
    given.push_back(verify(board, other));
  }
  for (const Replay& replay : given) {
    if (replay.outcome != Replay::Outcome::solved) {
      return refused(replay.reason, replay.message);
    }
  }
  return Search(std::make_unique<ShorteningJob>(make_shorten_job(board, given, options)));
}

Result optimize(const Board& board, std::string_view solution, const OptimizeOptions& options,
                int threads) {
  return start_optimizing(board, solution, options).run(threads);
}

}  // namespace soko
