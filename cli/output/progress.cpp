#include "output/progress.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "front_end/fields.hpp"
#include "output/console.hpp"
#include "output/wording.hpp"

namespace soko::cli {
namespace {

std::string abbreviate(std::uint64_t count) {
  if (count < 1'000'000) {
    return count < 10'000 ? std::to_string(count) : std::to_string(count / 1000) + 'k';
  }
  return std::to_string(count / 1'000'000) + '.' + std::to_string(count / 100'000 % 10) + 'M';
}

std::int64_t boxes_on_goals(const Board& board) {
  const std::vector<Place> boxes = board.boxes();
  return std::count_if(boxes.begin(), boxes.end(), [&](Place box) { return board[box].goal; });
}

}  // namespace

std::string describe_progress(const Progress& progress) {
  std::string text = describe_duration(progress.seconds);
  if (const std::optional<Board>& best = progress.best_position) {
    text += ", " + std::to_string(boxes_on_goals(*best)) + " of " +
            count_of(best->boxes().size(), "box", "boxes") + " on goals";
  }
  if (progress.lower_bound) {
    text += ", at least " + std::to_string(*progress.lower_bound);
  }
  if (progress.best_length) {
    text += ", best " + std::to_string(*progress.best_length);
  }
  if (progress.positions > 0) {
    text += ", " + abbreviate(progress.positions) + " positions";
  }
  return text + ", " + std::to_string(progress.memory_bytes >> 20) + " MB";
}

void declare_progress(Options& options, bool& target) {
  options.flag("--progress", "Each second, write JSON for each running level to standard error",
               target);
}

bool ProgressLog::is_due() {
  const Clock::time_point now = Clock::now();
  if (now < next_) {
    return false;
  }
  // Seconds that were missed, as by a suspended process, are not made up for.
  next_ += interval * (1 + ((now - next_) / interval));
  return true;
}

void ProgressLog::write(Record level, const Progress& progress) {
  Progress shown = progress;
  shown.best_solution.clear();  // It may be megabytes long.
  console::write(record_of(shown, Form::json, std::move(level)).line());
}

}  // namespace soko::cli
