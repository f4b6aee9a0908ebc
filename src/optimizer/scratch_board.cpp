#include "optimizer/scratch_board.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace soko::optimizer {

LevelTables::LevelTables(const Board& board, Objective objective, Meter& meter,
                         std::optional<Place> last_place)
    : grid(board),
      prices(objective, last_place.has_value()),
      exit(last_place ? grid.square_at(*last_place) : grid.wall()),
      sides(grid),
      to_goal(distances_to(sides, Direction::forward, grid.goals(), meter)),
      height(grid.size()) {
  std::transform(to_goal.begin(), to_goal.end(), height.begin(), nearest);
  meter.spend(grid.size() * 60);
}

ScratchBoard::ScratchBoard(const LevelTables& tables, MemoryAccount& account, Meter& meter)
    : tables_(&tables),
      account_(&account),
      meter_(&meter),
      marks_(grid().size(), wall),
      queue_(grid().floor().size() + 1),
      at_hand_(grid().boxes().size() * headings.size()),
      step_rows_(grid().size()),
      arrivals_(grid().size()) {}

void ScratchBoard::reset_boxes() {
  meter_->spend(grid().floor().size());
  place_boxes();
}

void ScratchBoard::place_boxes() {
  for (const Square square : grid().floor()) {
    marks_[square] = 0;
  }
  for (const Square square : grid().boxes()) {
    toggle(square);
  }
}

std::uint32_t ScratchBoard::begin_visit() {
  if (++visit_ == box) {
    std::replace_if(marks_.begin(), marks_.end(), [](std::uint32_t mark) { return mark < box; }, 0);
    visit_ = 1;
  }
  return visit_;
}

const Distance* ScratchBoard::tabulate_steps_to(Square square) {
  const std::uint64_t most_bytes = std::min<std::uint64_t>(1 << 24, account_->pool().limit() / 16);
  if (step_tables_.size() * grid().size() * sizeof(Distance) > most_bytes) {
    std::fill(step_rows_.begin(), step_rows_.end(), nullptr);
    step_tables_.clear();
  }
  const std::vector<Distance> steps = walking_distances(grid(), square, *meter_);
  Distance* row = step_tables_.emplace_back(*account_, steps.size()).data();
  std::copy(steps.begin(), steps.end(), row);
  return step_rows_[square] = row;
}

std::optional<int> ScratchBoard::walk(Square from, Square to, int limit) {
  if (from == to) {
    return limit >= 0 ? std::optional(0) : std::nullopt;
  }
  const Distance* steps_left = steps_to(to);
  if (!is_free(to) || steps_left[from] > limit) {
    return std::nullopt;
  }
  spread(
      from, [&](Square square, int steps) { return steps + steps_left[square] <= limit; },
      [](Square, Heading, int) {});
  for (std::size_t i = reached_; i-- > 0;) {
    if (queue_[i].square == to) {
      return queue_[i].steps;
    }
  }
  return std::nullopt;
}

std::optional<Cost> ScratchBoard::cost_of_leaving(Square player) {
  const std::optional<int> steps =
      prices().has_exit() ? walk(player, tables_->exit, max_board_squares) : 0;
  return steps ? std::optional(*steps * prices().step()) : std::nullopt;
}

bool ScratchBoard::jams(BoxStep push) const {
  const Heading heading = heading_of(push);
  const Square ahead = grid().next(push.to, heading);
  if (is_free(ahead)) {
    return false;
  }
  const auto is_loose = [&](Square at) { return has_box(at) && tables_->height[at] != 0; };
  for (const Heading across : {heading ^ 1U, heading ^ 3U}) {
    const Square beside = grid().next(push.to, across);
    const Square corner =
        ahead != grid().wall() ? grid().next(ahead, across) : grid().next(beside, heading);
    if (!is_free(beside) && !is_free(corner) &&
        (tables_->height[push.to] != 0 || is_loose(ahead) || is_loose(beside) ||
         is_loose(corner))) {
      return true;
    }
  }
  return false;
}

void ScratchBoard::find_arrivals(Square from, unsigned facing, Square to) {
  const std::uint32_t visit = begin_visit();
  std::size_t count = 0;
  queue_[count++].square = from;
  marks_[from] = visit;
  arrivals_[from] = {0, 0, facing};
  for (std::size_t done = 0; queue_[done].square != to;) {
    const Square square = queue_[done].square;
    const Arrival here = arrivals_[square];
    for (const Heading heading : headings) {
      const Square next = grid().next(square, heading);
      const Arrival arrival = {here.steps + 1, here.turns + (here.faces(heading) ? 0 : 1),
                               1U << heading};
      Arrival& known = arrivals_[next];
      if (marks_[next] < visit) {
        marks_[next] = visit;
        queue_[count++].square = next;
        known = arrival;
      } else if (marks_[next] == visit && known.steps == arrival.steps) {
        if (arrival.turns < known.turns) {
          known = arrival;
        } else if (arrival.turns == known.turns) {
          known.facing |= arrival.facing;
        }
      }
    }
    if (++done == count) {
      throw std::logic_error("the optimizer found a push that the player cannot reach");
    }
  }
}

void ScratchBoard::append_moves(BoxStep previous, BoxStep next, std::string& moves) {
  constexpr unsigned any_way = 0b1111;
  find_arrivals(previous.from, previous.from == previous.to ? any_way : 1U << heading_of(previous),
                next.stand());
  Heading heading = heading_of(next);
  moves.append(static_cast<std::size_t>(arrivals_[next.stand()].steps) + 1,
               static_cast<char>(grid().letter(heading) - 'a' + 'A'));
  std::size_t index = moves.size() - 1;
  for (Square at = next.stand(); at != previous.from; at = grid().next(at, opposite(heading))) {
    if (!arrivals_[at].faces(heading)) {
      heading = static_cast<Heading>(std::countr_zero(arrivals_[at].facing));
    }
    moves[--index] = grid().letter(heading);
  }
}

std::string ScratchBoard::splice(const Path& path, std::span<const BoxStep> pushes,
                                 std::size_t last) {
  place_boxes();
  std::string moves;
  BoxStep previous = path[0].last;
  const auto make = [&](BoxStep push) {
    append_moves(std::exchange(previous, push), push, moves);
    toggle(push);
  };
  std::for_each(pushes.begin(), pushes.end(), make);
  if (last < path.pushes()) {
    make(path.push(last));
    moves += std::string_view(path.moves()).substr(path[last + 1].moves);
  } else if (prices().has_exit()) {
    // The walk before a push from there, less that push.
    const Square exit = tables_->exit;
    append_moves(previous, {static_cast<Square>(exit + 1), static_cast<Square>(exit + 2)}, moves);
    moves.pop_back();
  }
  return moves;
}

}  // namespace soko::optimizer
