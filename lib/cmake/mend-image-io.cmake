# Debian's OpenImageIO target names OpenCV's include folder whether or not it is installed.
foreach(property INTERFACE_INCLUDE_DIRECTORIES INTERFACE_SYSTEM_INCLUDE_DIRECTORIES)
  get_target_property(geodesic_folders OpenImageIO::OpenImageIO ${property})
  if(geodesic_folders)
    list(FILTER geodesic_folders EXCLUDE REGEX "opencv")
    set_target_properties(OpenImageIO::OpenImageIO PROPERTIES ${property} "${geodesic_folders}")
  endif()
endforeach()
