# find_package(geodesic) gives geodesic::rays and geodesic::geodesic.
# With COMPONENTS rays it gives only the first, and does not look for OpenImageIO.
include(CMakeFindDependencyMacro)
find_dependency(fmt)
find_dependency(TBB)
include(${CMAKE_CURRENT_LIST_DIR}/geodesic-rays.cmake)

if(NOT geodesic_FIND_COMPONENTS STREQUAL "rays")
  find_dependency(OpenImageIO CONFIG)
  include(${CMAKE_CURRENT_LIST_DIR}/mend-image-io.cmake)
  include(${CMAKE_CURRENT_LIST_DIR}/geodesic-files.cmake)
endif()
