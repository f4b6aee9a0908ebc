# One libFuzzer program for each parser, built by Clang from just the sources they need. See
# scripts/fuzz.
cmake_minimum_required(VERSION 3.22)
project(soko_fuzzers LANGUAGES CXX)

get_filename_component(root ../.. ABSOLUTE)
include(${root}/cmake/dependencies.cmake)
set(CMAKE_CXX_STANDARD 20)
add_compile_options(-O1 -g1 -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all
                    -D_GLIBCXX_ASSERTIONS)
add_link_options(-fsanitize=fuzzer,address,undefined)
include_directories(${root}/include ${root}/src ${root}/cli ${root}/tests)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${root}/src/formats/*.cpp ${root}/src/base/*.cpp)
foreach(name src/board/board src/board/replay src/tasks/magnetic/game src/tasks/magnetic/text
        src/tasks/walk/path src/runtime/job tests/formats/invariants
        cli/arguments/options cli/arguments/shared_options cli/collection/resume cli/input/level_stream
        cli/output/console cli/output/output cli/system/platform cli/system/replacement)
  list(APPEND sources ${root}/${name}.cpp)
endforeach()
add_library(parsers STATIC ${sources})
soko_link_format_libraries(parsers parsers)
link_libraries(parsers)

foreach(parser text slc json moves)
  add_executable(${parser} formats.cpp)
  target_compile_definitions(${parser} PRIVATE SOKO_CHECK=check_${parser})
endforeach()
foreach(parser resume path magnetic)
  add_executable(${parser} ${parser}.cpp)
endforeach()
add_executable(certificate certificate.cpp ${root}/checker/reader.cpp ${root}/checker/rules.cpp
                           ${root}/tests/support/naive_game.cpp)
target_include_directories(certificate PRIVATE ${root}/checker)
