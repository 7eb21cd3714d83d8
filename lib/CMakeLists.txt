find_package(TBB REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
include(cmake/kernels.cmake)
include(CMakePackageConfigHelpers)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} geodesic/*.cpp)
set(kernel_sources ${sources})
list(FILTER kernel_sources INCLUDE REGEX "kernel\\.cpp$")
set(file_sources geodesic/io/image_file.cpp geodesic/pipeline/scene_io.cpp geodesic/api/impl/render.cpp)
list(REMOVE_ITEM sources ${kernel_sources} ${file_sources})

# Everything that needs no picture files.
add_library(geodesic_rays STATIC ${sources})
add_kernels(geodesic_rays ${kernel_sources})
target_compile_features(geodesic_rays PUBLIC cxx_std_20)
target_include_directories(geodesic_rays PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>
                                                $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_include_directories(geodesic_rays SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
target_link_libraries(geodesic_rays PRIVATE fmt::fmt TBB::tbb $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
set_target_properties(geodesic_rays PROPERTIES EXPORT_NAME rays)

add_library(geodesic STATIC ${file_sources})
target_link_libraries(geodesic PUBLIC geodesic_rays PRIVATE fmt::fmt OpenImageIO::OpenImageIO)

add_library(geodesic::rays ALIAS geodesic_rays)
add_library(geodesic::geodesic ALIAS geodesic)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/geodesic)
file(GLOB public_headers CONFIGURE_DEPENDS geodesic/api/*.h)
write_basic_package_version_file(geodesic-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(TARGETS geodesic_rays EXPORT geodesic-rays)
install(TARGETS geodesic EXPORT geodesic-files)
install(EXPORT geodesic-rays NAMESPACE geodesic:: DESTINATION ${package_folder})
install(EXPORT geodesic-files NAMESPACE geodesic:: DESTINATION ${package_folder})
install(FILES ${public_headers} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/geodesic/api)
install(FILES cmake/geodesic-config.cmake cmake/mend-image-io.cmake
              ${CMAKE_CURRENT_BINARY_DIR}/geodesic-config-version.cmake DESTINATION ${package_folder})
