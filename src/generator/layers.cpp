// Digs a room, takes the best level that a backward search finds in it, and alters the room for as
// long as that brings the level nearer to the request, or makes it more interesting.
#include <algorithm>
#include <bit>
#include <tuple>
#include <utility>

#include "generator/room.hpp"
#include "generator/survey.hpp"
#include "generator/workbench.hpp"

namespace soko::generator {
namespace {

/// How many variations of a room may fail to improve it, before and after it is within the range.
constexpr int patience_below_range = 250;
constexpr int patience_within_range = 120;
/// What may be spent on bringing a level to a difficulty, in one attempt.
constexpr Ticks rated_ticks = 300'000'000;
/// A level of less merit than the best is still rated, if it lacks no more than this. The longer
/// a climb is stuck, the more it may lack.
constexpr int rating_slack = 15;
/// Worse than that of any level.
constexpr int no_level_miss = 1'000'000;
constexpr double unrated_miss = 1e9;

/// What may be spent on the merit of a level that is in range. Levels for a data set must come
/// quickly, and those of a collection are few. A search's cost grows steeply with the boxes.
Ticks polish_ticks_for(const Request& request) {
  const auto boxes = static_cast<Ticks>(std::min(request.boxes, 6));
  const Ticks unit = 8000 * boxes * boxes * boxes;
  if (request.ramp) {
    return rated_ticks / 2;
  }
  return unit * (request.aims_at_difficulty() ? 20 : (request.has_range ? 1 : 200));
}

struct Candidate {
  std::shared_ptr<Survey> survey;
  Survey::Start start = 0;
  /// Nothing if every position has a box on a goal.
  std::optional<Draft> draft;
  bool is_finished = false;
  /// How far it is from the lengths aimed at, or else from having a level at all.
  int length_miss = 0;
  std::optional<double> difficulty;
  double difficulty_miss = 0;
  int merit = 0;

  [[nodiscard]] std::tuple<int, double, int> rank() const {
    return {-length_miss, -difficulty_miss, merit};
  }
};

class Layering {
 public:
  explicit Layering(Workbench& bench)
      : bench_(&bench),
        request_(&bench.request),
        counts_moves_(request_->measure == Objective::moves),
        least_(request_->has_range || request_->is_loose
                   ? std::max(request_->shortest, bench.aim - (bench.aim / 6))
                   : request_->shortest),
        most_(request_->has_range || request_->is_loose
                  ? std::min(request_->longest, bench.aim + (bench.aim / 6))
                  : request_->highest_aim),
        most_pushes_(counts_moves_ && !request_->has_given_goals
                         ? std::max(most_ / 2, request_->boxes)
                         : most_) {}

  Harvest run() {
    best_ = candidate_in(Survey::of(random_room(*request_, bench_->random), *bench_));
    rate(best_);
    std::optional<GeneratedLevel> level = climb();
    if (!level && counts_moves_ && is_in_range(best_)) {
      // The fewest moves were well below those of the solution with the fewest pushes.
      proves_each_step_ = true;
      rate(best_);
      level = climb();
    }
    return {.level = std::move(level), .reach = reach_};
  }

 private:
  [[nodiscard]] int length_of(const Draft& draft) const {
    return counts_moves_ ? static_cast<int>(draft.solution.size()) : draft.pushes;
  }

  /// What the player's place can still add.
  [[nodiscard]] int slack_of(const Candidate& candidate) const {
    return counts_moves_ && !candidate.is_finished ? request_->first_steps() : 0;
  }

  [[nodiscard]] int miss_of(const Candidate& candidate, int least, int most) const {
    const int length = length_of(*candidate.draft);
    return std::max({0, least - length - slack_of(candidate), length - most});
  }

  [[nodiscard]] bool is_in_range(const Candidate& candidate) const {
    return candidate.draft && miss_of(candidate, request_->shortest, request_->longest) == 0;
  }

  std::optional<GeneratedLevel> climb() {
    const Ticks until =
        request_->aims_at_difficulty() ? rated_ticks * bench_->persistence : climb_ticks;
    auto record = best_.rank();
    for (int failures = 0; bench_->meter.spent() < until && !is_done(failures);) {
      Candidate next = varied(failures);
      if (is_worth_rating(next, failures)) {
        rate(next);
      }
      failures = next.rank() > record ? 0 : failures + 1;
      record = std::max(record, next.rank());
      if (next.rank() >= best_.rank() || is_fair_setback(next)) {
        best_ = std::move(next);
      }
    }
    if (!is_in_range(best_)) {
      return std::nullopt;
    }
    finish(best_);
    return proven(best_);
  }

  /// A small step down now and then leads a level that is too short off a low summit.
  bool is_fair_setback(const Candidate& next) {
    const int tolerance = std::countr_zero(bench_->random.next()) * (1 + (most_ / 200));
    return next.draft && !is_in_range(best_) && !proves_each_step_ &&
           next.length_miss <= best_.length_miss + tolerance;
  }

  [[nodiscard]] bool is_done(int failures) {
    if (!is_in_range(best_) || best_.difficulty_miss > 0 || best_.length_miss >= no_level_miss) {
      return failures >= patience_below_range * (is_in_range(best_) ? 1 : 2);
    }
    if (in_range_since_ == 0) {
      in_range_since_ = bench_->meter.spent();
    }
    if (request_->is_loose || request_->has_given_goals) {
      return best_.length_miss == 0 || failures >= 2;
    }
    const bool seeks_changes = !request_->has_range && !request_->aims_at_difficulty();
    return failures >= patience_within_range * (request_->ramp ? 3 : 1) ||
           (seeks_changes && best_.draft->box_changes >= request_->box_changes_sought()) ||
           bench_->meter.spent() - in_range_since_ >
               polish_ticks_for(*request_) * (best_.length_miss > 0 ? 4 : 1);
  }

  Candidate varied(int failures) {
    if (request_->has_given_goals) {
      return candidate_in(best_.survey);
    }
    Random& random = bench_->random;
    Board room = best_.survey->room();
    if (!best_.draft && random.below(4) != 0) {
      room = with_covered_goals_moved(*request_, room, best_.survey->least_covered(), random);
    } else if (!best_.draft || !request_->is_tight) {
      room = varied_room(*request_, room, random);
    } else {
      room = widened_room(*request_, room_of(best_.draft->board), random);
      // A level that stays too short may need much more room.
      for (int more = is_in_range(best_) ? 0 : std::min(failures / 20, 6); more > 0; --more) {
        room = random.below(2) == 0 ? widened_room(*request_, std::move(room), random) : room;
      }
      for (std::uint32_t changes = 1 + random.below(2); changes > 0; --changes) {
        room = varied_room(*request_, room, random);
      }
    }
    return candidate_in(Survey::of(std::move(room), *bench_));
  }

  Candidate candidate_in(std::shared_ptr<Survey> survey, bool may_look_again = true) {
    if (survey != best_.survey) {
      survey->search(most_pushes_);
    }
    Candidate candidate = {.survey = std::move(survey)};
    if (request_->aims_at_difficulty()) {
      candidate.difficulty_miss = unrated_miss;
    }
    choose_start(candidate);
    if (!candidate.draft) {
      const Board position = candidate.survey->least_covered();
      const std::vector<Place> boxes = position.boxes();
      candidate.length_miss = no_level_miss + static_cast<int>(std::count_if(
                                                  boxes.begin(), boxes.end(),
                                                  [&](Place box) { return position[box].goal; }));
      return candidate;
    }
    if (!candidate.draft->is_exact && request_->is_tight && may_look_again) {
      // What is left of the room may be small enough to search through.
      return candidate_in(Survey::of(room_of(candidate.draft->board), *bench_), false);
    }
    weigh(candidate);
    return candidate;
  }

  void choose_start(Candidate& candidate) {
    Survey& survey = *candidate.survey;
    int most_pushes = most_pushes_;
    if (best_.draft && best_.difficulty > request_->most_difficulty.value_or(unrated_miss)) {
      most_pushes = request_->boxes + static_cast<int>(bench_->random.below(best_.draft->pushes));
    }
    // The attempts in one fixed room would all choose alike.
    const int noise = request_->has_given_goals
                          ? 3 + static_cast<int>(std::min<std::uint64_t>(bench_->number, 1000))
                          : (request_->is_loose ? 8 : 2);
    for (int tries = 0; tries < 4; ++tries) {
      const bool is_short = best_.draft && length_of(*best_.draft) + slack_of(best_) < least_;
      const int fewest =
          !counts_moves_ ? least_ : (is_short ? best_.draft->pushes + 1 : least_ / 4);
      const std::optional<Survey::Start> start = survey.choose(fewest, most_pushes, noise);
      if (!start) {
        return;
      }
      candidate.start = *start;
      const Draft& draft = candidate.draft.emplace(survey.draft(*start));
      const int length = length_of(draft);
      reach_ = std::max(reach_, length);
      if (length <= most_) {
        if (length < least_ && survey.depth() == most_pushes_) {
          most_pushes_ = std::min(most_, most_pushes_ + 1 + (most_pushes_ / 4));
        }
        return;
      }
      most_pushes = static_cast<int>(std::int64_t{draft.pushes} * most_ / length);
    }
  }

  void weigh(Candidate& candidate) const {
    const Draft& draft = *candidate.draft;
    candidate.length_miss =
        miss_of(candidate, least_, most_) + (is_in_range(candidate) ? 0 : most_);
    candidate.merit = draft.interest + (4 * draft.box_changes);
    if (request_->is_tight) {
      // Where the difficulty is given, looks are most of what is left to choose by.
      candidate.merit -= (request_->aims_at_difficulty() ? 12 : 1) * untidiness_of(draft.board);
    }
  }

  /// A rating costs far more than a search, and mostly rises and falls with the interest.
  [[nodiscard]] bool is_worth_rating(const Candidate& next, int failures) const {
    if (!next.draft || next.length_miss > best_.length_miss) {
      return false;
    }
    if (!request_->aims_at_difficulty()) {
      return next.rank() >= best_.rank();
    }
    if (!best_.difficulty || next.length_miss < best_.length_miss) {
      return true;
    }
    if (next.draft->board == best_.draft->board) {
      return false;
    }
    return *best_.difficulty > request_->most_difficulty.value_or(unrated_miss) ||
           next.merit + (best_.difficulty_miss > 0 ? rating_slack + (failures / 4) : -1) >=
               best_.merit;
  }

  void rate(Candidate& candidate) {
    if (proves_each_step_) {
      finish(candidate);
      const Result shortest = bench_->find_shortest(candidate.draft->board, bench_->proof_work / 8);
      if (!shortest.optimal || bench_->starts_idly(shortest.solution)) {
        candidate.length_miss = no_level_miss;
        return;
      }
      candidate.draft->solution = shortest.solution;
      weigh(candidate);
    }
    if (!request_->aims_at_difficulty() || !is_in_range(candidate)) {
      return;
    }
    finish(candidate);
    weigh(candidate);
    candidate.difficulty = bench_->difficulty_of(candidate.draft->board, candidate.draft->solution);
    if (candidate.difficulty) {
      candidate.difficulty_miss = request_->miss_of(*candidate.difficulty);
    }
  }

  void finish(Candidate& candidate) {
    if (std::exchange(candidate.is_finished, true)) {
      return;
    }
    int steps = static_cast<int>(bench_->random.below(request_->first_steps() + 1));
    if (counts_moves_) {
      const int length = length_of(*candidate.draft);
      steps = std::clamp(steps, request_->shortest - length, request_->longest - length);
      steps = std::clamp(steps, 0, request_->first_steps());
    }
    candidate.draft = candidate.survey->finished(candidate.start, steps);
  }

  std::optional<GeneratedLevel> proven(const Candidate& candidate) {
    const Draft& draft = *candidate.draft;
    GeneratedLevel level = {.board = draft.board,
                            .optimal = request_->measure,
                            .lower_bound = draft.is_exact ? draft.pushes : 0,
                            .difficulty = candidate.difficulty};
    bench_->set_solution(level, draft.solution);
    if (!level.is_proven) {
      const Result shortest = bench_->find_shortest(level.board, bench_->proof_work);
      if (shortest.optimal || request_->keeps_unproven) {
        bench_->shorten(level, shortest);
      }
      if (!draft.is_exact && !counts_moves_ && !level.difficulty) {
        bench_->tighten(level);
      }
    }
    return bench_->accepts(level) ? std::optional(std::move(level)) : std::nullopt;
  }

  Workbench* bench_;
  const Request* request_;
  bool counts_moves_;
  /// The lengths that this attempt aims at.
  int least_;
  int most_;
  /// How deep a room is searched.
  int most_pushes_;
  Candidate best_;
  bool proves_each_step_ = false;
  int reach_ = 0;
  Ticks in_range_since_ = 0;
};

}  // namespace

Harvest by_layers(Workbench& bench) { return Layering(bench).run(); }

}  // namespace soko::generator
