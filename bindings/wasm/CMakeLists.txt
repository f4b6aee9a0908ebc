# The core as a WebAssembly module. scripts/build-wasm configures it.

if(CMAKE_CROSSCOMPILING)
  soko_use_headers(nlohmann_json::nlohmann_json nlohmann/json.hpp nlohmann-json3-dev)
else()
  find_package(nlohmann_json 3.11 REQUIRED CONFIG)
endif()
# A native build only lints these.
add_library(soko_web OBJECT EXCLUDE_FROM_ALL drawing.cpp encodings.cpp entry.cpp files.cpp
            generating.cpp magnetic.cpp rules.cpp searches.cpp)
target_link_libraries(soko_web PRIVATE soko::soko nlohmann_json::nlohmann_json)
if(NOT EMSCRIPTEN)
  return()
endif()
# As one unit, they parse the JSON library once.
set_target_properties(soko_web PROPERTIES UNITY_BUILD ON)
target_compile_options(soko_web PRIVATE -Os)
set_target_properties(soko_portable PROPERTIES POSITION_INDEPENDENT_CODE OFF)

set(render ${PROJECT_SOURCE_DIR}/src/render)
add_executable(core ${render}/art.cpp ${render}/scene.cpp ${render}/path_data.cpp)
target_link_libraries(core PRIVATE soko_web soko_internals)
set_target_properties(core PROPERTIES SUFFIX .mjs LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/imports.js)
target_link_options(
  core PRIVATE --no-entry --js-library=${CMAKE_CURRENT_SOURCE_DIR}/imports.js
  -sEXPORTED_FUNCTIONS=_soko_call,_malloc,_free -sMODULARIZE -sEXPORT_ES6 -sUSE_ES6_IMPORT_META=0
  -sENVIRONMENT=web,worker -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0 -sALLOW_MEMORY_GROWTH
  -sMAXIMUM_MEMORY=2GB)
