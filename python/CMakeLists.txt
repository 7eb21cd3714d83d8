# Builds the package `geodesic`. In a build folder, it is in python/geodesic, with links to its sources and scenes.
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} src/*.cpp)
Python_add_library(geodesic_python MODULE WITH_SOABI ${sources})
target_link_libraries(geodesic_python PRIVATE geodesic pybind11::headers)
target_compile_definitions(geodesic_python PRIVATE GEODESIC_VERSION="${PROJECT_VERSION}")
# The module keeps the library's symbols to itself, so that they meet no others in the same interpreter.
target_link_options(geodesic_python PRIVATE LINKER:--exclude-libs,ALL)
set(package ${CMAKE_CURRENT_BINARY_DIR}/geodesic)
set_target_properties(geodesic_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package}
                      CXX_VISIBILITY_PRESET hidden INSTALL_RPATH $ORIGIN INSTALL_RPATH_USE_LINK_PATH ON)
compile_in_batches(geodesic_python)

file(GLOB files CONFIGURE_DEPENDS geodesic/*.py geodesic/*.pyi geodesic/py.typed)
file(MAKE_DIRECTORY ${package})
foreach(file IN LISTS files ITEMS ${PROJECT_SOURCE_DIR}/scenes)
  get_filename_component(name ${file} NAME)
  file(CREATE_LINK ${file} ${package}/${name} SYMBOLIC)
endforeach()

# A wheel holds this component alone, and an ordinary installation leaves it out.
set(component DESTINATION geodesic COMPONENT python EXCLUDE_FROM_ALL)
install(TARGETS geodesic_python LIBRARY ${component})
install(TARGETS geodesic_codecs LIBRARY ${component})
install(FILES ${files} ${component})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/scenes ${component})
