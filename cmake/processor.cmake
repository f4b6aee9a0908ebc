# On x86-64 Linux the searches are compiled a second time, for AVX2, and the processor decides at run
# time which copy is used (src/board/avx2_twin.hpp). Both give the same results.

include(CheckCXXCompilerFlag)
include(CheckCXXSourceCompiles)
include(CheckLinkerFlag)

option(SOKO_AVX2 "Add a copy of the searches for processors that have AVX2" ON)

# Code that is compiled for AVX2 anyway needs no twin, and a sanitizer would see each global twice.
if(SOKO_AVX2 AND CMAKE_SYSTEM_NAME STREQUAL "Linux" AND CMAKE_OBJCOPY AND CMAKE_LINKER
   AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  check_cxx_source_compiles(
    "#if defined(__x86_64__) && !defined(__AVX2__) && __has_builtin(__builtin_shufflevector)
     int main() {}
     #endif"
    SOKO_TARGET_GAINS_BY_AVX2)
  check_linker_flag(CXX LINKER:--force-group-allocation SOKO_LINKER_MERGES_GROUPS)
endif()

if(SOKO_AVX2 AND SOKO_TARGET_GAINS_BY_AVX2 AND SOKO_LINKER_MERGES_GROUPS)
  set(soko_has_twin ON)
endif()

if(soko_has_twin AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # Bitboards without vectors need -O3. All else is as fast with these, and compiles sooner.
  add_compile_options("$<$<CONFIG:Release>:-O2;-fvect-cost-model=dynamic;-fpeel-loops>"
                      "$<$<CONFIG:Release>:-fno-schedule-insns2;-fno-thread-jumps;-fno-ipa-icf>")
endif()

function(soko_add_supported_option target option)
  string(MAKE_C_IDENTIFIER "SOKO_HAS${option}" has_option)
  check_cxx_compiler_flag(${option} ${has_option})
  if(${has_option})
    target_compile_options(${target} PRIVATE ${option})
  endif()
endfunction()

# The twin's objects are linked into one, in which every symbol but the entry points is made private.
# Otherwise the linker could give portable code the twin's copy of an inline function.
function(soko_add_avx2_twin library portable)
  if(NOT soko_has_twin)
    return()
  endif()
  # Only processors without AVX2 run the portable copy of the searches, so it is compiled in haste.
  # For such a processor, SOKO_AVX2=OFF gives a faster program.
  soko_optimise_units(${portable} -Og searches)
  add_library(soko_avx2 OBJECT ${ARGN})
  set_target_properties(soko_avx2 PROPERTIES UNITY_BUILD ${SOKO_JOIN_SOURCES} UNITY_BUILD_BATCH_SIZE 0)
  if(SOKO_JOIN_SOURCES AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # As one whole, it keeps only the code that its entry points reach. The other copy gives the warnings.
    target_compile_options(soko_avx2 PRIVATE -fwhole-program -w --param=ggc-min-expand=50
                                             --param=inline-unit-growth=100 --param=early-inlining-insns=14)
  endif()
  set_target_properties(soko_avx2 PROPERTIES POSITION_INDEPENDENT_CODE ON EXPORT_COMPILE_COMMANDS OFF
                                             INTERPROCEDURAL_OPTIMIZATION OFF)
  target_include_directories(soko_avx2 PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
  target_compile_definitions(soko_avx2 PRIVATE SOKO_IS_AVX2_TWIN)
  target_compile_options(soko_avx2 PRIVATE -mavx2 -mbmi -mbmi2 -mpopcnt -fno-lto
                                           -fno-semantic-interposition -ffunction-sections)
  # Without the last two, GCC copies a bitboard in halves, and a read of the whole waits for both.
  foreach(option -fno-gnu-unique -mmove-max=256 -mstore-max=256)
    soko_add_supported_option(soko_avx2 ${option})
  endforeach()

  set(twin ${CMAKE_CURRENT_BINARY_DIR}/avx2_twin$<CONFIG>.o)
  set(layout ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/avx2_twin.ld)
  add_custom_command(
    OUTPUT ${twin}
    COMMAND ${CMAKE_LINKER} -r --force-group-allocation -T ${layout} -o ${twin}
            $<TARGET_OBJECTS:soko_avx2>
    COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=*avx2_entry*
            --keep-global-symbol=DW.ref.* ${twin}
    DEPENDS soko_avx2 $<TARGET_OBJECTS:soko_avx2> ${layout}
    COMMAND_EXPAND_LISTS VERBATIM)
  target_sources(${library} PRIVATE ${twin})
  target_compile_definitions(${portable} PRIVATE SOKO_HAS_AVX2_TWIN)
endfunction()
