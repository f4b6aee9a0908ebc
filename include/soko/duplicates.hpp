// Finding the levels of a collection that repeat an earlier one, whole or in part.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "soko/board.hpp"

namespace soko {

/// What two levels share, however they are turned, mirrored or decorated. Each implies the next.
enum class Likeness : std::uint8_t {
  level,  ///< Everything.
  boxes,  ///< All but the player's place.
  room,   ///< Walls and goals.
  walls,
};
inline constexpr std::array<Likeness, 4> likenesses = {Likeness::level, Likeness::boxes,
                                                       Likeness::room, Likeness::walls};

std::string_view to_string(Likeness likeness);
std::optional<Likeness> likeness_from_string(std::string_view name);

/// Bytes that are the same for two boards just if they are alike in that way. A board without
/// exactly one player throws std::invalid_argument.
std::string likeness_key(const Board& board, Likeness likeness);

/// A set of boards, in which those that differ only by turning, mirroring or decoration are one.
/// Boards are compared whole, so a duplicate is certain; each takes half a byte a square.
class DistinctBoards {
 public:
  /// With `loose`, boards are also one if they differ by the player's place, and by dead ends.
  enum class Match : std::uint8_t { exact, loose };

  explicit DistinctBoards(Match match = Match::exact);
  DistinctBoards(DistinctBoards&& other) noexcept;
  DistinctBoards& operator=(DistinctBoards&& other) noexcept;
  ~DistinctBoards();

  /// Which of the boards in the set it repeats, counted from 0 in the order of their adding. If
  /// none, it is added. It must have one player.
  std::optional<std::size_t> find_or_add(const Board& board);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace soko
