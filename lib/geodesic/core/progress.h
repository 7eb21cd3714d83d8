#pragma once

#include <cstddef>
#include <functional>
#include <mutex>
#include <utility>

namespace geodesic::internal {

/// Adds up the share of a job that is done. The listener is called by one thread at a time.
class Progress {
 public:
  explicit Progress(std::function<void(double)> listener = {}) : listener_(std::move(listener)) {}

  void advance(double share) {
    if (!listener_) return;
    const std::scoped_lock lock(mutex_);
    done_ += share;
    listener_(done_ < 1 ? done_ : 1);
  }

 private:
  std::function<void(double)> listener_;
  std::mutex mutex_;
  double done_ = 0;
};

/// One stage of a job, which takes `share` of its time.
struct Stage {
  Progress& progress;
  double share = 1;

  Stage part(double fraction) const { return {progress, share * fraction}; }
  void finish_one_of(std::size_t pieces) const { progress.advance(share / static_cast<double>(pieces)); }
};

}  // namespace geodesic::internal
