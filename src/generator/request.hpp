// What the generator was asked for, checked and in one measure.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "soko/generate.hpp"

namespace soko::generator {

/// A longer walk to the first push would be idle.
inline constexpr int most_first_steps = 2;

struct Request {
  /// Throws std::invalid_argument if no level can meet the options.
  explicit Request(const GenerateOptions& options);

  int width;
  int height;
  int boxes;
  std::uint64_t seed;
  Objective measure = Objective::moves;
  bool player_may_start_on_goal;
  /// A level's optimal length must lie here, ends included.
  int shortest;
  int longest;
  /// Each attempt aims at a length in this part of that range.
  int lowest_aim;
  int highest_aim;
  bool hauls;
  bool keeps_unproven;
  std::optional<double> least_difficulty;
  std::optional<double> most_difficulty;
  std::optional<Board> harder_than;
  int changes;
  /// A level that is hard enough is still made harder, for as long as that succeeds.
  bool climbs_on = false;
  /// Whether any length was asked for.
  bool has_range;
  Symmetry symmetry;
  std::optional<Board> outline;
  /// The outline's.
  std::optional<Board> room;
  bool has_given_goals = false;
  /// The sum of a place and its twin.
  Place span;
  bool is_loose;
  /// Whether spare squares are walled up.
  bool is_tight;
  bool ramp;
  std::int64_t count;

  /// Where the symmetry takes a place; without one, that place.
  [[nodiscard]] Place twin_of(Place place) const {
    return {symmetry == Symmetry::turn ? span.row - place.row : place.row,
            symmetry == Symmetry::none ? place.column : span.column - place.column};
  }
  /// How far from the first push the player may start.
  [[nodiscard]] int first_steps() const {
    return is_loose ? 4 * most_first_steps : most_first_steps;
  }
  /// Where no length is asked for.
  [[nodiscard]] int box_changes_sought() const;
  /// For a ramp: the same request, with the difficulties of that level of it, counted from 0.
  [[nodiscard]] Request for_step(std::int64_t step) const;
  [[nodiscard]] bool aims_at_difficulty() const { return least_difficulty || most_difficulty; }
  /// How far it lies outside the range; 0 within it.
  [[nodiscard]] double miss_of(double difficulty) const;
};

std::string describe_boxes(int boxes);
/// With two decimals, in any locale.
std::string describe_difficulty(double difficulty);

}  // namespace soko::generator
