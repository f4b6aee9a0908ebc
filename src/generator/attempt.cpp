#include "generator/attempt.hpp"

#include "board/avx2_twin.hpp"
#include "generator/outline.hpp"
#include "generator/room.hpp"
#include "generator/workbench.hpp"

namespace soko::generator {

Harvest attempt(const Request& request, std::uint64_t number,
                const std::shared_ptr<MemoryPool>& memory, const std::function<void()>& poll) {
  if (const auto twin = avx2_twin<attempt>()) {
    return twin(request, number, memory, poll);
  }
  Workbench bench(request, number, memory, poll);
  Harvest harvest;
  if (request.harder_than) {
    harvest = by_hardening(bench);
  } else {
    harvest = request.hauls ? by_hauling(bench) : by_layers(bench);
  }
  if (harvest.level && request.outline) {
    harvest.level->board = dressed(harvest.level->board, *request.outline);
  } else if (harvest.level && request.is_tight) {
    harvest.level->board = centred(harvest.level->board);
  }
  harvest.ticks = bench.meter.spent();
  return harvest;
}

}  // namespace soko::generator
