#include "soko/duplicates.hpp"

#include <deque>
#include <limits>
#include <string>
#include <utility>

#include "base/hash_index.hpp"
#include "formats/levels/canonical.hpp"
#include "formats/levels/region.hpp"
#include "soko/level.hpp"

namespace soko {
namespace {

constexpr std::array<std::string_view, likenesses.size()> likeness_names = {"level", "boxes",
                                                                            "room", "walls"};

/// Half a byte a square, after the width.
std::string packed_squares(const Board& board) {
  std::string key(2 + (static_cast<std::size_t>((board.width() * board.height()) + 1) / 2), '\0');
  key[0] = static_cast<char>(board.width() >> 8);
  key[1] = static_cast<char>(board.width());
  std::size_t half = 4;
  for (Place place; place.row < board.height(); ++place.row) {
    for (place.column = 0; place.column < board.width(); ++place.column, ++half) {
      // Never 0, which fills the last byte.
      const int code = 15 - formats::code_of(board[place]);
      key[half / 2] = static_cast<char>(key[half / 2] | code << (half % 2 * 4));
    }
  }
  return key;
}

}  // namespace

std::string_view to_string(Likeness likeness) {
  return likeness_names.at(static_cast<std::size_t>(likeness));
}

std::optional<Likeness> likeness_from_string(std::string_view name) {
  for (const Likeness likeness : likenesses) {
    if (to_string(likeness) == name) {
      return likeness;
    }
  }
  return std::nullopt;
}

std::string likeness_key(const Board& board, Likeness likeness) {
  return least_spelling(canonical_board(board), likeness);
}

struct DistinctBoards::State {
  Budget no_limits{
      {.seconds = 0,
       .memory = std::make_shared<MemoryPool>(std::numeric_limits<std::uint64_t>::max())}};
  Meter meter{no_limits};
  MemoryAccount account{no_limits.memory()};
  HashIndex index{account};
  std::deque<std::string> keys;
  Match match = Match::exact;
};

DistinctBoards::DistinctBoards(Match match) : state_(std::make_unique<State>()) {
  state_->match = match;
}
DistinctBoards::DistinctBoards(DistinctBoards&& other) noexcept = default;
DistinctBoards& DistinctBoards::operator=(DistinctBoards&& other) noexcept = default;
DistinctBoards::~DistinctBoards() = default;

std::optional<std::size_t> DistinctBoards::find_or_add(const Board& board) {
  std::deque<std::string>& keys = state_->keys;
  std::string key = packed_squares(state_->match == Match::exact ? canonical_board(board)
                                                                 : canonical_core(board));
  // The index goes by the high bits, which a 32-bit hash lacks.
  const std::uint64_t hash = std::hash<std::string>()(key) * std::uint64_t{0x9E3779B97F4A7C15};
  if (const auto id =
          state_->index.find(hash, [&](std::uint32_t one) { return keys[one] == key; })) {
    return *id;
  }
  keys.push_back(std::move(key));
  state_->index.add(hash, static_cast<std::uint32_t>(keys.size() - 1), state_->meter);
  return std::nullopt;
}

}  // namespace soko
