cmake_minimum_required(VERSION 3.22)
project(render-blackhole VERSION 0.2.0 LANGUAGES CXX)

option(GEODESIC_BUILD_TESTS "Build the tests" OFF)
option(GEODESIC_WITH_CAIRO "Draw figures and PDF files" ON)
option(GEODESIC_WITH_EGL "Run shaders, for capture" ON)
option(GEODESIC_WITH_CFITSIO "Write FITS files" ON)
option(GEODESIC_WITH_SNDFILE "Read audio" ON)
option(GEODESIC_WITH_HDF5 "Read the dumps of simulations" ON)
option(GEODESIC_BATCH_SOURCES "Compile the sources of a folder as one" ON)
option(GEODESIC_WARNINGS_AS_ERRORS "Stop at any compiler warning" OFF)

include(GNUInstallDirs)
include(lib/cmake/compiler.cmake)
include(lib/cmake/batches.cmake)

find_package(fmt REQUIRED)
find_package(nlohmann_json 3.9 REQUIRED)
find_package(OpenImageIO CONFIG REQUIRED)
include(lib/cmake/mend-image-io.cmake)
include(lib/cmake/embed.cmake)

list(APPEND CMAKE_BUILD_RPATH ${PROJECT_BINARY_DIR}/lib) # It holds the module of lib/cmake/codecs.cmake.
add_subdirectory(lib)
add_subdirectory(cli)
install(DIRECTORY scenes DESTINATION ${CMAKE_INSTALL_DATADIR}/render-blackhole)
install(FILES README.md LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC)
include(lib/cmake/package.cmake)

if(GEODESIC_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
