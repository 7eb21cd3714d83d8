// Runs long work so that Ctrl-C stops it and a Python function is told its progress. Python handles signals
// only on its main thread, and only while that holds the GIL.
#pragma once

#include <atomic>
#include <chrono>
#include <future>
#include <stop_token>

#include "bindings.h"

namespace bindings {

inline constexpr std::chrono::milliseconds kPollInterval{50};

/// Throws what a signal handler or `progress` raises. `progress` may be None.
inline void report_progress(const py::object& progress, double done) {
  if (PyErr_CheckSignals() != 0) throw py::error_already_set();
  if (!progress.is_none()) progress(done);
}

/// Runs `work(stop_token, done)` on another thread, where it should store its progress in `done`.
template <class Work>
auto run_interruptibly(const py::object& progress, const Work& work) {
  std::stop_source stop;  // NOLINT(misc-const-correctness): the standard does not let a constant one stop.
  std::atomic<double> done = 0;
  auto result = std::async(std::launch::async, [&] { return work(stop.get_token(), done); });
  try {
    while (without_gil([&] { return result.wait_for(kPollInterval); }) != std::future_status::ready)
      report_progress(progress, done);
  } catch (const py::error_already_set&) {
    stop.request_stop();
    without_gil([&] { result.wait(); });
    throw;
  }
  auto value = result.get();
  report_progress(progress, 1);
  return value;
}

/// Calls `work(begin, end)` without the GIL, for consecutive ranges that cover [0, count). The ranges grow
/// while they take little time.
template <class Work>
void run_in_chunks(std::size_t count, const py::object& progress, const Work& work) {
  constexpr std::size_t kLargestChunk = std::size_t{1} << 17U;
  std::size_t chunk = 1024;
  for (std::size_t begin = 0; begin < count;) {
    const std::size_t end = std::min(count, begin + chunk);
    const auto elapsed = without_gil([&] {
      const auto start = std::chrono::steady_clock::now();
      work(begin, end);
      return std::chrono::steady_clock::now() - start;
    });
    if (elapsed < kPollInterval) chunk = std::min(4 * chunk, kLargestChunk);
    begin = end;
    report_progress(progress, static_cast<double>(end) / static_cast<double>(count));
  }
}

}  // namespace bindings
