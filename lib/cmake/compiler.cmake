# The language, the warnings, and the flags that keep the bits the same.
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
string(REPLACE -O3 -O2 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}") # As fast, and quicker to build.

# The same bits everywhere: no multiply and add may be fused. Without the second flag, g++ 12 still fuses some.
add_compile_options(-ffp-contract=off -fno-tree-vectorize -fno-math-errno)
if(CMAKE_CXX_FLAGS MATCHES "-ffast-math|-Ofast|-funsafe-math")
  message(FATAL_ERROR "Fast math would change the results; remove it from CXXFLAGS")
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  add_compile_options(-fno-semantic-interposition -Wno-psabi)
endif()
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wsign-conversion
                    $<$<BOOL:${GEODESIC_WARNINGS_AS_ERRORS}>:-Werror>)

# Optimising instrumented code more than doubles its compile time. A folder whose own code takes little of the
# running time calls this before it adds its targets.
function(skip_optimisation_under_sanitizers)
  if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=")
    add_compile_options(-O0)
  endif()
endfunction()
