// Reads the records of a .jsonl or .sok of results, which a kill may have cut anywhere.
#include <utility>

#include "board/ranking.hpp"
#include "formats/moves/stored_moves.hpp"
#include "formats/results/result_notes.hpp"
#include "formats/text/strings.hpp"
#include "front_end/fields.hpp"
#include "soko/results.hpp"

namespace soko {
namespace {

constexpr std::string_view record_opening = "{\"file\":";
constexpr std::string_view end_of_header =
    results_header_notes.substr(results_header_notes.find(result_mark_key));

/// Whether either is the start of the other.
bool agrees(std::string_view text, std::string_view opening) {
  return text.starts_with(opening) || opening.starts_with(text);
}

/// In a .json, each record's line starts with the array's bracket or a comma.
bool starts_item(std::string_view line) { return line.starts_with('[') || line.starts_with(','); }

std::optional<StoredResult> parse_record(std::string_view json) try {
  const Record record = Record::parse(json).value_or(Record());
  const auto* const level = record.at("level").get_if<std::int64_t>();
  const auto* const hash = record.at("board_hash").get_if<std::string>();
  if (level == nullptr || hash == nullptr) {
    return std::nullopt;
  }
  StoredResult stored = {*level, *hash, result_from(record, Form::json)};
  stored.variant = record.at("variant").text();
  // Release 0.2.0 named box lines only there.
  stored.result.objective =
      stored.result.objective ? stored.result.objective : objective_from_string(stored.variant);
  return stored;
} catch (const FormatError&) {
  return std::nullopt;
}

std::vector<Level> levels_in(std::string_view text) {
  try {
    return read_collection(text).levels;
  } catch (const FormatError&) {
    return {};
  }
}

}  // namespace

void remove_result_marks(std::string& notes) {
  std::string rest;
  for (const std::string_view line : formats::split(notes, '\n')) {
    if (!formats::has(line, formats::trim_end(result_mark_key)) &&
        !line.starts_with(result_summary_key) && line != formats::trim_end(results_signature)) {
      formats::add_line(rest, line);
    }
  }
  notes = formats::trim_end(rest);
}

bool StoredResult::is_of(const Level& other) const {
  return level == other.number && board_hash == soko::board_hash(other.board);
}

Result StoredResult::replayed(const Board& board) const {
  Result checked = result;
  if (result.status != Status::solved) {
    return checked;
  }
  Level holder = {.board = board};
  if (format == Format::json) {
    holder.games.push_back({"Solution", result.solution});
  } else if (std::vector<Level> levels = levels_in(text); !levels.empty()) {
    holder.games = std::move(levels.back().games);
  }
  const std::vector<Replay> replays = replay_solutions(holder);
  const Replay* best = shortest_solution(replays, result.objective.value_or(Objective::moves));
  if (best == nullptr) {
    return {.objective = result.objective, .reason = result.reason, .message = result.message};
  }
  take_solution(checked, *best);
  if (result.objective == Objective::box_lines) {
    checked.box_lines = best->metrics.box_lines;
  }
  return checked;
}

ResultReader::ResultReader(LevelReader::Source source, Format format)
    : source_(std::move(source)), format_(format) {}

std::optional<StoredResult> ResultReader::next() {
  const bool is_json = format_ == Format::json;
  const std::string_view opening = is_json ? record_opening : results_signature;
  std::string text;
  for (std::size_t start = 0; read_line(text); start = text.size()) {
    std::string_view line = formats::trim_end(std::string_view(text).substr(start));
    if (is_json && (line == "]" || line == "[]")) {
      whole_bytes_ += std::exchange(text, {}).size();
      continue;
    }
    if (is_json && starts_item(line)) {
      ++whole_bytes_;
      line = formats::trim_end(std::string_view(text.erase(start, 1)).substr(start));
    }
    if (!is_json && whole_bytes_ == 0 && !text.starts_with(opening)) {
      break;
    }
    if (!is_json && line == end_of_header && whole_bytes_ == 0) {
      header_ = std::exchange(text, {});
      whole_bytes_ = header_.size();
    } else if (is_json ? !line.empty() : line.starts_with(result_mark_key)) {
      std::optional<StoredResult> stored =
          parse_record(line.substr(is_json ? 0 : result_mark_key.size()));
      if (!stored) {
        throw FormatError(formats::on_line(line_) + " is not a result of soko");
      }
      whole_bytes_ += text.size();
      stored->text = std::move(text);
      stored->format = format_;
      return stored;
    }
  }
  // A caller may cut this off, so it must be ours. A crash of the machine can leave zeros, and a
  // cut can make two boards of one.
  std::string_view rest = formats::trim_start(std::string_view(text).substr(0, text.find('\0')));
  rest.remove_prefix(is_json && (starts_item(rest) || rest == "]") ? 1 : 0);
  if (is_json || whole_bytes_ == 0 ? !agrees(rest, opening) : levels_in(rest).size() > 2) {
    throw FormatError(whole_bytes_ == 0 ? "it does not hold results of soko"
                                        : "something else follows its last record");
  }
  return std::nullopt;
}

/// Adds a line to the text, and says whether it was whole.
bool ResultReader::read_line(std::string& text) {
  while (true) {
    const std::size_t end = buffer_.find('\n', position_);
    const std::size_t stop = end == std::string::npos ? buffer_.size() : end + 1;
    text.append(buffer_, position_, stop - position_);
    position_ = stop;
    if (end != std::string::npos) {
      ++line_;
      return true;
    }
    buffer_.resize(std::size_t{1} << 16);
    buffer_.resize(source_(buffer_.data(), buffer_.size()));
    position_ = 0;
    if (buffer_.empty()) {
      return false;
    }
  }
}

}  // namespace soko
