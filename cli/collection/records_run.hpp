// `soko optimize` on a whole collection as one job: with `--update`, `--with` or `--total-time`.
#pragma once

#include <string>
#include <vector>

#include "collection/collection_run.hpp"

namespace soko::cli {

struct RecordsRun {
  bool updates = false;
  std::vector<std::string> with;
  double total_seconds = 0;
  bool has_time_limit = false;

  void declare(Options& options);
  [[nodiscard]] bool is_asked_for() const { return updates || !with.empty() || total_seconds > 0; }
  [[nodiscard]] Exit run(const CollectionOptions& options) const;
};

}  // namespace soko::cli
