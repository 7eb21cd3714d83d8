# `cpack` builds a .deb. Its dependencies are read from the program itself.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The render-blackhole project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Exact, bit-reproducible renderer of black holes")
set(CPACK_PACKAGE_DESCRIPTION "Turns JSON scenes into plates, figures, skyboxes and films, and checks shaders against them.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# The program loads these only when it needs them.
if(GEODESIC_WITH_SNDFILE)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libmpg123-0, libsndfile1")
endif()
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ffmpeg, libhdf5-103-1 | libhdf5-dev, libgl1-mesa-dri")
# For building against the library.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake, libcairo2-dev, libcfitsio-dev, libegl-dev, libfmt-dev, libgles-dev, \
libimath-dev, libopenimageio-dev, libpng-dev, libpugixml-dev, libtbb-dev, libtinygltf-dev, libzip-dev, \
openimageio-tools")
include(CPack)
