#include "analyze/playtest.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "analyze/routings.hpp"
#include "bounds/distances.hpp"

namespace soko::analyzing {
namespace {

// Changing any of these calls for fitting the model again.
constexpr int liking_for_progress = 5;
constexpr int liking_for_same_box = 2;
constexpr int pushes_before_restart = 30;  // In a row, through positions that the player knows.
constexpr int most_pushes_a_player = 10'000;
constexpr int most_players = 64;
constexpr int most_pushes_in_all = 120'000;
constexpr std::size_t most_winnable = 30'000;

/// Fewer on a board where each costs more.
std::uint32_t most_positions_for(const Grid& grid) {
  return static_cast<std::uint32_t>(200'000 / std::max<std::size_t>(1, grid.words() / 4));
}

}  // namespace

Playtest::Playtest(const Grid& grid, MemoryAccount& account, Meter& meter)
    : grid_(&grid),
      meter_(&meter),
      positions_(Positions::of(grid, account, meter)),
      start_(positions_->origins(Direction::forward).front()),
      notes_(account),
      choices_(account),
      winnable_(account) {
  for (const Id id : positions_->origins(Direction::backward)) {
    note_winnable(id, 0);
  }
  begin(Stage::find_winnable);
}

void Playtest::begin(Stage stage) {
  stage_ = stage;
  most_positions_ = positions_->size() + most_positions_for(*grid_);
}

Playtest::State Playtest::play_on() {
  if (stage_ == Stage::find_winnable && !find_winnable()) {
    if (note(start_).pushes_left == not_winnable) {
      return State::needs_solution;
    }
    begin(Stage::wander);
    start_player();
  } else if (stage_ == Stage::follow && !follow()) {
    begin(Stage::find_winnable);
  } else if (stage_ == Stage::wander && !wander()) {
    begin(Stage::weigh_traps);
    ways_[{start_, grid_->wall()}] = {};
  } else if (stage_ == Stage::weigh_traps && !weigh_traps()) {
    return State::finished;
  }
  return State::playing;
}

void Playtest::show(const std::string& solution) {
  shown_ = pushes_of(*grid_, solution);
  path_ = {start_};
  begin(Stage::follow);
}

Playtest::Note& Playtest::note(Id id) {
  while (notes_.size() <= id) {
    notes_.append({});
  }
  return notes_[id];
}

int Playtest::bound(Id id) {
  Note& known = note(id);
  if (!std::exchange(known.has_bound, true)) {
    known.bound = positions_->bound(id, Direction::forward);
  }
  return known.bound;
}

std::span<const Playtest::Link> Playtest::choices(Id id) {
  Note& known = note(id);
  if (!std::exchange(known.has_choices, true)) {
    known.first_choice = static_cast<std::uint32_t>(choices_.size());
    for (const Link link : positions_->links(id, Direction::forward, Positions::New::add)) {
      // A box with no goal left adds `unreachable`, which a long level's bound may pass anyway.
      if (bound(link.to) < bound(id) + (unreachable / 2)) {
        choices_.push_back(link);
        ++known.choices;
      }
    }
  }
  meter_->spend(20 + (15 * known.choices));
  return std::span(choices_).subspan(known.first_choice, known.choices);
}

int Playtest::appeal(Id from, Square last_box, Link link) {
  return (bound(link.to) < bound(from) ? liking_for_progress : 1) *
         (link.push.box == last_box ? liking_for_same_box : 1);
}

void Playtest::note_winnable(Id id, int pushes_left) {
  if (note(id).pushes_left == not_winnable) {
    note(id).pushes_left = pushes_left;
    winnable_.push_back(id);
  }
}

// Backwards from the goals. On a large level it is done again from the solution that was shown, so
// as to find at least the near misses.
bool Playtest::find_winnable() {
  const Id from = winnable_[winnable_done_++];
  for (const Link link : positions_->links(from, Direction::backward, Positions::New::add)) {
    note_winnable(link.to, note(from).pushes_left + 1);
  }
  return winnable_done_ < std::min(winnable_.size(), most_winnable) &&
         positions_->size() <= most_positions_;
}

bool Playtest::follow() {
  const Push push = shown_[path_.size() - 1];
  const std::vector<Link>& links =
      positions_->links(path_.back(), Direction::forward, Positions::New::add);
  const auto made =
      std::find_if(links.begin(), links.end(), [&](Link link) { return link.push == push; });
  if (made == links.end()) {
    throw std::logic_error("a solution makes a push that was taken for a deadlock");
  }
  path_.push_back(made->to);
  if (path_.size() <= shown_.size()) {
    return true;
  }
  winnable_.clear();
  winnable_done_ = 0;
  for (std::size_t index = shown_.size(); index-- > 0;) {
    note_winnable(path_[index], note(path_[index + 1]).pushes_left + 1);
  }
  return false;
}

void Playtest::start_player() {
  ++players_;
  player_ = {.at = start_, .last_box = grid_->wall(), .lowest_bound = bound(start_)};
}

bool Playtest::wander() {
  make_push();
  const bool is_out_of_room = positions_->size() > most_positions_;
  if (player_.lowest_bound > 0 && player_.pushes < most_pushes_a_player && !is_out_of_room) {
    return true;
  }
  // One who is stopped short counts as having spent it all, once more for each push still needed.
  const int pushes = player_.lowest_bound > 0 ? most_pushes_a_player : player_.pushes;
  log_efforts_ += std::log(pushes * (1.0 + player_.lowest_bound));
  all_pushes_ += pushes;
  log_restarts_ += std::log1p(player_.restarts);
  if (players_ >= most_players || all_pushes_ >= most_pushes_in_all || is_out_of_room) {
    return false;
  }
  start_player();
  return true;
}

// The player tires of positions that it knows, and starts again when stuck or going in circles.
void Playtest::make_push() {
  const auto visits = [&](Id id) { return note(id).visitor == players_ ? note(id).visits : 0; };
  note(player_.at).visits = visits(player_.at) + 1;
  note(player_.at).visitor = players_;
  ++player_.pushes;

  const Link* chosen = nullptr;
  std::uint64_t total = 0;
  for (const Link& link : choices(player_.at)) {
    const auto tedium = static_cast<std::uint64_t>(1 + visits(link.to));
    const auto liking = static_cast<std::uint64_t>(appeal(player_.at, player_.last_box, link));
    const std::uint64_t weight = (liking << 32) / (tedium * tedium);
    total += weight;
    chosen = random_.next() % total < weight ? &link : chosen;
  }
  const bool is_known = chosen != nullptr && visits(chosen->to) > 0;
  player_.pushes_without_news = is_known ? player_.pushes_without_news + 1 : 0;
  if (chosen == nullptr || player_.pushes_without_news > pushes_before_restart) {
    player_.at = start_;
    ++player_.restarts;
    player_.last_box = grid_->wall();
    player_.pushes_without_news = 0;
  } else {
    player_.at = chosen->to;
    player_.last_box = landing(chosen->push);
    player_.lowest_bound = std::min(player_.lowest_bound, bound(player_.at));
  }
}

// Of all the shortest solutions, the one with the fewest hazards counts.
bool Playtest::weigh_traps() {
  const auto [from, last_box] = ways_.begin()->first;
  const Hazards before = ways_.begin()->second;
  ways_.erase(ways_.begin());
  const int pushes_left = note(from).pushes_left;
  if (pushes_left == 0 && (!least_hazards_ || before.sum() < least_hazards_->sum())) {
    least_hazards_ = before;
  }
  const std::span<const Link> links = pushes_left > 0 ? choices(from) : std::span<const Link>();
  double all = 0;
  double safe = 0;
  for (const Link link : links) {
    all += appeal(from, last_box, link);
    safe += note(link.to).pushes_left != not_winnable ? appeal(from, last_box, link) : 0;
  }
  for (const Link link : links) {
    if (note(link.to).pushes_left != pushes_left - 1) {
      continue;
    }
    meter_->spend(100);
    const Square box = link.push.box;
    const bool evicts =
        box != last_box && std::binary_search(grid_->goals().begin(), grid_->goals().end(), box);
    const Hazards after = {before.traps + std::log2(all / safe),
                           before.evictions + (evicts ? 1 : 0)};
    Hazards& least = longer_ways_.try_emplace({link.to, landing(link.push)}, after).first->second;
    least = after.sum() < least.sum() ? after : least;
  }
  if (ways_.empty()) {
    ways_.swap(longer_ways_);
  }
  return !ways_.empty();
}

std::vector<Difficulty::Measure> Playtest::measures() const {
  return {{"effort", std::exp(log_efforts_ / players_)},
          {"indirection", pushes() / std::max(1.0, 1.0 * notes_[start_].bound)},
          {"traps", least_hazards_->traps},
          {"evictions", 1.0 * least_hazards_->evictions},
          {"restarts", std::expm1(log_restarts_ / players_)}};
}

}  // namespace soko::analyzing
