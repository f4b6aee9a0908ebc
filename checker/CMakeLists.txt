# soko-check shares no code with the engine, and needs only the standard library.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(soko-check ${sources})

# For the tests.
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(soko_checker STATIC EXCLUDE_FROM_ALL ${sources})
target_include_directories(soko_checker PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})

foreach(target soko-check soko_checker)
  soko_join_folders(${target})
endforeach()
