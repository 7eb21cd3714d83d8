# What some of the library's `sources` need when CMAKE_CXX_FLAGS asks for a sanitizer.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=thread")
  set_source_files_properties(geodesic/core/parallel.cpp PROPERTIES COMPILE_DEFINITIONS GEODESIC_WITH_TSAN
                                                                    COMPILE_OPTIONS -fno-sanitize=thread)
elseif(CMAKE_CXX_FLAGS MATCHES "-fsanitize=address" AND CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  # libFuzzer follows the readers alone, so that one build serves it and the tests.
  set(readers ${sources})
  list(FILTER readers INCLUDE REGEX "/(scene|motion)/|/(csv|text|fields|star_tables)\\.cpp$")
  set_property(SOURCE ${readers} APPEND PROPERTY COMPILE_OPTIONS -fsanitize=fuzzer-no-link)
  # Code that handles bytes from outside gets UBSan's checks of pointers even where the rest is spared them.
  if(CMAKE_CXX_FLAGS MATCHES "undefined")
    set(handlers ${sources} ${file_sources})
    list(FILTER handlers INCLUDE REGEX "/(io|gl|sound)/|/(text|star_tables)\\.cpp$")
    set_property(SOURCE ${handlers} APPEND PROPERTY COMPILE_OPTIONS -fsanitize=undefined)
  endif()
endif()

# The checks make a kernel's small functions look too large to inline, which would slow it six times.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=" AND CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  set_property(SOURCE ${kernel_sources} APPEND PROPERTY COMPILE_OPTIONS -mllvm -inline-threshold=5000)
endif()

# These folders mostly call others, so optimising their instrumented code would take more time than it saves.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=")
  set(callers ${sources} ${file_sources})
  list(FILTER callers INCLUDE REGEX "^geodesic/(api|gl|pipeline)/")
  set_property(SOURCE ${callers} APPEND PROPERTY COMPILE_OPTIONS -O0)
endif()
