#include <string>

#include "generator/request.hpp"
#include "soko/generate.hpp"

namespace soko {
namespace {

std::string describe_proof(const GeneratedLevel& level) {
  if (level.is_proven) {
    return std::string("Optimality: ") + (level.optimal == Objective::moves ? "Move" : "Push") +
           "-optimal solution";
  }
  return "Not proven shortest: at least " + std::to_string(level.lower_bound) + ' ' +
         std::string(to_string(level.optimal));
}

}  // namespace

Level as_level(const GeneratedLevel& generated, const GenerateOptions& options,
               std::int64_t number) {
  using std::to_string;
  const Metrics& metrics = generated.metrics;
  const Game solution = {
      .title = "Solution " + to_string(metrics.moves) + '/' + to_string(metrics.pushes),
      .moves = generated.solution,
      .notes = describe_proof(generated) + "\nMetrics: box lines " + to_string(metrics.box_lines) +
               ", box changes " + to_string(metrics.box_changes) + ", pushing sessions " +
               to_string(metrics.pushing_sessions) + ", player lines " +
               to_string(metrics.player_lines)};
  return {.board = generated.board,
          .title = (options.title.empty() ? "Level" : options.title) + ' ' + to_string(number) +
                   (generated.is_proven ? "" : ", unproven"),
          .author = options.author,
          .notes = generated.difficulty
                       ? "Difficulty: " + generator::describe_difficulty(*generated.difficulty)
                       : "",
          .games = {solution},
          .number = number};
}

Result as_result(const GeneratedLevel& generated) {
  return {.status = Status::solved,
          .solution = generated.solution,
          .moves = generated.metrics.moves,
          .pushes = generated.metrics.pushes,
          .objective = generated.optimal,
          .optimal = generated.is_proven,
          .lower_bound = generated.lower_bound};
}

void credit_original(Level& variation, const Level& original, const CollectionInfo& collection) {
  const std::string& author = original.author.empty() ? collection.author : original.author;
  variation.notes += (variation.notes.empty() ? "A variation of " : "\nA variation of ") +
                     (original.title.empty() ? "a level" : '"' + original.title + '"') +
                     (author.empty() ? "" : " by " + author);
}

}  // namespace soko
