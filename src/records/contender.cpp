#include "records/contender.hpp"

#include <algorithm>
#include <cmath>

#include "board/ranking.hpp"
#include "formats/moves/stored_moves.hpp"
#include "formats/text/strings.hpp"
#include "soko/games.hpp"
#include "soko/optimize.hpp"
#include "soko/results.hpp"
#include "soko/text.hpp"
#include "soko/transform.hpp"

namespace soko::records {

Contender::Contender(const Level& level, const RecordsOptions& options,
                     std::vector<std::string>& warnings)
    : options_(&options),
      board_(level.board),
      records_{level.number, level.title, board_hash(level.board)},
      floors_(options.objectives.size()) {
  records_.improved_by.resize(options.objectives.size());
  if (const std::optional<Fault> fault = level.fault ? level.fault : find_fault(board_)) {
    last_ = {.status = Status::invalid, .reason = fault->reason, .message = fault->message};
  } else {
    tidings_ = formats::noted_tidings(level);
    for (const formats::KeptSolution& solution : formats::kept_solutions(level)) {
      if (!formats::solves(solution.replay)) {
        warnings.push_back("level " + std::to_string(level.number) + ": passed over " +
                           solution.origin + ": " + solution.replay.message);
      }
      take(solution, "");
    }
  }
  if (tidings_.is_unsolvable) {
    last_ = {.status = Status::unsolvable, .message = "an earlier run has proven it"};
  }
  records_.before = bests();
  gains_ = 0;
}

void Contender::borrow(const Level& other, const std::string& source,
                       std::vector<std::string>& warnings) {
  Level fitted = {.board = board_};
  if (last_.status == Status::invalid || !take_games(fitted, other)) {
    return;
  }
  for (Game& game : fitted.games) {
    if (!stands_for_solution(game, board_)) {
      continue;
    }
    if (!formats::is_sokos_own(game)) {
      remove_result_marks(game.notes);
      if (!formats::has(game.notes, "Source: ")) {
        formats::add_line(game.notes, "Source: " + printable_line(source));
      }
    }
    const formats::KeptSolution solution =
        formats::kept_solutions({board_, "", "", "", {game}}).front();
    if (!formats::solves(solution.replay)) {
      warnings.push_back(source + ": level " + std::to_string(other.number) + ": passed over \"" +
                         game.title + "\": " + solution.replay.message);
      continue;
    }
    if (!formats::is_sokos_own(game)) {
      tidings_.borrowed.push_back(game);
    }
    take(solution, source);
  }
}

void Contender::take(const std::string& moves) {
  const formats::KeptSolution solution = {verify(board_, moves)};
  const std::scoped_lock lock(mutex_);
  take(solution, "soko");
}

void Contender::take(const formats::KeptSolution& solution, const std::string& finder) {
  const std::vector<Objective>& objectives = options_->objectives;
  const bool is_first = tidings_.found.empty();
  if (!formats::solves(solution.replay)) {
    return;
  }
  tidings_.found.resize(objectives.size());
  tidings_.is_unsolvable = false;
  for (std::size_t i = 0; i < objectives.size(); ++i) {
    formats::KeptSolution& best = tidings_.found[i];
    if (!formats::is_record(solution.replay, is_first ? nullptr : &best, objectives[i])) {
      continue;
    }
    // A note that says otherwise was wrong.
    if (!is_first && !finder.empty() &&
        rank_of(solution.replay.metrics, objectives[i]).front() <
            rank_of(best.replay.metrics, objectives[i]).front()) {
      std::erase_if(tidings_.proven, [&](Objective proven) {
        return without_second_part(proven) == without_second_part(objectives[i]);
      });
    }
    best = {solution.replay, finder == "soko" ? best.origin : solution.origin};
    records_.improved_by[i] = finder;
    ++gains_;
  }
}

bool Contender::is_proven(Objective objective) const {
  return std::any_of(tidings_.proven.begin(), tidings_.proven.end(), [&](Objective proven) {
    return proven == objective || without_second_part(proven) == objective;
  });
}

bool Contender::is_open() const {
  const std::scoped_lock lock(mutex_);
  const Limits& own = options_->limits;
  const std::vector<Objective>& objectives = options_->objectives;
  return last_.status != Status::invalid && !tidings_.is_unsolvable && !is_exhausted_ &&
         (own.seconds <= 0 || last_.seconds < own.seconds) &&
         (own.work == 0 || last_.work < own.work) &&
         !std::all_of(objectives.begin(), objectives.end(),
                      [&](Objective objective) { return is_proven(objective); });
}

// Long solutions, and those far above their bound, have most to lose. A level that has long been
// tried in vain is likely to need as long again.
double Contender::promise(std::uint64_t least_work) const {
  const std::scoped_lock lock(mutex_);
  constexpr double worth_of_first_solution = 30;
  double room = tidings_.found.empty() ? worth_of_first_solution : 0;
  for (std::size_t i = 0; i < tidings_.found.size(); ++i) {
    const Objective objective = options_->objectives[i];
    const std::int64_t length = rank_of(tidings_.found[i].replay.metrics, objective).front();
    room += is_proven(objective) ? 0 : std::sqrt(static_cast<double>(1 + length - floors_[i]));
  }
  return room / static_cast<double>(tidings_.work_in_vain + least_work);
}

Search Contender::start_turn(Limits limits) {
  const auto least = [](auto turn, auto left) { return turn > 0 ? std::min(turn, left) : left; };
  if (const double own = options_->limits.seconds; own > 0) {
    limits.seconds = least(limits.seconds, own - last_.seconds);
  }
  if (const std::uint64_t own = options_->limits.work; own > 0) {
    limits.work = least(limits.work, own - last_.work);
  }
  OptimizeOptions options = {options_->objectives.front(), limits};
  {
    const std::scoped_lock lock(mutex_);
    gains_before_turn_ = gains_;
    // Night after night, each turn must try something else.
    options.seed = options_->seed + tidings_.work_in_vain + last_.work;
    options.proven = tidings_.proven;
    for (const formats::KeptSolution& best : tidings_.found) {
      options.solutions.push_back(best.replay.moves);
    }
  }
  if (options.solutions.empty()) {
    // A checkpoint is gone on from exactly only with the seed that it was made with.
    const std::uint64_t seed = options_->checkpoint.empty() ? options.seed : options_->seed;
    return start_solving(board_,
                         {.limits = limits, .seed = seed, .checkpoint = options_->checkpoint});
  }
  options.also.assign(options_->objectives.begin() + 1, options_->objectives.end());
  options.checkpoint = options_->checkpoint;
  options.on_solution = [this](const std::string& moves) { take(moves); };
  return start_optimizing(board_, options.solutions.front(), options);
}

void Contender::end_turn(const Result& result) {
  if (result.status == Status::solved) {
    take(result.solution);
  }
  const std::scoped_lock lock(mutex_);
  for (std::size_t i = 0; i < result.bests.size(); ++i) {
    const Result& best = result.bests[i];
    floors_[i] = std::max(floors_[i], best.lower_bound.value_or(0));
    if (best.optimal && !is_proven(options_->objectives[i])) {
      tidings_.proven.push_back(options_->objectives[i]);
    }
  }
  const bool has_only_solved = result.status == Status::solved && result.bests.empty();
  const bool met_limit = result.reason == "time_limit" || result.reason == "work_limit" ||
                         result.reason == "cancelled";
  is_exhausted_ = !has_only_solved && !met_limit;
  tidings_.is_unsolvable = result.status == Status::unsolvable;
  tidings_.work_in_vain = has_only_solved || !met_limit ? 0
                          : gains_ > gains_before_turn_ ? result.work / 2
                                                        : tidings_.work_in_vain + result.work;
  last_ = {.status = result.status,
           .reason = result.reason,
           .message = result.message,
           .seconds = last_.seconds + result.seconds,
           .work = last_.work + result.work};
  ++turns_;
}

std::uint64_t Contender::changes() const {
  const std::scoped_lock lock(mutex_);
  return gains_ + tidings_.borrowed.size() + tidings_.proven.size();
}

bool Contender::has_improved() const {
  const std::scoped_lock lock(mutex_);
  return gains_ > 0;
}

void Contender::note_in(Level& level) const {
  const std::scoped_lock lock(mutex_);
  if (last_.status != Status::invalid) {
    formats::note_tidings(level, tidings_, options_->objectives);
  }
}

std::vector<Result> Contender::bests() const {
  std::vector<Result> all(options_->objectives.size(), last_);
  for (std::size_t i = 0; i < all.size(); ++i) {
    all[i].objective = options_->objectives[i];
    if (!tidings_.found.empty()) {
      const Replay& best = tidings_.found[i].replay;
      take_solution(all[i], best);
      all[i].box_lines = best.metrics.box_lines;
      all[i].optimal = is_proven(options_->objectives[i]);
      all[i].lower_bound = all[i].optimal   ? rank_of(best.metrics, options_->objectives[i]).front()
                           : floors_[i] > 0 ? std::optional(floors_[i])
                                            : std::nullopt;
    }
  }
  return all;
}

LevelRecords Contender::report() const {
  const std::scoped_lock lock(mutex_);
  LevelRecords records = records_;
  records.after = bests();
  for (Result& result : records.after) {
    if (result.status == Status::unknown && turns_ == 0) {
      result.reason = "time_limit";
      result.message = "the run ended before its turn";
    }
  }
  return records;
}

}  // namespace soko::records
