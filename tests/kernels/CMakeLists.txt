# Builds kernel_hashes alone, with no library to link, so that it can be compiled for another CPU.
# The ordinary build takes the same cases from tests/CMakeLists.txt.
cmake_minimum_required(VERSION 3.22)
project(kernel_hashes LANGUAGES CXX)

set(library ${CMAKE_CURRENT_SOURCE_DIR}/../../lib)
include(${library}/cmake/compiler.cmake)
include(${library}/cmake/kernels.cmake)
include(${library}/cmake/batches.cmake)
set(GEODESIC_BATCH_SOURCES ON)

set(group ../../lib/geodesic)
file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${group}/physics/*/*.cpp
     ${group}/render/camera/*.cpp)
list(FILTER sources EXCLUDE REGEX "/nbody/|kernel\\.cpp$")
list(APPEND sources ${group}/base/core/fields.cpp ${group}/base/core/isa.cpp ${group}/base/core/text.cpp
     ${group}/base/math/array_functions.cpp ${group}/base/math/chebyshev_patch.cpp
     ${group}/base/math/fused_multiply_add.cpp ${group}/base/math/special_functions.cpp
     ${group}/base/noise/noise.cpp ${group}/base/noise/spacescape.cpp
     ${group}/base/color/color_ramp.cpp ${group}/base/color/srgb.cpp ${group}/base/color/thermal.cpp
     ${group}/render/tracing/shader_frame.cpp ${group}/render/tracing/world.cpp)
file(GLOB_RECURSE kernels CONFIGURE_DEPENDS ${library}/geodesic/*kernel.cpp)
file(GLOB cases CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_cases.cpp)

add_executable(kernel_hashes main.cpp serial_loops.cpp ${cases} ${sources})
add_kernels(kernel_hashes ${kernels})
target_include_directories(kernel_hashes PRIVATE ${library})
target_compile_definitions(kernel_hashes PRIVATE FMT_HEADER_ONLY)
target_link_options(kernel_hashes PRIVATE -static)
compile_in_batches(kernel_hashes camera+color+emitters+geodesics+simulation+spacetime+synchrotron+tracing+transfer+twins)
