#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <stop_token>

#include "view/reply.h"

namespace cli {

/// The renders and exports that are under way. Each has a name, which is private to one page and one purpose,
/// and a number that rises with each request. Nothing is kept of a job that has ended.
class RunningJobs {
 public:
  struct State {
    std::int64_t number = 0;
    std::stop_source stop = {};
    std::atomic<double> done = 0;
    std::atomic<const char*> task = "";
  };

  /// Calls `work` with the job's state, after it has cancelled any older job of this name. If a newer one is
  /// running, it throws geodesic::Cancelled.
  Reply run(const std::string& name, std::int64_t number, const std::function<Reply(State&)>& work);

  /// Returns the running job of this name, or null.
  std::shared_ptr<State> find(const std::string& name) const;

 private:
  mutable std::mutex mutex_;
  std::map<std::string, std::weak_ptr<State>> jobs_;
};

}  // namespace cli
