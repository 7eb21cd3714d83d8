# add_group(TARGET FOLDER) makes a static library of all sources below geodesic/FOLDER.
# Sources named *kernel.cpp are compiled once for each instruction set.
function(add_group target folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} geodesic/${folder}/*.cpp)
  set(kernels ${sources})
  list(FILTER kernels INCLUDE REGEX "kernel\\.cpp$")
  list(FILTER sources EXCLUDE REGEX "kernel\\.cpp$")
  list(FILTER sources EXCLUDE REGEX "^geodesic/io/codecs/") # See codecs.cmake.
  if(NOT GEODESIC_WITH_EGL)
    list(FILTER sources EXCLUDE REGEX "/gl/egl_")
  endif()
  if(NOT GEODESIC_WITH_TINYGLTF)
    list(FILTER sources EXCLUDE REGEX "/render/gltf/")
  endif()
  if(NOT GEODESIC_WITH_SNDFILE)
    list(FILTER sources EXCLUDE REGEX "/files/(audio_parts|[a-z0-9]+_decoder)\\.cpp$")
  endif()

  add_library(${target} STATIC ${sources})
  if(kernels)
    add_kernels(${target} ${kernels})
  endif()
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>
                                              $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_link_libraries(${target} PRIVATE fmt::fmt)
  set_sanitizer_flags("${sources}" "${kernels}")
endfunction()
