# Pictures are a library apart, so that whoever links soko needs no image libraries.

find_package(PNG 1.6 REQUIRED)
find_package(GIF 5.1 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(soko_render STATIC ${sources})
add_library(soko::render ALIAS soko_render)
set_target_properties(soko_render PROPERTIES EXPORT_NAME render POSITION_INDEPENDENT_CODE ON)
soko_join_folders(soko_render)
soko_optimise_units(soko_render -O2 render)
target_link_libraries(soko_render PUBLIC soko::soko PRIVATE $<BUILD_INTERFACE:soko_internals> PNG::PNG GIF::GIF)
if(SOKO_PUGIXML_SOURCE_DIR)
  target_include_directories(soko_render SYSTEM PRIVATE ${SOKO_PUGIXML_SOURCE_DIR})
  target_compile_definitions(soko_render PRIVATE PUGIXML_NO_XPATH)
else()
  find_package(pugixml 1.11 REQUIRED CONFIG)
  target_link_libraries(soko_render PRIVATE pugixml::pugixml)
endif()
