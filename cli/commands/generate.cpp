// `soko generate`: makes new levels of a given length or difficulty, or harder variations of one.
#include "soko/generate.hpp"

#include <chrono>

#include "arguments/described_options.hpp"
#include "command.hpp"
#include "output/level_printer.hpp"
#include "output/output.hpp"

namespace soko::cli {
namespace {

class Generate : public Command {
 public:
  void declare(Options& options) override {
    for (const char* const name : {"outline", "harder"}) {
      declare_option(options, name, [this, name](const std::string& given) {
        if (!given_as_.empty() && given_as_ != name) {
          throw Failure("give --outline or --harder, not both");
        }
        given_as_ = name;
        given_.given_files = {given};
      });
    }
    given_.declare_levels(options);
    declare_encoding(options, given_.encoding);
    for (const char* name : {"--width", "--height", "--boxes", "--method", "--loose"}) {
      options.follow(name, [this, name](const std::string&) { for_new_rooms_ = name; });
    }
    options.follow("--changes", [this](const std::string&) { has_changes_ = true; });
    options.values("--exclude", "FILE",
                   "Make no level with the walls and goals of one of its levels. May be repeated",
                   [this](const std::string& given) { excluded_.given_files.push_back(given); });
    options.choice("--to", "FORMAT",
                   "The format to write, if not xsb or that of the output's ending", format_names(),
                   [this](const std::string& given) { format_ = format_from_string(given); });
    output_.declare(options);
    limits_.declare(options);
    declare_other_options(options, CallKind::generate, call_);
    options.footer(
        "Examples:\n"
        "  soko generate --count 1000 --min-moves 30 --max-moves 60 -o train.jsonl\n"
        "  soko generate --width 9 --height 8 --boxes 3 --min-pushes 25 --seed 7\n"
        "  soko generate --count 20 --ramp --trim --title Cellar --author Ann -o cellar.sok\n"
        "  soko generate --outline heart.xsb --boxes 3 --min-difficulty 6\n"
        "  soko generate --harder levels.sok --level 3 --count 5");
  }

  Exit run() override {
    const Format format = output_.level_format(format_).value_or(Format::xsb);
    const std::atomic<bool>& interrupted = platform::catch_interrupts();
    const std::optional<Entry> given = read_given_level();
    request_ = call_.for_generator();
    request_.player_may_start_on_goal = holds_player_on_goal(format);
    request_.limits = limits_.limits();
    request_.limits.cancelled = &interrupted;
    if (request_.count == 0) {
      throw Failure("--count: expected 1 or more");
    }
    Generator generator(request_, limits_.thread_count());
    std::vector<std::string> inputs = excluded_.given_files;
    inputs.insert(inputs.end(), given_.given_files.begin(), given_.given_files.end());
    Output output(output_.path, output_.force, inputs);
    if (!exclude_levels(generator, interrupted)) {
      return Exit::error;
    }

    LevelPrinter printer(format, /*several_files=*/false);
    const auto collection =
        std::make_shared<const InputFile>(InputFile{"", {request_.title, request_.author}});
    const ProgressCallback on_progress = [&](const Progress&) { return keep_in_touch(output); };
    for (; made_ < request_.count; ++made_) {
      const std::optional<GeneratedLevel> generated = generator.next(on_progress);
      if (!generated) {
        break;
      }
      Entry entry = {collection, as_level(*generated, request_, made_ + 1)};
      if (given && request_.harder_than) {
        credit_original(entry.level, given->level, given->file->info);
      }
      if (format == Format::json) {
        output.write(as_json(entry.level, *generated));
      } else {
        output.write(printer.begin(entry));
        output.write(printer.print(std::move(entry)));
      }
      keep_in_touch(output);
    }
    output.write(printer.end());
    output.close();

    if (made_ == request_.count) {
      return Exit::success;
    }
    if (interrupted) {
      return Exit::interrupted;
    }
    console::error("made " + tally() + ": " + generator.failure().message);
    return generator.failure().reason == "unsolvable" ? Exit::definite_no : Exit::limit_reached;
  }

 private:
  using Clock = std::chrono::steady_clock;

  /// That of `--harder` or `--outline`, which also goes into the options.
  std::optional<Entry> read_given_level() {
    const bool is_original = given_as_ == "harder";
    if (has_changes_ && !is_original) {
      throw Failure("--changes is only for --harder");
    }
    if (given_as_.empty()) {
      if (!given_.levels.empty()) {
        throw Failure("--level is only for --harder and --outline");
      }
      return std::nullopt;
    }
    if (is_original && !for_new_rooms_.empty()) {
      throw Failure(for_new_rooms_ + " is for new rooms; --harder keeps the level's own");
    }
    Entry entry = LevelStream(given_).only_level();
    // An outline need not have its pieces, but its text must be sound.
    if (const std::optional<Fault>& fault = entry.level.fault;
        fault &&
        (is_original || fault->reason != find_fault(entry.level.board).value_or(Fault()).reason ||
         entry.level.board.height() == 0)) {
      entry.report_fault();
      throw QuietExit(Exit::error);
    }
    (is_original ? call_.generate.harder_than : call_.generate.outline) = entry.level.board;
    return entry;
  }

  static std::string as_json(const Level& level, const GeneratedLevel& generated) {
    std::string rows = level.board.to_xsb();
    rows.pop_back();
    const Metrics& metrics = generated.metrics;
    Record record;
    record.set("file", nullptr)
        .set("level", level.number)
        .set("title", level.title)
        .set("board_hash", board_hash(level.board))
        .set("board", rows)
        .set("solution", generated.solution)
        .set_or_null("optimal", generated.is_proven ? to_string(generated.optimal) : "")
        .set("moves", metrics.moves)
        .set("pushes", metrics.pushes)
        .set("box_lines", metrics.box_lines)
        .set("box_changes", metrics.box_changes)
        .set("pushing_sessions", metrics.pushing_sessions)
        .set("player_lines", metrics.player_lines);
    if (!generated.is_proven) {
      record.set("objective", to_string(generated.optimal))
          .set("lower_bound", generated.lower_bound);
    }
    if (!level.author.empty()) {
      record.set("author", level.author);
    }
    if (generated.difficulty) {
      record.set("difficulty", generated.difficulty).set("notes", level.notes);
    }
    return record.line();
  }

  /// False if a file or a level could not be read, for then a test set might leak.
  bool exclude_levels(Generator& generator, const std::atomic<bool>& interrupted) const {
    if (excluded_.given_files.empty()) {
      return true;
    }
    LevelStream stream(excluded_);
    stream.stop_on(interrupted);
    bool is_sound = true;
    while (const std::optional<Entry> entry = stream.next()) {
      if (entry->level.fault) {
        entry->report_fault();
        is_sound = false;
      }
      generator.exclude(entry->level.board);
    }
    return is_sound && stream.status() == Exit::success;
  }

  /// Now and then, hands on what is written and shows how far the run has come.
  bool keep_in_touch(Output& output) {
    if (Clock::now() - last_touch_ >= std::chrono::milliseconds(40)) {
      last_touch_ = Clock::now();
      output.flush();
      if (made_ < request_.count && output.is_closed_pipe()) {
        throw QuietExit(Exit::pipe_closed);
      }
      console::show_progress(tally());
    }
    return true;
  }

  [[nodiscard]] std::string tally() const {
    return std::to_string(made_) + " of " + std::to_string(request_.count) +
           (request_.count == 1 ? " level" : " levels");
  }

  GenerateOptions request_;
  CallOptions call_;
  InputOptions excluded_;
  InputOptions given_;
  std::string given_as_;
  /// An option that was given.
  std::string for_new_rooms_;
  bool has_changes_ = false;
  std::optional<Format> format_;
  OutputOptions output_;
  LimitOptions limits_;

  std::int64_t made_ = 0;
  Clock::time_point last_touch_ = Clock::now();
};

const Registration<Generate> generate_command("generate",
                                              "Make new levels of a given length or difficulty");

}  // namespace
}  // namespace soko::cli
