cmake_minimum_required(VERSION 3.22)
project(render-blackhole VERSION 0.1.0 LANGUAGES CXX)

option(GEODESIC_BUILD_TESTS "Build the tests" OFF)
option(GEODESIC_WITH_EGL "Run shaders, for capture" ON)
option(GEODESIC_WARNINGS_AS_ERRORS "Stop at any compiler warning" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
string(REPLACE -O3 -O2 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}") # As fast, and quicker to build.
include(GNUInstallDirs)

# The same bits everywhere: no multiply and add may be fused. Without the second flag, g++ 12 still fuses some.
add_compile_options(-ffp-contract=off -fno-tree-vectorize -fno-math-errno)
if(CMAKE_CXX_FLAGS MATCHES "-ffast-math|-Ofast|-funsafe-math")
  message(FATAL_ERROR "Fast math would change the results; remove it from CXXFLAGS")
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  add_compile_options(-fno-semantic-interposition -Wno-psabi)
endif()
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wsign-conversion
                    $<$<BOOL:${GEODESIC_WARNINGS_AS_ERRORS}>:-Werror>)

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
endif()
