// Which pass to make next. Each kind of pass comes in several sizes, and the one that promises the
// most gain for its work goes first. Promises start from typical figures and then follow what the
// passes bring on this level. Only work counts decide, so one thread always takes the same course.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "optimizer/harvest.hpp"
#include "optimizer/pass.hpp"
#include "runtime/parameters.hpp"

namespace soko::optimizer {

class Agenda {
 public:
  /// An index into the list of every kind of pass in every size.
  using Item = std::size_t;

  /// Passes that promise less than a move, or a push, for `patience` ticks are not made. A seed
  /// other than 0 changes what each pass promises at first.
  Agenda(const Path& path, std::size_t boxes, double patience, std::uint64_t seed,
         const Parameters& parameters);

  /// Nothing if all that is worth trying is under way or done.
  std::optional<Item> take();
  static std::unique_ptr<Pass> start(Item item, ScratchBoard& scratch, const Path& path);

  /// `gain` is in the objective's first part.
  void report(Item item, double gain, Ticks ticks);
  /// Something else has shortened the path. With a new plan, every pass promises as at first.
  void note_gain(double gain, bool has_new_plan);
  /// This size and the larger ones of its kind do not fit in memory.
  void strike(Item item);
  [[nodiscard]] Ticks spent() const;
  /// For each technique: its passes, their work, and what they saved.
  [[nodiscard]] std::vector<Counter> counters() const;

 private:
  struct Promise {
    double gain = 0;
    double ticks = 0;
    bool is_under_way = false;
    bool is_struck = false;
    double first_gain = 0;
  };

  const Parameters* parameters_;
  std::array<Harvest, 3> harvests_;  // By technique.
  std::vector<Promise> promises_;
  double patience_;
};

}  // namespace soko::optimizer
