#pragma once

#include <functional>

#include "geodesic/core/isa.h"
#include "geodesic/core/progress.h"
#include "geodesic/io/stored_image.h"

namespace geodesic::internal {

/// How a job is run. None of this changes a result.
struct Run {
  int threads = 1;
  Isa isa = Isa::scalar;
  std::function<void(double)> on_progress = {};
  PictureReader read_picture = nullptr;  ///< For textures.
  Memo* memo = nullptr;                  ///< What earlier frames have left.
};

}  // namespace geodesic::internal
