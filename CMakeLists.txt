cmake_minimum_required(VERSION 3.22)
project(render-blackhole VERSION 0.1.0 LANGUAGES CXX)

option(GEODESIC_BUILD_TESTS "Build the tests" OFF)
option(GEODESIC_WITH_CAIRO "Draw figures and PDF files" ON)
option(GEODESIC_WITH_EGL "Run shaders, for capture" ON)
option(GEODESIC_WITH_CFITSIO "Write FITS files" ON)
option(GEODESIC_WARNINGS_AS_ERRORS "Stop at any compiler warning" OFF)

include(GNUInstallDirs)
include(lib/cmake/compiler.cmake)

find_package(fmt REQUIRED)
find_package(nlohmann_json 3.9 REQUIRED)
find_package(OpenImageIO CONFIG REQUIRED)
include(lib/cmake/mend-image-io.cmake)
include(lib/cmake/embed.cmake)

add_subdirectory(lib)
add_subdirectory(cli)
install(DIRECTORY scenes DESTINATION ${CMAKE_INSTALL_DATADIR}/render-blackhole)

if(GEODESIC_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_executable(solver_hashes tests/realtime/portable/main.cpp)
  target_link_libraries(solver_hashes PRIVATE geodesic_rays fmt::fmt)
  add_test(NAME Solvers.AgreeInEveryDoubleOnEveryInstructionSet COMMAND solver_hashes)
endif()
