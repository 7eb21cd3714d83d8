# add_codecs_module(MODULE GROUP) builds geodesic/io/codecs into a module, which GROUP loads when it first needs
# OpenImageIO. Programs find the module through their run path, in the build folder or the installed library folder.
function(add_codecs_module module group)
  file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} geodesic/io/codecs/*.cpp)
  add_library(${module} MODULE ${sources})
  target_link_libraries(${module} PRIVATE ${group} OpenImageIO::OpenImageIO fmt::fmt)
  # The module keeps its copies of the other groups' functions to itself.
  target_link_options(${module} PRIVATE LINKER:--exclude-libs,ALL,--as-needed)
  # Its interface is private to one version, which its name therefore includes.
  set(name ${module}-${PROJECT_VERSION})
  set_target_properties(${module} PROPERTIES OUTPUT_NAME ${name} INSTALL_RPATH_USE_LINK_PATH ON)
  set_sanitizer_flags("${sources}" "")
  compile_in_batches(${module})
  install(TARGETS ${module} LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR})

  set_property(SOURCE geodesic/io/pictures/image_file.cpp PROPERTY COMPILE_DEFINITIONS
               GEODESIC_CODECS_MODULE="lib${name}.so")
  target_link_options(${group} INTERFACE
                      $<INSTALL_INTERFACE:-Wl,-rpath=$<INSTALL_PREFIX>/${CMAKE_INSTALL_LIBDIR}>)
endfunction()
