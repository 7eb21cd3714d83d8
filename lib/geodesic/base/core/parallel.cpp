#include "geodesic/base/core/parallel.h"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "geodesic/base/core/error.h"

#ifdef GEODESIC_WITH_TSAN
#include <sanitizer/tsan_interface.h>
#endif

namespace geodesic::internal {
namespace {

/// ThreadSanitizer cannot see inside TBB, so it is told what TBB puts in order.
struct Handover {
#ifdef GEODESIC_WITH_TSAN
  void give() { __tsan_release(this); }
  void take() { __tsan_acquire(this); }
#else
  void give() {}
  void take() {}
#endif
};

/// The token of the job that this thread is working for, or null.
thread_local const std::stop_token* current_stop = nullptr;

/// Makes this thread work for a job until the end of the scope.
class StopScope {
 public:
  explicit StopScope(const std::stop_token* stop) : outer_(std::exchange(current_stop, stop)) {}
  StopScope(const StopScope&) = delete;
  StopScope& operator=(const StopScope&) = delete;
  ~StopScope() { current_stop = outer_; }

 private:
  const std::stop_token* outer_;
};

}  // namespace

int choose_threads(int wanted) {
  if (wanted < 0 || wanted > kMaxThreads) {
    throw Error("{} threads is out of range (1 to {}, or 0 for all cores)", wanted, kMaxThreads);
  }
  return wanted == 0 ? tbb::info::default_concurrency() : wanted;
}

void with_threads(int threads, const std::function<void()>& work, const std::stop_token& stop) {
  // TBB starts no more threads than there are cores unless this process-wide limit is raised.
  std::optional<tbb::global_control> raised_limit;
  if (threads > tbb::info::default_concurrency()) {
    raised_limit.emplace(tbb::global_control::max_allowed_parallelism, static_cast<std::size_t>(threads));
  }
  const std::stop_token* token = stop.stop_possible() ? &stop : current_stop;
  tbb::task_arena(threads).execute([&] {
    const StopScope scope(token);
    work();
  });
}

std::stop_token current_stop_token() { return current_stop == nullptr ? std::stop_token() : *current_stop; }

void with_stop_token(const std::stop_token& stop, const std::function<void()>& work) {
  const StopScope scope(&stop);
  work();
}

void throw_if_cancelled() {
  if (current_stop != nullptr && current_stop->stop_requested()) throw Cancellation();
}

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& body) {
  Handover start;
  Handover finish;
  const std::stop_token* stop = current_stop;
  start.give();
  const auto task = [&](std::size_t index) {
    start.take();
    const StopScope scope(stop);
    throw_if_cancelled();
    body(index);
    finish.give();
  };
  tbb::parallel_for(std::size_t{0}, count, task, tbb::simple_partitioner());
  finish.take();
  // When one loop is cancelled, TBB ends the loops within it early and in silence.
  throw_if_cancelled();
}

void parallel_chunks(std::size_t count, std::size_t chunk,
                     const std::function<void(std::size_t, std::size_t)>& body) {
  parallel_for((count + chunk - 1) / chunk,
               [&](std::size_t index) { body(index * chunk, std::min(count, (index + 1) * chunk)); });
}

}  // namespace geodesic::internal
