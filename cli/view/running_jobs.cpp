#include "view/running_jobs.h"

#include "geodesic/api/job.h"

namespace cli {

Reply RunningJobs::run(const std::string& name, std::int64_t number,
                       const std::function<Reply(State&)>& work) {
  const auto state = std::make_shared<State>();
  state->number = number;
  {
    const std::scoped_lock lock(mutex_);
    std::erase_if(jobs_, [](const auto& entry) { return entry.second.expired(); });
    if (const std::shared_ptr<State> other = jobs_[name].lock()) {
      if (other->number > number) throw geodesic::Cancelled();
      other->stop.request_stop();
    }
    jobs_[name] = state;
  }
  return work(*state);
}

std::shared_ptr<RunningJobs::State> RunningJobs::find(const std::string& name) const {
  const std::scoped_lock lock(mutex_);
  const auto job = jobs_.find(name);
  return job == jobs_.end() ? nullptr : job->second.lock();
}

}  // namespace cli
