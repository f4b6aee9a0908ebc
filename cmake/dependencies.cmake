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

# Gives a target what src/formats needs. None of the libraries shows in the public headers.
function(soko_link_format_libraries target)
  soko_use_headers(soko_utf8cpp utf8cpp/utf8.h libutfcpp-dev)
  soko_use_headers(soko_rapidjson rapidjson/reader.h rapidjson-dev)
  target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:soko_utf8cpp>
                        $<BUILD_INTERFACE:soko_rapidjson>)
  if(WIN32)
    # <windows.h> takes too many names for itself.
    set_source_files_properties(${PROJECT_SOURCE_DIR}/src/formats/text/encoding.cpp
                                PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  elseif(APPLE)
    # Elsewhere it is a part of the C library.
    target_link_libraries(${target} PRIVATE iconv)
  endif()

  if(SOKO_PUGIXML_SOURCE_DIR)
    target_sources(${target} PRIVATE ${SOKO_PUGIXML_SOURCE_DIR}/pugixml.cpp)
    target_include_directories(${target} SYSTEM PRIVATE ${SOKO_PUGIXML_SOURCE_DIR})
    target_compile_definitions(${target} PRIVATE PUGIXML_NO_XPATH)
  else()
    find_package(pugixml 1.11 REQUIRED CONFIG)
    target_link_libraries(${target} PRIVATE pugixml::pugixml)
  endif()
endfunction()
