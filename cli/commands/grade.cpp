// `soko grade`: reads what language models answered, and measures it by the true distances.
#include "soko/grade.hpp"

#include <array>
#include <cstdio>
#include <utility>

#include "command.hpp"
#include "commands/in_order.hpp"
#include "front_end/fields.hpp"
#include "input/level_stream.hpp"
#include "soko/submissions.hpp"

namespace soko::cli {
namespace {

struct Graded {
  Entry entry;
  std::string answer;
  decltype(Submission::id) id;
  std::uint64_t weight = 0;
  Grade grade;
};

/// The selected records of all the input files. One that cannot be read is reported.
class SubmissionStream {
 public:
  SubmissionStream(const InputOptions& input, const std::string& answer_key)
      : input_(&input), answer_key_(&answer_key), paths_(input.files()) {}

  std::optional<Graded> next() {
    while (reader_ || opened_ < paths_.size()) {
      try {
        if (std::optional<Graded> item = next_in_file()) {
          return item;
        }
      } catch (const FormatError& error) {
        fail(name() + ": " + error.what());
      } catch (const Failure& failure) {
        fail(failure.what());
      }
      reader_.reset();
    }
    return std::nullopt;
  }

  [[nodiscard]] Exit status() const { return status_; }

 private:
  [[nodiscard]] std::string name() const {
    return is_standard_stream(file_->path) ? "standard input" : file_->path;
  }

  void fail(const std::string& message) {
    console::error(message);
    status_ = Exit::error;
  }

  std::optional<Graded> next_in_file() {
    if (!reader_) {
      file_ = std::make_shared<InputFile>(InputFile{paths_[opened_++]});
      count_ = 0;
      reader_.emplace(*input_, *answer_key_,
                      [file = std::make_shared<platform::File>(open_input(file_->path))](
                          char* buffer, std::size_t size) {
                        return file->read(buffer, size, &platform::catch_interrupts());
                      });
    }
    while (std::optional<Submission> read = reader_->next()) {
      if (input_->selects(++count_) && selected_++ % input_->shard_count == input_->shard - 1) {
        constexpr std::uint64_t copies = 8;  // Reading an answer makes several.
        const std::uint64_t weight = copies * read->answer.size();
        return Graded{
            {file_, std::move(read->level)}, std::move(read->answer), std::move(read->id), weight};
      }
    }
    if (count_ < input_->last_required()) {
      fail(name() + " has no record " + std::to_string(input_->last_required()));
    }
    return std::nullopt;
  }

  const InputOptions* input_;
  const std::string* answer_key_;
  std::vector<std::string> paths_;
  std::size_t opened_ = 0;
  std::shared_ptr<const InputFile> file_;
  std::optional<SubmissionReader> reader_;
  std::int64_t count_ = 0;
  std::int64_t selected_ = 0;
  Exit status_ = Exit::success;
};

Record grade_as_record(const Graded& item, Form form) {
  Record start = item.entry.record();
  std::visit([&](const auto& id) { start.set("id", id); }, item.id);
  return record_of(item.grade, form, std::move(start));
}

std::string score_as_text(double score) {
  std::array<char, 16> text = {};
  std::snprintf(text.data(), text.size(), "%.3f", score);
  return text.data();
}

std::string grade_as_text(const Graded& item, const Painter& painter) {
  constexpr std::size_t most_shown = 60;
  const Grade& grade = item.grade;
  const Style style = grade.status == Grade::Status::solved ? Style::good : Style::bad;
  std::string text = item.entry.name() + ": " + painter.paint(style, to_string(grade.status));
  if (grade.read_as) {
    text += ", score " + (grade.score ? score_as_text(*grade.score) : "unknown") + ", read as \"" +
            grade.read_as->substr(0, most_shown) +
            (grade.read_as->size() > most_shown ? "...\"" : "\"");
    if (grade.optimal_moves) {
      text += ", fewest moves " + std::to_string(*grade.optimal_moves);
    } else if (grade.is_exact) {
      text += ", lost from the start";
    }
    if (grade.lost_at) {
      text += ", lost at move " + std::to_string(*grade.lost_at);
    } else if (grade.moves_left > 0) {
      text += ", " + std::to_string(*grade.moves_left) + " left";
    }
  }
  const bool says_more = !grade.is_exact || grade.status > Grade::Status::unfinished;
  return text + (says_more ? ": " + grade.message : "") + '\n';
}

class GradeCommand : public Command {
 public:
  void declare(Options& options) override {
    input_.declare(options);
    options.text("--answer-key", "KEY", "Where a record has its answer. Default: answer",
                 answer_key_);
    options.choice("--rules", "NAME",
                   "Whose rules and action numbers to play by, by default strict", rules_names(),
                   [this](const std::string& given) { rules_ = *rules_from_string(given); });
    options.flag("--skip-blocked", "A blocked move does nothing", skips_blocked_);
    options.flag("--stop-when-solved", "Play ends at the first solved position",
                 stops_when_solved_);
    options.choice("--moves-format", "FORMAT",
                   "Whose action numbers to read, if not those of the rules", move_format_names(),
                   [this](const std::string& given) { numbers_ = move_format_from_string(given); });
    limits_.declare(options);
    output_.declare(options);
    options.footer(
        "Each record is a JSON object with a board and an answer, which is a reply, a list or a "
        "chat.\n"
        "Examples:\n"
        "  soko grade answers.jsonl --json\n"
        "  soko grade run.jsonl --board-key metadata.gamestr --answer-key response --rules ragen");
  }

  Exit run() override {
    if (input_.format.value_or(Format::json) != Format::json) {
      throw Failure("--from: answers come as JSON; for a board's own symbols, use --symbols");
    }
    const std::optional<Form> form = output_.report_form();
    Output output(output_.path, output_.force, input_.files());
    Limits limits = limits_.limits();
    limits.cancelled = &platform::catch_interrupts();
    const Grader grader(
        {rules_.skip_blocked || skips_blocked_, rules_.stop_when_solved || stops_when_solved_,
         numbers_.value_or(rules_.numbers)},
        limits);
    SubmissionStream stream(input_, answer_key_);
    work_in_order<Graded>(
        limits_.thread_count(), *limits.memory, output, [&] { return stream.next(); },
        [&](Graded& item) {
          const Level& level = item.entry.level;
          item.grade = level.fault
                           ? Grade{.reason = level.fault->reason, .message = level.fault->message}
                           : grader.grade(level.board, item.answer);
        },
        [&](const Graded& item) {
          count(item.grade);
          item.entry.report_warnings();
          if (item.entry.level.fault && (form || !output.is_terminal())) {
            item.entry.report_fault();
          }
          if (form) {
            output.write(grade_as_record(item, *form), *form);
          } else {
            output.write(grade_as_text(item, output.painter()));
          }
        });
    if (!form && total_ > 1) {
      output.write(summary());
    }
    if (stream.status() == Exit::success) {
      output.create();
    }
    output.close();
    return *limits.cancelled ? Exit::interrupted : worse(status_, stream.status());
  }

 private:
  void count(const Grade& grade) {
    ++total_;
    ++counts_.at(static_cast<std::size_t>(grade.status));
    scores_ += grade.score.value_or(0);
    unknown_scores_ += grade.score ? 0 : 1;
    status_ = worse(status_, grade.status == Grade::Status::invalid  ? Exit::error
                             : !grade.is_exact                       ? Exit::limit_reached
                             : grade.status == Grade::Status::solved ? Exit::success
                                                                     : Exit::definite_no);
  }

  [[nodiscard]] std::string summary() const {
    std::string text = std::to_string(total_) + " answers";
    for (std::size_t status = 0; status < counts_.size(); ++status) {
      text += (status == 0 ? ": " : ", ") + std::to_string(counts_.at(status)) + ' ' +
              std::string(to_string(static_cast<Grade::Status>(status)));
    }
    const std::int64_t valid = total_ - counts_.back();
    const auto mean = [&](double sum) { return score_as_text(sum / static_cast<double>(valid)); };
    if (valid > 0) {
      text += "; mean score " + mean(scores_);
      text +=
          unknown_scores_ > 0 ? " to " + mean(scores_ + static_cast<double>(unknown_scores_)) : "";
    }
    return text + '\n';
  }

  InputOptions input_;
  std::string answer_key_ = "answer";
  Rules rules_;
  bool skips_blocked_ = false;
  bool stops_when_solved_ = false;
  std::optional<MoveFormat> numbers_;
  LimitOptions limits_;
  OutputOptions output_;

  std::int64_t total_ = 0;
  std::array<std::int64_t, 5> counts_ = {};  // By status.
  double scores_ = 0;
  std::int64_t unknown_scores_ = 0;
  Exit status_ = Exit::success;
};

const Registration<GradeCommand> grade_command("grade",
                                               "Read and score the answers of language models");

}  // namespace
}  // namespace soko::cli
