find_package(Threads REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp ${PROJECT_SOURCE_DIR}/bindings/c/*.cpp)
list(FILTER sources EXCLUDE REGEX "/src/render/[^/]*$")

# These are a target of their own, or they would wait for the twin to be compiled.
add_library(soko_portable OBJECT ${sources})
soko_join_folders(soko_portable)
# The rest of its folder reads text, but this one needs the searches' headers.
set_source_files_properties(learning/grading/grade.cpp PROPERTIES UNITY_GROUP kernels)
# Only the searches use this one.
set_source_files_properties(deadlock/subset_tables.cpp PROPERTIES UNITY_GROUP searches)
soko_optimise_units(soko_portable -O2 formats)
soko_optimise_units(soko_portable -O1 runtime)
# So that it can be linked into a Python module or a game's plug-in, and be no slower for it.
set_target_properties(soko_portable PROPERTIES POSITION_INDEPENDENT_CODE ON)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  target_compile_options(soko_portable PRIVATE -fno-semantic-interposition)
endif()
set_source_files_properties(${PROJECT_SOURCE_DIR}/bindings/c/version.cpp
                            PROPERTIES COMPILE_DEFINITIONS SOKO_VERSION="${PROJECT_VERSION}")
target_include_directories(soko_portable PRIVATE ${PROJECT_SOURCE_DIR}/include ${CMAKE_CURRENT_SOURCE_DIR})

add_library(soko_library $<TARGET_OBJECTS:soko_portable>)
add_library(soko::soko ALIAS soko_library)
set_target_properties(soko_library PROPERTIES OUTPUT_NAME soko EXPORT_NAME soko)
target_compile_features(soko_library PUBLIC cxx_std_20)
target_include_directories(soko_library PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(soko_library PUBLIC Threads::Threads)
soko_link_format_libraries(soko_library soko_portable)
list(FILTER sources INCLUDE REGEX "/src/(board|bounds|deadlock|solver|optimizer|optimal|generator)/")
soko_add_avx2_twin(soko_library soko_portable ${sources})

# The library with its private headers, for pictures, tests and benchmarks. Front ends do not get them.
add_library(soko_internals INTERFACE)
target_include_directories(soko_internals INTERFACE ${PROJECT_SOURCE_DIR}/include ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(soko_internals INTERFACE soko_library)
