# add_glyphs(TARGET) gives the target the outlines of its fonts, so that no installed font matters when it runs.
function(add_glyphs target)
  find_package(Freetype REQUIRED)
  set(fonts)
  foreach(file LiberationSans-Regular.ttf LiberationSans-Italic.ttf LiberationSans-Bold.ttf LiberationSans-BoldItalic.ttf
               STIXMath-Regular.otf STIXGeneral-Italic.otf STIXGeneral-Bold.otf STIXGeneral-BoldItalic.otf)
    string(MAKE_C_IDENTIFIER GEODESIC_FONT_${file} variable)
    find_file(${variable} ${file} REQUIRED HINTS ${GEODESIC_FONT_FOLDER} PATHS /usr/share/fonts
              PATH_SUFFIXES truetype/liberation2 truetype/liberation liberation-sans liberation opentype/stix
                            opentype/stix-word stix)
    list(APPEND fonts ${${variable}})
  endforeach()

  add_executable(glyph_outlines ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../tools/glyph_outlines.cpp)
  target_link_libraries(glyph_outlines PRIVATE Freetype::Freetype)
  set(table ${PROJECT_BINARY_DIR}/embedded/glyphs.inc)
  add_custom_command(OUTPUT ${table} COMMAND glyph_outlines ${table} ${fonts} DEPENDS glyph_outlines ${fonts} VERBATIM)
  target_sources(${target} PRIVATE ${table})
  set_property(SOURCE geodesic/render/drawing/glyphs.cpp PROPERTY COMPILE_DEFINITIONS GEODESIC_WITH_CAIRO)
endfunction()

function(add_cairo target)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(CAIRO REQUIRED cairo)
  list(TRANSFORM CAIRO_INCLUDE_DIRS PREPEND -isystem)
  set(sources geodesic/io/vector/cairo_pages.cpp geodesic/io/vector/outline_font.cpp)
  set_property(SOURCE ${sources} PROPERTY COMPILE_DEFINITIONS GEODESIC_WITH_CAIRO)
  set_property(SOURCE ${sources} APPEND PROPERTY COMPILE_OPTIONS ${CAIRO_INCLUDE_DIRS})
  target_link_libraries(${target} PRIVATE ${CAIRO_LINK_LIBRARIES})
endfunction()
