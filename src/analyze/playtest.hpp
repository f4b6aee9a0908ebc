// Simulated play, and what else a level's difficulty is computed from. Every part takes a bounded
// effort, counted in pushes and positions, so the measures do not depend on any limit or machine.
// None of them counts the player's steps: a longer walk makes no level harder.
//
// That a player who wanders at random, with a leaning towards progress, predicts human effort is
// from Jarušek and Pelánek, "Difficulty Rating of Sokoban Puzzle" (2010).
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "analyze/positions.hpp"
#include "base/arena.hpp"
#include "base/random.hpp"
#include "soko/analyze.hpp"

namespace soko::analyzing {

class Playtest {
 public:
  enum class State : std::uint8_t { playing, needs_solution, finished };

  /// The level must be solvable, and not solved yet. All three must outlive this.
  Playtest(const Grid& grid, MemoryAccount& account, Meter& meter);

  /// Does about the work of one push. Only a large level needs to be shown a solution.
  State play_on();
  /// LURD, with as few pushes as is known.
  void show(const std::string& solution);
  /// Once it has finished. In the order of difficulty_model.inc.
  [[nodiscard]] std::vector<Difficulty::Measure> measures() const;
  [[nodiscard]] int pushes() const { return notes_[start_].pushes_left; }

 private:
  using Id = Positions::Id;
  using Link = Positions::Link;

  enum class Stage : std::uint8_t { find_winnable, follow, wander, weigh_traps };
  static constexpr int not_winnable = -1;

  struct Note {
    std::uint32_t first_choice = 0;
    std::uint32_t choices = 0;
    int bound = 0;
    int pushes_left = not_winnable;  // As far as is known.
    int visitor = 0;                 // The last player to come here.
    int visits = 0;                  // That player's.
    bool has_bound = false;
    bool has_choices = false;
  };

  struct Player {
    Id at = 0;
    Square last_box = 0;
    int pushes = 0;
    int pushes_without_news = 0;
    int lowest_bound = 0;
    int restarts = 0;
  };

  /// What the first pushes of a shortest solution hold for a player.
  struct Hazards {
    double traps = 0;
    int evictions = 0;

    [[nodiscard]] double sum() const { return traps + evictions; }
  };
  /// By the position, and the square of the box that was pushed last.
  using Ways = std::map<std::pair<Id, Square>, Hazards>;

  Note& note(Id id);
  int bound(Id id);
  /// The pushes that do not lose at sight. They last until the next call.
  std::span<const Link> choices(Id id);
  /// How much a player likes this push, before remembering anything.
  int appeal(Id from, Square last_box, Link link);
  [[nodiscard]] Square landing(Push push) const { return grid_->next(push.box, push.heading); }

  void begin(Stage stage);
  // Each is false when its stage is over.
  bool find_winnable();
  bool follow();
  bool wander();
  bool weigh_traps();

  void note_winnable(Id id, int pushes_left);
  void start_player();
  void make_push();

  const Grid* grid_;
  Meter* meter_;
  std::unique_ptr<Positions> positions_;
  Id start_;
  Arena<Note> notes_;
  ChargedVector<Link> choices_;
  Stage stage_ = Stage::find_winnable;
  std::uint32_t most_positions_ = 0;

  ChargedVector<Id> winnable_;
  std::size_t winnable_done_ = 0;
  std::vector<Push> shown_;
  std::vector<Id> path_;  // The positions of what was shown.

  Random random_{1};
  Player player_;
  int players_ = 0;
  int all_pushes_ = 0;
  double log_efforts_ = 0;
  double log_restarts_ = 0;

  Ways ways_;
  Ways longer_ways_;
  std::optional<Hazards> least_hazards_;
};

}  // namespace soko::analyzing
