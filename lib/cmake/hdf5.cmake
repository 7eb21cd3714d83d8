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
endfunction()
