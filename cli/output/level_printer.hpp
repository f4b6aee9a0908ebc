// Turns levels from any number of files into the text of one collection.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "input/level_stream.hpp"
#include "soko/formats.hpp"

namespace soko::cli {

class LevelPrinter {
 public:
  /// A single file's title and notes head the output. Those of `several_files` go with their
  /// levels, so that no credit is lost or misplaced. `last_note` is added to the header.
  LevelPrinter(Format format, bool several_files, std::string last_note = "");

  /// The header, the first time; afterwards nothing.
  std::string begin(const Entry& entry);
  /// Comes before that. What is not empty takes the place of the input's.
  void set_credits(std::string title, std::string author);
  /// Comes after begin(). It warns of a board that the format's own programs would not load.
  std::string print(Entry entry);
  /// Also warns of what the format could not hold.
  std::string end();

 private:
  Format format_;
  bool has_several_files_;
  std::string last_note_;
  CollectionInfo credits_;
  std::optional<LevelWriter> writer_;
  std::shared_ptr<const InputFile> last_file_;
  CollectionInfo last_info_;
};

}  // namespace soko::cli
