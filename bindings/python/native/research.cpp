// Labels, splits and grades, and the submodule that holds them.
#include "research.hpp"

#include <atomic>
#include <chrono>
#include <stdexcept>
#include <type_traits>
#include <utility>

#include "soko/batch.hpp"
#include "soko/distances.hpp"
#include "soko/formats.hpp"
#include "soko/grade.hpp"
#include "soko/hint.hpp"
#include "soko/labels.hpp"
#include "soko/observations.hpp"
#include "soko/splits.hpp"

namespace soko::python {
namespace {

using Texts = std::vector<std::string>;
using Places = std::vector<std::tuple<int, int>>;

/// Resources whose work ends when a signal's exception unwinds the call.
class Crew {
 public:
  explicit Crew(const ResourceFields& fields) : resources_(fields) {
    resources_.limits.cancelled = &cancelled_;
  }

  [[nodiscard]] const Limits& limits() const { return resources_.limits; }

  /// `work(index, on_progress)` for each index below `count`.
  template <class Work>
  auto map(std::size_t count, Work work) {
    std::vector<std::invoke_result_t<Work, std::size_t, const ProgressCallback&>> results(count);
    const GilReleased released;
    if (count == 1) {
      results.front() = work(0, resources_.watch_signals);
      return results;
    }
    Batch<std::size_t> batch({.threads = resources_.threads},
                             [&](std::size_t index, const Limits&) {
                               results[index] = work(index, {});
                               return Result();
                             });
    try {
      using Clock = std::chrono::steady_clock;
      constexpr std::chrono::milliseconds interval(50);
      Clock::time_point watched = Clock::now();
      for (std::size_t added = 0; added < count || !batch.empty(); batch.next(interval)) {
        while (added < count && batch.has_room()) {
          batch.add(added++);
        }
        if (resources_.watch_signals && Clock::now() - watched >= interval) {
          watched = Clock::now();
          resources_.watch_signals({});
        }
      }
    } catch (...) {
      cancelled_ = true;
      throw;
    }
    return results;
  }

 private:
  Resources resources_;
  std::atomic<bool> cancelled_ = false;
};

Places to_tuples(const std::vector<Place>& places) {
  Places tuples;
  for (const Place place : places) {
    tuples.emplace_back(place.row, place.column);
  }
  return tuples;
}

std::optional<std::tuple<std::string, std::string>> to_tuple(const std::optional<Fault>& fault) {
  return fault ? std::optional(std::tuple(fault->reason, fault->message)) : std::nullopt;
}

std::optional<std::tuple<std::string, std::string, Places>> deadlock_of(std::string_view board) {
  const std::optional<Fault> fault = find_deadlock(Board::from_xsb(board));
  return fault ? std::optional(std::tuple(fault->reason, fault->message, to_tuples(fault->places)))
               : std::nullopt;
}

/// For each level: its fault, its rows' symbols, their distances, their optimal actions as bits,
/// and how many of them are on the solution. Then, if `as_text`, their boards in place of symbols.
nb::list label_rows(const Texts& levels, int off_solution, bool with_lost, std::uint64_t seed,
                    bool as_text, const ResourceFields& fields) {
  Crew crew(fields);
  const Labeller labeller(crew.limits());
  nb::list all;
  for (const LevelRows& made :
       crew.map(levels.size(), [&](std::size_t index, const ProgressCallback& watch) {
         return labeller.rows(Board::from_xsb(levels[index]), {off_solution, with_lost, seed},
                              watch);
       })) {
    std::vector<Symbol> symbols;
    Texts boards;
    std::vector<int> distances;
    std::vector<int> actions;
    std::size_t on_solution = 0;
    for (const DatasetRow& row : made.rows) {
      if (as_text) {
        boards.push_back(board_to_text(row.position));
      } else {
        const Frame frame = {row.position.height(), row.position.width()};
        symbols.resize(symbols.size() + frame.squares());
        frame.fill(row.position, std::span(symbols).last(frame.squares()));
      }
      distances.push_back(row.label.distance);
      actions.push_back(row.label.optimal_actions);
      on_solution += row.is_on_solution ? 1 : 0;
    }
    all.append(nb::make_tuple(to_tuple(made.fault), nb::bytes(symbols.data(), symbols.size()),
                              distances, actions, on_solution, boards));
  }
  return all;
}

Likeness likeness_named(std::string_view name) {
  if (const std::optional<Likeness> likeness = likeness_from_string(name)) {
    return *likeness;
  }
  throw std::invalid_argument("'" + std::string(name) +
                              "' is not one of 'level', 'boxes', 'room' and 'walls'");
}

std::vector<std::size_t> split(const Texts& levels, const std::vector<double>& shares,
                               std::uint64_t seed, std::string_view by) {
  return split_levels(boards_of(levels), shares, seed, likeness_named(by));
}

std::vector<std::optional<std::tuple<std::string_view, std::size_t>>> overlap(const Texts& known,
                                                                              const Texts& others) {
  LevelIndex index;
  for (const Board& board : boards_of(known)) {
    index.add(board);
  }
  std::vector<std::optional<std::tuple<std::string_view, std::size_t>>> matches;
  for (const Board& board : boards_of(others)) {
    const std::optional<LevelIndex::Match> match = index.closest(board);
    matches.push_back(match ? std::optional(std::tuple(to_string(match->likeness), match->level))
                            : std::nullopt);
  }
  return matches;
}

Rules rules_named(std::string_view name) {
  if (const std::optional<Rules> rules = rules_from_string(name)) {
    return *rules;
  }
  std::string message = "'" + std::string(name) + "' is not one of the rules";
  for (const std::string& known : rules_names()) {
    message += (message.ends_with('\'') ? ", '" : " '") + known + '\'';
  }
  throw std::invalid_argument(message);
}

nb::list grade(const Texts& levels, const Texts& answers, std::string_view name, bool skip_blocked,
               bool stop_when_solved, const ResourceFields& fields) {
  Rules rules = rules_named(name);
  rules.skip_blocked |= skip_blocked;
  rules.stop_when_solved |= stop_when_solved;
  Crew crew(fields);
  const Grader grader(rules, crew.limits());
  nb::list all;
  for (const Grade& one :
       crew.map(levels.size(), [&](std::size_t index, const ProgressCallback& watch) {
         return grader.grade(Board::from_xsb(levels[index]), answers.at(index), watch);
       })) {
    all.append(to_python(one));
  }
  return all;
}

void translate_limit(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const LimitReached& limit) {
    PyErr_SetString(limit.reason == "memory_limit" ? PyExc_MemoryError
                    : limit.reason == "not_found"  ? PyExc_RuntimeError
                                                   : PyExc_TimeoutError,
                    limit.what());
  }
}

}  // namespace

std::string position_text(const Board& board) {
  std::string text;
  for (Place place; place.row < board.height(); ++place.row) {
    text += place.row == 0 ? "" : "\n";
    for (place.column = 0; place.column < board.width(); ++place.column) {
      text += board[place] == Tile{} ? '-' : to_xsb(board[place]);
    }
  }
  return text;
}

void bind_research(nb::module_& module) {
  using WithoutGil = nb::call_guard<GilReleased>;
  nb::register_exception_translator(translate_limit);
  nb::module_ research = module.def_submodule("research");
  bind_distance_table(research);
  bind_environment(research);
  research.def("find_fault",
               [](std::string_view board) { return to_tuple(find_fault(Board::from_xsb(board))); });
  research.def("find_deadlock", deadlock_of, WithoutGil());
  research.def(
      "dead_squares",
      [](std::string_view board) { return to_tuples(dead_squares(Board::from_xsb(board))); },
      WithoutGil());
  research.def("label_rows", label_rows);
  research.def("split", split, WithoutGil());
  research.def("overlap", overlap, WithoutGil());
  research.def("grade", grade);
  research.def(
      "read_answer",
      [](std::string_view text, std::string_view rules) {
        return read_answer(text, rules_named(rules).numbers).moves;
      },
      WithoutGil());
}

}  // namespace soko::python
