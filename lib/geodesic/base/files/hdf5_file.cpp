#include "geodesic/base/files/hdf5_file.h"

#ifdef GEODESIC_HDF5_LIBRARY
#include <hdf5.h>

#include <cassert>
#include <cmath>
#include <mutex>

#include "geodesic/base/core/text.h"
#include "geodesic/base/files/files.h"
#include "geodesic/base/files/shared_library.h"

namespace geodesic::internal {
namespace {

// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is a name.
#define GEODESIC_HDF5_SYMBOL(name) decltype(&::name) name = library.find<decltype(::name)>(#name)

/// Pointers to what this project uses of libhdf5. Loading it takes longer than many renders, so it is loaded
/// on first use.
struct Hdf5Library {
  SharedLibrary library{GEODESIC_HDF5_LIBRARY, "a simulation"};
  GEODESIC_HDF5_SYMBOL(H5open);
  GEODESIC_HDF5_SYMBOL(H5Eset_auto2);
  GEODESIC_HDF5_SYMBOL(H5Ewalk2);
  GEODESIC_HDF5_SYMBOL(H5Fopen);
  GEODESIC_HDF5_SYMBOL(H5Idec_ref);
  GEODESIC_HDF5_SYMBOL(H5Lexists);
  GEODESIC_HDF5_SYMBOL(H5Dopen2);
  GEODESIC_HDF5_SYMBOL(H5Dget_space);
  GEODESIC_HDF5_SYMBOL(H5Dget_type);
  GEODESIC_HDF5_SYMBOL(H5Dread);
  GEODESIC_HDF5_SYMBOL(H5Screate_simple);
  GEODESIC_HDF5_SYMBOL(H5Sget_simple_extent_ndims);
  GEODESIC_HDF5_SYMBOL(H5Sget_simple_extent_dims);
  GEODESIC_HDF5_SYMBOL(H5Sget_simple_extent_npoints);
  GEODESIC_HDF5_SYMBOL(H5Sselect_hyperslab);
  GEODESIC_HDF5_SYMBOL(H5Tget_class);
  GEODESIC_HDF5_SYMBOL(H5Tget_size);
  GEODESIC_HDF5_SYMBOL(H5Tis_variable_str);
  GEODESIC_HDF5_SYMBOL(H5free_memory);
  GEODESIC_HDF5_SYMBOL(H5T_NATIVE_FLOAT_g);
  GEODESIC_HDF5_SYMBOL(H5T_NATIVE_DOUBLE_g);
};

const Hdf5Library& hdf5() {
  static const Hdf5Library kLibrary;
  return kLibrary;
}

std::mutex& hdf5_mutex() {
  static std::mutex mutex;
  return mutex;
}

/// Returns the innermost cause of the library's latest error.
std::string hdf5_error() {
  std::string cause;
  const auto keep_first = [](unsigned depth, const H5E_error2_t* error, void* text) -> herr_t {
    if (depth == 0 && error->desc != nullptr) *static_cast<std::string*>(text) = error->desc;
    return 0;
  };
  hdf5().H5Ewalk2(H5E_DEFAULT, H5E_WALK_UPWARD, keep_first, &cause);
  return printable(cause);
}

/// Owns one of the library's identifiers, which is negative after a failure.
struct Identifier {
  explicit Identifier(hid_t value) : id(value) {}
  Identifier(const Identifier&) = delete;
  Identifier& operator=(const Identifier&) = delete;
  ~Identifier() {
    if (id >= 0) release(id);
  }

  hid_t id;
  decltype(Hdf5Library::H5Idec_ref) release = hdf5().H5Idec_ref;
};

hid_t opened_file(const std::filesystem::path& path) {
  constexpr unsigned kReadOnly = 0;  // The library's macro for it calls the library.
  check_readable(path);
  if (!std::filesystem::is_regular_file(path)) throw Error("{}: not a file", path.string());
  hdf5().H5open();
  hdf5().H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
  const hid_t file = hdf5().H5Fopen(path.c_str(), kReadOnly, H5P_DEFAULT);
  if (file < 0) throw Error("{}: not a whole and readable HDF5 file: {}", path.string(), hdf5_error());
  return file;
}

/// An open dataset.
struct Dataset {
  Dataset(const Hdf5File& owner, hid_t file_id, const std::string& path)
      : file(owner),
        name(path),
        data(opened(file_id)),
        space(hdf5().H5Dget_space(data.id)),
        type(hdf5().H5Dget_type(data.id)) {}

  hid_t opened(hid_t file_id) const {
    if (!file.has(name)) file.fail(name, "this dataset is missing");
    const hid_t id = hdf5().H5Dopen2(file_id, name.c_str(), H5P_DEFAULT);
    if (id < 0) file.fail(name, "not a readable dataset: " + hdf5_error());
    return id;
  }

  hssize_t count() const { return hdf5().H5Sget_simple_extent_npoints(space.id); }

  void check_holds_numbers() const {
    const H5T_class_t kind = hdf5().H5Tget_class(type.id);
    if (kind != H5T_INTEGER && kind != H5T_FLOAT) file.fail(name, "it does not hold numbers");
  }

  void read(hid_t as_type, hid_t memory_space, void* into) const {
    if (hdf5().H5Dread(data.id, as_type, memory_space, space.id, H5P_DEFAULT, into) < 0)
      file.fail(name, "cannot read it: " + hdf5_error());
  }

  const Hdf5File& file;
  const std::string& name;
  Identifier data, space, type;
};

std::vector<std::string> variable_texts(const Dataset& dataset, std::size_t count) {
  std::vector<char*> pointers(count);
  dataset.read(dataset.type.id, H5S_ALL, static_cast<void*>(pointers.data()));
  std::vector<std::string> texts;
  texts.reserve(count);
  for (char* pointer : pointers) {
    texts.emplace_back(trimmed(pointer == nullptr ? "" : pointer));
    hdf5().H5free_memory(pointer);
  }
  return texts;
}

/// Such strings are padded with zeros or, as Fortran writes them, with spaces.
std::vector<std::string> fixed_texts(const Dataset& dataset, std::size_t count) {
  constexpr std::size_t kLongest = 4096;
  const std::size_t size = hdf5().H5Tget_size(dataset.type.id);
  if (size > kLongest)
    dataset.file.fail(dataset.name, fmt::format("its text is past the limit of {} bytes", kLongest));
  std::string bytes(count * size, '\0');
  dataset.read(dataset.type.id, H5S_ALL, bytes.data());
  std::vector<std::string> texts(count);
  for (std::size_t i = 0; i < count; ++i) {
    const std::string_view padded = std::string_view(bytes).substr(i * size, size);
    texts[i] = trimmed(padded.substr(0, padded.find('\0')));
  }
  return texts;
}

}  // namespace

struct Hdf5File::Handles {
  explicit Handles(const std::filesystem::path& path) : file(opened_file(path)) {}

  std::scoped_lock<std::mutex> lock{hdf5_mutex()};
  Identifier file;
};

Hdf5File::Hdf5File(const std::filesystem::path& path)
    : path_(path.string()), handles_(std::make_unique<Handles>(path)) {}

bool Hdf5File::has(const std::string& name) const {
  return hdf5().H5Lexists(handles_->file.id, name.c_str(), H5P_DEFAULT) > 0;
}

std::vector<std::size_t> Hdf5File::shape(const std::string& name) const {
  const Dataset dataset(*this, handles_->file.id, name);
  std::vector<hsize_t> sizes(
      static_cast<std::size_t>(std::max(hdf5().H5Sget_simple_extent_ndims(dataset.space.id), 0)));
  hdf5().H5Sget_simple_extent_dims(dataset.space.id, sizes.data(), nullptr);
  return {sizes.begin(), sizes.end()};
}

double Hdf5File::number(const std::string& name) const {
  const Dataset dataset(*this, handles_->file.id, name);
  dataset.check_holds_numbers();
  if (dataset.count() != 1) fail(name, fmt::format("expected one number, found {}", dataset.count()));
  double value = 0;
  dataset.read(*hdf5().H5T_NATIVE_DOUBLE_g, H5S_ALL, &value);
  if (!std::isfinite(value)) fail(name, "it is not finite");
  return value;
}

std::vector<std::string> Hdf5File::texts(const std::string& name) const {
  const Dataset dataset(*this, handles_->file.id, name);
  if (hdf5().H5Tget_class(dataset.type.id) != H5T_STRING) fail(name, "it does not hold text");
  if (dataset.count() < 1 || dataset.count() > 1024)
    fail(name, fmt::format("expected 1 to 1024 strings, found {}", dataset.count()));
  const auto count = static_cast<std::size_t>(dataset.count());
  return hdf5().H5Tis_variable_str(dataset.type.id) > 0 ? variable_texts(dataset, count)
                                                        : fixed_texts(dataset, count);
}

void Hdf5File::read_rows(const std::string& name, std::size_t first, std::size_t count,
                         std::span<float> into) const {
  const std::vector<std::size_t> whole = shape(name);
  assert(!whole.empty() && first + count <= whole[0]);
  std::vector<hsize_t> start(whole.size());
  std::vector<hsize_t> sizes(whole.begin(), whole.end());
  start.at(0) = first;
  sizes.at(0) = count;
  const Dataset dataset(*this, handles_->file.id, name);
  dataset.check_holds_numbers();
  const Identifier memory(hdf5().H5Screate_simple(static_cast<int>(sizes.size()), sizes.data(), nullptr));
  assert(hdf5().H5Sget_simple_extent_npoints(memory.id) <= std::ssize(into));
  hdf5().H5Sselect_hyperslab(dataset.space.id, H5S_SELECT_SET, start.data(), nullptr, sizes.data(), nullptr);
  dataset.read(*hdf5().H5T_NATIVE_FLOAT_g, memory.id, into.data());
}

Hdf5File::~Hdf5File() = default;

}  // namespace geodesic::internal
#else
namespace geodesic::internal {

// No file can be opened, so the other members are never reached.
struct Hdf5File::Handles {};

Hdf5File::Hdf5File(const std::filesystem::path& path) {
  throw Error("{}: this build has no HDF5", path.string());
}
Hdf5File::~Hdf5File() = default;
bool Hdf5File::has(const std::string&) const { return false; }
std::vector<std::size_t> Hdf5File::shape(const std::string&) const { return {}; }
double Hdf5File::number(const std::string&) const { return 0; }
std::vector<std::string> Hdf5File::texts(const std::string&) const { return {}; }
void Hdf5File::read_rows(const std::string&, std::size_t, std::size_t, std::span<float>) const {}

}  // namespace geodesic::internal
#endif
