# What `cmake --install` and CPack deliver.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# A C program's linker does not add the C++ runtime, which a static soko needs.
set(runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(REMOVE_ITEM runtime ${CMAKE_C_IMPLICIT_LINK_LIBRARIES})
list(REMOVE_DUPLICATES runtime)
set(needs_pugixml OFF)
set(dependencies "")
if(BUILD_SHARED_LIBS)
  # Until 1.0 a release keeps the source interface, but not always the binary one.
  set_target_properties(soko_library PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION}
                                                WINDOWS_EXPORT_ALL_SYMBOLS ON)
else()
  foreach(library IN LISTS runtime)
    target_link_libraries(soko_library INTERFACE $<INSTALL_INTERFACE:$<$<LINK_LANGUAGE:C>:${library}>>)
    string(APPEND dependencies " -l${library}")
  endforeach()
  if(NOT SOKO_PUGIXML_SOURCE_DIR)
    set(needs_pugixml ON)
    string(PREPEND dependencies " -lpugixml")
  endif()
endif()

install(TARGETS soko_library EXPORT soko INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/soko TYPE INCLUDE)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE TYPE DOC RENAME copyright)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/soko)
configure_file(sokoConfig.cmake.in sokoConfig.cmake @ONLY)
write_basic_package_version_file(sokoConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT soko NAMESPACE soko:: FILE sokoTargets.cmake DESTINATION ${package_dir})
if(TARGET soko_render)
  install(TARGETS soko_render EXPORT soko_render)
  install(EXPORT soko_render NAMESPACE soko:: FILE sokoRenderTargets.cmake DESTINATION ${package_dir})
endif()
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/sokoConfig.cmake
              ${CMAKE_CURRENT_BINARY_DIR}/sokoConfigVersion.cmake DESTINATION ${package_dir})

# Paths are relative, so that an installation may be moved.
file(RELATIVE_PATH library_to_headers ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(soko.pc.in soko.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/soko.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(TARGET soko_program)
  if(BUILD_SHARED_LIBS)
    file(RELATIVE_PATH program_to_library ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
    set_target_properties(
      soko_program PROPERTIES INSTALL_RPATH $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/${program_to_library})
  endif()
  install(TARGETS soko_program soko-check)
endif()

if(TARGET soko_program AND NOT CMAKE_CROSSCOMPILING)
  # The program's own commands, with another main(): so the manual cannot disagree with --help.
  add_executable(soko_manual manual.cpp "$<FILTER:$<TARGET_OBJECTS:soko_program>,EXCLUDE,/main\\.cpp>")
  get_target_property(program_libraries soko_program LINK_LIBRARIES)
  list(REMOVE_ITEM program_libraries CLI11::CLI11)
  target_link_libraries(soko_manual PRIVATE ${program_libraries})
  target_include_directories(soko_manual PRIVATE ${PROJECT_SOURCE_DIR}/cli)
  target_compile_definitions(soko_manual PRIVATE SOKO_VERSION="${PROJECT_VERSION}")
  target_compile_options(soko_manual PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
  set_target_properties(soko_manual PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  add_dependencies(soko_manual soko_program)
  add_custom_command(TARGET soko_manual POST_BUILD COMMAND soko_manual ${CMAKE_CURRENT_BINARY_DIR})

  set(written ${CMAKE_CURRENT_BINARY_DIR})
  install(FILES ${written}/soko.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${written}/soko.bash RENAME soko
          DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
  install(FILES ${written}/soko.fish DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
  install(FILES ${written}/soko.zsh RENAME _soko DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
endif()

if(WIN32)
  set(CPACK_GENERATOR ZIP)
elseif(EXISTS /etc/debian_version)
  set(CPACK_GENERATOR DEB)
  # These are compiled or linked in, so their notices go along.
  foreach(name libcli11 libgif libpng libpugixml libutfcpp rapidjson zlib1g)
    install(FILES /usr/share/doc/${name}-dev/copyright TYPE DOC RENAME copyright.${name} OPTIONAL)
  endforeach()
else()
  set(CPACK_GENERATOR TGZ)
endif()
set(CPACK_PACKAGE_CONTACT "The soko project")
set(CPACK_PACKAGE_DESCRIPTION
    "Solves, checks, shortens, converts and generates Sokoban levels.\nWith the library for C and C++.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS libpugixml-dev)
include(CPack)
