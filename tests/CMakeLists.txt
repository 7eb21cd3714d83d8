find_package(Eigen3 REQUIRED NO_MODULE)
find_package(GTest CONFIG REQUIRED)
include(GoogleTest)

skip_optimisation_under_sanitizers()

add_library(test_support STATIC support/files.cpp support/scenes.cpp)
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(test_support PRIVATE SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC geodesic_jobs fmt::fmt GTest::gmock_main)
# A test program then loads only the libraries that it calls. fmt comes first, because the code that includes
# OpenImageIO has copies of fmt's symbols, for which the linker would otherwise take that code.
target_link_options(test_support PUBLIC LINKER:--no-as-needed,$<TARGET_LINKER_FILE:fmt::fmt>,--as-needed)

# Loading OpenImageIO takes longer than most tests, so those that need it have a program of their own.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cpp)
set(file_sources ${sources})
list(FILTER file_sources INCLUDE REGEX "^(api|io|jobs|verify)/")
list(REMOVE_ITEM sources ${file_sources})

add_executable(unit_tests ${sources} support/hamiltonian.cpp support/program.cpp)
target_link_libraries(unit_tests PRIVATE test_support Eigen3::Eigen nlohmann_json::nlohmann_json)
add_dependencies(unit_tests render-blackhole)
set_source_files_properties(support/program.cpp PROPERTIES COMPILE_DEFINITIONS
                            PROGRAM="${PROJECT_BINARY_DIR}/render-blackhole")
target_compile_definitions(unit_tests PRIVATE $<$<BOOL:${GEODESIC_WITH_CAIRO}>:GEODESIC_WITH_CAIRO>
                                              $<$<BOOL:${GEODESIC_WITH_CFITSIO}>:GEODESIC_WITH_CFITSIO>
                                              $<$<BOOL:${GEODESIC_WITH_TINYGLTF}>:GEODESIC_WITH_TINYGLTF>)
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=address")
  target_compile_definitions(unit_tests PRIVATE GEODESIC_WITH_ASAN)
  # Unoptimised, this independent tracer would run for minutes.
  set_source_files_properties(support/hamiltonian.cpp PROPERTIES COMPILE_OPTIONS -O1)
endif()

add_executable(file_tests ${file_sources} support/pictures.cpp)
target_link_libraries(file_tests PRIVATE test_support geodesic geodesic_verify dump_writer Eigen3::Eigen OpenImageIO::OpenImageIO)

# GoogleTest's headers take longer to compile than the tests of most folders, so related folders share a batch.
compile_in_batches(unit_tests base+project+scene)
compile_in_batches(file_tests api+io+jobs+verify)
gtest_discover_tests(unit_tests DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES PROPERTIES TIMEOUT 900)
gtest_discover_tests(file_tests DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES PROPERTIES TIMEOUT 900)

add_test(NAME Layering.TheUnitTestsDoNotLoadOpenImageIO COMMAND ldd $<TARGET_FILE:unit_tests>)
set_tests_properties(Layering.TheUnitTestsDoNotLoadOpenImageIO PROPERTIES FAIL_REGULAR_EXPRESSION OpenImageIO)

add_test(NAME Golden.HoldsToTheBit
         COMMAND render-blackhole golden check ${PROJECT_SOURCE_DIR}/golden/manifest.json
                 --report ${PROJECT_BINARY_DIR}/golden.html --junit ${PROJECT_BINARY_DIR}/golden.xml)

# Every build compiles it, so that the linters see it. scripts/fuzz links it.
add_library(fuzz_entry OBJECT fuzz/readers.cpp)
target_include_directories(fuzz_entry PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(fuzz_entry PUBLIC geodesic_verify fmt::fmt)
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=address" AND CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  add_executable(fuzz_readers)
  target_link_libraries(fuzz_readers PRIVATE fuzz_entry -fsanitize=fuzzer)
endif()

# Built here so that the linters see it, and again against the installed library.
add_executable(consumer api/consumer/main.cpp)
target_link_libraries(consumer PRIVATE geodesic::rays)
add_test(NAME Install.AProgramThatTracesLoadsNoLibraryForPicturesOrSound
         COMMAND ${CMAKE_COMMAND} -DBUILD=${PROJECT_BINARY_DIR} -DCOMPILER=${CMAKE_CXX_COMPILER}
                 "-DFLAGS=${CMAKE_CXX_FLAGS}" -P ${CMAKE_CURRENT_SOURCE_DIR}/project/install.cmake)

# .ci/same-bits compares what this program prints with what it prints on other CPUs.
file(GLOB kernel_cases CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} kernels/*_cases.cpp)
add_executable(kernel_hashes kernels/main.cpp ${kernel_cases})
target_link_libraries(kernel_hashes PRIVATE geodesic_render fmt::fmt)
compile_in_batches(kernel_hashes)
set(library ${PROJECT_SOURCE_DIR}/lib/geodesic)
file(GLOB_RECURSE kernels CONFIGURE_DEPENDS RELATIVE ${library} ${library}/*kernel.cpp)
add_test(NAME Kernels.EachAgreesInEveryBitOnEveryInstructionSet COMMAND kernel_hashes ${kernels})

# Only the build for another CPU links it. Every build compiles it, so that the linters see it.
add_library(serial_loops OBJECT kernels/serial_loops.cpp)
target_link_libraries(serial_loops PRIVATE geodesic_base)

add_subdirectory(project/links)

foreach(isa avx2 avx512)
  if(TARGET geodesic_physics_${isa})
    add_test(NAME Kernels.ShareNoCodeWithTheBaseline/${isa}
             COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DISA=${isa}
                     "-DOBJECTS=$<TARGET_OBJECTS:geodesic_base_${isa}>;$<TARGET_OBJECTS:geodesic_physics_${isa}>"
                     -P ${CMAKE_CURRENT_SOURCE_DIR}/project/kernel_symbols.cmake)
  endif()
endforeach()

if(GEODESIC_BUILD_PYTHON)
  add_subdirectory(python)
endif()
add_subdirectory(released)
