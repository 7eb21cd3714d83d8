find_package(Python 3.10 REQUIRED COMPONENTS Interpreter)

# The benchmark times this program beside geodesic.trace.
add_executable(time_trace time_trace.cpp)
target_link_libraries(time_trace PRIVATE geodesic::rays)
set_target_properties(time_trace PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests) # It finds the scenes from there.

set(environment PYTHONPATH=${PROJECT_BINARY_DIR}/python PYTHONDONTWRITEBYTECODE=1 GEODESIC_BUILD=${PROJECT_BINARY_DIR}
                CMAKE=${CMAKE_COMMAND})
file(GLOB tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.py)
foreach(file IN LISTS tests)
  string(REGEX REPLACE "^test_(.*)\\.py$" "Python.\\1" name ${file})
  add_test(NAME ${name} COMMAND Python::Interpreter -m pytest -q -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR}/${file})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 900)
endforeach()
