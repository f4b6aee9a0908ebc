# soko._native, the compiled part of the Python package. pip builds it through pyproject.toml.

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT
                OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind 2.5 REQUIRED CONFIG)

file(GLOB sources CONFIGURE_DEPENDS native/*.cpp)
# Notebooks need only SVG, so the image libraries stay out.
foreach(name art path_data scene sheet svg)
  list(APPEND sources ${PROJECT_SOURCE_DIR}/src/render/${name}.cpp)
endforeach()
nanobind_add_module(_native NB_SUPPRESS_WARNINGS ${sources})
target_compile_options(nanobind-static PRIVATE -w)
target_compile_definitions(_native PRIVATE SOKO_VERSION="${PROJECT_VERSION}")
target_link_libraries(_native PRIVATE soko_internals)
if(SOKO_PUGIXML_SOURCE_DIR)
  target_include_directories(_native SYSTEM PRIVATE ${SOKO_PUGIXML_SOURCE_DIR})
else()
  find_package(pugixml REQUIRED CONFIG)
  target_link_libraries(_native PRIVATE pugixml::pugixml)
endif()
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  # native/gil.cpp says why for the second.
  target_link_options(_native PRIVATE LINKER:--exclude-libs,ALL LINKER:--wrap=__cxa_atexit)
endif()
install(TARGETS _native LIBRARY DESTINATION soko)
