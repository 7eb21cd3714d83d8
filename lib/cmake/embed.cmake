# Builds text files into the program, as raw string literals in generated headers.
set(embedded_folder ${PROJECT_BINARY_DIR}/embedded)
include_directories(SYSTEM ${embedded_folder})

# literal_of(VARIABLE PATH)
function(literal_of variable path)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  file(READ ${path} contents)
  set(${variable} "R\"embedded(${contents})embedded\"" PARENT_SCOPE)
endfunction()

# embed_folder(FOLDER HEADER) lists the files of a folder in that header, as initialisers of EmbeddedFile.
function(embed_folder folder header)
  file(GLOB names CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/*.css ${folder}/*.glsl ${folder}/*.html ${folder}/*.js)
  set(entries "")
  foreach(name IN LISTS names)
    literal_of(literal ${folder}/${name})
    string(APPEND entries "{\"${name}\", ${literal}},\n")
  endforeach()
  file(CONFIGURE OUTPUT ${embedded_folder}/${header} CONTENT "@entries@" @ONLY)
endfunction()

# Each lib/geodesic/FOLDER/NAME.glsl or .html becomes "geodesic/FOLDER/NAME.EXT.inc".
get_filename_component(library_folder ${CMAKE_CURRENT_LIST_DIR} DIRECTORY)
file(GLOB_RECURSE texts CONFIGURE_DEPENDS RELATIVE ${library_folder} ${library_folder}/*.glsl ${library_folder}/*.html)
foreach(text IN LISTS texts)
  literal_of(literal ${library_folder}/${text})
  file(CONFIGURE OUTPUT ${embedded_folder}/${text}.inc CONTENT "@literal@\n" @ONLY)
endforeach()
