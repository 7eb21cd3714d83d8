// Compares a picture with another or with a scene, as `render-blackhole diff` does. Link with
// geodesic::geodesic.
#pragma once

#include <optional>

#include "geodesic/api/job.h"

namespace geodesic {

/// The members are the flags of `render-blackhole diff`. The default is an exact comparison.
struct CompareSettings {
  std::vector<std::string> channels = {};
  std::string preset = "exact";
  std::optional<double> max_ulps = {}, max_abs = {}, max_rel = {}, max_failing = {}, max_flip = {};
  /// These describe a raw file, which has no header.
  int raw_width = 0, raw_height = 0;
  bool raw_bottom_up = true;
  /// An .html file to write, with the pictures and a heat map.
  std::optional<std::filesystem::path> report = {};
  /// Whether to look for the keys of the scene that explain a failure. The result's `json` lists them.
  bool fit = false;
  /// A requested stop makes `compare` throw Cancelled.
  std::stop_token stop_token = {};
};

struct CompareResult {
  bool passed = false;
  std::vector<std::string> causes;  ///< Such as "flipped" or "missing_order".
  std::string summary;              ///< What `diff` prints.
  std::string json;                 ///< What `diff --json` prints.
};

/// Compares two picture files, or raw ones.
CompareResult compare(const std::filesystem::path& reference, const std::filesystem::path& candidate,
                      const CompareSettings& settings = {}, const Options& options = {});

/// Renders the scene at the candidate's size, and judges each region of it apart, such as each image order.
CompareResult compare(const Scene& reference, const std::filesystem::path& candidate,
                      const CompareSettings& settings = {}, const Options& options = {});

}  // namespace geodesic
