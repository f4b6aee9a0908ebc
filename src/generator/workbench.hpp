// What every way of making a level needs during one attempt: random numbers, a count of effort, and
// the searches that prove a level's length and rate it.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "base/memory.hpp"
#include "base/random.hpp"
#include "generator/attempt.hpp"

namespace soko::generator {

/// A room or a level is varied for no longer than this.
inline constexpr Ticks climb_ticks = 2'000'000'000;

class Workbench {
 public:
  /// The request and `poll` must outlive this.
  Workbench(const Request& wanted, std::uint64_t attempt, const std::shared_ptr<MemoryPool>& memory,
            const std::function<void()>& check);

  /// Replays the solution and gives it to the level.
  void set_solution(GeneratedLevel& level, const std::string& solution);
  /// For a length in pushes: moves the player up to the first one, and if the level is to be tight,
  /// walls up the floor that its solution can do without.
  void tighten(GeneratedLevel& level);
  [[nodiscard]] std::int64_t length_of(const GeneratedLevel& level) const;
  [[nodiscard]] bool starts_idly(const std::string& solution) const;
  /// Whether its length is in the range, and is proven or need not be, and its start is allowed.
  [[nodiscard]] bool accepts(const GeneratedLevel& level) const;

  /// The optimal solver's result, in the request's measure.
  Result find_shortest(const Board& board, std::uint64_t work);
  /// Raises the level's lower bound and shortens its solution, as far as the result and a brief
  /// optimization allow.
  void shorten(GeneratedLevel& level, const Result& shortest);
  /// Nothing if it is too large a task.
  std::optional<double> difficulty_of(const Board& board, const std::string& solution);

  const Request& request;
  const std::function<void()>& poll;
  const std::uint64_t number;
  Random random;
  /// The length that this attempt seeks.
  const int aim;
  /// How many times the usual effort it may spend.
  const std::uint64_t persistence;
  const std::uint64_t proof_work;
  Budget budget;  ///< Without limits: it only counts.
  Meter meter;
  MemoryAccount account;

 private:
  /// `start` is given limits of this much work and of a pool of its own.
  Result run(const std::function<Search(const Limits&)>& start, std::uint64_t work);
};

/// The ways of making a level. docs/internals/other-searches.md describes them.
Harvest by_layers(Workbench& bench);
Harvest by_hauling(Workbench& bench);
/// Brings the harvest's level as near as it can to the difficulty that is asked for.
void reshape_for_difficulty(Workbench& bench, Harvest& harvest);
Harvest by_hardening(Workbench& bench);

}  // namespace soko::generator
