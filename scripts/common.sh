# shellcheck shell=bash
# Set-up that the scripts share. All that it prints goes to stderr.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

build_packages=(g++ cmake ninja-build pkg-config fonts-liberation2 fonts-stix libcairo2-dev libfreetype-dev
  libcfitsio-dev libcli11-dev libcpp-httplib-dev libegl-dev libegl-mesa0 libeigen3-dev libfmt-dev libgl1-mesa-dri
  libgles-dev libhdf5-dev libimath-dev libmpg123-dev libopenimageio-dev libpng-dev libpugixml-dev libsndfile1-dev
  libtbb-dev libtinygltf-dev libxxhash-dev libzip-dev nlohmann-json3-dev openimageio-tools zlib1g-dev)
test_packages=(binutils ccache ffmpeg fitsverify libgmock-dev libgtest-dev librsvg2-bin openmpi-bin poppler-utils)
python_packages=(pybind11-dev python3-dev python3-matplotlib python3-numpy python3-pytest python3-scipy mypy)
sanitizer_packages=(clang libclang-rt-dev llvm)
# Node.js and Chromium often come from elsewhere than the system's packages.
node_packages=()
command -v npm >/dev/null || node_packages+=(npm)
browser_packages=()
command -v chromium >/dev/null || browser_packages+=(chromium)

# Debian's packages are for its own interpreter, which need not be the first on the PATH.
python=${PYTHON:-/usr/bin/python3}
python_options=(-DGEODESIC_BUILD_PYTHON=ON "-DPython_EXECUTABLE=$python")

fail() {
  echo "$0: $*" >&2
  exit 2
}

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# Installs those of the named Debian packages that are missing.
install_packages() {
  if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian or Ubuntu, so install the equivalents of these yourself: $*" >&2
    return
  fi
  local package missing=()
  for package; do
    [[ $(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  echo "Installing ${missing[*]}" >&2
  as_root apt-get update -qq >&2 </dev/null || echo "Going on with the package lists at hand" >&2
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "${missing[@]}" \
    >&2 </dev/null || fail "could not install ${missing[*]}"
}

# install_node_packages FOLDER
install_node_packages() {
  npm ci --prefix "$1" --prefer-offline --ignore-scripts --no-audit --no-fund --loglevel=error >/dev/null
}

# configure FOLDER [CMAKE_OPTION...]
configure() {
  local folder=$1 log options=()
  shift
  [[ -f $folder/CMakeCache.txt ]] || options+=(-G Ninja)
  if command -v ccache >/dev/null; then options+=(-DCMAKE_CXX_COMPILER_LAUNCHER=ccache); fi
  log=$(cmake -S "$root" -B "$folder" "${options[@]}" "$@" 2>&1) || fail "CMake failed:"$'\n'"$log"
}

# build FOLDER [TARGET]
build() {
  CCACHE_BASEDIR=$root cmake --build "$1" --parallel "$(nproc)" --target "${2:-all}" 2>&1 </dev/null |
    sed -u '/^ninja: no work to do/d; /Re-checking globbed/d' >&2
  ((PIPESTATUS[0] == 0)) || fail "the build failed"
}

build_program() {
  install_packages "${build_packages[@]}"
  [[ -f $root/build/build.ninja || -f $root/build/Makefile ]] || configure "$root/build"
  build "$root/build" render-blackhole
}

# build_tests [CMAKE_OPTION...]
build_tests() {
  install_packages "${build_packages[@]}" "${test_packages[@]}" "${python_packages[@]}"
  configure "$root/build" -DGEODESIC_BUILD_TESTS=ON "${python_options[@]}" "$@"
  build "$root/build"
}

# configure_sanitized FOLDER SANITIZERS
configure_sanitized() {
  install_packages "${build_packages[@]}" "${test_packages[@]}" "${sanitizer_packages[@]}"
  # UBSan's checks of pointers keep every temporary in memory, which makes tracing five times slower. ASan covers most.
  local spared=-fno-sanitize=null,alignment,object-size,pointer-overflow,vptr
  configure "$1" -DCMAKE_CXX_COMPILER=clang++ -DGEODESIC_BUILD_TESTS=ON -DGEODESIC_WARNINGS_AS_ERRORS=ON \
    -DCMAKE_BUILD_TYPE=None "-DCMAKE_CXX_FLAGS=-O1 -fsanitize=$2 $spared -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS"
}
