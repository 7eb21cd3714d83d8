find_package(CLI11 REQUIRED)

skip_optimisation_under_sanitizers()

file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
add_executable(render-blackhole ${sources})
target_link_libraries(render-blackhole PRIVATE geodesic geodesic_verify CLI11::CLI11 fmt::fmt)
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
