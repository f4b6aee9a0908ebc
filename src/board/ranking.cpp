#include "board/ranking.hpp"

#include "soko/results.hpp"

namespace soko {

const Replay* shortest_solution(const std::vector<Replay>& replays, Objective objective) {
  return best_replay(replays, objective);
}

}  // namespace soko
