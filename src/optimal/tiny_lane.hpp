// On a tiny floor, the search from both ends for the fewest pushes often ends before any lane
// would. So there it runs among them.
#pragma once

#include "runtime/parameters.hpp"
#include "solver/recipe.hpp"

namespace soko::optimal {

/// The solver's lanes, and that one. It keeps no work in a checkpoint.
Portfolio portfolio_with_tiny_lane(const Parameters& given);

}  // namespace soko::optimal
