// Changes a whole level, one wall or piece at a time, and keeps each change that leaves it solvable
// and brings its difficulty nearer to what is asked.
#include <algorithm>
#include <cstddef>
#include <utility>

#include "board/grid.hpp"
#include "generator/room.hpp"
#include "generator/workbench.hpp"

namespace soko::generator {
namespace {

constexpr int patience_for_changes = 400;

struct Change {
  enum class Of : std::uint8_t { wall, box, goal, player };

  Of what = Of::wall;
  Place from;  ///< Not for a wall.
  Place to;
};

/// Off the board, or floor that the player cannot reach.
bool touches_outside(const Board& board, const Grid& grid, Place place) {
  for (int row = place.row - 1; row <= place.row + 1; ++row) {
    for (int column = place.column - 1; column <= place.column + 1; ++column) {
      const Place near = {row, column};
      if (!board.contains(near) || (!board[near].wall && grid.square_at(near) == grid.wall())) {
        return true;
      }
    }
  }
  return false;
}

/// False, and the board is spoilt, if it would open the level, split its floor or stack pieces.
bool apply(const Change& change, Board& board) {
  const Grid grid(board);
  if (!board.contains(change.to)) {
    return false;
  }
  Tile& from = board[change.from];
  Tile& to = board[change.to];
  if (change.what == Change::Of::wall) {
    const bool digs = to.wall;
    if (digs ? touches_outside(board, grid, change.to) : to != Tile{}) {
      return false;
    }
    to.wall = !digs;
    return Grid(board).floor().size() == (digs ? grid.floor().size() + 1 : grid.floor().size() - 1);
  }
  if (grid.square_at(change.to) == grid.wall()) {
    return false;
  }
  const Tile was = from;
  if (change.what == Change::Of::goal) {
    const bool is_possible = was.goal && !to.goal;
    from.goal = false;
    to.goal = true;
    return is_possible;
  }
  const bool moves_box = change.what == Change::Of::box;
  const bool is_possible = (moves_box ? was.box : was.player) && !to.box && !to.player;
  from.box = from.player = false;
  to.box = moves_box;
  to.player = !moves_box;
  return is_possible;
}

Change random_change(const Board& board, Random& random) {
  const Grid grid(board);
  const auto one_of = [&](const std::vector<Square>& squares) {
    return grid.place_of(squares[random.below(static_cast<std::uint32_t>(squares.size()))]);
  };
  const auto beside = [&](Place place) {
    const int step = random.below(2) == 0 ? 1 : -1;
    (random.below(2) == 0 ? place.row : place.column) += step;
    return place;
  };
  const std::uint32_t kind = random.below(10);
  if (kind < 4 || grid.boxes().empty()) {
    return {.to = beside(one_of(grid.floor()))};
  }
  Change change = {Change::Of::player, grid.place_of(grid.player())};
  if (kind < 7) {
    change = {Change::Of::box, one_of(grid.boxes())};
  } else if (kind < 9) {
    change = {Change::Of::goal, one_of(grid.goals())};
  }
  change.to = random.below(2) == 0 ? beside(change.from) : one_of(grid.floor());
  return change;
}

class Reshaping {
 public:
  Reshaping(Workbench& bench, Board original)
      : bench_(&bench), request_(&bench.request), original_(std::move(original)) {}

  /// Whether it is the best so far.
  bool consider(GeneratedLevel level) {
    level.difficulty = bench_->difficulty_of(level.board, level.solution);
    if (!level.difficulty || (best_ && merit(level) <= merit(*best_))) {
      return false;
    }
    best_ = std::move(level);
    return true;
  }

  [[nodiscard]] bool is_in_range() const {
    return best_ && request_->miss_of(*best_->difficulty) == 0;
  }

  void climb(Harvest& harvest) {
    const Ticks until = bench_->meter.spent() + climb_ticks;
    for (int failures = 0; failures < patience_for_changes && bench_->meter.spent() < until &&
                           (request_->climbs_on || !is_in_range());) {
      bench_->poll();
      failures = try_change() ? 0 : failures + 1;
    }
    harvest.level = best_;
  }

 private:
  [[nodiscard]] double merit(const GeneratedLevel& level) const {
    return request_->climbs_on ? *level.difficulty : -request_->miss_of(*level.difficulty);
  }

  bool try_change() {
    Random& random = bench_->random;
    std::vector<Change> changes = changes_;
    if (std::ssize(changes) == request_->changes) {
      changes.erase(changes.begin() + random.below(static_cast<std::uint32_t>(changes.size())));
    }
    Board board = request_->harder_than || !best_ ? original_ : best_->board;
    bench_->meter.spend((1 + changes.size()) * 200 * request_->width * request_->height);
    if (!std::all_of(changes.begin(), changes.end(),
                     [&](const Change& change) { return apply(change, board); })) {
      return false;
    }
    changes.push_back(random_change(board, random));
    if (!apply(changes.back(), board) || !is_allowed(board) || !solve_and_consider(board)) {
      return false;
    }
    if (request_->harder_than) {
      changes_ = std::move(changes);
    }
    return true;
  }

  [[nodiscard]] bool is_allowed(const Board& board) const {
    const std::vector<Place> boxes = board.boxes();
    const bool keeps_room = request_->outline || request_->symmetry != Symmetry::none;
    return (!keeps_room || room_of(board) == room_of(best_ ? best_->board : original_)) &&
           (request_->harder_than ||
            std::none_of(boxes.begin(), boxes.end(), [&](Place box) { return board[box].goal; }));
  }

  bool solve_and_consider(const Board& board) {
    const Result shortest = bench_->find_shortest(board, bench_->proof_work / 3);
    if (shortest.status != Status::solved) {
      return false;
    }
    GeneratedLevel level = {.board = board,
                            .optimal = request_->measure,
                            .lower_bound = shortest.lower_bound.value_or(0)};
    bench_->set_solution(level, shortest.solution);
    if (!request_->harder_than) {
      bench_->tighten(level);
    }
    return bench_->accepts(level) && consider(std::move(level));
  }

  Workbench* bench_;
  const Request* request_;
  Board original_;
  /// Kept only for a given level, where a new change must take the place of an old one.
  std::vector<Change> changes_;
  std::optional<GeneratedLevel> best_;
};

}  // namespace

void reshape_for_difficulty(Workbench& bench, Harvest& harvest) {
  Reshaping reshaping(bench, harvest.level->board);
  reshaping.consider(*harvest.level);
  reshaping.climb(harvest);
}

Harvest by_hardening(Workbench& bench) {
  Harvest harvest;
  Reshaping(bench, *bench.request.harder_than).climb(harvest);
  return harvest;
}

}  // namespace soko::generator
