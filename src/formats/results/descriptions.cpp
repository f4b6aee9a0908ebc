// Every field of every result. After a change, scripts/describe writes the types of Python and
// TypeScript anew.
#include <array>
#include <cmath>

#include "front_end/fields.hpp"
#include "soko/analyze.hpp"
#include "soko/grade.hpp"
#include "soko/hint.hpp"
#include "soko/magnetic.hpp"
#include "soko/optimize.hpp"
#include "soko/results.hpp"
#include "soko/verify.hpp"

namespace soko {
namespace {

double rounded(double number, double parts) { return std::round(number * parts) / parts; }

template <class Type>
std::optional<Type> only_if(bool is_set, Type value) {
  return is_set ? std::optional(std::move(value)) : std::nullopt;
}

// In these two, `Sink` is Fields, or a FieldReader that fills the subject in.

template <class Sink, class AnyStatistics>
void list_statistics(AnyStatistics& engine, Sink& fields) {
  fields.add("stage", engine.stage, "`try`, `solve`, `prove`, `optimize`, `certify` or `analyze`.");
  fields.add("name", engine.name, "The engine's, or `shared` for what a stage's engines share.");
  fields.add("work", engine.work, "Effort, in the units of the work limit.");
  fields.add("positions", engine.positions, "It is 0 where an engine does not count them.");
  fields.add("settled", engine.settled, "Whether it found the answer.");
  fields.add("progress", engine.progress, "How near it came to one.");
  fields.add("counters", engine.counters, "What it did on the way.");
}

template <class Sink, class AnyResult>
void list_result(AnyResult& result, Sink& fields) {
  const bool has_moves = result.status == Status::solved || result.reason == unfinished_game;
  fields.add("status", result.status,
             "`unsolvable` is a proof. `unknown` means that a limit or a cancellation came first, "
             "and `invalid` that the level cannot be played.");
  fields.add_if(has_moves, "solution", result.solution,
                "Plain LURD, with a capital for each push. It was replayed.");
  fields.add_if(has_moves, "moves", result.moves, "The solution's steps, pushes included.");
  fields.add_if(has_moves, "pushes", result.pushes, "The solution's pushes.");
  fields.add("objective", result.objective, "What was asked for.");
  fields.add("optimal", result.optimal ? result.objective : std::nullopt,
             "The objective again, once the solution is proven best for it.");
  fields.add("lower_bound", result.lower_bound,
             "No solution is shorter in the objective's first part.");
  fields.add_if(!result.reason.empty(), "reason", result.reason,
                "A fixed word for programs, such as `time_limit`, unless all went as asked.");
  fields.add_if(!result.message.empty(), "message", result.message, "The same for people.");
  fields.add("seconds", result.seconds, "Wall time.");
  fields.add("work", result.work, "Effort, in the units of the work limit.");
  fields.add_rare("places", result.places, "The squares that the message speaks of.");
  fields.add_rare("certificate", result.certificate,
                  "Its path. If one was asked for and a proof has none, the message says why.");
  fields.add_rare("box_lines", result.box_lines,
                  "Of an optimized solution: its runs of pushes in one direction.");
  fields.add_rare(
      "bests", result.bests,
      "Of an optimization: the best for each objective, in order. The first is this one.");
  fields.add_rare("statistics", result.statistics,
                  "If `stats` asked for them: where the effort went.");
}

/// Sets each member that a record has a value for.
class FieldReader {
 public:
  FieldReader(const Record& record, Form form) : record_(&record), form_(form) {}

  template <class Type>
  void add(const char* name, Type& member, const char* /*help*/) {
    read(record_->at(name), member);
  }
  /// It is computed from other members.
  template <class Type>
  void add(const char* /*name*/, const Type& /*value*/, const char* /*help*/) {}
  template <class Type>
  void add_if(bool /*is_set*/, const char* name, Type& member, const char* help) {
    add(name, member, help);
  }
  template <class Type>
  void add_rare(const char* name, Type& member, const char* help) {
    add(name, member, help);
  }

 private:
  template <class Number>
    requires std::is_arithmetic_v<Number>
  static void read(const Value& value, Number& number) {
    if (const auto* const whole = value.get_if<std::int64_t>()) {
      number = static_cast<Number>(*whole);
    } else if (const auto* const other = value.get_if<double>();
               other != nullptr && std::is_floating_point_v<Number>) {
      number = static_cast<Number>(*other);
    }
  }

  static void read(const Value& value, bool& flag) { flag = value.text() == "true"; }
  static void read(const Value& value, std::string& text) { text = value.text(); }

  static void read(const Value& value, Status& status) {
    for (const Status known :
         {Status::solved, Status::unsolvable, Status::unknown, Status::invalid}) {
      if (to_string(known) == value.text()) {
        status = known;
        return;
      }
    }
    throw FormatError("'" + value.text() + "' is not a status");
  }

  static void read(const Value& value, Objective& objective) {
    const std::optional<Objective> known = objective_from_string(value.text());
    objective = known ? *known : throw FormatError("'" + value.text() + "' is not an objective");
  }

  void read(const Value& value, Place& place) const {
    std::vector<int> numbers;
    read(value, numbers);
    numbers.resize(2);
    const auto from_zero = [&](int count) {
      return form_ != Form::python && count > 0 ? count - 1 : count;
    };
    place = {from_zero(numbers[0]), from_zero(numbers[1])};
  }

  void read(const Value& value, Result& result) const {
    if (const auto* const record = value.get_if<Record>()) {
      result = result_from(*record, form_);
    }
  }

  void read(const Value& value, EngineStatistics& engine) const {
    if (const auto* const record = value.get_if<Record>()) {
      FieldReader reader(*record, form_);
      list_statistics(engine, reader);
    }
  }

  static void read(const Value& value, std::vector<Counter>& counters) {
    if (const auto* const record = value.get_if<Record>()) {
      for (const Record::Entry& entry : record->entries) {
        read(entry.value, counters.emplace_back(Counter{entry.key}).value);
      }
    }
  }

  template <class Type>
  void read(const Value& value, std::optional<Type>& member) const {
    if (!value.is_null()) {
      read(value, member.emplace());
    }
  }

  template <class Item>
  void read(const Value& value, std::vector<Item>& items) const {
    if (const auto* const list = value.get_if<Value::List>()) {
      for (const Value& item : *list) {
        read(item, items.emplace_back());
      }
    }
  }

  const Record* record_;
  Form form_;
};

}  // namespace

void describe(const EngineStatistics& engine, Fields& fields) {
  fields.name("EngineStatistics",
              "What one engine did. Names of engines and counters are not promised.");
  list_statistics(engine, fields);
}

void describe(const Result& result, Fields& fields) {
  fields.name("Result", "What a search for a solution, or for a shorter one, has found.");
  list_result(result, fields);
}

Result result_from(const Record& record, Form form) {
  Result result;
  FieldReader reader(record, form);
  list_result(result, reader);
  const std::optional<Objective> proven = objective_from_string(record.at("optimal").text());
  result.optimal = proven.has_value();
  // A result that 0.1.0 pickled names its objective only if it was met.
  result.objective = result.objective ? result.objective : proven;
  return result;
}

void describe(const Replay& replay, Fields& fields) {
  constexpr std::array outcomes = {"solved", "unfinished", "illegal", "invalid"};
  const bool was_played = replay.outcome != Replay::Outcome::invalid;
  const Metrics& counts = replay.metrics;
  fields.name("Replay", "What came of some moves. The six metrics count those that were made.");
  fields.add("status",
             FixedWord{outcomes.at(static_cast<std::size_t>(replay.outcome)),
                       "solved unfinished illegal invalid"},
             "The final position decides. `invalid` means that nothing could be played.");
  fields.add("first_illegal", replay.first_illegal,
             "The move that cannot be made, counted from 1.");
  fields.add_if(was_played, "moves", counts.moves, "All steps.");
  fields.add_if(was_played, "pushes", counts.pushes, "The steps that push.");
  fields.add_if(was_played, "box_lines", counts.box_lines, "Runs of pushes in one direction.");
  fields.add_if(was_played, "box_changes", counts.box_changes,
                "Pushes of another box than the push before, the first included.");
  fields.add_if(was_played, "pushing_sessions", counts.pushing_sessions, "Runs of pushes.");
  fields.add_if(was_played, "player_lines", counts.player_lines, "Runs of steps in one direction.");
  fields.add_if(was_played, {"played", "solution"}, replay.moves,
                "The moves that were made, as LURD with each letter in its right case.");
  fields.add("reason", only_if(!replay.reason.empty(), replay.reason),
             "Unless solved: `walk_into_wall`, `push_into_wall`, `push_into_box`, "
             "`boxes_off_goals`, `bad_moves` or a fault of the level.");
  fields.add("message", only_if(!replay.message.empty(), replay.message), "The same for people.");
  fields.add_if(was_played, {"position", "board"}, replay.board,
                "After those moves, and so just before an illegal one.");
}

void describe(const BoxAdvice& advice, Fields& fields) {
  fields.name("BoxAdvice", "A hint in steps, each of which gives more away.");
  fields.add("box", advice.box, "Where the box of the next push stands.");
  fields.add({"stop", "box_stop"}, advice.stop,
             "Where the plan leaves it before it turns to another box.");
  fields.add({"goal", "box_goal"}, advice.goal, "Where it is at the plan's end.");
  fields.add({"moves", "box_moves"}, advice.moves, "The moves that take it to its stop.");
}

void describe(const Hint& hint, Fields& fields) {
  const Status status = hint.position.status;
  fields.name("Hint", "The next push, or the way back from a lost position.");
  fields.extend(hint.position,
                "About the position after the moves. Its solution leads on from there.");
  fields.add_if(status == Status::solved, {"next", "hint"}, hint.next,
                "The moves up to and with the next push. It is empty if the game is won.");
  fields.add(
      "undo", hint.undo,
      "If the position is lost or unknown: a solution is known after taking back so many moves.");
  fields.add_if(status == Status::unsolvable, "undo_at_least", hint.undo_at_least,
                "If it is lost: taking back fewer moves is proven not to help. It is more than all "
                "the moves if the level has no solution.");
  fields.add_if(status == Status::solved || hint.undo, "plan", hint.plan,
                "For the next call: a solution of the level through this position, or through the "
                "one after `undo`.");
  fields.add_word(hint.plan_use.has_value(), "plan_use",
                  {to_string(hint.plan_use.value_or(PlanUse::made)), "followed rejoined made"},
                  "How the solution stands to the plan that was given.");
  fields.add("advice", hint.advice, "The hint in steps, if there is a next push.");
}

void describe(const Analysis& analysis, Fields& fields) {
  const bool is_rated = analysis.difficulty.has_value();
  const Difficulty difficulty = analysis.difficulty.value_or(Difficulty());
  Record measures;
  for (const Difficulty::Measure& measure : difficulty.measures) {
    measures.set(measure.name, rounded(measure.value, 1e4));
  }
  fields.name("Analysis", "What a designer asks of a level. A limit may leave any answer open.");
  fields.extend(
      analysis.result,
      "The solution with the fewest pushes so far. It has a `reason` if an answer is open.");
  fields.add("difficulty", only_if(is_rated, difficulty.score),
             "An estimate for people: each 10 halves the share who are expected to finish.");
  fields.add_if(is_rated, "difficulty_in_range", difficulty.is_in_range,
                "Whether the level is like those that the estimate was fitted to.");
  fields.add("measures", only_if(is_rated, measures), "What the estimate is computed from.");
  fields.add("idle_boxes", analysis.idle_boxes, "The boxes that some solution never pushes.");
  fields.add("spare_squares", analysis.spare_squares,
             "The floor that can be walled up, a square at a time, with the same fewest pushes.");
  fields.add("optimal_solutions",
             only_if(analysis.optimal_solutions.has_value(),
                     Digits{analysis.optimal_solutions.value_or("")}),
             "How many sequences of pushes have the fewest pushes. It may not fit 64 bits.");
  fields.add("different_solutions", analysis.different_solutions,
             "Up to ten of those that really differ: a box ends on another goal, or passes a wall "
             "on its other side.");
  fields.add_if(analysis.different_solutions.has_value(), "more_different_solutions",
                analysis.has_more_different_solutions, "Whether there are more than those.");
  fields.add("short_cut", analysis.short_cut,
             "If a solution was intended: whether the first of those is both shorter than it and "
             "different from it.");
}

std::string analysis_record(std::string_view file, const Level& level, const Analysis& analysis) {
  return record_of(analysis, Form::json, record_start(file, level)).line();
}

void describe(const Grade& grade, Fields& fields) {
  fields.name("Grade", "What a language model's answer is worth.");
  fields.add("status",
             FixedWord{to_string(grade.status), "solved unfinished illegal no_answer invalid"},
             "`invalid` means that the level or its record is at fault.");
  fields.add("score", grade.score,
             "From 0 to 1: above a half if solved, and 1 only for a shortest solution. It is not "
             "set if a limit left it unknown.");
  fields.add("read_as", grade.read_as, "The moves that were taken from the answer, as LURD.");
  fields.add("moves", grade.moves, "How many were played, with those skipped as blocked.");
  fields.add("first_illegal", grade.first_illegal, "The blocked move, counted from 1.");
  fields.add("optimal_moves", grade.optimal_moves,
             "The fewest moves from the start, unless that is lost.");
  fields.add("moves_left", grade.moves_left, "The same from where play ended.");
  fields.add("lost_at", grade.lost_at,
             "The move after which the level could no longer be solved, counted from 1.");
  fields.add("exact", grade.is_exact,
             "False if a limit came first, so that some values are missing.");
  fields.add("reason", only_if(!grade.reason.empty(), grade.reason),
             "A fixed word for why it is not solved, not read or not exact.");
  fields.add("message", only_if(!grade.message.empty(), grade.message), "The same for people.");
}

void describe(const MagneticResult& result, Fields& fields) {
  fields.name("MagneticResult", "The answer to a magnetic puzzle.");
  fields.add("status", result.status, "As in a `Result`.");
  fields.add({"pushes", "solution"}, only_if(result.status == Status::solved, result.pushes),
             "The fewest there are: each the box's row and column, and `U`, `D`, `L` or `R`.");
  fields.add("reason", only_if(!result.reason.empty(), result.reason),
             "A fixed word for programs, unless it is solved.");
  fields.add("message", only_if(!result.message.empty(), result.message), "The same for people.");
  fields.add("seconds", result.seconds, "Wall time.");
}

void describe(const Progress& progress, Fields& fields) {
  const std::optional<Board>& best = progress.best_position;
  std::size_t on_goals = 0;
  const std::vector<Place> boxes = best ? best->boxes() : std::vector<Place>();
  for (const Place box : boxes) {
    on_goals += (*best)[box].goal ? 1 : 0;
  }
  fields.name("Progress", "How far a search has come.");
  fields.add("seconds", rounded(progress.seconds, 1e3), "Wall time so far.");
  fields.add("work", progress.work, "Effort so far, in the units of the work limit.");
  fields.add("memory_mb", rounded(static_cast<double>(progress.memory_bytes) / (1 << 20), 1e3),
             "What all the searches that share the memory limit hold.");
  fields.add("positions", progress.positions, "It is 0 where a search does not count them.");
  fields.add("lower_bound", progress.lower_bound,
             "Of a proof or an optimization, in the objective's first part.");
  fields.add("best_length", progress.best_length, "Of the best solution so far, in that part.");
  fields.add_rare("best_solution", progress.best_solution, "That solution, as LURD.");
  fields.add("boxes", only_if(best.has_value(), boxes.size()), "Those of the best position.");
  fields.add("boxes_on_goals", only_if(best.has_value(), on_goals),
             "How many of them are on goals.");
  fields.add("best_position", best,
             "The position with the most boxes on goals that the solver has reached. It may well "
             "be lost.");
}

std::vector<Record> result_schemas() {
  return {record_of(EngineStatistics(), Form::schema),
          record_of(Result(), Form::schema),
          record_of(Replay(), Form::schema),
          record_of(BoxAdvice(), Form::schema),
          record_of(Hint(), Form::schema),
          record_of(Analysis(), Form::schema),
          record_of(Grade(), Form::schema),
          record_of(MagneticResult(), Form::schema),
          record_of(Progress(), Form::schema)};
}

}  // namespace soko
