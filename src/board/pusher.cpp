#include "board/pusher.hpp"

#include <algorithm>
#include <string_view>

#include "base/invariant.hpp"

namespace soko {

std::int64_t count_pushes(std::string_view moves) {
  return std::count_if(moves.begin(), moves.end(), [](char letter) { return letter < 'a'; });
}

Pusher::Pusher(const Grid& grid, const std::vector<Square>& boxes, Square player)
    : grid_(&grid),
      is_open_(grid.floor_map()),
      player_(player),
      walker_(static_cast<int>(grid.size()), static_cast<int>(grid.stride())) {
  for (const Square box : boxes) {
    is_open_[box] = 0;
  }
}

bool Pusher::walk_to(Square square) {
  walk_.clear();
  if (!walker_.find(
          player_, [&](int at) { return is_open_[at] != 0; }, [&](int at) { return at == square; },
          walk_)) {
    return false;
  }
  for (const char step : walk_) {
    steps_ += grid_->letter(static_cast<Heading>(std::string_view("lurd").find(step)));
  }
  player_ = square;
  return true;
}

std::size_t Pusher::play(Push push) {
  const Square landing = grid_->next(push.box, push.heading);
  SOKO_ASSERT(is_open_[push.box] == 0 && is_open_[landing] != 0);
  [[maybe_unused]] const bool is_behind = walk_to(grid_->next(push.box, opposite(push.heading)));
  SOKO_ASSERT(is_behind);
  steps_ += static_cast<char>(grid_->letter(push.heading) - 'a' + 'A');
  player_ = push.box;
  is_open_[push.box] = 1;
  is_open_[landing] = 0;
  return walk_.size();
}

std::string join_by_walks(const Grid& grid, const std::vector<Push>& pushes, Meter& meter) {
  Pusher pusher(grid);
  for (const Push push : pushes) {
    const std::size_t walk = pusher.play(push);
    meter.spend(20 * std::min(grid.floor().size(), 1 + (walk * walk)));
  }
  return pusher.steps();
}

}  // namespace soko
