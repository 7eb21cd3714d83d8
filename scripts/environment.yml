# What the build needs, for a Linux that is not Debian or Ubuntu. docs/install.md has the commands.
name: render-blackhole
channels: [conda-forge]
dependencies:
  - cairo
  - cfitsio
  - cli11
  - cmake
  - cxx-compiler
  - eigen
  - expat
  - ffmpeg
  - fmt
  - freetype
  - libegl-devel
  - libgles-devel
  - libpng
  - libsndfile
  - libzip
  - mpg123
  - ninja
  - nlohmann_json
  - openimageio
  - pkg-config
  - pugixml
  - tbb-devel
  - xxhash
  - zlib
