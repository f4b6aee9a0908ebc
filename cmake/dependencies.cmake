# Finds the libraries that soko uses, for native and for cross builds.

# Makes `target` from a header-only library of the build machine. The headers are copied, because a
# cross compiler must not see the rest of the machine's include folder.
function(soko_use_headers target header package)
  get_filename_component(folder ${header} DIRECTORY)
  find_path(SOKO_${folder}_INCLUDE_DIR ${header} PATHS /usr/include /usr/local/include
            /opt/homebrew/include NO_CMAKE_FIND_ROOT_PATH)
  if(NOT SOKO_${folder}_INCLUDE_DIR)
    message(FATAL_ERROR "${header} is missing. Install ${package}, or run `make deps`.")
  endif()
  set(copies ${PROJECT_BINARY_DIR}/headers/${folder})
  file(COPY ${SOKO_${folder}_INCLUDE_DIR}/${folder} DESTINATION ${copies})
  add_library(${target} INTERFACE IMPORTED GLOBAL)
  target_include_directories(${target} INTERFACE ${copies})
endfunction()

set(SOKO_PUGIXML_SOURCE_DIR "" CACHE PATH
    "The folder of pugixml.cpp, to compile it in where there is no library, as in a cross build")

# Gives a library, and the target of its objects, what src/formats needs.
# None of it shows in the public headers.
function(soko_link_format_libraries library objects)
  soko_use_headers(soko_utf8cpp utf8cpp/utf8.h libutfcpp-dev)
  soko_use_headers(soko_rapidjson rapidjson/reader.h rapidjson-dev)
  target_link_libraries(${objects} PRIVATE soko_utf8cpp soko_rapidjson)
  if(WIN32)
    # <windows.h> takes too many names for itself.
    set_source_files_properties(${PROJECT_SOURCE_DIR}/src/formats/text/encoding.cpp
                                PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  elseif(APPLE)
    # Elsewhere it is a part of the C library.
    target_link_libraries(${library} PRIVATE iconv)
  endif()

  if(SOKO_PUGIXML_SOURCE_DIR)
    target_sources(${objects} PRIVATE ${SOKO_PUGIXML_SOURCE_DIR}/pugixml.cpp)
    target_include_directories(${objects} SYSTEM PRIVATE ${SOKO_PUGIXML_SOURCE_DIR})
    target_compile_definitions(${objects} PRIVATE PUGIXML_NO_XPATH)
  else()
    find_package(pugixml 1.11 REQUIRED CONFIG)
    target_link_libraries(${objects} PRIVATE pugixml::pugixml)
    target_link_libraries(${library} PRIVATE pugixml::pugixml)
  endif()
endfunction()
