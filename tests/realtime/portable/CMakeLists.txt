# The solvers alone, with no library to link, so that they can be built for another CPU.
cmake_minimum_required(VERSION 3.22)
project(solver_hashes LANGUAGES CXX)

set(library ${CMAKE_CURRENT_SOURCE_DIR}/../../../lib)
include(${library}/cmake/compiler.cmake)
include(${library}/cmake/kernels.cmake)

set(sources camera/camera camera/engines camera/pose camera/viewpoint core/fields core/isa core/text disk/disk disk/disk_look
            disk/hot_spots disk/page_thorne disk/volumes realtime/solvers render/world spacetime/kerr spacetime/observer
            trace/artistic_solver trace/many_holes trace/reference_solver)
set(kernels disk/shading_kernel realtime/kernel trace/many_holes_kernel trace/reference/kernel)
foreach(names sources kernels)
  list(TRANSFORM ${names} REPLACE ".+" "${library}/geodesic/\\0.cpp")
endforeach()

add_executable(solver_hashes main.cpp ${sources})
add_kernels(solver_hashes ${kernels})
target_include_directories(solver_hashes PRIVATE ${library})
target_compile_definitions(solver_hashes PRIVATE FMT_HEADER_ONLY)
target_link_options(solver_hashes PRIVATE -static)
