// `soko convert`: writes levels in another format, order or orientation.
#include <algorithm>
#include <deque>
#include <utility>

#include "command.hpp"
#include "input/listing.hpp"
#include "output/level_printer.hpp"
#include "output/wording.hpp"
#include "soko/duplicates.hpp"
#include "soko/transform.hpp"
#include "soko/verify.hpp"

namespace soko::cli {
namespace {

class Convert : public Command {
 public:
  void declare(Options& options) override {
    options.choice("--to", "FORMAT", "The format to write, if not that of the output's ending",
                   format_names(),
                   [this](const std::string& given) { format_ = format_from_string(given); });
    input_.declare(options);
    options.reword("--level",
                   "Which levels of each file, in this order, as in 5,2,7-9. Default: all");
    output_.declare(options);
    options.choice(
        "--turn", "DEGREES", "Turn clockwise, with the stored games", {"90", "180", "270"},
        [this](const std::string& given) { orientation_.quarter_turns = std::stoi(given) / 90; });
    options.flag("--mirror", "Mirror left to right, after turning", orientation_.mirrored);
    options.flag("--trim", "Drop the walls that touch no floor", trims_);
    options.flag("--unique", "Drop duplicates, and give their games to the first", is_unique_);
    options.text("--title", "TEXT", "The collection's, and the level's if there is only one",
                 title_);
    options.text("--author", "NAME", "The same", author_);
    options.flag("--renumber", "Title each level by --title and its place in the output",
                 renumbers_);
    moves_.declare(options);
    options.reword("--moves", "Write the position of the one selected level after these moves");
    options.flag("--bare", "Write the boards alone, without titles, notes or solutions", is_bare_);
    options.footer(
        "Examples:\n"
        "  soko convert levels.slc -o levels.sok\n"
        "  soko convert levels.sok --level 3 --to xsb --bare\n"
        "  soko convert a.sok b.sok --unique --trim --title Cellar --author Ann -o cellar.sok\n"
        "  soko convert levels.sok --level 3 --moves rrDD --turn 90 --to xsb");
  }

  Exit run() override {
    const std::optional<Format> format = output_.level_format(format_);
    if (!format) {
      throw Failure("name an output such as -o levels.sok, or a format with --to: " +
                    list_choices(format_names()));
    }
    Output output(output_.path, output_.force, moves_.files_with(input_));
    LevelPrinter printer(*format, input_.files().size() > 1);
    printer.set_credits(title_, author_);
    Exit status = Exit::success;
    const auto write_held = [&] {
      for (; !held_.empty(); held_.pop_front()) {
        status = worse(status, reshape(held_.front()));
        output.write(printer.begin(held_.front()));
        output.write(printer.print(std::move(held_.front())));
      }
    };
    const bool is_reordered = !std::is_sorted(input_.levels.begin(), input_.levels.end());
    // A later duplicate may bring games.
    const bool holds_all = is_reordered || (is_unique_ && !is_bare_);
    const bool minds_only_level = moves_.are_given() || !title_.empty() || !author_.empty();
    const Exit read = for_each_level(input_, output, [&](Entry& entry) {
      if (++levels_read_ > 1 && moves_.are_given()) {
        throw Failure("the input has several levels; choose one with --level");
      }
      // An invalid level is written too: it is the user's, and the numbering stays.
      const bool is_invalid = entry.level.fault.has_value();
      if (is_invalid) {
        entry.report_fault();
      }
      report_guesses(entry);
      if (is_reordered) {
        hold_in_order(std::move(entry));
      } else {
        hold(std::move(entry));
      }
      if (!holds_all && (levels_read_ > 1 || !minds_only_level)) {
        write_held();
      }
      return is_invalid ? Exit::error : Exit::success;
    });
    if (read == Exit::interrupted && holds_all) {
      return read;
    }
    if (is_reordered) {
      for (Entry& entry : std::exchange(held_, {})) {
        hold(std::move(entry));
      }
    }
    if (levels_read_ == 1) {
      change_only_level();
    }
    write_held();
    output.write(printer.end());
    output.close();
    if (duplicates_ > 0) {
      console::write("soko: dropped " + count_of(duplicates_, "duplicate", "duplicates") + '\n');
    }
    return worse(status, read);
  }

 private:
  /// Among those of its file, by the first range of `--level` that it is in.
  void hold_in_order(Entry entry) {
    const auto range_of = [this](const Entry& one) {
      return std::find_if(input_.levels.begin(), input_.levels.end(), [&](const auto& range) {
        return range.first <= one.level.number && one.level.number <= range.second;
      });
    };
    const auto later = std::partition_point(held_.begin(), held_.end(), [&](const Entry& other) {
      return other.file != entry.file || range_of(other) <= range_of(entry);
    });
    held_.insert(later, std::move(entry));
  }

  void hold(Entry entry) {
    if (is_unique_ && !entry.level.fault) {
      if (const std::optional<std::size_t> first = boards_.find_or_add(entry.level.board)) {
        ++duplicates_;
        if (!is_bare_) {
          take_games(held_[places_of_boards_[*first]].level, entry.level);
        }
        return;
      }
      places_of_boards_.push_back(held_.size());
    }
    held_.push_back(std::move(entry));
  }

  void change_only_level() {
    if (held_.empty()) {
      return;
    }
    Entry& entry = held_.front();
    Level& level = entry.level;
    if (moves_.are_given() && !level.fault) {
      const Replay replay = verify(level.board, moves_.read(level.board));
      if (replay.first_illegal) {
        console::error(entry.name() + ": " + replay.message);
        throw QuietExit(Exit::definite_no);
      }
      const std::size_t games = level.games.size();
      level = after_moves(level, replay.moves);
      if (level.games.size() < games && !is_bare_) {
        console::warning(entry.name() + ": left out " +
                         count_of(games - level.games.size(), "game", "games") +
                         " that did not go on from those moves");
      }
    }
    level.title = title_.empty() ? level.title : title_;
    level.author = author_.empty() ? level.author : author_;
  }

  Exit reshape(Entry& entry) {
    if (is_bare_) {
      strip(entry);
    }
    Level& level = entry.level;
    if (renumbers_) {
      level.title = (title_.empty() ? "" : title_ + ' ') + std::to_string(++levels_numbered_);
    }
    if (trims_) {
      level.board = trimmed(level.board);
    }
    try {
      if (orientation_ != Orientation()) {
        level = turned(level, orientation_);
      }
    } catch (const FormatError& error) {
      console::error(entry.name() + ": it is written unturned, since " + error.what());
      return Exit::error;
    }
    return Exit::success;
  }

  /// The output no longer shows where the reader had to guess. It does show an odd board.
  static void report_guesses(Entry& entry) {
    std::erase_if(entry.level.warnings, [](const Fault& warning) {
      return warning.reason == "open_wall" || warning.reason == "out_of_reach";
    });
    entry.report_warnings();
  }

  static void strip(Entry& entry) {
    entry.file = std::make_shared<InputFile>(InputFile{entry.file->path});
    entry.level = {.board = std::move(entry.level.board),
                   .number = entry.level.number,
                   .unread_rows = std::move(entry.level.unread_rows)};
  }

  InputOptions input_;
  OutputOptions output_;
  std::optional<Format> format_;
  MovesOptions moves_;
  Orientation orientation_;
  std::string title_;
  std::string author_;
  bool is_bare_ = false;
  bool trims_ = false;
  bool is_unique_ = false;
  bool renumbers_ = false;

  /// Read, and not yet written.
  std::deque<Entry> held_;
  DistinctBoards boards_;
  std::deque<std::size_t> places_of_boards_;
  std::size_t levels_read_ = 0;
  std::size_t levels_numbered_ = 0;
  std::size_t duplicates_ = 0;
};

const Registration<Convert> convert_command("convert",
                                            "Write levels in another format, order or orientation");

}  // namespace
}  // namespace soko::cli
