// New levels, and harder variations of one.
#include "protocol.hpp"
#include "searching.hpp"
#include "soko/generate.hpp"

namespace soko::web {

Json generate(const Json& request) {
  const GenerateOptions options = options_of(request, CallKind::generate).for_generator();
  Generator generator(options);
  Json levels = Json::array();
  while (std::ssize(levels) < options.count) {
    const std::optional<GeneratedLevel> level = generator.next(report);
    if (!level) {
      break;
    }
    const Level titled = as_level(*level, options, std::ssize(levels) + 1);
    Json& made = levels.emplace_back(answer_of(as_result(*level)));
    made["rows"] = rows_of(level->board);
    made["difficulty"] = or_null(level->difficulty);
    made["title"] = titled.title;
    made["author"] = titled.author;
  }
  const Fault& failure = generator.failure();
  Json outcome = levels.empty() || std::ssize(levels) < options.count
                     ? answer_of(Result{.reason = failure.reason, .message = failure.message})
                     : levels.front();
  outcome["levels"] = std::move(levels);
  return outcome;
}

}  // namespace soko::web
