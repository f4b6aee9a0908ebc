// Starts the job that a front end calls for, with all that the level has stored.
#include "front_end/calls.hpp"

#include <array>
#include <stdexcept>
#include <utility>

#include "base/wording.hpp"
#include "formats/results/record_notes.hpp"
#include "runtime/job.hpp"
#include "soko/games.hpp"
#include "soko/hint.hpp"
#include "soko/results.hpp"

namespace soko {
namespace {

template <class AnySearch, class Ask>
Call call_of(AnySearch started, const Ask& ask) {
  const auto search = std::make_shared<AnySearch>(std::move(started));
  return {search, [search, ask](Form form) { return record_of(ask(*search), form); }};
}

Result result_of(const Search& search) { return search.result(); }

void add_stored_solutions(std::vector<std::string>& solutions, const Level& level) {
  for (Replay& replay : replay_solutions(level)) {
    if (replay.outcome == Replay::Outcome::solved) {
      solutions.push_back(std::move(replay.moves));
    }
  }
}

}  // namespace

std::string_view to_string(CallKind kind) {
  constexpr std::array names = {"solve", "optimize", "hint", "analyze", "verify", "generate"};
  return names.at(static_cast<std::size_t>(kind));
}

Limits CallOptions::new_limits() const {
  Limits own = limits;
  if (memory_bytes > 0) {
    own.memory = std::make_shared<MemoryPool>(memory_bytes);
  }
  return own;
}

GenerateOptions CallOptions::for_generator() const {
  GenerateOptions own = generate;
  own.limits = new_limits();
  own.boxes = boxes.value_or(own.boxes);
  // An odd goal is its own twin, so it needs a middle square.
  const bool needs_middle = own.symmetry != Symmetry::none && own.boxes % 2 == 1;
  own.width = width.value_or(own.width - (needs_middle ? 1 : 0));
  own.height =
      height.value_or(own.height - (needs_middle && own.symmetry == Symmetry::turn ? 1 : 0));
  if (own.outline && (width || height)) {
    throw std::invalid_argument("an outline has its own width and height");
  }
  if (const std::size_t goals = own.outline ? own.outline->goals().size() : 0;
      goals > 0 && boxes && goals != static_cast<std::size_t>(*boxes)) {
    throw std::invalid_argument("the outline has " + count_of(goals, "goal", "goals") +
                                ", and so as many boxes");
  }
  return own;
}

Search start_solving(const Level& level, const SolveOptions& options) {
  SolveOptions all = options;
  add_stored_solutions(all.solutions, level);
  return start_solving(level.board, all);
}

Result solve(const Level& level, const SolveOptions& options, int threads) {
  return start_solving(level, options).run(threads);
}

Search start_optimizing(const Level& level, std::string_view solution,
                        const OptimizeOptions& options) {
  OptimizeOptions all = options;
  add_stored_solutions(all.solutions, level);
  const std::vector<Objective> proven = formats::noted_tidings(level).proven;
  all.proven.insert(all.proven.end(), proven.begin(), proven.end());
  return start_optimizing(level.board, solution, all);
}

Result optimize(const Level& level, std::string_view solution, const OptimizeOptions& options,
                int threads) {
  return start_optimizing(level, solution, options).run(threads);
}

Call start_call(CallKind kind, const Level& level, const CallOptions& options) {
  const auto limited = [&](auto part) {
    part.limits = options.new_limits();
    return part;
  };
  switch (kind) {
    case CallKind::solve: {
      SolveOptions own = limited(options.solve);
      own.moves = options.moves;
      return call_of(start_solving(level, own), &result_of);
    }
    case CallKind::optimize:
      return call_of(start_optimizing(level, options.moves, limited(options.optimize)), &result_of);
    case CallKind::hint:
      return call_of(start_hinting(level.board, options.moves, options.new_limits(),
                                   options.plan ? *options.plan : stored_plan(level)),
                     [](const HintSearch& search) { return search.hint(); });
    case CallKind::analyze: {
      AnalyzeOptions own = limited(options.analyze);
      own.intended = own.intended ? own.intended : intended_solution(level);
      return call_of(start_analyzing(level.board, own), [level](const AnalysisSearch& search) {
        Analysis analysis = search.analysis();
        take_better_stored(analysis.result, level);
        return analysis;
      });
    }
    case CallKind::generate:
      throw std::invalid_argument("generating is no search of a level");
    case CallKind::verify:
      break;
  }
  return call_of(Search(make_finished_job({})),
                 [replay = verify(level.board, options.moves, options.skip_blocked)](
                     const Search& /*finished*/) { return replay; });
}

}  // namespace soko
