// Parallel loops, and the cancelling of the work that runs in them.
#pragma once

#include <cstddef>
#include <exception>
#include <functional>
#include <stop_token>

namespace geodesic::internal {

constexpr int kMaxThreads = 1024;

/// Checks a number of threads, and resolves 0 to the number of cores that this process may use.
int choose_threads(int wanted);

/// Runs `work`, whose parallel loops then use exactly `threads` threads. Once `stop` is requested, those
/// loops and throw_if_cancelled throw Cancellation.
void with_threads(int threads, const std::function<void()>& work, const std::stop_token& stop = {});

/// Returns the token of the work that this thread is doing.
std::stop_token current_stop_token();

/// Runs `work` on the present threads, with another token.
void with_stop_token(const std::stop_token& stop, const std::function<void()>& work);

/// Unwinds work that has been cancelled. It is not an Error, so handlers of bad input let it pass.
struct Cancellation : std::exception {};

/// Work that stays long in one iteration of a loop calls this, so that it can be cancelled promptly.
void throw_if_cancelled();

/// Calls `body(i)` for each i below `count`, in any order and on any thread.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& body);

/// Calls `body(begin, end)` for consecutive ranges of at most `chunk` that cover [0, count).
void parallel_chunks(std::size_t count, std::size_t chunk,
                     const std::function<void(std::size_t, std::size_t)>& body);

}  // namespace geodesic::internal
