# Pictures are a library apart, so that whoever links soko needs no image libraries.

find_package(PNG 1.6 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(cgif REQUIRED IMPORTED_TARGET GLOBAL cgif>=0.3)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(soko_render STATIC ${sources})
soko_join_folders(soko_render)
target_link_libraries(soko_render PUBLIC soko::soko PRIVATE PNG::PNG PkgConfig::cgif)
if(SOKO_PUGIXML_SOURCE_DIR)
  target_include_directories(soko_render SYSTEM PRIVATE ${SOKO_PUGIXML_SOURCE_DIR})
  target_compile_definitions(soko_render PRIVATE PUGIXML_NO_XPATH)
else()
  find_package(pugixml 1.11 REQUIRED CONFIG)
  target_link_libraries(soko_render PRIVATE pugixml::pugixml)
endif()
