// `soko check`: lists levels with their size, faults and duplicates, without searching.
#include <deque>
#include <utility>

#include "command.hpp"
#include "input/listing.hpp"
#include "output/wording.hpp"
#include "soko/duplicates.hpp"
#include "soko/text.hpp"

namespace soko::cli {
namespace {

struct Original {
  std::shared_ptr<const InputFile> file;
  std::int64_t level = 0;
};

/// The earlier level that one repeats, if any.
struct Repeat {
  const Original* original = nullptr;
  bool is_exact = false;
};

std::string as_json(const Entry& entry, Repeat repeat) {
  const Level& level = entry.level;
  const auto if_read = [&](auto value) {
    return level.board.height() > 0 ? std::optional(value) : std::nullopt;
  };
  std::vector<Record> warnings;
  warnings.reserve(level.warnings.size());
  for (const Fault& warning : level.warnings) {
    warnings.emplace_back().set("reason", warning.reason).set("message", warning.message);
  }
  Record record = entry.record();
  record.set("board_hash", board_hash(level.board))
      .set("status", level.fault ? "invalid" : "valid")
      .set("width", if_read(level.board.width()))
      .set("height", if_read(level.board.height()))
      .set("boxes", if_read(level.board.boxes().size()))
      .set_or_null("reason", level.fault ? level.fault->reason : "")
      .set_or_null("message", level.fault ? level.fault->message : "")
      .set("warnings", warnings)
      .set("duplicate_of", nullptr)
      .set("near_duplicate_of", nullptr);
  if (const Original* const original = repeat.original) {
    Record place;
    place.set("file", original->file->path).set("level", original->level);
    record.set(repeat.is_exact ? "duplicate_of" : "near_duplicate_of", std::move(place));
  }
  return record.line();
}

std::string as_text(const Entry& entry, Repeat repeat, const Painter& painter) {
  const Level& level = entry.level;
  std::string text =
      entry.name() + ": " +
      (level.fault ? painter.paint(Style::bad, "invalid") : painter.paint(Style::good, "valid"));
  if (level.board.height() > 0) {
    text += ", " + std::to_string(level.board.width()) + 'x' +
            std::to_string(level.board.height()) + ", " +
            count_of(level.board.boxes().size(), "box", "boxes");
  }
  if (level.fault) {
    text += ": " + level.fault->message;
  }
  if (const Original* const original = repeat.original) {
    text += ", " +
            painter.paint(Style::doubtful, repeat.is_exact ? "duplicate" : "near-duplicate") +
            " of level " + std::to_string(original->level) +
            (original->file == entry.file ? "" : " of " + printable_line(original->file->path));
  }
  return text + '\n';
}

class Check : public Command {
 public:
  void declare(Options& options) override {
    input_.declare(options);
    output_.declare(options);
  }

  Exit run() override {
    const bool json = output_.reports_json();
    Output output(output_.path, output_.force, input_.files());
    const Exit status = for_each_level(input_, output, [&](const Entry& entry) {
      const Repeat repeat = count(entry);
      output.write(json ? as_json(entry, repeat) : as_text(entry, repeat, output.painter()));
      entry.report_warnings();
      if (entry.level.fault && (json || !output.is_terminal())) {
        entry.report_fault();
      }
      return entry.level.fault ? Exit::error : Exit::success;
    });
    if (!json && levels_ > 1) {
      output.write(std::to_string(levels_) + " levels: " + std::to_string(levels_ - invalid_) +
                   " valid, " + std::to_string(invalid_) + " invalid, " +
                   count_of(duplicates_, "duplicate", "duplicates") +
                   (near_duplicates_ > 0
                        ? ", " + count_of(near_duplicates_, "near-duplicate", "near-duplicates")
                        : "") +
                   '\n');
    }
    output.close();
    return status;
  }

 private:
  Repeat count(const Entry& entry) {
    ++levels_;
    if (entry.level.fault) {
      ++invalid_;
      return {};
    }
    if (const std::optional<std::size_t> first = boards_.find_or_add(entry.level.board)) {
      ++duplicates_;
      return {&originals_[*first], true};
    }
    originals_.push_back({entry.file, entry.level.number});
    if (const std::optional<std::size_t> first = cores_.find_or_add(entry.level.board)) {
      ++near_duplicates_;
      return {core_originals_[*first], false};
    }
    core_originals_.push_back(&originals_.back());
    return {};
  }

  InputOptions input_;
  OutputOptions output_;
  DistinctBoards boards_;
  std::deque<Original> originals_;
  DistinctBoards cores_{DistinctBoards::Match::loose};
  std::deque<const Original*> core_originals_;
  std::size_t near_duplicates_ = 0;
  std::size_t levels_ = 0;
  std::size_t invalid_ = 0;
  std::size_t duplicates_ = 0;
};

const Registration<Check> check_command("check",
                                        "List levels with their size, faults and duplicates");

}  // namespace
}  // namespace soko::cli
