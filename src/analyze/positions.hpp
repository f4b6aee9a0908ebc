// A level's positions, numbered as they are met, and the single pushes between them. It hides the
// kind of bitboard, so that the questions asked of it need not be templates.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "base/budget.hpp"
#include "base/memory.hpp"
#include "board/pusher.hpp"

namespace soko::analyzing {

class Positions {
 public:
  using Id = std::uint32_t;
  struct Link {
    Id to = 0;
    Push push;  ///< Or the pull, going backward.
  };
  enum class New : std::uint8_t { add, skip };

  /// The grid must have a box, and as many goals. The account and the meter must outlive this.
  static std::unique_ptr<Positions> of(const Grid& grid, MemoryAccount& account, Meter& meter);

  Positions() = default;
  Positions(const Positions&) = delete;
  Positions& operator=(const Positions&) = delete;
  virtual ~Positions() = default;

  [[nodiscard]] virtual std::uint32_t size() const = 0;
  /// The start, or the solved board with the player in each of its regions.
  virtual std::vector<Id> origins(Direction direction) = 0;
  /// Every push, or pull, but those onto a dead square or into a frozen cluster: the losses that a
  /// person sees at once. The list lasts until the next call.
  virtual const std::vector<Link>& links(Id from, Direction direction, New positions) = 0;
  /// In rising order. The list lasts until the next call of this or of bound().
  virtual const std::vector<Square>& boxes(Id id) = 0;
  /// No more than the pushes to the end, or the pulls to the start; `unreachable` or more if the
  /// boxes cannot all be given a target.
  virtual int bound(Id id, Direction direction) = 0;
};

}  // namespace soko::analyzing
