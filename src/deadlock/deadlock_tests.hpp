// Which deadlock tests a search uses. bench/ablation.cpp turns them off, to see what each is worth.
#pragma once

namespace soko {

/// A test that is off no longer judges the search's moves, but the others may still use it inside.
struct DeadlockTests {
  bool dead_squares = true;
  bool freeze = true;
  bool patterns = true;
  bool pi_corrals = true;
  bool frozen_walls = true;
  bool corral_search = true;
};

}  // namespace soko
