// The draft with the fewest strays that a lane or its copies have had. When one of them sets a new
// record the others join it, so that steady progress goes as fast as all their threads together.
// Once records stop, each gives that draft up in its own time, and they try different ones again.
#pragma once

#include <atomic>
#include <climits>
#include <mutex>
#include <optional>

#include "solver/mending/draft.hpp"

namespace soko {

template <class Bits>
class BestDraft {
 public:
  [[nodiscard]] int strays() const { return strays_.load(std::memory_order_relaxed); }

  void offer(const Draft<Bits>& draft) {
    const std::scoped_lock lock(mutex_);
    if (const int count = draft.strays().count(); count < strays()) {
      draft_ = draft;
      strays_ = count;
    }
  }
  /// One must have been offered.
  [[nodiscard]] Draft<Bits> get() const {
    const std::scoped_lock lock(mutex_);
    return draft_.value();
  }

 private:
  mutable std::mutex mutex_;
  std::optional<Draft<Bits>> draft_;
  std::atomic<int> strays_ = INT_MAX;
};

}  // namespace soko
