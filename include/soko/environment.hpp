// A batch of games for reinforcement learning. docs/reference/learning.md has the rules.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "soko/board.hpp"
#include "soko/generate.hpp"
#include "soko/labels.hpp"
#include "soko/limits.hpp"
#include "soko/observations.hpp"

namespace soko {

/// A step earns the sum of those that apply. The defaults are gym-sokoban's.
struct Rewards {
  double step = -0.1;
  double box_on_goal = 1;
  double box_off_goal = -1;
  double solved = 10;
  /// For the step that `end_when_lost` makes the last. By default it is the most that the rest of
  /// the episode could have cost, so that losing never pays. Without `max_steps`, that rest is
  /// taken to be 120 steps.
  std::optional<double> lost;
};

struct EnvironmentOptions {
  /// Each episode plays one of them. If there is none, it plays a newly generated level.
  std::vector<Board> levels;
  /// Its seed is not used.
  GenerateOptions generate = {.loose = true};
  /// No generated level has the room of one of these.
  std::vector<Board> excluded;
  /// By default, the smallest that holds every level.
  Frame frame;

  Rewards rewards;
  std::int64_t max_steps = 120;  ///< 0 means no limit.
  bool labels = false;
  bool end_when_lost = false;  ///< It implies `labels`.
  /// Time and work are for each label. A level that has met a limit gets a hundredth after that.
  Limits limits = {.seconds = 10};
};

/// One thread at a time may use it.
class Environment {
 public:
  /// The index of a level that was generated, or given as a position.
  static constexpr std::int32_t generated = -1;

  /// How one game stands after the last call.
  struct Outcome {
    double reward = 0;
    std::int32_t level = generated;  ///< Its index among the levels.
    Label label;                     ///< Unknown without `labels`.
    bool is_terminated = false;      ///< Solved, or lost with `end_when_lost`.
    bool is_truncated = false;       ///< It has had `max_steps`.
    bool is_solved = false;
    bool has_moved = false;
    bool has_pushed = false;
    bool had_bad_action = false;  ///< Then it was not played, and took no step.
  };

  /// All that one game's future depends on.
  struct SavedGame {
    Board position;  ///< Empty before the first reset.
    Outcome outcome;
    std::int64_t steps = 0;
    std::uint64_t seed = 0;
    std::uint64_t draws = 0;  ///< How many levels that seed has given.
  };

  /// Game `n` has the seed `n` at first. Throws std::invalid_argument for a level that is not
  /// playable or does not fit the frame, and for an impossible `generate`.
  Environment(EnvironmentOptions options, std::size_t games);
  /// The copy plays on by itself. The two share their levels and tables, even across threads.
  Environment(const Environment& other);
  Environment& operator=(const Environment& other);
  Environment(Environment&& other) noexcept;
  Environment& operator=(Environment&& other) noexcept;
  ~Environment();

  /// It decides the levels of that game's coming episodes.
  void seed(std::size_t game, std::uint64_t seed);
  /// Starts an episode in each of these games: on the level with the given index, or on a random
  /// one if `levels` is empty. Throws std::invalid_argument for a wrong index, and LimitReached if
  /// no level can be generated.
  void reset(std::span<const std::size_t> games, std::span<const std::size_t> levels = {},
             const ProgressCallback& on_progress = {});
  /// Starts an episode at any position. Throws std::invalid_argument if that is not playable or
  /// does not fit the frame.
  void reset_to(std::size_t game, const Board& position, const ProgressCallback& on_progress = {});
  /// One action a game, each of which must have been reset. With `restarts`, a game whose episode
  /// ended in the last call ignores its action and is reset.
  void step(std::span<const std::int64_t> actions, bool restarts = true,
            const ProgressCallback& on_progress = {});

  [[nodiscard]] std::span<const Outcome> outcomes() const;
  [[nodiscard]] Frame frame() const;
  /// Each game's frame in turn, for an Observer.
  [[nodiscard]] std::span<const Symbol> symbols() const;
  /// The game's position, at its level's own size.
  [[nodiscard]] Board board(std::size_t game) const;

  [[nodiscard]] SavedGame save(std::size_t game) const;
  /// The game must come from an environment with the same options. Throws as reset_to() does.
  void restore(std::size_t game, const SavedGame& saved);

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace soko
