// Written by bench/train_difficulty.py.
constexpr double intercept = -1.7930;
constexpr std::array<Term, 5> terms = {{
    {0.0328, 351415},  // effort
    {0.1388, 13},  // indirection
    {0.1084, 19},  // traps
    {0.2556, 12},  // evictions
    {0.1032, 1684},  // restarts
}};
constexpr std::size_t most_boxes_fitted = 11;
constexpr int most_pushes_fitted = 175;
