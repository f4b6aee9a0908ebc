// Gives a collection's levels their turns, and saves what they gain.
#include "soko/records.hpp"

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <deque>
#include <fstream>
#include <iterator>
#include <map>
#include <queue>
#include <system_error>
#include <utility>

#include "base/budget.hpp"
#include "base/whole_file.hpp"
#include "records/contender.hpp"
#include "soko/batch.hpp"
#include "soko/duplicates.hpp"
#include "soko/files.hpp"
#include "soko/results.hpp"

namespace soko::records {
namespace {

constexpr std::chrono::milliseconds tick(50);
/// Roughly. It only sizes turns, and the clock ends the run.
constexpr double work_per_second = 1e6;

class Contest {
 public:
  Contest(const Collection& collection, RecordsOptions options)
      : options_(std::move(options)), clock_({.seconds = 0}) {
    if (options_.objectives.empty()) {
      options_.objectives = {Objective::moves};
    }
    std::int64_t number = 0;
    for (Level level : collection.levels) {
      level.number = ++number;
      if (!options_.selects || options_.selects(number)) {
        Contender& contender = contenders_.emplace_back(level, options_, warnings_);
        by_hash_[board_hash(level.board)].push_back(&contender);
      }
    }
    borrow();
  }

  /// `save` is called after gains, as often as it takes little of the time.
  void run(const RecordsCallback& on_progress, const std::function<void()>& save) {
    const int threads = options_.threads > 0 ? options_.threads : default_threads();
    jobs_ =
        static_cast<std::size_t>(options_.jobs > 0 ? std::min(options_.jobs, threads) : threads);
    for (std::size_t index = 0; index < contenders_.size(); ++index) {
      queue(index);
    }
    Batch<Turn> batch(
        {threads, options_.jobs, options_.limits},
        [this](const Turn& turn, const Limits& limits) { return start(turn, limits); });
    std::uint64_t saved = 0;
    for (double next_look = 0, next_save = 0; fill(batch), !batch.empty();) {
      if (const auto finished = batch.next(tick)) {
        end(finished->item, finished->result);
      }
      const double now = clock_.seconds();
      if (now < next_look) {
        continue;
      }
      next_look = now + std::chrono::duration<double>(tick).count();
      if (on_progress && !is_stopped_ && !on_progress(progress())) {
        is_stopped_ = true;
        batch.cancel();
      }
      if (const std::uint64_t news = changes(); save && now >= next_save && news != saved) {
        save();
        saved = news;
        next_save = now + std::max(0.25, 20 * (clock_.seconds() - now));
      }
    }
  }

  /// The levels may have been edited, moved or deleted since. Copies of a board keep their order.
  void note_in(Collection& collection) const {
    std::map<std::string, std::size_t> copies;
    for (Level& level : collection.levels) {
      const auto found = by_hash_.find(board_hash(level.board));
      if (found != by_hash_.end() && !level.fault &&
          found->second.front()->board() == level.board) {
        const std::size_t copy = std::min(copies[found->first]++, found->second.size() - 1);
        found->second[copy]->note_in(level);
      }
    }
    if (collection.info.notes.find(results_header_notes) != std::string::npos) {
      remove_result_marks(collection.info.notes);
    }
  }

  RecordsReport report(Collection collection) {
    RecordsReport report = {.warnings = warnings_, .collection = std::move(collection)};
    for (const Contender& contender : contenders_) {
      report.levels.push_back(contender.report());
    }
    return report;
  }

 private:
  struct Turn {
    std::size_t index;
    std::uint64_t work;
  };

  void borrow() {
    std::multimap<std::string, Contender*> by_likeness;
    for (Contender& contender : contenders_) {
      if (!options_.with.empty() && !find_fault(contender.board())) {
        by_likeness.emplace(likeness_key(contender.board(), Likeness::level), &contender);
      }
    }
    for (const SolutionSource& source : options_.with) {
      bool has_matched = false;
      for (const Level& level : source.collection.levels) {
        if (level.fault || find_fault(level.board)) {
          continue;
        }
        for (auto [same, end] = by_likeness.equal_range(likeness_key(level.board, Likeness::level));
             same != end; ++same) {
          same->second->borrow(level, source.name, warnings_);
          has_matched = true;
        }
      }
      if (!has_matched) {
        warnings_.push_back(source.name + " has none of the levels");
      }
    }
  }

  [[nodiscard]] double seconds_left() const { return options_.total_seconds - clock_.seconds(); }
  /// Of a share of the time.
  [[nodiscard]] std::uint64_t work_in(double seconds, std::size_t shares) const {
    const double work =
        seconds * work_per_second * static_cast<double>(jobs_) / static_cast<double>(shares);
    return static_cast<std::uint64_t>(std::clamp(work, 5e3, 1e15));
  }
  /// So that every level has had a turn early on.
  [[nodiscard]] std::uint64_t least_work() const {
    return std::min<std::uint64_t>(work_in(options_.total_seconds, 6 * contenders_.size()),
                                   3'000'000);
  }

  void queue(std::size_t index) {
    if (contenders_[index].is_open()) {
      const double promise =
          options_.total_seconds > 0 ? contenders_[index].promise(least_work()) : 0;
      waiting_.emplace(promise, -static_cast<std::ptrdiff_t>(index));
    }
  }

  void fill(Batch<Turn>& batch) {
    const bool has_total = options_.total_seconds > 0;
    const std::atomic<bool>* const cancelled = options_.limits.cancelled;
    is_stopped_ =
        is_stopped_ || (cancelled != nullptr && *cancelled) || (has_total && seconds_left() <= 0);
    // A turn that waits in the batch was chosen on older news, so there are few of those.
    for (; !is_stopped_ && !waiting_.empty() && under_way_ < 2 * jobs_; ++under_way_) {
      const auto index = static_cast<std::size_t>(-waiting_.top().second);
      // A turn starts afresh, so each that fails is followed by one as long as all before it.
      const std::uint64_t work =
          std::min(std::max(least_work(), contenders_[index].work_in_vain()),
                   work_in(seconds_left(), std::min<std::size_t>(waiting_.size() + under_way_, 8)));
      waiting_.pop();
      batch.add({index, has_total ? work : 0});
    }
  }

  Started start(const Turn& turn, Limits limits) {
    limits.work = turn.work;
    limits.seconds = options_.total_seconds > 0 ? std::max(seconds_left(), 1e-6) : 0;
    return contenders_[turn.index].start_turn(limits);
  }

  void end(const Turn& turn, const Result& result) {
    --under_way_;
    contenders_[turn.index].end_turn(result);
    queue(turn.index);
  }

  [[nodiscard]] std::uint64_t changes() const {
    std::uint64_t all = 0;
    for (const Contender& contender : contenders_) {
      all += contender.changes();
    }
    return all;
  }

  [[nodiscard]] RecordsProgress progress() const {
    return {clock_.seconds(), static_cast<std::int64_t>(contenders_.size()),
            static_cast<std::int64_t>(waiting_.size() + under_way_),
            std::count_if(contenders_.begin(), contenders_.end(),
                          [](const Contender& contender) { return contender.has_improved(); })};
  }

  RecordsOptions options_;
  Budget clock_;
  std::deque<Contender> contenders_;
  std::map<std::string, std::vector<Contender*>> by_hash_;
  std::vector<std::string> warnings_;
  std::priority_queue<std::pair<double, std::ptrdiff_t>> waiting_;
  std::size_t jobs_ = 1;
  std::size_t under_way_ = 0;
  bool is_stopped_ = false;
};

/// A .sok on the disk.
class RecordsFile {
 public:
  RecordsFile(std::string path, ReadOptions reading)
      : path_(std::move(path)), reading_(std::move(reading)) {
    reading_.format = Format::sok;
  }

  Collection read() {
    std::ifstream file(path_from_utf8(path_), std::ios::binary);
    if (!file || std::filesystem::is_directory(path_from_utf8(path_))) {
      throw std::system_error(file ? EISDIR : errno, std::generic_category(),
                              "cannot read " + path_);
    }
    bytes_.assign(std::istreambuf_iterator<char>(file), {});
    ReadOptions reading = reading_;
    // Once written, it is UTF-8 in the usual symbols.
    reading.encoding = bytes_.starts_with(byte_order_mark) ? "" : reading.encoding;
    return read_collection(bytes_, reading);
  }

  /// Throws unless all that the collection holds would be read back.
  [[nodiscard]] std::string text_of(const Collection& collection) const {
    const std::string text = write_collection(collection, Format::sok);
    const std::vector<Level> copies = read_collection(text, {Format::sok}).levels;
    for (std::size_t i = 0; i < collection.levels.size(); ++i) {
      const Level& level = collection.levels[i];
      const auto is_kept = [&](const Game& game) {
        return !game.fault.empty() ||
               std::any_of(copies[i].games.begin(), copies[i].games.end(),
                           [&](const Game& copy) { return copy.moves == game.moves; });
      };
      if (copies.size() != collection.levels.size() ||
          copies[i].board.to_xsb() != level.board.to_xsb() ||
          copies[i].fault.has_value() != level.fault.has_value() ||
          !std::all_of(level.games.begin(), level.games.end(), is_kept)) {
        throw FormatError("level " + std::to_string(i + 1) +
                          " could not be written back as it is, so the file is left alone" +
                          (level.fault ? ": " + level.fault->message : ""));
      }
    }
    return as_before(text);
  }

  /// `change` gets the collection as the file has it now.
  template <class Change>
  Collection update(Change change) {
    FileReplacement replacement(path_, FileReplacement::IfBusy::wait);
    Collection collection = read();
    const std::string before = write_collection(collection, Format::sok);
    change(collection);
    if (write_collection(collection, Format::sok) != before) {
      replacement.write(text_of(collection));
      replacement.commit();
    }
    return collection;
  }

 private:
  static constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";

  /// With the line ends that it had. Where the encoding changes, a mark tells other programs so.
  [[nodiscard]] std::string as_before(const std::string& text) const {
    const auto is_foreign = [&](char byte) {
      return (byte & 0x80) != 0 && text.find(byte) == std::string::npos;
    };
    const bool needs_mark = bytes_.starts_with(byte_order_mark) || !reading_.encoding.empty() ||
                            std::any_of(bytes_.begin(), bytes_.end(), is_foreign);
    const bool has_returns = bytes_.find('\r') != std::string::npos;
    std::string bytes(needs_mark ? byte_order_mark : "");
    for (const char byte : text) {
      bytes.append(byte == '\n' && has_returns ? "\r" : "") += byte;
    }
    return bytes;
  }

  std::string path_;
  ReadOptions reading_;
  std::string bytes_;
};

}  // namespace
}  // namespace soko::records

namespace soko {

RecordsReport improve_records(Collection collection, const RecordsOptions& options,
                              const RecordsCallback& on_progress) {
  records::Contest contest(collection, options);
  contest.run(on_progress, {});
  contest.note_in(collection);
  return contest.report(std::move(collection));
}

RecordsReport update_records(const std::string& path, const RecordsOptions& options,
                             const RecordsCallback& on_progress, const ReadOptions& reading) {
  if (!reading.symbols.empty()) {
    throw FormatError("a file in symbols of its own cannot be updated");
  }
  records::RecordsFile file(path, reading);
  // Otherwise a night's run would find out only at its first gain that it cannot be saved.
  const Collection collection =
      file.update([&](const Collection& now) { (void)file.text_of(now); });
  records::Contest contest(collection, options);
  const auto save = [&] { return file.update([&](Collection& now) { contest.note_in(now); }); };
  contest.run(on_progress, [&] {
    try {
      save();
    } catch (const FormatError&) {  // NOLINT(bugprone-empty-catch)
      // Another program may be half way through saving it. The last save does report this.
    }
  });
  return contest.report(save());
}

}  // namespace soko
