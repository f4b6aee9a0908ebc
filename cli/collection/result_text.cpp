// The wording and the keys of results.
#include "collection/result_text.hpp"

#include "collection/tally.hpp"
#include "output/wording.hpp"
#include "soko/results.hpp"
#include "soko/text.hpp"

namespace soko::cli {
namespace {

std::string describe_lengths(const Result& result) {
  return count_of(result.moves, "move", "moves") + ", " + count_of(result.pushes, "push", "pushes");
}

std::string describe_bound(const Result& result) {
  if (!result.objective || result.status == Status::unsolvable) {
    return "";
  }
  const std::string objective(to_string(*result.objective));
  if (result.optimal) {
    return ", optimal in " + objective;
  }
  return result.lower_bound ? ", at least " + std::to_string(*result.lower_bound) + ' ' +
                                  objective.substr(0, objective.find(',')) + " needed"
                            : "";
}

}  // namespace

Exit exit_for(Status status) {
  switch (status) {
    case Status::solved:
      return Exit::success;
    case Status::unsolvable:
      return Exit::definite_no;
    case Status::unknown:
      return Exit::limit_reached;
    case Status::invalid:
      break;
  }
  return Exit::error;
}

void add_notation(Record& record, std::optional<std::string_view> moves, MoveFormat format) {
  if (format >= MoveFormat::gym_sokoban) {
    record.set("actions", moves ? std::optional(to_actions(*moves, format)) : std::nullopt);
  } else if (format != MoveFormat::lurd) {
    record.set("formatted", moves ? std::optional(format_moves(*moves, format)) : std::nullopt);
  }
}

Record result_as_record(const Entry& entry, const Result& result, std::span<const Result> further,
                        const CollectionJob& job, Form form) {
  Record record = record_of(result, form, record_start(entry.file->path, entry.level));
  add_notation(record,
               result.status == Status::solved ? std::optional<std::string_view>(result.solution)
                                               : std::nullopt,
               job.move_format);
  if (job.writes_certificates) {
    record.set_or_null("certificate", result.certificate);
  }
  if (job.add_keys) {
    job.add_keys(entry.level, result, record);
  }
  if (!job.variant.empty()) {
    record.set("variant", job.variant);
  }
  for (const Result& other : further) {
    Record best;
    best.set("solution", other.solution).set("moves", other.moves).set("pushes", other.pushes);
    add_notation(best, other.solution, job.move_format);
    best.set("optimal", other.optimal ? std::optional(to_string(*other.objective)) : std::nullopt);
    record.set("best_for_" + std::string(to_string(other.objective.value())), std::move(best));
  }
  return record;
}

std::string result_as_text(const Entry& entry, const Result& result,
                           std::span<const Result> further, const CollectionJob& job,
                           const Painter& painter) {
  const bool is_game = result.reason == unfinished_game;
  const bool has_moves = result.status == Status::solved || is_game;
  std::string text =
      painter.paint(Style::strong, entry.name()) + ": " +
      painter.paint(style_of(result.status), is_game ? "unfinished" : to_string(result.status));
  if (has_moves) {
    text += ", " + describe_lengths(result);
  }
  text += job.ends_with_bound ? "" : describe_bound(result);
  if (const std::string remark = job.remark ? job.remark(entry.level, result) : "";
      !remark.empty()) {
    text += ", " + remark;
  }
  if (!result.message.empty()) {
    text += ": " + printable_line(result.message);
  }
  if (result.status != Status::invalid) {
    text += painter.paint(Style::faint, " (" + describe_duration(result.seconds) + ')');
  }
  text += (job.ends_with_bound ? describe_bound(result) : "") + '\n';
  if (painter.has_colour()) {
    text += painter.board(entry.level.board, result.places);
  }
  if (has_moves) {
    text += format_moves(result.solution, job.move_format) + '\n';
  }
  if (!result.certificate.empty()) {
    text += "certificate: " + printable_line(result.certificate) + '\n';
  }
  for (const Result& other : further) {
    text += "best for " + std::string(to_string(other.objective.value())) + ": " +
            describe_lengths(other) + describe_bound(other) + '\n' +
            format_moves(other.solution, job.move_format) + '\n';
  }
  return painter.has_colour() ? text + '\n' : text;
}

}  // namespace soko::cli
