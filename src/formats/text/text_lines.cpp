#include "formats/text/text_lines.hpp"

#include <algorithm>
#include <utility>

#include "formats/levels/notes.hpp"
#include "formats/text/strings.hpp"
#include "formats/text/unicode.hpp"
#include "formats/text/western.hpp"

namespace soko::formats {
namespace {

constexpr std::size_t long_line_bytes = std::size_t{1} << 20;
constexpr std::int64_t most_lines_before_declaration = 10;
constexpr const char* western_encoding = "windows-1252";

bool may_be_long(std::string_view line) {
  const std::string_view start = trim_start(line, " \t\xEF\xBB\xBF");
  return has_any_of(start.substr(0, 1), "<{[") ||
         has_only(line.substr(line.size() - 512), move_symbols);
}

/// Empty unless the line is an XML declaration of an encoding that the file can be in.
std::string encoding_declared_in(std::string_view line) {
  line = trim_start(line);
  line = line.starts_with("<?xml") ? line.substr(0, line.find("?>")) : "";
  constexpr std::string_view key = "encoding";
  if (!has(line, key)) {
    return "";
  }
  line = trim_start(line.substr(line.find(key) + key.size()), " \t=\"'").substr(0, 40);
  const std::string name = lower_case(line.substr(0, line.find_first_of(" \t\"'")));
  if (name.starts_with("utf") || name.starts_with("ucs") || name.ends_with("ascii")) {
    return "";
  }
  // As browsers take it: files with this label use Windows' signs.
  return name == "iso-8859-1" ? western_encoding : name;
}

}  // namespace

LevelReader::Source source_of(std::string_view bytes) {
  return [bytes](char* buffer, std::size_t size) mutable {
    const std::size_t count = bytes.copy(buffer, size);
    bytes.remove_prefix(count);
    return count;
  };
}

std::string past_memory_limit(const OptionNames& names) {
  return " would not fit in the memory limit" +
         (names.memory_limit.empty() ? "" : "; raise " + std::string(names.memory_limit));
}

std::uint64_t memory_to_parse(std::string_view text) {
  // Each of these signs stands for about one node, attribute or value of the parser's tree.
  static constexpr SymbolSet node_signs("<=:,[{");
  constexpr std::uint64_t node_bytes = 64;
  return (2 * std::uint64_t{text.size()}) + (node_bytes * node_signs.count_in(text));
}

TextLines::TextLines(LevelReader::Source source, const ReadOptions& options, bool keeps_long_lines)
    : reader_(std::move(source), options.encoding),
      memory_bytes_(options.memory_bytes),
      names_(options.names),
      keeps_long_lines_(keeps_long_lines) {
  if (!options.encoding.empty()) {
    names_.encoding = {};
  }
}

const Line* TextLines::peek(std::size_t ahead) {
  while (lines_.size() <= ahead) {
    if (!read_line()) {
      return nullptr;
    }
  }
  return &lines_[ahead];
}

std::optional<Line> TextLines::next() {
  if (peek() == nullptr) {
    return std::nullopt;
  }
  Line line = std::move(lines_.front());
  lines_.pop_front();
  return line;
}

std::string TextLines::take_document() {
  std::string document;
  std::uint64_t memory = 0;
  bool has_begun = false;
  while (std::optional<Line> line = next()) {
    if (document.empty()) {
      document.assign(static_cast<std::size_t>(line->number - 1), '\n');
    }
    if (line->is_cut || document.size() + line->text.size() > max_document_bytes) {
      throw FormatError(line->is_cut
                            ? on_line(line->number) + " is past the limit of 1 MB for a text"
                            : "the document is past the limit of 256 MB");
    }
    require_memory_for_document(memory += memory_to_parse(line->text));
    // Inside the document a fence is somebody's text.
    const std::string_view text =
        !has_begun || peek(3) == nullptr ? without_fences(line->text) : line->text;
    has_begun = has_begun || !trim(text).empty();
    document.append(text) += '\n';
  }
  throw_if_stopped();
  return document;
}

void TextLines::require_memory_for_document(std::uint64_t bytes) const {
  if (!has_memory_for(bytes)) {
    throw FormatError("the document" + past_memory_limit(names_) +
                      ", or convert it to .sok or .jsonl, which are streamed");
  }
}

void TextLines::stop(std::string error) {
  error_ = std::move(error);
  reader_.close();
}

void TextLines::throw_if_stopped() const {
  if (!error_.empty()) {
    throw FormatError(error_);
  }
}

std::uint64_t TextLines::bytes_read() const {
  const std::uint64_t taken = reader_.bytes_taken();
  return taken - std::min<std::uint64_t>(taken, reader_.text_at_hand().size());
}

bool TextLines::read_line() {
  Line line = {.number = reader_.number() + 1};
  std::size_t bytes = 0;
  const auto add = [&](std::string_view part) {
    bytes += part.size();
    if (may_hold(bytes, [&] { return on_line(line.number); }) && !line.is_cut) {
      const bool was_short = line.text.size() <= long_line_bytes;
      line.text += part;
      line.is_cut = was_short && line.text.size() > long_line_bytes && !keeps_long_lines_ &&
                    !may_be_long(line.text);
    }
    return error_.empty();
  };
  try {
    if (!error_.empty() || !reader_.next(line.text, add) || !error_.empty()) {
      return false;
    }
    decode(line);
  } catch (const NotText& error) {
    stop(unicode::printable_line(error.what()));
    return false;
  }
  lines_.push_back(std::move(line));
  return true;
}

/// For input whose encoding was neither named nor marked.
void TextLines::decode(Line& line) {
  if (line.number <= most_lines_before_declaration && declared_.empty()) {
    declared_ = encoding_declared_in(line.text);
  }
  if (unicode::is_ascii(line.text) || line.is_cut) {
    return;
  }
  // Editors save a file as UTF-8 and leave its declaration. But one line may be valid UTF-8 by
  // chance, so against a declaration the lines around it have a say.
  const std::string_view ahead = reader_.text_at_hand();
  if (unicode::is_utf8(line.text) &&
      (declared_.empty() || is_utf8_ ||
       (!decoder_ && unicode::is_utf8(ahead.substr(0, ahead.rfind('\n') + 1))))) {
    is_utf8_ = true;
    return;
  }
  const auto way_out = [&] {
    return names_.encoding.empty()
               ? "; save the file as UTF-8"
               : advice(names_.encoding,
                        "names its encoding, such as Shift_JIS, GBK, windows-1250, windows-1251 or "
                        "windows-1252");
  };
  const std::string encoding = declared_.empty() ? western_encoding : declared_;
  decoder_ = decoder_ ? decoder_ : unicode::decoder_for(encoding);
  if (!decoder_) {
    throw NotText("the encoding '" + encoding + "' is not known" + way_out());
  }
  std::string bytes = std::exchange(line.text, {});
  const bool is_valid = decoder_(bytes, line.text, /*is_last=*/true) && bytes.empty();
  if (declared_.empty() && !(is_valid && unicode::is_western(line.text))) {
    throw NotText(on_line(line.number) + " is in another encoding than UTF-8" + way_out());
  }
  if (!is_valid) {
    throw NotText(on_line(line.number) + " is not valid in the encoding " + encoding + way_out());
  }
  // A no-break space is the same byte in all such encodings.
  if (declared_.empty() && !has_warned_ &&
      !unicode::is_ascii(unicode::with_plain_spaces(line.text))) {
    has_warned_ = true;
    warning_ = {"assumed_encoding",
                on_line(line.number) + " is not UTF-8, and was read as Windows-1252" +
                    advice(names_.encoding, "names another encoding"),
                {}};
  }
}

}  // namespace soko::formats
