# add_hdf5(TARGET) lets the target load libhdf5 when a scene first names a dump.
# CMake's own search for HDF5 needs a C compiler, so the library is found by its files.
function(add_hdf5 target)
  find_path(HDF5_SERIAL_INCLUDE_DIR hdf5.h PATH_SUFFIXES hdf5/serial REQUIRED)
  find_library(HDF5_SERIAL_LIBRARY NAMES hdf5_serial hdf5 REQUIRED)
  target_include_directories(${target} SYSTEM PRIVATE ${HDF5_SERIAL_INCLUDE_DIR})
  # The name keeps its major version, as in libhdf5.so.103, so that it matches the headers and survives updates.
  get_filename_component(library ${HDF5_SERIAL_LIBRARY} REALPATH)
  string(REGEX REPLACE "(\\.so\\.[0-9]+)[.0-9]*$" "\\1" library ${library})
  set_property(SOURCE geodesic/base/files/hdf5_file.cpp PROPERTY COMPILE_DEFINITIONS GEODESIC_HDF5_LIBRARY="${library}")

  # Only the tests and the benchmark write dumps.
  add_library(dump_writer STATIC EXCLUDE_FROM_ALL tools/dump_writer.cpp)
  target_include_directories(dump_writer SYSTEM PRIVATE ${HDF5_SERIAL_INCLUDE_DIR})
  target_include_directories(dump_writer INTERFACE ${CMAKE_CURRENT_SOURCE_DIR}/tools)
  target_link_libraries(dump_writer PRIVATE ${HDF5_SERIAL_LIBRARY})
  add_executable(write_dump EXCLUDE_FROM_ALL tools/write_dump.cpp)
  target_link_libraries(write_dump PRIVATE dump_writer)
endfunction()
