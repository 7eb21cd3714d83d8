#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "geodesic/base/core/error.h"

namespace geodesic::internal {

/// An HDF5 file that is open for reading. Datasets are named by their paths, as in "/header/n1". Every
/// failure throws an Error that names the file. Only one thread at a time has such a file open, since libhdf5
/// may not be thread-safe.
class Hdf5File {
 public:
  /// It also throws in a build without HDF5.
  explicit Hdf5File(const std::filesystem::path& path);
  Hdf5File(const Hdf5File&) = delete;
  Hdf5File& operator=(const Hdf5File&) = delete;
  ~Hdf5File();

  bool has(const std::string& name) const;
  /// A scalar has no dimensions.
  std::vector<std::size_t> shape(const std::string& name) const;
  /// Reads a dataset that holds one finite number.
  double number(const std::string& name) const;
  /// Reads a dataset of up to 1024 strings.
  std::vector<std::string> texts(const std::string& name) const;
  /// Reads `count` whole entries of a dataset's first dimension from `first` on, as floats. `into` must have
  /// room for them.
  void read_rows(const std::string& name, std::size_t first, std::size_t count, std::span<float> into) const;

  /// Throws an Error of the form "file: name: cause".
  [[noreturn]] void fail(const std::string& name, const std::string& cause) const {
    throw Error("{}: {}: {}", path_, name, cause);
  }

 private:
  struct Handles;

  std::string path_;
  std::unique_ptr<Handles> handles_;
};

}  // namespace geodesic::internal
