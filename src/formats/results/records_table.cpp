// The report of a run over a collection's records, for spreadsheets and for scripts.
#include <optional>
#include <utility>

#include "front_end/fields.hpp"
#include "soko/records.hpp"

namespace soko {
namespace {

Record gain_record(const LevelRecords& level, std::size_t objective) {
  const Result& before = level.before[objective];
  const auto if_solved = [&](std::optional<std::int64_t> count) {
    return before.status == Status::solved ? count : std::nullopt;
  };
  Record record;
  record.set("original_moves", if_solved(before.moves))
      .set("original_pushes", if_solved(before.pushes))
      .set("original_box_lines", if_solved(before.box_lines))
      .set_or_null("improved_by", level.improved_by[objective]);
  return record;
}

Record row_of(std::string_view file, const LevelRecords& level, Form form) {
  Record row;
  row.set("file", file).set("level", level.number).set_or_null("title", level.title);
  row.set("board_hash", level.board_hash);
  row = record_of(level.after.front(), form, std::move(row));
  for (const Record::Entry& entry : gain_record(level, 0).entries) {
    row.set(entry.key, entry.value);
  }
  for (std::size_t objective = 1; objective < level.after.size(); ++objective) {
    const Record all = record_of(level.after[objective], form);
    Record best = gain_record(level, objective);
    for (const char* const key : {"moves", "pushes", "box_lines", "optimal", "solution"}) {
      best.set(key, all.at(key));
    }
    const std::string name = "best_for_" + all.at("objective").text();
    if (form != Form::table) {
      row.set(name, std::move(best));
      continue;
    }
    for (const Record::Entry& entry : best.entries) {
      row.set(name + '_' + entry.key, entry.value);
    }
  }
  return row;
}

}  // namespace

std::string records_table(std::string_view file, const std::vector<LevelRecords>& levels) {
  std::string text;
  for (const LevelRecords& level : levels) {
    const Record row = row_of(file, level, Form::table);
    text += (text.empty() ? row.header_row() : "") + row.row();
  }
  return text;
}

std::string records_lines(std::string_view file, const std::vector<LevelRecords>& levels) {
  std::string text;
  for (const LevelRecords& level : levels) {
    text += row_of(file, level, Form::json).line();
  }
  return text;
}

}  // namespace soko
