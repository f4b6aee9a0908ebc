#include "analyze/sweep.hpp"

#include <algorithm>

namespace soko::analyzing {
namespace {

constexpr std::size_t digits_a_part = 18;
constexpr std::uint64_t part_base = 1'000'000'000'000'000'000;

void add_to(ChargedVector<std::uint64_t>& sum, const ChargedVector<std::uint64_t>& more) {
  std::uint64_t carry = 0;
  for (std::size_t part = 0; part < more.size() || carry != 0; ++part) {
    if (part == sum.size()) {
      sum.push_back(0);
    }
    sum[part] += carry + (part < more.size() ? more[part] : 0);
    carry = sum[part] >= part_base ? 1 : 0;
    sum[part] -= carry * part_base;
  }
}

}  // namespace

Sweep::Sweep(const Grid& grid, ShortestWays& ways, std::vector<Square> suspects,
             MemoryAccount& account, Meter& meter)
    : grid_(&grid),
      ways_(&ways),
      account_(&account),
      meter_(&meter),
      suspects_(std::move(suspects)),
      words_((suspects_.size() / 64) + 1),
      suspect_at_(grid.size(), words_ * 64),
      layer_(account),
      next_layer_(account),
      ends_(account),
      avoided_(account),
      row_at_(grid.size()),
      is_open_(grid.floor_map()),
      is_queued_(grid.size()) {
  for (std::size_t index = 0; index < suspects_.size(); ++index) {
    suspect_at_[suspects_[index]] = index;
  }
  ends_.entrances.resize(words_);
  Arrivals& start = layer_.try_emplace(ways.start(), account).first->second;
  start.count.push_back(1);
  start.entrances.assign(1 + words_, ~Word{0});
  start.entrances.front() = grid.player();
}

bool Sweep::sweep_on() {
  pass(layer_.begin()->first, layer_.begin()->second);
  layer_.erase(layer_.begin());
  if (layer_.empty()) {
    layer_.swap(next_layer_);
  }
  return !layer_.empty();
}

// A box leaves a square only when the player steps on it, and ends on a goal. So the player's steps
// alone decide which empty squares a solution uses.
void Sweep::pass(Positions::Id id, const Arrivals& arrivals) {
  if (ways_->is_end(id)) {
    add_to(ends_.count, arrivals.count);
    for (std::size_t at = 0; at < arrivals.entrances.size(); at += 1 + words_) {
      for (std::size_t word = 0; word < words_; ++word) {
        ends_.entrances[word] |= arrivals.entrances[at + 1 + word];
      }
    }
    return;
  }
  const std::vector<Positions::Link>& onward = ways_->onward(id);
  walk(ways_->boxes(id), arrivals, onward);
  for (const auto [to, push] : onward) {
    meter_->spend(200 + (4 * (words_ + arrivals.count.size())));
    Arrivals& next = next_layer_.try_emplace(to, *account_).first->second;
    add_to(next.count, arrivals.count);
    next.entrances.push_back(push.box);
    const Word* const avoided = avoided_at(stand_of(push));
    for (std::size_t word = 0; word < words_; ++word) {
      next.entrances.push_back(avoided[word] & all_but(push.box, word));
    }
  }
}

// One flood for all suspects at once: each bit spreads over the floor without its own square. It
// ends once the pushes' stands have every bit that they could get, so a long floor is seldom
// crossed.
void Sweep::walk(const std::vector<Square>& boxes, const Arrivals& arrivals,
                 const std::vector<Positions::Link>& onward) {
  meter_->spend(50 + words_);
  for (const Square square : queue_) {
    row_at_[square] = is_queued_[square] = 0;
  }
  queue_.clear();
  // The first row is that of every square that has not been reached, and the second has all bits.
  avoided_.assign(2 * words_, 0);
  for (std::size_t at = 0; at < arrivals.entrances.size(); at += 1 + words_) {
    for (std::size_t word = 0; word < words_; ++word) {
      avoided_[words_ + word] |= arrivals.entrances[at + 1 + word];
    }
    step_on(static_cast<Square>(arrivals.entrances[at]), arrivals.entrances, at + 1);
  }
  for (const Square box : boxes) {
    is_open_[box] = 0;
  }
  auto lacking = onward.begin();
  for (std::size_t done = 0; done < queue_.size();) {
    lacking = std::find_if_not(lacking, onward.end(),
                               [&](Positions::Link link) { return has_all(stand_of(link.push)); });
    if (lacking == onward.end()) {
      break;
    }
    meter_->spend(20 + (6 * words_));
    const Square square = queue_[done++];
    is_queued_[square] = 0;
    for (const Heading heading : headings) {
      if (const Square next = grid_->next(square, heading); is_open_[next] != 0) {
        step_on(next, avoided_, row_at_[square] * words_);
      }
    }
  }
  for (const Square box : boxes) {
    is_open_[box] = 1;
  }
}

bool Sweep::has_all(Square square) {
  const Word* const own = avoided_at(square);
  for (std::size_t word = 0; word < words_; ++word) {
    if (own[word] != (avoided_[words_ + word] & all_but(square, word))) {
      return false;
    }
  }
  return true;
}

void Sweep::step_on(Square square, const ChargedVector<Word>& from, std::size_t first_word) {
  Word news = 0;
  if (row_at_[square] == 0) {
    row_at_[square] = static_cast<std::uint16_t>(avoided_.size() / words_);
    avoided_.resize(avoided_.size() + words_);
    news = 1;
  }
  Word* const own = avoided_at(square);
  for (std::size_t word = 0; word < words_; ++word) {
    const Word arriving = from[first_word + word] & all_but(square, word);
    news |= arriving & ~own[word];
    own[word] |= arriving;
  }
  if (news != 0 && std::exchange(is_queued_[square], 1) == 0) {
    queue_.push_back(square);
  }
}

Word Sweep::all_but(Square square, std::size_t word) const {
  const std::size_t suspect = suspect_at_[square];
  return suspect / 64 == word ? ~(Word{1} << (suspect % 64)) : ~Word{0};
}

std::string Sweep::count() const {
  std::string digits = std::to_string(ends_.count.back());
  for (std::size_t part = ends_.count.size() - 1; part-- > 0;) {
    digits += std::to_string(part_base + ends_.count[part]).substr(1, digits_a_part);
  }
  return digits;
}

std::vector<Square> Sweep::avoidable_suspects() const {
  std::vector<Square> squares;
  for (std::size_t index = 0; index < suspects_.size(); ++index) {
    if (((ends_.entrances[index / 64] >> (index % 64)) & 1U) != 0) {
      squares.push_back(suspects_[index]);
    }
  }
  return squares;
}

}  // namespace soko::analyzing
