// `soko check`: lists levels with their size, faults and duplicates, without searching.
#include <deque>
#include <limits>
#include <utility>

#include "board/wording.hpp"
#include "command.hpp"
#include "formats/region.hpp"
#include "formats/unicode.hpp"
#include "listing.hpp"
#include "search/hash_index.hpp"

namespace soko::cli {
namespace {

struct Original {
  std::shared_ptr<const InputFile> file;
  std::int64_t level = 0;
  std::string key;
};

/// Half a byte a square, after the width. Boards are compared whole, so a duplicate is certain.
std::string pack(const Board& board) {
  std::string key(2 + (static_cast<std::size_t>((board.width() * board.height()) + 1) / 2), '\0');
  key[0] = static_cast<char>(board.width() >> 8);
  key[1] = static_cast<char>(board.width());
  std::size_t half = 4;
  for (Place place; place.row < board.height(); ++place.row) {
    for (place.column = 0; place.column < board.width(); ++place.column, ++half) {
      // Never 0, which fills the last byte.
      const int code = 15 - formats::code_of(board[place]);
      key[half / 2] = static_cast<char>(key[half / 2] | code << (half % 2 * 4));
    }
  }
  return key;
}

/// The first copy of each level so far.
class Originals {
 public:
  /// Null if the level is new.
  const Original* find_or_add(const Entry& entry) {
    std::string key = pack(canonical_board(entry.level.board));
    // The index goes by the high bits, which a 32-bit hash lacks.
    const std::uint64_t hash = std::hash<std::string>()(key) * std::uint64_t{0x9E3779B97F4A7C15};
    if (const auto id =
            index_.find(hash, [&](std::uint32_t one) { return all_[one].key == key; })) {
      return &all_[*id];
    }
    index_.add(hash, static_cast<std::uint32_t>(all_.size()), meter_);
    all_.push_back({entry.file, entry.level.number, std::move(key)});
    return nullptr;
  }

 private:
  Budget no_limits_{
      {.seconds = 0,
       .memory = std::make_shared<MemoryPool>(std::numeric_limits<std::uint64_t>::max())}};
  Meter meter_{no_limits_};
  MemoryAccount account_{no_limits_.memory()};
  HashIndex index_{account_};
  std::deque<Original> all_;
};

std::string as_json(const Entry& entry, const Original* original) {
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
      .set("warnings", std::move(warnings))
      .set("duplicate_of", nullptr);
  if (original != nullptr) {
    Record place;
    place.set("file", original->file->path).set("level", original->level);
    record.set("duplicate_of", std::move(place));
  }
  return record.line();
}

std::string as_text(const Entry& entry, const Original* original, const Painter& painter) {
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
  if (original != nullptr) {
    text += ", " + painter.paint(Style::doubtful, "duplicate") + " of level " +
            std::to_string(original->level) +
            (original->file == entry.file ? ""
                                          : " of " + unicode::printable_line(original->file->path));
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
      const Original* const original = count(entry);
      output.write(json ? as_json(entry, original) : as_text(entry, original, output.painter()));
      entry.report_warnings();
      if (entry.level.fault && (json || !output.is_terminal())) {
        entry.report_fault();
      }
      return entry.level.fault ? Exit::error : Exit::success;
    });
    if (!json && levels_ > 1) {
      output.write(std::to_string(levels_) + " levels: " + std::to_string(levels_ - invalid_) +
                   " valid, " + std::to_string(invalid_) + " invalid, " +
                   count_of(duplicates_, "duplicate", "duplicates") + '\n');
    }
    output.close();
    return status;
  }

 private:
  /// Returns the earlier level that this one repeats, if any.
  const Original* count(const Entry& entry) {
    ++levels_;
    if (entry.level.fault) {
      ++invalid_;
      return nullptr;
    }
    const Original* const original = originals_.find_or_add(entry);
    duplicates_ += original == nullptr ? 0 : 1;
    return original;
  }

  InputOptions input_;
  OutputOptions output_;
  Originals originals_;
  std::size_t levels_ = 0;
  std::size_t invalid_ = 0;
  std::size_t duplicates_ = 0;
};

const Registration<Check> check_command("check",
                                        "List levels with their size, faults and duplicates");

}  // namespace
}  // namespace soko::cli
