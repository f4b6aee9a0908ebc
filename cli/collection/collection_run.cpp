// Joins the level stream, a batch and the outputs into one run.
#include "collection/collection_run.hpp"

#include <chrono>
#include <filesystem>
#include <system_error>
#include <utility>

#include "arguments/described_options.hpp"
#include "collection/levels_in_batch.hpp"
#include "collection/result_text.hpp"
#include "collection/resume.hpp"
#include "collection/tally.hpp"
#include "output/console.hpp"
#include "output/level_printer.hpp"
#include "output/output.hpp"
#include "output/progress.hpp"
#include "soko/parameters.hpp"

namespace soko::cli {
namespace {

/// A run shorter than this shows no progress line.
constexpr double quiet_seconds = 0.2;
constexpr std::chrono::milliseconds tick_interval(50);

using Clock = std::chrono::steady_clock;

struct Item {
  Entry entry;
  std::optional<EarlierRecord> earlier;
  /// Of a level that is done again. With no earlier record, any result is as good as this.
  Result held = {.status = Status::invalid};

  [[nodiscard]] bool is_kept() const { return earlier && earlier->is_kept; }
};

/// A format of levels; JSON for records, even in a table; nothing for text.
std::optional<Format> choose_format(const OutputOptions& output) {
  if (output.is_table()) {
    return Format::json;
  }
  const std::optional<Format> named = output.ending() == "txt" ? std::nullopt : output.format();
  if (!named) {
    return output.json ? std::optional(Format::json) : std::nullopt;
  }
  if (named == Format::slc || named > Format::json) {
    throw Failure(std::string(to_string(*named)) +
                  " cannot hold solutions; end the output in .sok, .jsonl or .csv");
  }
  return named;
}

Exit exit_in_job(const Result& result, const CollectionJob& job) {
  if (has_bad_checkpoint(result)) {
    return Exit::error;
  }
  if (result.reason == unfinished_game) {
    return Exit::success;
  }
  if (result.status == Status::solved && job.needs_proof && !result.optimal) {
    return Exit::limit_reached;
  }
  return job.is_definite_no && job.is_definite_no(result.reason) ? Exit::definite_no
                                                                 : exit_for(result.status);
}

void log_statistics(const Entry& entry, const Result& result) {
  const Record all = record_of(result);
  Record record = entry.record();
  for (const char* const key : {"status", "seconds", "work"}) {
    record.set(key, all.at(key));
  }
  console::write(
      record.set("statistics", result.statistics.empty() ? Value::List() : all.at("statistics"))
          .line());
}

Exit print_parameters(const OutputOptions& options) {
  const std::optional<Form> form = options.report_form();
  Output output(options.path, options.force, {});
  for (const Parameter& parameter : list_parameters()) {
    const auto number = [&](double value) {
      return parameter.is_whole ? Value(static_cast<std::int64_t>(value)) : Value(value);
    };
    Record record;
    record.set("name", parameter.name).set("default", number(parameter.default_value));
    record.set("least", number(parameter.least)).set("most", number(parameter.most));
    record.set("help", parameter.help);
    if (form) {
      output.write(record, *form);
    } else {
      const auto text = [&](const char* key) { return record.at(key).text(); };
      output.write(text("name") + '=' + text("default") + " (" + text("least") + " to " +
                   text("most") + ")\n    " + text("help") + '\n');
    }
  }
  output.close();
  return Exit::success;
}

class Run {
 public:
  Run(const CollectionOptions& options, const CollectionJob& job)
      : options_(&options),
        job_(&job),
        format_(choose_format(options.output)),
        stream_(options.input) {
    const std::vector<std::string> inputs = options.input.files();
    if (options.resume) {
      resume(inputs);
    } else if (options.retry_unknown) {
      throw Failure("--retry-unknown goes with --resume");
    } else {
      offer_resuming(inputs);
      output_.emplace(options.output.path, options.output.force, inputs, Output::Kind::results);
    }
    if (format_ && format_ != Format::json) {
      printer_.emplace(*format_, inputs.size() > 1, std::string(results_header_notes));
      if (options.output.json) {
        json_beside_levels_.emplace();
      }
    }
  }

  Exit go() {
    if (job_->takes_one_level) {
      only_entry_ = stream_.only_level();
    }
    stop_ = &platform::catch_interrupts();
    stream_.stop_on(*stop_);
    if (std::optional<Item> first = next_item()) {
      run_batch(std::move(*first));
    }
    status_ = *stop_ ? Exit::interrupted : worse(status_, stream_.status());
    if (status_ == Exit::success) {
      output_->create();
    }
    summarize();
    output_->close();
    if (resumption_) {
      static const std::atomic<bool> never = false;
      stream_.stop_on(never);  // Merging reads the input once more.
      resumption_->finish();
    }
    return status_;
  }

 private:
  /// The memory limit leaves out what reading has taken, so the first level is read before.
  void run_batch(Item first) {
    BatchOptions settings = {options_->limits.thread_count(), options_->jobs,
                             options_->limits.limits(options_->call.limits)};
    settings.limits.cancelled = stop_;
    Batch<Item> batch(settings,
                      [this](Item& item, const Limits& limits) { return start(item, limits); });
    batch.add(std::move(first));
    batch.feed([this] { return next_item(); });
    try {
      for (Clock::time_point next_tick = Clock::now() + tick_interval; !batch.empty();) {
        if (std::optional<Batch<Item>::Finished> finished = batch.next(tick_interval)) {
          deliver(std::move(finished->item), std::move(finished->result));
        }
        if (Clock::now() >= next_tick) {
          next_tick = Clock::now() + tick_interval;
          tick(batch);
        }
      }
    } catch (...) {
      *stop_ = true;  // The batch waits for its reader, which may be waiting for input.
      throw;
    }
    count(batch);
  }

  Started start(Item& item, const Limits& limits) const {
    const Level& level = item.entry.level;
    if (item.is_kept()) {
      return item.earlier->stored.result;
    }
    if (level.fault) {
      return Result{.status = Status::invalid,
                    .reason = level.fault->reason,
                    .message = level.fault->message,
                    .places = level.fault->places};
    }
    if (item.earlier) {
      item.held = item.earlier->stored.replayed(level.board);
    }
    return job_->start(item.entry, item.held, limits);
  }

  [[nodiscard]] bool can_be_resumed() const {
    return options_->output.format() == Format::json || options_->output.format() == Format::sok;
  }

  /// Output's own refusal names only `--force`, which would cost an interrupted run its results.
  void offer_resuming(const std::vector<std::string>& inputs) const {
    const std::string& path = options_->output.path;
    std::error_code unknown;
    if (can_be_resumed() && !options_->output.force &&
        std::filesystem::is_regular_file(platform::to_path(path), unknown)) {
      refuse_to_overwrite_inputs(path, inputs);
      throw Failure(path + " exists; --resume keeps its results, and --force overwrites it");
    }
  }

  void resume(const std::vector<std::string>& inputs) {
    const std::string& path = options_->output.path;
    if (!can_be_resumed()) {
      throw Failure("--resume needs -o with a .jsonl or .sok file");
    }
    if (options_->output.force) {
      throw Failure("--resume keeps the output and --force replaces it; give one of them");
    }
    refuse_to_overwrite_inputs(path, inputs);
    const bool retries = options_->retry_unknown;
    resumption_.emplace(Resumption::Settings{path, *format_, job_->objective, retries,
                                             retries && job_->continues_proofs, job_->variant,
                                             job_->writes_certificates},
                        stream_);
    output_.emplace(resumption_->open());
  }

  std::optional<Item> next_item() {
    std::optional<Entry> entry;
    try {
      entry = job_->takes_one_level ? std::exchange(only_entry_, std::nullopt) : stream_.next();
    } catch (const QuietExit&) {
      return std::nullopt;  // Stopped; the levels under way are still to be written.
    }
    if (!entry) {
      return std::nullopt;
    }
    std::optional<EarlierRecord> earlier = resumption_ ? resumption_->take(*entry) : std::nullopt;
    if (options_->logs_progress) {
      in_batch_.add(*entry);
    }
    return Item{std::move(*entry), std::move(earlier)};
  }

  void count(const BatchRunner& batch) {
    tally_.batch = batch.progress();
    tally_.seconds = std::chrono::duration<double>(Clock::now() - start_).count();
    // The batch does not know what an earlier run had found.
    tally_.batch.finished.at(static_cast<std::size_t>(Status::unknown)) -= rescued_;
    tally_.batch.finished.at(static_cast<std::size_t>(Status::solved)) += rescued_;
  }

  void tick(const BatchRunner& batch) {
    if (output_->is_closed_pipe()) {
      throw QuietExit(Exit::pipe_closed);
    }
    if (options_->logs_progress) {
      log_progress(batch);
    } else if (console::shows_progress()) {
      count(batch);
      if (tally_.seconds > quiet_seconds) {
        console::show_progress(tally_.progress_line(stream_.fraction_read()));
      }
    }
  }

  void log_progress(const BatchRunner& batch) {
    if (log_.is_due()) {
      for (const BatchProgress::Running& running : batch.progress().running) {
        ProgressLog::write(in_batch_.record(running.index), running.progress);
      }
    }
  }

  void deliver(Item item, Result result) {
    if (options_->logs_progress) {
      in_batch_.drop_oldest();
    }
    if (item.is_kept()) {
      ++tally_.kept;
      status_ = worse(status_, exit_in_job(result, *job_));
      output_->write(resumption_->rewrites() ? item.earlier->stored.text : "");
      return;
    }
    rescued_ += result.status == Status::unknown && item.held.status == Status::solved ? 1 : 0;
    result.objective = job_->objective;
    if (options_->call.limits.statistics) {
      log_statistics(item.entry, result);
    }
    result.statistics.clear();
    // The first is the result itself.
    std::vector<Result> further = std::exchange(result.bests, {});
    further.erase(further.begin(), further.begin() + (further.empty() ? 0 : 1));
    write(std::move(item.entry), best_of(item.held, std::move(result)), further);
  }

  void write(Entry entry, const Result& result, const std::vector<Result>& further) {
    status_ = worse(status_, exit_in_job(result, *job_));
    entry.report_warnings();
    const bool is_error = result.status == Status::invalid || has_bad_checkpoint(result);
    if (is_error && (format_ || !output_->is_terminal())) {
      console::error(entry.name() + ": " + result.message);
    }
    const Form form = options_->output.is_table() ? Form::table : Form::json;
    const Record record = format_ == Format::json || json_beside_levels_
                              ? result_as_record(entry, result, further, *job_, form)
                              : Record();
    if (printer_) {
      const std::string header = printer_->begin(entry);
      if (!header.empty() && !(resumption_ && resumption_->has_header())) {
        output_->write(std::string(results_signature) + header);
      }
      for (const Result& other : further) {
        store_result(entry.level, other);
      }
      store_result(entry.level, job_->as_stored ? job_->as_stored(entry.level, result) : result,
                   job_->variant);
      output_->write(printer_->print(std::move(entry)));
    } else if (format_) {
      output_->write(record, form);
    } else {
      output_->write(result_as_text(entry, result, further, *job_, output_->painter()));
    }
    output_->flush();
    if (json_beside_levels_) {
      json_beside_levels_->write(record, form);
      json_beside_levels_->flush();
    }
  }

  void summarize() {
    const bool is_for_people = !format_ && is_standard_stream(options_->output.path);
    if (tally_.finished() == 0) {
      return;
    }
    if (!is_for_people && platform::File::standard_error().is_terminal()) {
      console::write(tally_.summary(Painter(platform::File::standard_error())) + '\n');
    } else if (is_for_people && (tally_.finished() > 1 || output_->is_terminal())) {
      output_->write(tally_.summary(output_->painter()) + '\n');
    }
  }

  const CollectionOptions* options_;
  const CollectionJob* job_;
  std::optional<Format> format_;
  LevelStream stream_;
  std::optional<Entry> only_entry_;
  std::optional<Resumption> resumption_;
  std::optional<Output> output_;
  std::optional<Output> json_beside_levels_;
  std::optional<LevelPrinter> printer_;
  std::atomic<bool>* stop_ = nullptr;
  Clock::time_point start_ = Clock::now();
  Tally tally_;
  ProgressLog log_;
  LevelsInBatch in_batch_;
  std::uint64_t rescued_ = 0;
  Exit status_ = Exit::success;
};

}  // namespace

void CollectionOptions::declare(Options& options, CallKind kind) {
  input.declare(options);
  limits.declare(options);
  options.integer("--jobs", "N", "At most N levels at once; with 1, each has all the threads", jobs,
                  1, 4096);
  declare_progress(options, logs_progress);
  output.declare(options);
  options.flag("--resume", "Keep the records that the output has, and do the rest", resume);
  options.flag("--retry-unknown", "With --resume, do the unknown levels again too", retry_unknown);
  declare_other_options(options, kind, call);
  options.flag("--parameters",
               "List the search constants with default, range and help, and do nothing else",
               lists_parameters);
}

Exit run_collection(const CollectionOptions& options, const CollectionJob& job) {
  return options.lists_parameters ? print_parameters(options.output) : Run(options, job).go();
}

}  // namespace soko::cli
