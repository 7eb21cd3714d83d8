# Turns each lib/geodesic/FOLDER/NAME.glsl or .html into a raw string literal, "geodesic/FOLDER/NAME.EXT.inc".
get_filename_component(library_folder ${CMAKE_CURRENT_LIST_DIR} DIRECTORY)
file(GLOB_RECURSE texts CONFIGURE_DEPENDS RELATIVE ${library_folder} ${library_folder}/*.glsl ${library_folder}/*.html)
foreach(text IN LISTS texts)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${library_folder}/${text})
  file(READ ${library_folder}/${text} contents)
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/embedded/${text}.inc CONTENT "R\"embedded(@contents@)embedded\"\n" @ONLY)
endforeach()
include_directories(SYSTEM ${PROJECT_BINARY_DIR}/embedded)
