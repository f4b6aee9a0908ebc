#include "collection/records_run.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "collection/result_text.hpp"
#include "collection/resume.hpp"
#include "output/console.hpp"
#include "output/output.hpp"
#include "output/wording.hpp"
#include "soko/records.hpp"
#include "soko/text.hpp"

namespace soko::cli {
namespace {

/// All its levels, whatever `--level` says.
Collection whole_collection(InputOptions input, const std::string& path) {
  input.given_files = {path};
  input.levels.clear();
  input.shard = input.shard_count = 1;
  LevelStream stream(input);
  Collection collection;
  while (std::optional<Entry> entry = stream.next()) {
    collection.info = entry->file->info;
    collection.levels.push_back(std::move(entry->level));
  }
  if (stream.status() != Exit::success) {
    throw QuietExit(stream.status());  // The stream has said why.
  }
  return collection;
}

std::string lengths_of(const Result& result) {
  if (result.status != Status::solved) {
    return "none";
  }
  const std::string lengths = std::to_string(result.moves) + '/' + std::to_string(result.pushes);
  return result.objective == Objective::box_lines
             ? lengths + '/' + std::to_string(result.box_lines.value_or(0))
             : lengths;
}

/// The title comes last, since a terminal's idea of its width cannot be known.
std::string table_of_gains(const std::vector<LevelRecords>& levels) {
  using Row = std::array<std::string, 6>;
  std::vector<Row> rows = {{"level", "for", "before", "after", "by", "title"}};
  for (const LevelRecords& level : levels) {
    for (std::size_t i = 0; i < level.after.size(); ++i) {
      const Result& after = level.after[i];
      if (!level.improved_by[i].empty()) {
        rows.push_back({std::to_string(level.number),
                        std::string(to_string(after.objective.value_or(Objective::moves))),
                        lengths_of(level.before[i]),
                        lengths_of(after) + (after.optimal ? " optimal" : ""),
                        printable_line(level.improved_by[i]), printable_line(level.title)});
      }
    }
  }
  std::array<std::size_t, 6> widths{};
  for (const Row& row : rows) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      widths[column] = std::max(widths[column], row[column].size() + 2);
    }
  }
  std::string text;
  for (const Row& row : rows) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      text.append(row[column]).append(widths[column] - row[column].size(), ' ');
    }
    text.erase(text.find_last_not_of(' ') + 1) += '\n';
  }
  return rows.size() > 1 ? text : "";
}

std::string summary_of(const std::vector<LevelRecords>& levels) {
  std::size_t improved = 0;
  std::size_t optimal = 0;
  std::size_t unsolved = 0;
  for (const LevelRecords& level : levels) {
    const auto& by = level.improved_by;
    improved += std::any_of(by.begin(), by.end(), [](auto& one) { return !one.empty(); }) ? 1 : 0;
    optimal += std::all_of(level.after.begin(), level.after.end(), std::mem_fn(&Result::optimal));
    unsolved += level.after.front().status != Status::solved ? 1 : 0;
  }
  return count_of(levels.size(), "level", "levels") + ": " + std::to_string(improved) +
         " improved, " + std::to_string(optimal) + " optimal, " + std::to_string(unsolved) +
         " without a solution\n";
}

/// For a run whose gains go to no file.
std::string solutions_of(const std::vector<LevelRecords>& levels) {
  std::string text;
  for (const LevelRecords& level : levels) {
    for (const Result& best : level.after) {
      if (best.status == Status::solved) {
        text += "level " + std::to_string(level.number) + ", best for " +
                std::string(to_string(best.objective.value_or(Objective::moves))) + ": " +
                lengths_of(best) + '\n' + best.solution + '\n';
      }
    }
  }
  return text;
}

bool show_records_progress(const RecordsProgress& progress) {
  if (console::shows_progress() && progress.seconds > 0.2) {
    console::show_progress(std::to_string(progress.improved) + " of " +
                           std::to_string(progress.levels) + " improved, " +
                           std::to_string(progress.open) + " open, " +
                           describe_duration(progress.seconds));
  }
  return true;
}

Exit report_troubles(const RecordsReport& report, const std::string& file,
                     std::int64_t last_required) {
  for (const std::string& warning : report.warnings) {
    console::warning(warning);
  }
  Exit status = Exit::success;
  for (const LevelRecords& level : report.levels) {
    const Result& result = level.after.front();
    const bool is_error = result.status == Status::invalid || has_bad_checkpoint(result);
    status = worse(status, is_error ? Exit::error : exit_for(result.status));
    if (is_error) {
      console::error(file + ": level " + std::to_string(level.number) + ": " + result.message);
    }
  }
  if (std::cmp_less(report.collection.levels.size(), last_required)) {
    console::error(file + " has no level " + std::to_string(last_required));
    return Exit::error;
  }
  return status;
}

}  // namespace

void RecordsRun::declare(Options& options) {
  options.flag("--update",
               "Improve the one input .sok in place, and solve its levels that have no solution",
               updates);
  options.values("--with", "FILE",
                 "Take that file's solutions too, for boards that are the same however turned, "
                 "mirrored or decorated. May be repeated",
                 [this](const std::string& path) { with.push_back(path); });
  options.amount("--total-time", "SECONDS",
                 "One budget for the whole collection, spent where gains are likeliest. A level "
                 "then has no limit of its own unless one is given",
                 total_seconds);
  options.follow("--time-limit", [this](const std::string&) { has_time_limit = true; });
}

Exit RecordsRun::run(const CollectionOptions& options) const {
  std::vector<std::string> inputs = options.input.files();
  const std::string file = inputs.front();
  if (inputs.size() > 1 || options.resume || options.retry_unknown) {
    throw Failure("--update, --with and --total-time take one file of levels, and no --resume");
  }
  if (updates && ending_of(file) != "sok") {
    throw Failure("--update needs a .sok file; `soko convert` makes one");
  }
  const std::optional<Format> format = options.output.format();
  const bool writes_levels = format == Format::sok && !updates;
  const std::optional<Form> form = writes_levels ? std::nullopt : options.output.report_form();
  inputs.insert(inputs.end(), with.begin(), with.end());
  Output output(options.output.path, options.output.force, inputs);

  const OptimizeOptions& wanted = options.call.optimize;
  RecordsOptions records = {.objectives = wanted.also,
                            .total_seconds = total_seconds,
                            .threads = options.limits.thread_count(),
                            .jobs = options.jobs,
                            .seed = wanted.seed,
                            .checkpoint = wanted.checkpoint,
                            .selects = [&](std::int64_t n) { return options.input.selects(n); }};
  records.objectives.insert(records.objectives.begin(), wanted.objective);
  for (const std::string& path : with) {
    records.with.push_back(
        {path.substr(path.find_last_of("/\\") + 1), whole_collection(options.input, path)});
  }
  Collection collection = whole_collection(options.input, file);
  records.limits = options.limits.limits(options.call.limits);
  records.limits.seconds = total_seconds > 0 && !has_time_limit ? 0 : records.limits.seconds;
  records.limits.cancelled = &platform::catch_interrupts();
  RecordsReport report;
  try {
    report = updates ? update_records(file, records, show_records_progress, options.input)
                     : improve_records(std::move(collection), records, show_records_progress);
  } catch (const FormatError& error) {
    throw Failure(file + ": " + error.what());
  }
  console::show_progress("");

  const Exit status = report_troubles(report, file, options.input.last_required());
  const std::string text = table_of_gains(report.levels) + summary_of(report.levels);
  output.write(writes_levels         ? write_collection(report.collection, Format::sok)
               : form == Form::table ? records_table(file, report.levels)
               : form                ? records_lines(file, report.levels)
               : updates             ? text
                                     : solutions_of(report.levels) + text);
  output.close();
  if ((writes_levels || form) && !is_standard_stream(options.output.path)) {
    Output screen;
    screen.write(options.output.json ? records_lines(file, report.levels) : text);
    screen.close();
  }
  return *records.limits.cancelled ? Exit::interrupted : status;
}

}  // namespace soko::cli
