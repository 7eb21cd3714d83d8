# find_package(geodesic) gives geodesic::rays and geodesic::geodesic.
# With COMPONENTS rays it gives only the first, and looks for no library of files.
include(CMakeFindDependencyMacro)
find_dependency(fmt)
find_dependency(TBB)
include(${CMAKE_CURRENT_LIST_DIR}/geodesic-rays.cmake)

if(NOT geodesic_FIND_COMPONENTS STREQUAL "rays")
  find_dependency(PNG)
  include(${CMAKE_CURRENT_LIST_DIR}/geodesic-files.cmake)
endif()
