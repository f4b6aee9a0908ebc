#include "entry/via.hpp"

#include <stdexcept>
#include <string>
#include <utility>

#include "base/wording.hpp"
#include "board/pusher.hpp"
#include "bounds/fixtures.hpp"
#include "optimizer/polish_job.hpp"
#include "runtime/staged_job.hpp"
#include "soko/verify.hpp"
#include "solver/solve_job.hpp"

namespace soko {
namespace {

template <class Visit>
void for_each_place_of(const Board& board, Visit visit) {
  for (Place place; place.row < board.height(); ++place.row) {
    for (place.column = 0; place.column < board.width(); ++place.column) {
      visit(place);
    }
  }
}

/// Two drawings of a level may have different margins.
Place first_wall_of(const Board& board) {
  std::optional<Place> first;
  for_each_place_of(board,
                    [&](Place place) { first = first || !board[place].wall ? first : place; });
  return first.value_or(Place());
}

/// Throws std::invalid_argument, whose message lacks only the position's name.
Waypoint waypoint_of(const Board& level, const Board& drawing) {
  const Place from = first_wall_of(drawing);
  const Place to = first_wall_of(level);
  const bool shows_goals = !drawing.goals().empty();
  const auto tile_at = [](const Board& board, Place place) {
    return board.contains(place) ? board[place] : Tile();
  };
  const auto compare = [&](Place drawn, Place place) {
    const Tile tile = tile_at(drawing, drawn);
    const Tile own = tile_at(level, place);
    if (tile.wall != own.wall || (shows_goals && tile.goal != own.goal) ||
        (tile != Tile() && !level.contains(place))) {
      throw std::invalid_argument("is of another board: they differ at " +
                                  describe(drawing.contains(drawn) ? drawn : place));
    }
  };
  Waypoint waypoint;
  for_each_place_of(drawing, [&](Place drawn) {
    const Place place = {drawn.row - from.row + to.row, drawn.column - from.column + to.column};
    compare(drawn, place);
    if (drawing[drawn].box) {
      waypoint.boxes.push_back(place);
    }
    if (drawing[drawn].player && std::exchange(waypoint.player, place)) {
      throw std::invalid_argument("has a second player, at " + describe(drawn));
    }
  });
  for_each_place_of(level, [&](Place place) {
    compare({place.row - to.row + from.row, place.column - to.column + from.column}, place);
  });
  if (waypoint.boxes.size() != level.boxes().size()) {
    throw std::invalid_argument("has " + count_of(waypoint.boxes.size(), "box", "boxes") +
                                ", and the level has " + std::to_string(level.boxes().size()));
  }
  return waypoint;
}

std::string name_of_waypoint(std::size_t index) { return "position " + std::to_string(index + 1); }

class ViaJob final : public StagedJob {
 public:
  ViaJob(const Board& board, std::vector<Waypoint> waypoints, const Limits& limits,
         std::uint64_t seed)
      : StagedJob(limits),
        start_(board),
        waypoints_(std::move(waypoints)),
        options_{seed},
        leg_(board) {
    begin_leg();
  }

 private:
  [[nodiscard]] bool is_last_leg() const { return next_ == waypoints_.size(); }

  void begin_leg() {
    const Board position = verify(start_, moves_).board;
    while (!is_last_leg() && waypoints_[next_].is_met_in(position)) {
      ++next_;
    }
    const std::optional<Limits> limits = limits_left();
    if (is_last_leg() && position.boxes() == position.goals()) {
      finish(solved_result(start_, moves_));
    } else if (!limits) {
      give_up(stopped_result(stop_reason()));
    } else if (is_last_leg()) {
      begin_stage(make_polished_solve_job(position, *limits, options_));
    } else {
      begin_search(position, waypoints_[next_], *limits);
    }
  }

  void begin_search(const Board& position, const Waypoint& waypoint, const Limits& limits) {
    leg_ = position;
    for (const Place goal : position.goals()) {
      leg_[goal].goal = false;
    }
    for (const Place box : waypoint.boxes) {
      leg_[box].goal = true;
    }
    Grid grid(with_fixtures_as_walls(leg_));
    if (waypoint.player) {
      grid.set_exit(grid.square_at(*waypoint.player));
    }
    if (grid.exit() == grid.wall()) {
      give_up({.status = Status::unsolvable});
    } else {
      begin_stage(make_solve_job_on(grid, leg_, limits, options_));
    }
  }

  void stage_ended(Result result) override {
    if (!unpolished_ && result.status != Status::solved) {
      give_up(std::move(result));
    } else if (is_last_leg()) {
      finish(solved_result(start_, moves_ + result.solution));
    } else if (const auto limits =
                   unpolished_ || leg_.boxes() == leg_.goals() ? std::nullopt : limits_left()) {
      unpolished_ = result.solution;
      begin_stage(
          with_polish(make_finished_job(solved_result(leg_, result.solution)), leg_, *limits));
    } else {
      end_leg(result.solution);
    }
  }

  /// The polish is free to leave the player anywhere, and is then of no use.
  void end_leg(const std::string& polished) {
    const auto arrives = [&](const std::string& moves) {
      return waypoints_[next_].is_met_in(verify(leg_, moves).board);
    };
    const std::string unpolished = std::exchange(unpolished_, std::nullopt).value_or(polished);
    if (!arrives(unpolished)) {
      throw std::logic_error("a search has left the player in another region than it was to");
    }
    moves_ += arrives(polished) ? polished : unpolished;
    begin_leg();
  }

  void give_up(Result result) {
    const std::string to = is_last_leg() ? "the solved board" : name_of_waypoint(next_);
    const std::string from = next_ == 0 ? "the start" : name_of_waypoint(next_ - 1);
    if (result.status == Status::unsolvable) {
      const bool is_in_doubt = next_ > 0 && !waypoints_[next_ - 1].player;
      result = {.reason = "unreachable_position",
                .message = to + " cannot be reached from " + from +
                           (is_in_doubt ? ", with the player where the search left it" : "")};
    } else {
      result.message += " between " + from + " and " + to;
    }
    finish(std::move(result));
  }

  const Board start_;
  const std::vector<Waypoint> waypoints_;
  const RunOptions options_;
  std::string moves_;
  std::size_t next_ = 0;
  Board leg_;  // With the next waypoint's boxes as its goals.
  std::optional<std::string> unpolished_;
};

}  // namespace

bool Waypoint::is_met_in(const Board& position) const {
  if (position.boxes() != boxes) {
    return false;
  }
  const Grid grid(position);
  return !player || Pusher(grid).walk_to(grid.square_at(*player));
}

std::optional<Fault> find_waypoints(const Board& level, const std::vector<Board>& drawings,
                                    std::vector<Waypoint>& waypoints) try {
  for (const Board& drawing : drawings) {
    waypoints.push_back(waypoint_of(level, drawing));
  }
  return std::nullopt;
} catch (const std::invalid_argument& error) {
  return Fault{"bad_position", name_of_waypoint(waypoints.size()) + ' ' + error.what(), {}};
}

bool passes_through(Board board, std::string_view moves, const std::vector<Waypoint>& waypoints) {
  for (auto next = waypoints.begin(); next != waypoints.end();) {
    if (next->is_met_in(board)) {
      ++next;
      continue;
    }
    const std::size_t push = moves.find_first_of("LURD");
    if (push == std::string_view::npos) {
      return false;
    }
    board = verify(board, moves.substr(0, push + 1)).board;
    moves.remove_prefix(push + 1);
  }
  return true;
}

std::unique_ptr<Job> make_via_job(const Board& board, std::vector<Waypoint> waypoints,
                                  const Limits& limits, std::uint64_t seed) {
  return std::make_unique<ViaJob>(board, std::move(waypoints), limits, seed);
}

}  // namespace soko
