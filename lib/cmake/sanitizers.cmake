# set_sanitizer_flags(SOURCES KERNELS) gives the library's sources what they need when CMAKE_CXX_FLAGS asks for a
# sanitizer.
function(set_sanitizer_flags sources kernels)
  if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize=")
    return()
  endif()
  if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=thread")
    set_source_files_properties(geodesic/base/core/parallel.cpp PROPERTIES COMPILE_DEFINITIONS GEODESIC_WITH_TSAN
                                                                           COMPILE_OPTIONS -fno-sanitize=thread)
  elseif(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    # libFuzzer follows the readers alone, so that one build serves it and the tests.
    set(text_readers "csv[a-z_]*|text|fields|star_catalog[a-z_]*")
    set(byte_readers "audio_[a-z_]+|color_layer|file_header|icc_profile|metadata_blocks|radiance_header")
    add_flags_where("${sources}" "/(scene|animation|golden|import|xml|zip)/|/(${text_readers}|${byte_readers})\\.cpp$"
                    -fsanitize=fuzzer-no-link)
    # Code that handles bytes from outside gets UBSan's checks of pointers even where the rest is spared them.
    if(CMAKE_CXX_FLAGS MATCHES "undefined")
      add_flags_where("${sources}" "/(io|base/files|animation)/|/(text|star_catalog[a-z_]*)\\.cpp$" -fsanitize=undefined)
    endif()
  endif()

  # The checks make a kernel's small functions look too large to inline, which would slow it six times.
  if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    add_flags_where("${kernels}" "." -mllvm -inline-threshold=5000)
  endif()

  # These folders mostly call others, so optimising their instrumented code would take more time than it saves.
  add_flags_where("${sources}" "^geodesic/(api|io/gl|jobs|verify/(compare|golden|reports|shaders))/" -O0)
endfunction()

# add_flags_where(SOURCES PATTERN FLAG...) adds the flags to those sources whose paths match the pattern.
function(add_flags_where sources pattern)
  list(FILTER sources INCLUDE REGEX ${pattern})
  set_property(SOURCE ${sources} APPEND PROPERTY COMPILE_OPTIONS ${ARGN})
endfunction()
