#include "hint/kept_plan.hpp"

#include <algorithm>
#include <utility>

#include "board/pusher.hpp"

namespace soko::hinting {

std::string_view up_to_push(std::string_view moves, std::size_t pushes) {
  std::size_t end = 0;
  for (; end < moves.size(); ++end) {
    if (moves[end] < 'a' && pushes-- == 0) {
      break;
    }
  }
  return moves.substr(0, end);
}

TracedMoves::TracedMoves(const Board& level, std::string moves)
    : level_(level),
      grid_(level),
      unlimited_(without_limits()),
      meter_(unlimited_),
      account_(unlimited_.memory()),
      path_(grid_, optimizer::Prices(Objective::moves), std::move(moves), account_, meter_) {}

Board TracedMoves::position_at(std::size_t stop) const {
  return verify(level_, path_.moves(0, stop)).board;
}

std::vector<Square> KeptPlan::boxes_of(const Board& position) const {
  std::vector<Square> boxes = grid().floor();
  std::erase_if(boxes, [&](Square square) { return !position[grid().place_of(square)].box; });
  return boxes;
}

std::vector<int> KeptPlan::strays_by_stop(const Board& position) const {
  std::vector<std::uint8_t> has_box(grid().size());
  for (const Square box : boxes_of(position)) {
    has_box[box] = 1;
  }
  std::vector<int> strays(path().pushes() + 1);
  for (const Square box : grid().boxes()) {
    strays[0] += 1 - has_box[box];
  }
  for (std::size_t stop = 0; stop < path().pushes(); ++stop) {
    strays[stop + 1] =
        strays[stop] + has_box[path().push(stop).from] - has_box[path().push(stop).to];
  }
  return strays;
}

std::optional<std::string> KeptPlan::way_on(const Board& position) const {
  const std::vector<int> strays = strays_by_stop(position);
  for (std::size_t stop = strays.size(); stop-- > 0;) {
    if (strays[stop] == 0) {
      if (std::optional<std::string> moves = way_through(position, {}, stop)) {
        return moves;
      }
    }
  }
  return std::nullopt;
}

bool KeptPlan::leads(std::string_view steps, Square from, Square to) const {
  for (const char letter : steps) {
    from = grid().next(from, grid().heading_of(letter));
  }
  return from == to;
}

std::optional<std::string> KeptPlan::way_through(const Board& position,
                                                 std::span<const BoxStep> pushes,
                                                 std::size_t stop) const {
  Pusher pusher(grid(), boxes_of(position), grid().square_at(position.players().front()));
  for (const BoxStep push : pushes) {
    pusher.play({push.from, *std::find_if(headings.begin(), headings.end(), [&](Heading heading) {
                   return grid().next(push.from, heading) == push.to;
                 })});
  }
  std::string moves = pusher.steps();
  if (stop == path().pushes()) {
    return moves;
  }
  const Square player = pusher.player();
  const Square stand = path().push(stop).stand();
  if (!pusher.walk_to(stand)) {
    return std::nullopt;
  }
  // Of equally short walks, the plan's own is taken.
  const std::string_view walk = std::string_view(pusher.steps()).substr(moves.size());
  const auto planned_steps = static_cast<std::size_t>(path().walk(stop));
  const std::string_view rest = path().moves(stop, path().pushes());
  const std::size_t shared_steps = std::min(planned_steps, walk.size());
  const std::string_view planned = rest.substr(planned_steps - shared_steps, shared_steps);
  return moves.append(leads(planned, player, stand) ? planned : walk)
      .append(rest.substr(planned_steps));
}

std::size_t KeptPlan::pushes_until_strayed(const TracedMoves& game) const {
  std::vector<std::uint64_t> layouts(path().pushes() + 1);
  for (std::size_t stop = 0; stop < layouts.size(); ++stop) {
    layouts[stop] = path()[stop].layout;
  }
  std::sort(layouts.begin(), layouts.end());
  std::size_t pushes = game.path().pushes();
  while (pushes > 0 &&
         !(std::binary_search(layouts.begin(), layouts.end(), game.path()[pushes].layout) &&
           way_on(game.position_at(pushes)))) {
    --pushes;
  }
  return pushes;
}

}  // namespace soko::hinting
