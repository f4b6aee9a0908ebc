# Chooses the instructions that everything is compiled for. Searches give the same results either way.

include(CheckCXXSourceRuns)

# MinGW does not align the stack for AVX2. A project that embeds soko decides for its own users.
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_CROSSCOMPILING AND NOT WIN32)
  check_cxx_source_runs(
    "#if __has_builtin(__builtin_shufflevector)
     int main() { return !(__builtin_cpu_supports(\"avx2\") && __builtin_cpu_supports(\"bmi2\")); }
     #endif"
    SOKO_MACHINE_HAS_AVX2)
endif()
option(SOKO_AVX2 "Search faster, but run only on processors with AVX2" ${SOKO_MACHINE_HAS_AVX2})

if(SOKO_AVX2)
  add_compile_options(-mavx2 -mbmi -mbmi2 -mpopcnt)
endif()
