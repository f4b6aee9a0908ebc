// What the passes of one kind have taken, and brought.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "runtime/engine.hpp"

namespace soko::optimizer {

struct Harvest {
  std::int64_t passes = 0;
  Ticks spent = 0;
  double gain = 0;

  void add_counters(const std::string& name, std::vector<Counter>& counters) const {
    counters.push_back({name + "_passes", passes});
    counters.push_back({name + "_work", static_cast<std::int64_t>(spent / ticks_per_work_unit)});
    counters.push_back({name + "_saved", static_cast<std::int64_t>(gain)});
  }
};

}  // namespace soko::optimizer
