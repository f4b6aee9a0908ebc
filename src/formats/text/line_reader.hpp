// Bytes in, lines out, for every reader. The judges' one-file sources hold it too, so it keeps to
// C++17 and the standard library.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include "formats/text/encoding.hpp"

namespace soko::formats {

struct NotText : std::invalid_argument {
  using std::invalid_argument::invalid_argument;
};

/// Makes a space of each no-break space, by which web pages and word processors keep a row's
/// spaces from collapsing, and drops the characters that have no width.
inline void make_spaces_plain(std::string& text) {
  constexpr std::pair<std::string_view, std::string_view> changes[] = {
      // NOLINT(*-c-arrays)
      {"\xC2\xA0", " "},     {"\xE2\x80\x82", " "}, {"\xE2\x80\x87", " "}, {"\xE2\x80\x89", " "},
      {"\xE2\x80\xAF", " "}, {"\xE2\x80\x8B", ""},  {"\xEF\xBB\xBF", ""}};
  if (std::all_of(text.begin(), text.end(), [](unsigned char byte) { return byte < 0x80; })) {
    return;
  }
  std::string plain;
  for (std::string_view rest = text; !rest.empty();) {
    std::pair change(rest.substr(0, 1), rest.substr(0, 1));
    for (const auto& other : changes) {
      change = rest.substr(0, other.first.size()) == other.first ? other : change;
    }
    plain += change.second;
    rest.remove_prefix(change.first.size());
  }
  text.swap(plain);
}

/// Lines are UTF-8 if the encoding is named or the input's start tells it, and else as they were.
class LineReader {
 public:
  /// Puts at most `size` bytes in `buffer` and returns how many; 0 means the end.
  using Source = std::function<std::size_t(char* buffer, std::size_t size)>;

  LineReader(Source source, std::string encoding)
      : source_(std::move(source)), encoding_(std::move(encoding)) {}

  /// False at the end. `add(part)` puts each piece of the line into `line`, as far as the caller
  /// can hold it, and returns false to end the input there. Throws NotText. It waits for nothing
  /// past the line's end, so that what is typed or piped in is answered at once.
  template <class Add>
  bool next(std::string& line, Add add) {
    line.clear();
    bool is_whole = false;
    while (!is_whole && (position_ < text_.size() || refill())) {
      const std::string_view rest = text_at_hand();
      if (returns_ > 0 && is_line_end(rest.front())) {
        returns_ = rest.front() == '\r' ? returns_ + 1 : 0;
        ++position_;
      } else if (returns_ > 1) {
        --returns_;
        is_whole = true;
      } else {
        const std::size_t length =
            std::find_if(rest.begin(), rest.end(), is_line_end) - rest.begin();
        is_whole = length < rest.size();
        returns_ = is_whole && rest[length] == '\r' ? 1 : 0;
        position_ += length + (is_whole ? 1 : 0);
        if (!add(rest.substr(0, length))) {
          close();
        }
      }
    }
    if (!is_whole && line.empty()) {
      return false;
    }
    // C strings end in a NUL, and files in Ctrl-Z or Ctrl-D. Where files were joined, these and a
    // byte order mark stand on any line.
    const auto is_text = [](unsigned char byte) {
      return byte >= ' ' || byte == '\t' || byte == 0x1B;
    };
    line.erase(std::find_if(line.rbegin(), line.rend(), is_text).base(), line.end());
    line.erase(line.begin(), std::find_if(line.begin(), line.end(), is_text));
    line.erase(0, line.rfind("\xEF\xBB\xBF", 0) == 0 ? 3 : 0);
    ++number_;
    return true;
  }

  void close() {
    has_ended_ = true;
    position_ = text_.size();
  }

  /// Of the last line read, from 1.
  [[nodiscard]] std::int64_t number() const { return number_; }
  [[nodiscard]] std::uint64_t bytes_taken() const { return bytes_taken_; }
  /// What has been taken from the source, and not yet given as a line.
  [[nodiscard]] std::string_view text_at_hand() const {
    return std::string_view(text_).substr(position_);
  }

 private:
  static bool is_line_end(char byte) { return byte == '\n' || byte == '\r'; }

  bool refill() {
    constexpr std::size_t chunk_bytes = std::size_t{1} << 15;
    text_.clear();
    position_ = 0;
    while (text_.empty() && !has_ended_ && is_valid_) {
      const std::size_t kept = bytes_.size();
      bytes_.resize(kept + chunk_bytes);
      bytes_.resize(kept + source_(bytes_.data() + kept, chunk_bytes));
      bytes_taken_ += bytes_.size() - kept;
      has_ended_ = bytes_.size() == kept;
      if (has_begun_) {
        decode();
      } else if (bytes_.size() >= 4 || has_ended_) {
        begin();
      }
    }
    if (text_.empty() && !is_valid_) {
      throw NotText("line " + std::to_string(number_ + 1) + " is not valid in the encoding " +
                    encoding_);
    }
    return !text_.empty();
  }

  void begin() {
    has_begun_ = true;
    // As in XML: a byte order mark, or else the zeros of the first two characters.
    const auto starts_with = [this](const char* mark) { return bytes_.rfind(mark, 0) == 0; };
    const auto is_zero = [this](std::size_t at) { return at < bytes_.size() && bytes_[at] == 0; };
    if (starts_with("\xEF\xBB\xBF")) {
      encoding_.clear();
    } else if (starts_with("\xFF\xFE") || (!is_zero(2) && is_zero(1) && is_zero(3))) {
      encoding_ = is_zero(2) && is_zero(3) ? "UTF-32LE" : "UTF-16LE";
    } else if (starts_with("\xFE\xFF") || (!is_zero(1) && is_zero(0) && is_zero(2))) {
      encoding_ = "UTF-16BE";
    }
    decoder_ = encoding_.empty() ? nullptr : unicode::decoder_for(encoding_);
    if (!encoding_.empty() && !decoder_) {
      throw NotText("the encoding " + encoding_ + " is not known here");
    }
    decode();
    std::string_view start = text_at_hand().substr(0, 512);
    if (const std::size_t last = start.find_last_not_of('\0'); last != std::string_view::npos) {
      start = start.substr(0, last + 1);  // A short file may be filled up with NULs.
    }
    const std::size_t controls = std::count_if(start.begin(), start.end(), [](unsigned char byte) {
      return byte < '\t' || (byte > '\r' && byte < 0x1A);
    });
    if (controls >= 4 && controls * 25 > start.size()) {
      throw NotText("this is binary data, not text; or it is UTF-16 without a byte order mark");
    }
  }

  void decode() {
    if (!decoder_) {
      text_.swap(bytes_);
      return;
    }
    // A line end that another program added to UTF-16 is no half of a character.
    is_valid_ = decoder_(bytes_, text_, has_ended_) &&
                !(has_ended_ && bytes_.find_first_not_of("\r\n\x1A") != std::string::npos);
  }

  Source source_;
  std::string encoding_;
  unicode::Decoder decoder_;
  bool has_begun_ = false;
  bool has_ended_ = false;
  bool is_valid_ = true;
  std::string bytes_;
  std::string text_;
  std::size_t position_ = 0;
  std::uint64_t bytes_taken_ = 0;
  std::int64_t number_ = 0;
  /// Carriage returns since the last text. A line feed after any number of them is one line end.
  std::size_t returns_ = 0;
};

}  // namespace soko::formats
