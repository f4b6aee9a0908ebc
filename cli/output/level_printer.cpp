// LevelWriter, for levels that may come from several collections.
#include "output/level_printer.hpp"

#include <utility>

#include "output/console.hpp"
#include "soko/results.hpp"

namespace soko::cli {

LevelPrinter::LevelPrinter(Format format, bool several_files, std::string last_note)
    : format_(format), has_several_files_(several_files), last_note_(std::move(last_note)) {}

std::string LevelPrinter::begin(const Entry& entry) {
  if (writer_) {
    return "";
  }
  CollectionInfo info = has_several_files_ ? CollectionInfo{} : entry.file->info;
  remove_result_marks(info.notes);
  info.title = credits_.title.empty() ? info.title : credits_.title;
  info.author = credits_.author.empty() ? info.author : credits_.author;
  if (!last_note_.empty()) {
    info.notes += (info.notes.empty() ? "" : "\n") + last_note_;
  }
  return writer_.emplace(format_, std::move(info)).begin();
}

void LevelPrinter::set_credits(std::string title, std::string author) {
  credits_ = {std::move(title), std::move(author)};
}

std::string LevelPrinter::print(Entry entry) {
  Level& level = entry.level;
  if (has_several_files_) {
    const bool is_first = std::exchange(last_file_, entry.file) != entry.file;
    if (is_first) {
      last_info_ = entry.file->info;
      remove_result_marks(last_info_.notes);
    }
    carry_collection_info(level, last_info_, is_first);
  }
  if (const std::optional<std::string> misfit = find_misfit(level.board, format_)) {
    console::warning(entry.name() + ": " + *misfit);
  }
  return writer_->write(level, entry.file->path);
}

std::string LevelPrinter::end() {
  if (!writer_) {
    return "";
  }
  if (!writer_->losses().empty()) {
    console::warning(std::string(to_string(format_)) + " cannot hold " +
                     list_choices(writer_->losses()) + "; sok and json keep everything");
  }
  return writer_->end();
}

}  // namespace soko::cli
