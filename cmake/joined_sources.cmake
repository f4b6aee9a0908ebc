# Most of a source's compile time goes to the headers that its neighbours read too, and to the
# templates that they instantiate too.

option(SOKO_JOIN_SOURCES "Compile related folders as one unit, which is much quicker from cold" ON)

# Each unit's name, and its folders. Any other folder is a unit of its own.
set(soko_units
    "formats=src/(formats|learning/grading)"
    "runtime=src/(base|runtime|entry|records)|bindings/c"
    "searches=src/(solver|optimizer|generator|optimal)"
    "kernels=src/(board|bounds|deadlock|hint|analyze|exact|tasks|learning/datasets|learning/environment)"
    "commands=cli/(arguments|collection|commands|input|output|system)")
if(MINGW)
  # Its assembler and linker take time by the square of a unit's functions.
  set(soko_units "")
endif()

function(soko_join_folders target)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME name)
    foreach(unit IN LISTS soko_units)
      string(REPLACE "=" ";" unit ${unit})
      list(GET unit 1 folders)
      if(source MATCHES "/(${folders})/([^/]+/)?[^/]+$")
        list(GET unit 0 name)
      endif()
    endforeach()
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP "${name}")
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${SOKO_JOIN_SOURCES} UNITY_BUILD_MODE GROUP)
endfunction()

# For the release builds of GCC, whose time the optimiser dominates.
function(soko_optimise_units target level)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    foreach(name IN LISTS ARGN)
      set(unit ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir/Unity/unity_${name}_cxx.cxx)
      set_source_files_properties(${unit} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:${level}>)
    endforeach()
  endif()
endfunction()

if(SOKO_JOIN_SOURCES AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # GCC takes the joined sources for headers, which should have no private types.
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wno-subobject-linkage>)
  # It would collect its garbage from 128 MB on, and find little.
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:--param=ggc-min-heapsize=600000>)
endif()
