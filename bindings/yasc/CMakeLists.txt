# soko.dll, the plug-in for YASC and Sokoban++. It holds only what solving and optimizing need.

set(library ${PROJECT_SOURCE_DIR}/src)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(folder base board runtime bounds deadlock solver optimizer optimal)
  file(GLOB_RECURSE more CONFIGURE_DEPENDS ${library}/${folder}/*.cpp)
  list(APPEND sources ${more})
endforeach()
list(FILTER sources EXCLUDE REGEX "/runtime/batch\\.cpp$")
foreach(name entry/optimize entry/solve entry/via formats/levels/level formats/levels/notes
             formats/text/unicode formats/text/encoding tasks/walk/path)
  list(APPEND sources ${library}/${name}.cpp)
endforeach()

add_library(soko_plugin MODULE ${sources} exports.def)
soko_join_folders(soko_plugin)
set_target_properties(soko_plugin PROPERTIES PREFIX "" OUTPUT_NAME soko
                                             LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(soko_plugin PRIVATE ${PROJECT_SOURCE_DIR}/include ${library})
set_source_files_properties(exports.cpp PROPERTIES COMPILE_DEFINITIONS SOKO_VERSION="${PROJECT_VERSION}")
soko_use_headers(soko_utf8cpp utf8cpp/utf8.h libutfcpp-dev)
target_link_libraries(soko_plugin PRIVATE soko_utf8cpp)
# The hosts look for plain names, without the mark of stdcall.
target_link_options(soko_plugin PRIVATE -static -s LINKER:--enable-stdcall-fixup)
