# The benchmarks that are programs. Each is built on request: cmake --build build -t NAME.

foreach(name features_in_c hints plain_magnetic plain_search)
  add_executable(${name} EXCLUDE_FROM_ALL ${name}.cpp)
  target_link_libraries(${name} PRIVATE soko_internals)
endforeach()
