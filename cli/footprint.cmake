# On an easy level, most of the program's time and memory go to loading it.

include(CheckCXXSourceRuns)
include(CheckLinkerFlag)

# The library does the work, so the front end can be small.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # At this level it takes the value of an empty std::optional to be read.
  target_compile_options(soko_program PRIVATE $<$<CONFIG:Release>:-O1 -Wno-maybe-uninitialized>)
  set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-Og>)
elseif(NOT MSVC)
  target_compile_options(soko_program PRIVATE $<$<CONFIG:Release>:-Os>)
endif()

if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux" OR BUILD_SHARED_LIBS OR CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  return()
endif()

# Links the archives in place of their shared libraries, if all of them are there and link.
function(soko_link_archives)
  cmake_parse_arguments(PARSE_ARGV 0 given "" "CHECK" "ARCHIVES;OPTIONS")
  foreach(name IN LISTS given_ARCHIVES)
    find_library(SOKO_ARCHIVE_${name} lib${name}.a)
    string(APPEND archives ",${SOKO_ARCHIVE_${name}}")
  endforeach()
  set(options ${given_OPTIONS} "LINKER:--as-needed,--whole-archive${archives},--no-whole-archive")
  check_linker_flag(CXX "${options}" ${given_CHECK})
  if(${given_CHECK})
    target_link_options(soko_program PRIVATE ${options})
  endif()
endfunction()

if(NOT SOKO_PUGIXML_SOURCE_DIR)
  # A shared pugixml would load the C++ library again.
  soko_link_archives(CHECK SOKO_LINKS_RUNTIME ARCHIVES pugixml OPTIONS -static-libstdc++ -static-libgcc)
endif()
if(SOKO_PICTURES)
  soko_link_archives(CHECK SOKO_LINKS_PICTURES ARCHIVES png z gif)
endif()

# The system maps a program in runs of 64 KB, so what is used should lie in few of them. The linker
# may know packed relocations where the loader does not, hence the trial run.
if(NOT CMAKE_CROSSCOMPILING)
  set(CMAKE_REQUIRED_LINK_OPTIONS
      LINKER:--gc-sections,--sort-section=alignment,-z,max-page-size=65536,-z,pack-relative-relocs)
  check_cxx_source_runs("int main() {}" SOKO_LINKS_COMPACTLY)
  if(SOKO_LINKS_COMPACTLY)
    target_link_options(soko_program PRIVATE ${CMAKE_REQUIRED_LINK_OPTIONS})
  endif()
  unset(CMAKE_REQUIRED_LINK_OPTIONS)
endif()
