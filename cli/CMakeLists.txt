find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(render-blackhole ${sources})
target_link_libraries(render-blackhole PRIVATE geodesic CLI11::CLI11 fmt::fmt)
set_source_files_properties(arguments.cpp PROPERTIES COMPILE_DEFINITIONS GEODESIC_VERSION="${PROJECT_VERSION}")
set_target_properties(render-blackhole PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
install(TARGETS render-blackhole)
