# add_kernels(TARGET SOURCE...) compiles the sources into TARGET once for each instruction set.
function(add_kernels target)
  set(isas scalar)
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    list(APPEND isas avx2 avx512)
  elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
    list(APPEND isas neon)
  endif()
  set(flags_avx2 -mavx2 -mfma)
  set(flags_avx512 -mavx512f -mavx512dq -mfma)
  # A path with ".." in it would hide the kernels' headers from the header filter of clang-tidy.
  get_filename_component(library_folder ${CMAKE_CURRENT_FUNCTION_LIST_DIR} DIRECTORY)

  foreach(isa IN LISTS isas)
    add_library(${target}_${isa} OBJECT ${ARGN})
    target_include_directories(${target}_${isa} PRIVATE ${library_folder})
    target_compile_definitions(${target}_${isa} PRIVATE GEODESIC_ISA=${isa})
    # Optimised in every build type: shared inline functions must not be left out of line here.
    target_compile_options(${target}_${isa} PRIVATE -O2 ${flags_${isa}})
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:${target}_${isa}>)
  endforeach()
endfunction()
