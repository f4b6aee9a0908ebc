// Joins the level stream, the task pool and the outputs into one run.
#include "collection_run.hpp"

#include <filesystem>
#include <memory>
#include <system_error>
#include <utility>

#include "console.hpp"
#include "formats/strings.hpp"
#include "level_printer.hpp"
#include "output.hpp"
#include "result_text.hpp"
#include "resume.hpp"
#include "tally.hpp"
#include "task_pool.hpp"

namespace soko::cli {
namespace {

/// A run shorter than this shows no progress line.
constexpr double quiet_seconds = 0.2;

/// JSON or a format of levels; nothing for text.
std::optional<Format> choose_format(const OutputOptions& output) {
  const std::optional<Format> named =
      formats::lower_case(output.path).ends_with(".txt") ? std::nullopt : output.format();
  if (!named) {
    return output.json ? std::optional(Format::json) : std::nullopt;
  }
  if (named == Format::slc || named > Format::json) {
    throw Failure(std::string(to_string(*named)) +
                  " cannot hold solutions; end the output in .sok or .jsonl");
  }
  return named;
}

Exit exit_for(const Outcome& outcome, const CollectionJob& job) {
  if (outcome.status == Status::solved && job.needs_proof && !outcome.is_optimal) {
    return Exit::limit_reached;
  }
  return job.is_definite_no && job.is_definite_no(outcome.reason) ? Exit::definite_no
                                                                  : cli::exit_for(outcome.status);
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
      output_.emplace(options.output.path, options.output.force, inputs);
    }
    if (format_ && format_ != Format::json) {
      printer_.emplace(*format_, inputs.size() > 1, std::string(header_mark));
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
    run_tasks({.threads = options_->limits.thread_count(),
               .jobs = options_->jobs,
               .next = [this] { return next_task(); },
               .tick = [this](const Progress* oldest) { tick(oldest); }},
              *stop_);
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
  class LevelTask : public Task {
   public:
    LevelTask(Run& run, Entry entry, std::optional<KeptRecord> kept)
        : run_(&run), entry_(std::move(entry)), kept_(std::move(kept)) {}

    std::shared_ptr<Search> start() override {
      if (kept_) {
        run_->tally_.count(kept_->outcome.status, /*was_kept=*/true);
      } else if (const std::optional<Fault>& fault = entry_.level.fault) {
        settle({.status = Status::invalid,
                .reason = fault->reason,
                .message = fault->message,
                .places = fault->places});
      } else if (auto begun = run_->job_->start(entry_, limits_left()); begun.index() == 0) {
        return std::make_shared<Search>(std::get<Search>(std::move(begun)));
      } else {
        settle(std::get<Result>(std::move(begun)));
      }
      return nullptr;
    }

    bool finish(const Search& search, bool had_company) override {
      Result result = search.result();
      const double seconds = result_.seconds + result.seconds;
      // A second start that fares worse than the first did changes nothing.
      if (result.status != Status::unknown || result_.status != Status::solved) {
        result_ = std::move(result);
      }
      result_.seconds = seconds;
      const double time_limit = run_->limits_->seconds;
      if (had_company && result_.reason == "memory_limit" &&
          (time_limit == 0 || seconds < time_limit)) {
        return false;
      }
      run_->tally_.count(result_.status, /*was_kept=*/false);
      return true;
    }

    void deliver() override {
      if (kept_) {
        run_->deliver_kept(*kept_);
      } else {
        run_->deliver(std::move(entry_), result_);
      }
    }

   private:
    [[nodiscard]] Limits limits_left() const {
      Limits limits = *run_->limits_;
      limits.seconds -= limits.seconds > 0 ? result_.seconds : 0;
      return limits;
    }

    void settle(Result result) {
      result_ = std::move(result);
      run_->tally_.count(result_.status, /*was_kept=*/false);
    }

    Run* run_;
    Entry entry_;
    std::optional<KeptRecord> kept_;
    Result result_;
  };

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
    const std::string objective(job_->objective ? to_string(*job_->objective) : "");
    resumption_.emplace(Resumption::Settings{path, *format_, objective, options_->retry_unknown},
                        stream_);
    output_.emplace(resumption_->open());
  }

  std::unique_ptr<Task> next_task() {
    std::optional<Entry> entry;
    try {
      entry = job_->takes_one_level ? std::exchange(only_entry_, std::nullopt) : stream_.next();
    } catch (const QuietExit&) {
      return nullptr;  // Stopped; the levels under way are still to be written.
    }
    if (!entry) {
      return nullptr;
    }
    if (!limits_) {
      limits_ = options_->limits.limits();
      limits_->cancelled = stop_;
    }
    tally_.count_read();
    std::optional<KeptRecord> kept = resumption_ ? resumption_->take(*entry) : std::nullopt;
    return std::make_unique<LevelTask>(*this, std::move(*entry), std::move(kept));
  }

  void tick(const Progress* oldest) {
    if (output_->is_closed_pipe()) {
      throw QuietExit(Exit::pipe_closed);
    }
    if (console::shows_progress() && tally_.seconds() > quiet_seconds && tally_.has_read()) {
      console::show_progress(tally_.progress_line(stream_.fraction_read(), oldest));
    }
  }

  void deliver_kept(const KeptRecord& kept) {
    status_ = worse(status_, exit_for(kept.outcome, *job_));
    output_->write(kept.text);
  }

  void deliver(Entry entry, const Result& result) {
    const Outcome outcome = {
        .status = result.status, .is_optimal = result.optimal, .reason = result.reason};
    status_ = worse(status_, exit_for(outcome, *job_));
    entry.report_warnings();
    if (result.status == Status::invalid && (format_ || !output_->is_terminal())) {
      console::error(entry.name() + ": " + result.message);
    }
    const std::string json =
        format_ == Format::json || json_beside_levels_ ? result_as_json(entry, result, *job_) : "";
    if (printer_) {
      const std::string header = printer_->begin(entry);
      if (!header.empty() && !(resumption_ && resumption_->has_header())) {
        output_->write(std::string(results_signature) + header);
      }
      store_result(entry.level, result, *job_);
      output_->write(printer_->print(std::move(entry)));
    } else {
      output_->write(format_ ? json : result_as_text(entry, result, *job_, output_->painter()));
    }
    output_->flush();
    if (json_beside_levels_) {
      json_beside_levels_->write(json);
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
  std::optional<Limits> limits_;
  std::atomic<bool>* stop_ = nullptr;
  Tally tally_;
  Exit status_ = Exit::success;
};

}  // namespace

void CollectionOptions::declare(Options& options) {
  input.declare(options);
  limits.declare(options);
  options.integer("--jobs", "N", "At most N levels at once; with 1, each has all the threads", jobs,
                  1, 4096);
  output.declare(options);
  options.flag("--resume", "Keep the records that the output has, and do the rest", resume);
  options.flag("--retry-unknown", "With --resume, do the unknown levels again too", retry_unknown);
}

Exit run_collection(const CollectionOptions& options, const CollectionJob& job) {
  return Run(options, job).go();
}

}  // namespace soko::cli
