// Rating levels and making new ones. Neither holds the GIL while it searches.
#include <algorithm>
#include <chrono>
#include <utility>

#include "bindings.hpp"
#include "soko/analyze.hpp"
#include "soko/batch.hpp"
#include "soko/formats.hpp"
#include "soko/generate.hpp"

namespace soko::python {
namespace {

std::vector<Analysis> rate_all(const std::vector<LevelFields>& levels, const Resources& resources) {
  struct Rated {
    const LevelFields* level;
    std::optional<AnalysisView> view;
  };
  Batch<Rated> batch({.threads = resources.threads, .limits = resources.limits},
                     [](Rated& item, const Limits& limits) -> Started {
                       const Level level = from_python(*item.level);
                       AnalysisSearch search =
                           start_analyzing(level.board, {limits, intended_solution(level), true});
                       item.view = search.view();
                       return static_cast<Search&&>(search);
                     });
  for (const LevelFields& level : levels) {
    batch.add({&level});
  }
  std::vector<Analysis> analyses;
  while (!batch.empty()) {
    if (const auto finished = batch.next(std::chrono::milliseconds(50))) {
      const std::optional<AnalysisView>& view = finished->item.view;
      analyses.push_back(view ? view->analysis() : Analysis{.result = finished->result});
    }
    if (resources.watch_signals) {
      resources.watch_signals({});
    }
  }
  return analyses;
}

/// Each level's index, and whether it has a difficulty.
std::vector<std::tuple<std::size_t, bool>> easiest_first(const std::vector<LevelFields>& levels,
                                                         const ResourceFields& fields) {
  const std::vector<Analysis> analyses =
      without_gil([&] { return rate_all(levels, Resources(fields)); });
  std::vector<std::tuple<std::size_t, bool>> order;
  order.reserve(analyses.size());
  for (const Analysis& analysis : analyses) {
    order.emplace_back(order.size(), analysis.difficulty.has_value());
  }
  std::stable_sort(order.begin(), order.end(), [&](const auto& first, const auto& second) {
    return is_easier(analyses[std::get<0>(first)], analyses[std::get<0>(second)]);
  });
  return order;
}

nb::tuple generate(const nb::dict& given, const std::optional<LevelFields>& harder,
                   const std::vector<std::string>& excluded, bool player_may_start_on_goal,
                   bool gets_signals) {
  const CallOptions call = options_from(CallKind::generate, given);
  const Resources resources({0, 0, 0, call.threads, gets_signals});
  GenerateOptions options = call.for_generator();
  options.player_may_start_on_goal = player_may_start_on_goal;
  const std::optional<Level> original = harder ? std::optional(from_python(*harder)) : std::nullopt;
  if (original) {
    options.harder_than = original->board;
  }

  std::vector<Level> levels;
  const Fault failure = without_gil([&] {
    Generator source(options, resources.threads);
    for (const std::string& board : excluded) {
      source.exclude(board_from_text(board));
    }
    while (std::ssize(levels) < options.count) {
      const std::optional<GeneratedLevel> level = source.next(resources.watch_signals);
      if (!level) {
        break;
      }
      levels.push_back(as_level(*level, options, std::ssize(levels) + 1));
      if (original) {
        credit_original(levels.back(), *original);
      }
      // next() reports no progress on levels that come quickly.
      if (resources.watch_signals && levels.size() % 8 == 0) {
        resources.watch_signals({});
      }
    }
    return std::ssize(levels) < options.count ? source.failure() : Fault();
  });
  nb::list converted;
  for (const Level& level : levels) {
    converted.append(to_python(level));
  }
  return nb::make_tuple(converted, failure.reason, failure.message);
}

}  // namespace

void bind_design(nb::module_& module) {
  module.def("easiest_first", easiest_first);
  module.def("generate", generate, nb::arg(), nb::arg().none(), nb::arg(), nb::arg(), nb::arg());
}

}  // namespace soko::python
