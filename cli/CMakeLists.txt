find_package(CLI11 REQUIRED)

skip_optimisation_under_sanitizers()

file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp view/*.cpp)
add_executable(render-blackhole ${sources} view/http/page_files.cpp)
target_include_directories(render-blackhole PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(render-blackhole PRIVATE geodesic geodesic_verify CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)
embed_folder(${CMAKE_CURRENT_SOURCE_DIR}/view/page cli/view/page.inc)

# conda-forge describes cpp-httplib to CMake, and Debian to pkg-config.
find_package(httplib CONFIG QUIET)
find_package(PkgConfig REQUIRED)
pkg_check_modules(HTTPLIB QUIET IMPORTED_TARGET cpp-httplib)
# Every build compiles the stand-in, so that the linters see it.
add_library(no_viewer_server OBJECT view/http/no_server.cpp)
target_include_directories(no_viewer_server PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(no_viewer_server PRIVATE geodesic_base fmt::fmt)
if(httplib_FOUND OR HTTPLIB_FOUND)
  target_sources(render-blackhole PRIVATE view/http/server.cpp)
  target_link_libraries(render-blackhole PRIVATE $<IF:$<BOOL:${httplib_FOUND}>,httplib::httplib,PkgConfig::HTTPLIB>)
else()
  message(STATUS "cpp-httplib was not found, so this build will have no viewer")
  target_link_libraries(render-blackhole PRIVATE no_viewer_server)
endif()
set_target_properties(render-blackhole PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
                                                  INSTALL_RPATH_USE_LINK_PATH ON)
file(RELATIVE_PATH libraries_from_program ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set_property(TARGET render-blackhole APPEND PROPERTY INSTALL_RPATH $ORIGIN/${libraries_from_program})

compile_in_batches(render-blackhole)

# install_output(FILE FOLDER ARGUMENT...) installs what the program prints for those arguments.
function(install_output file folder)
  set(path ${CMAKE_CURRENT_BINARY_DIR}/printed/${file})
  list(JOIN ARGN " " arguments)
  install(CODE "file(MAKE_DIRECTORY \"${CMAKE_CURRENT_BINARY_DIR}/printed\")
                execute_process(COMMAND \"$<TARGET_FILE:render-blackhole>\" ${arguments} OUTPUT_FILE \"${path}\"
                                COMMAND_ERROR_IS_FATAL ANY)")
  install(FILES ${path} DESTINATION ${folder})
endfunction()

install(TARGETS render-blackhole)
install_output(scene.schema.json ${CMAKE_INSTALL_DATADIR}/render-blackhole schema)
install_output(render-blackhole.1 ${CMAKE_INSTALL_MANDIR}/man1 print man)
install_output(render-blackhole ${CMAKE_INSTALL_DATADIR}/bash-completion/completions print completion)
