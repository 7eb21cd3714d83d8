# Builds kernel_hashes alone, with no library to link, so that it can be compiled for another CPU.
# The ordinary build takes the same cases from tests/CMakeLists.txt.
cmake_minimum_required(VERSION 3.22)
project(kernel_hashes LANGUAGES CXX)

set(library ${CMAKE_CURRENT_SOURCE_DIR}/../../lib)
include(${library}/cmake/compiler.cmake)
include(${library}/cmake/kernels.cmake)
include(${library}/cmake/batches.cmake)
set(GEODESIC_BATCH_SOURCES ON)

set(sources camera/camera camera/engines camera/pose camera/viewpoint core/fields core/isa core/text disk/disk
            disk/disk_look disk/hot_spots disk/page_thorne disk/volumes realtime/solvers render/world spacetime/kerr
            spacetime/observer texture/noise trace/artistic_solver trace/many_holes trace/reference_solver volume/flow
            volume/panel_rule volume/particles volume/transfer volume/turbulence)
list(TRANSFORM sources REPLACE ".+" "../../lib/geodesic/\\0.cpp")
file(GLOB_RECURSE kernels CONFIGURE_DEPENDS ${library}/geodesic/*kernel.cpp)
file(GLOB cases CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_cases.cpp)

add_executable(kernel_hashes main.cpp serial_loops.cpp ${cases} ${sources})
add_kernels(kernel_hashes ${kernels})
target_include_directories(kernel_hashes PRIVATE ${library})
target_compile_definitions(kernel_hashes PRIVATE FMT_HEADER_ONLY)
target_link_options(kernel_hashes PRIVATE -static)
compile_in_batches(kernel_hashes)
