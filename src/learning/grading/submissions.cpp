#include "soko/submissions.hpp"

#include <utility>

#include "formats/levels/json_levels.hpp"
#include "formats/text/strings.hpp"
#include "formats/text/unicode.hpp"

namespace soko {
namespace {

/// Nothing if the key is missing.
std::optional<std::string> answer_in(const Value& record, const std::string& key) {
  const Value& answer = formats::value_at(record, key);
  return &answer == &Record::missing() ? std::nullopt : std::optional(answer.text());
}

/// One that no kind of number holds exactly keeps its spelling, as a text.
decltype(Submission::id) id_in(const Value& record) {
  const Value& id = formats::value_at(record, "id");
  if (id.is_null()) {
    return nullptr;
  }
  if (const auto* const whole = id.get_if<std::int64_t>()) {
    return *whole;
  }
  if (const auto* const number = id.get_if<double>()) {
    return *number;
  }
  return formats::words_of(id);
}

}  // namespace

class SubmissionReader::State {
 public:
  State(const ReadOptions& options, std::string answer_key, LevelReader::Source source)
      : answer_key_(std::move(answer_key)),
        lines_(std::move(source), options),
        records_(lines_),
        levels_(options) {
    options.check();
  }

  std::optional<Submission> next() {
    const std::optional<formats::JsonRecord> record = records_.next();
    if (!record) {
      lines_.throw_if_stopped();
      if (count_ == 0) {
        throw FormatError("no record found");
      }
      return std::nullopt;
    }
    Submission submission =
        record->fault ? Submission{.level = {.fault = record->fault}} : submission_of(*record);
    submission.level.number = ++count_;
    return submission;
  }

 private:
  Submission submission_of(const formats::JsonRecord& record) {
    Submission submission;
    Level& level = submission.level = levels_.only_level(record.value, record.line);
    level.games.clear();
    std::optional<std::string> answer = answer_in(record.value, answer_key_);
    if (!level.fault && !answer) {
      level.fault = {"no_answer_key",
                     "the object at " + formats::on_line(record.line) + " has no \"" +
                         unicode::printable_line(answer_key_) +
                         "\"; --answer-key names the key of its answer, with dots for nested ones",
                     {}};
    }
    submission.answer = std::move(answer).value_or("");
    submission.id = id_in(record.value);
    return submission;
  }

  std::string answer_key_;
  formats::TextLines lines_;
  formats::JsonRecords records_;
  formats::JsonLevels levels_;
  std::int64_t count_ = 0;
};

SubmissionReader::SubmissionReader(const ReadOptions& options, std::string answer_key,
                                   LevelReader::Source source)
    : state_(std::make_unique<State>(options, std::move(answer_key), std::move(source))) {}
SubmissionReader::SubmissionReader(SubmissionReader&& other) noexcept = default;
SubmissionReader& SubmissionReader::operator=(SubmissionReader&& other) noexcept = default;
SubmissionReader::~SubmissionReader() = default;

std::optional<Submission> SubmissionReader::next() { return state_->next(); }

}  // namespace soko
