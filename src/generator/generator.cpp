// Runs attempts in the order of their numbers, and keeps the first new level of each.
#include <algorithm>
#include <chrono>
#include <new>
#include <string>
#include <unordered_set>
#include <utility>
#include <vector>

#include "base/random.hpp"
#include "formats/levels/canonical.hpp"
#include "generator/attempt.hpp"
#include "runtime/job.hpp"
#include "soko/analyze.hpp"
#include "soko/batch.hpp"
#include "soko/duplicates.hpp"
#include "soko/generate.hpp"
#include "soko/level.hpp"
#include "soko/transform.hpp"

namespace soko {
namespace {

using generator::Harvest;

/// next() gives up when its failed attempts weigh this much. Each weighs 1, or more the further it
/// fell short of the range: near misses are worth repeating, hopeless ones are not.
constexpr int most_attempts_in_vain = 3000;

/// A harder level must gain more than the simulated players' luck can explain.
constexpr double least_gain = 0.5;

/// So many repeats in a row mean that the tight levels of a small size have run out.
constexpr int repeats_before_loosening = 300;
/// After so many attempts, a ramp takes the level that came nearest to a step.
constexpr int attempts_for_a_step = 3;

int weight_of_failure(const Harvest& harvest, const generator::Request& request) {
  const int reach = harvest.reach;
  // An outline leaves little to vary, so the next attempts would fare no better.
  const int effort = request.outline ? static_cast<int>(harvest.ticks / 1'000'000) : 0;
  if (harvest.level && request.miss_of(harvest.level->difficulty.value_or(0)) > 0) {
    return 30 + effort;
  }
  if (2 * reach < request.shortest) {
    return (reach == 0 ? 30 : 100) + effort;
  }
  return (4 * reach < 3 * request.shortest ? 10 : 1) + effort;
}

/// Two boards may share one by chance, which only costs a level.
std::uint64_t fingerprint_of(const Board& canonical) {
  return std::stoull(board_hash(canonical), nullptr, 16);
}

/// Of all that no other level of the run may share.
std::uint64_t fingerprint(const Board& board, const generator::Request& request) {
  if (request.ramp && !request.has_given_goals) {
    const std::string key = likeness_key(board, request.outline ? Likeness::room : Likeness::walls);
    std::uint64_t hash = 0;
    for (const char byte : key) {
      hash = mix(hash + 1 + static_cast<unsigned char>(byte));
    }
    return hash;
  }
  return fingerprint_of(request.is_loose || request.harder_than ? canonical_board(board)
                                                                : canonical_core(board));
}

/// The limits and the progress reports of one call of next().
class Watch {
 public:
  Watch(const Limits& limits, const ProgressCallback& on_progress)
      : budget_(limits), on_progress_(&on_progress) {}

  /// Throws Stopped if the call must end.
  void check(Ticks spent = 0) {
    constexpr double report_interval = 0.05;
    if (*on_progress_ && budget_.seconds() >= last_report_ + report_interval) {
      last_report_ = budget_.seconds();
      if (!(*on_progress_)(progress_of(budget_))) {
        budget_.stop(StopReason::cancelled);
      }
    }
    if (!budget_.charge(spent)) {
      throw Stopped();
    }
  }

  [[nodiscard]] StopReason stop_reason() const { return budget_.stop_reason(); }

 private:
  Budget budget_;
  const ProgressCallback* on_progress_;
  double last_report_ = 0;
};

}  // namespace

class Generator::State {
 public:
  State(const GenerateOptions& options, int threads)
      : request_(options),
        limits_(options.limits),
        trims_(options.trim),
        threads_(threads > 0 ? threads : default_threads()) {
    if (!limits_.memory) {
      limits_.memory = default_memory_pool();
    }
  }

  void exclude(const Board& board) {
    if (board.players().size() == 1) {  // No other board could be generated.
      excluded_rooms_.insert(likeness_key(board, Likeness::room));
    }
  }

  std::optional<GeneratedLevel> next(const ProgressCallback& on_progress) {
    std::optional<GeneratedLevel> level =
        request_.ramp ? next_of_ramp(on_progress) : make_level(on_progress);
    if (level && trims_) {
      level->board = trimmed(level->board);
    }
    return level;
  }

  [[nodiscard]] const Fault& failure() const { return failure_; }

 private:
  struct Misses {
    int weight = 0;
    int reach = 0;
    int repeats = 0;
    std::optional<double> difficulty;
  };

  struct Attempt {
    std::uint64_t number = 0;
    Harvest harvest;
  };

  std::optional<GeneratedLevel> next_of_ramp(const ProgressCallback& on_progress) {
    if (!ramp_) {
      ramp_.emplace();
      while (std::optional<GeneratedLevel> level =
                 std::ssize(*ramp_) < request_.count ? make_level(on_progress) : std::nullopt) {
        ramp_->push_back(std::move(*level));
      }
      std::stable_sort(ramp_->begin(), ramp_->end(), [](const auto& first, const auto& second) {
        return first.difficulty > second.difficulty;
      });
    }
    if (ramp_->empty()) {
      if (failure_.reason.empty()) {
        failure_ = {"not_found", "the ramp is complete", {}};
      }
      return std::nullopt;
    }
    GeneratedLevel level = std::move(ramp_->back());
    ramp_->pop_back();
    return level;
  }

  std::optional<GeneratedLevel> make_level(const ProgressCallback& on_progress) {
    Watch watch(limits_, on_progress);
    Misses misses;
    try {
      watch.check();
      if (request_.harder_than && !is_original_rated_ && !rate_original(watch)) {
        return std::nullopt;
      }
      if (std::optional<GeneratedLevel> level =
              request_.ramp ? find_step(watch, misses) : find_level(watch, misses)) {
        taken_.insert(fingerprint(level->board, request_));
        if (request_.is_tight) {  // Loose ones may follow.
          taken_.insert(fingerprint_of(canonical_board(level->board)));
        }
        return level;
      }
      fail("not_found", "no new level was found", misses);
    } catch (const Stopped&) {
      fail(to_word(watch.stop_reason()), to_message(watch.stop_reason()), misses);
    } catch (const std::bad_alloc&) {
      fail(to_word(StopReason::memory_limit), to_message(StopReason::memory_limit), {});
    }
    return std::nullopt;
  }

  std::optional<GeneratedLevel> find_level(Watch& watch, Misses& misses) {
    while (misses.weight < most_attempts_in_vain) {
      Harvest harvest = next_harvest(watch);
      if (is_wanted(harvest, misses)) {
        repeats_in_a_row_ = 0;
        return std::move(harvest.level);
      }
      if (request_.is_tight && repeats_in_a_row_ >= repeats_before_loosening) {
        batch_.reset();
        request_.is_tight = false;
        request_.is_loose = true;
      }
      watch.check(harvest.ticks);
    }
    return std::nullopt;
  }

  /// Other threads make each step's first attempt, which mostly succeeds.
  std::optional<GeneratedLevel> find_step(Watch& watch, Misses& misses) {
    const std::uint64_t step = attempts_done_;
    const generator::Request own = request_.for_step(static_cast<std::int64_t>(step));
    std::optional<GeneratedLevel> nearest;
    for (std::uint64_t tries = 0; misses.weight < most_attempts_in_vain; ++tries) {
      Harvest harvest =
          tries == 0 ? next_harvest(watch)
                     : attempt(own, step + (tries * static_cast<std::uint64_t>(request_.count)),
                               limits_.memory, [&] { watch.check(); });
      if (is_wanted(harvest, misses) && (!nearest || own.miss_of(*harvest.level->difficulty) <
                                                         own.miss_of(*nearest->difficulty))) {
        nearest = std::move(harvest.level);
      }
      if (nearest && (own.miss_of(*nearest->difficulty) == 0 || tries + 1 >= attempts_for_a_step)) {
        break;
      }
      watch.check(harvest.ticks);
    }
    return nearest;
  }

  /// Whether it has a new level within the range. If not, the misses say why.
  bool is_wanted(const Harvest& harvest, Misses& misses) {
    if (const std::optional<GeneratedLevel>& level = harvest.level) {
      const double miss = request_.miss_of(level->difficulty.value_or(0));
      if (miss > 0 || (request_.aims_at_difficulty() && !level->difficulty)) {
        if (!misses.difficulty ||
            (level->difficulty && miss < request_.miss_of(*misses.difficulty))) {
          misses.difficulty = level->difficulty;
        }
      } else if (is_excluded(level->board) ||
                 taken_.contains(fingerprint(level->board, request_))) {
        ++misses.repeats;
        ++repeats_in_a_row_;
      } else {
        return true;
      }
    }
    misses.weight += weight_of_failure(harvest, request_);
    misses.reach = std::max(misses.reach, harvest.reach);
    return false;
  }

  [[nodiscard]] bool is_excluded(const Board& board) const {
    return !excluded_rooms_.empty() &&
           excluded_rooms_.contains(likeness_key(board, Likeness::room));
  }

  /// False, with the failure set, if the level has no difficulty or nothing harder is in range.
  bool rate_original(Watch& watch) {
    AnalysisSearch search = start_analyzing(*request_.harder_than, {limits_, std::nullopt, true});
    while (search.advance() != Search::Step::finished) {
      watch.check();
    }
    const Analysis analysis = search.analysis();
    if (!analysis.difficulty) {
      const Result& result = analysis.result;
      failure_ = {result.status == Status::unsolvable ? "unsolvable" : result.reason,
                  "the level to make harder is not rated: " + result.message, result.places};
      return false;
    }
    const double least = analysis.difficulty->score + least_gain;
    if (least > request_.most_difficulty.value_or(least)) {
      failure_ = {"not_found",
                  "nothing harder is in the range, as the level's difficulty is " +
                      generator::describe_difficulty(analysis.difficulty->score),
                  {}};
      return false;
    }
    request_.climbs_on = !request_.aims_at_difficulty();
    request_.least_difficulty = std::max(least, request_.least_difficulty.value_or(0));
    return is_original_rated_ = true;
  }

  Harvest make_attempt(std::uint64_t number, const std::function<void()>& poll) const {
    return request_.ramp ? attempt(request_.for_step(static_cast<std::int64_t>(number)), number,
                                   limits_.memory, poll)
                         : attempt(request_, number, limits_.memory, poll);
  }

  Started run_ahead(Attempt& item, const Limits& limits) const {
    item.harvest = make_attempt(item.number, [&] {
      if (*limits.cancelled) {
        throw Stopped();
      }
    });
    return Result();
  }

  Harvest next_harvest(Watch& watch) {
    if (threads_ == 1) {
      Harvest harvest = make_attempt(attempts_done_, [&] { watch.check(); });
      ++attempts_done_;
      return harvest;
    }
    if (!batch_) {
      batch_.emplace(
          BatchOptions{.threads = threads_, .limits = {.memory = limits_.memory}},
          [this](Attempt& item, const Limits& limits) { return run_ahead(item, limits); });
      attempts_added_ = attempts_done_;
    }
    while (true) {
      // Attempts differ widely in length, so the threads need a long queue to stay busy.
      while (attempts_added_ - attempts_done_ < 32 * static_cast<std::uint64_t>(threads_) &&
             (!request_.ramp || attempts_added_ < static_cast<std::uint64_t>(request_.count))) {
        batch_->add({attempts_added_++});
      }
      if (auto finished = batch_->next(std::chrono::milliseconds(10))) {
        ++attempts_done_;
        return std::move(finished->item.harvest);
      }
      watch.check();
    }
  }

  void fail(const char* reason, std::string message, const Misses& misses) {
    batch_.reset();  // What it had begun is done again if next() is called once more.
    if (misses.repeats > 0) {
      message += "; all that were found are repeats or in excluded rooms";
    } else if (misses.difficulty) {
      message +=
          "; the nearest had a difficulty of " + generator::describe_difficulty(*misses.difficulty);
    } else if (request_.harder_than) {
      message += misses.weight > 0
                     ? "; no change left it solvable in a proven length within the range"
                     : "";
    } else if (misses.reach >= request_.shortest) {
      message += "; the levels found were too hard to prove, or had shorter solutions";
    } else if (misses.reach > 0) {
      message += "; the longest found takes " + std::to_string(misses.reach) + ' ' +
                 std::string(to_string(request_.measure)) +
                 (request_.is_tight ? ", and loose levels may be longer" : "");
    } else if (misses.weight > 0) {
      message += "; no room let every box leave its goal within the range";
    }
    failure_ = {reason, std::move(message), {}};
  }

  generator::Request request_;
  Limits limits_;
  bool trims_;
  int threads_;
  bool is_original_rated_ = false;
  int repeats_in_a_row_ = 0;
  std::uint64_t attempts_done_ = 0;
  std::uint64_t attempts_added_ = 0;
  std::unordered_set<std::uint64_t> taken_;
  std::unordered_set<std::string> excluded_rooms_;
  /// What is left to hand out, the hardest first.
  std::optional<std::vector<GeneratedLevel>> ramp_;
  Fault failure_;
  std::optional<Batch<Attempt>> batch_;  // Last, because its threads use the members above.
};

Generator::Generator(const GenerateOptions& options, int threads)
    : state_(std::make_unique<State>(options, threads)) {}
Generator::Generator(Generator&& other) noexcept = default;
Generator& Generator::operator=(Generator&& other) noexcept = default;
Generator::~Generator() = default;

void Generator::exclude(const Board& board) { state_->exclude(board); }

std::optional<GeneratedLevel> Generator::next(const ProgressCallback& on_progress) {
  return state_->next(on_progress);
}

const Fault& Generator::failure() const { return state_->failure(); }

}  // namespace soko
