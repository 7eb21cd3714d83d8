#include "geodesic/jobs/runs/work_ranges.h"

#include <algorithm>
#include <cstdlib>

#include "geodesic/base/core/error.h"
#include "geodesic/base/core/text.h"
#include "geodesic/render/animation/animation.h"

namespace geodesic::internal {
namespace {

std::optional<int> variable(const char* name) {
  const char* text = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing sets any
  if (text == nullptr) return std::nullopt;
  if (const std::optional<int> number = parse_count(text)) return number;
  throw Error("--shard auto: {} is {}, not a whole number", name, in_quotes(text));
}

std::optional<Shard> shard_in(const char* rank, const char* size) {
  if (!variable(rank) || !variable(size)) return std::nullopt;
  return Shard{*variable(rank), *variable(size)};
}

std::optional<Shard> job_array() {
  const std::optional<Shard> task = shard_in("SLURM_ARRAY_TASK_ID", "SLURM_ARRAY_TASK_COUNT");
  if (!task) return std::nullopt;
  const int first = variable("SLURM_ARRAY_TASK_MIN").value_or(0);
  const int step = std::max(variable("SLURM_ARRAY_TASK_STEP").value_or(1), 1);
  const std::optional<int> last = variable("SLURM_ARRAY_TASK_MAX");
  if ((task->index - first) % step != 0 || (last && (*last - first) / step + 1 != task->count))
    throw Error("--shard auto: the job array's indices have gaps; give --shard K/N");
  return Shard{(task->index - first) / step, task->count};
}

/// Returns the rank within a step of `srun`. A batch script also has SLURM_PROCID=0 and the job's
/// SLURM_NTASKS, but it runs only once, so it takes all the work.
std::optional<Shard> slurm_rank() {
  if (const std::optional<Shard> rank = shard_in("SLURM_PROCID", "SLURM_STEP_NUM_TASKS")) return rank;
  return variable("SLURM_PROCID") == 0 ? Shard() : shard_in("SLURM_PROCID", "SLURM_NTASKS");
}

/// Reads the shard from the environment variables of Slurm or MPI. Each task of a job array may itself have
/// several ranks.
Shard scheduled_shard() {
  const std::optional<Shard> task = job_array();
  std::optional<Shard> rank = shard_in("OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE");
  if (!rank) rank = shard_in("PMI_RANK", "PMI_SIZE");
  if (!rank) rank = slurm_rank();
  if (!task && !rank)
    throw Error(
        "--shard auto: no rank is in the environment; run it under mpirun or srun or in a Slurm job array, "
        "or give --shard K/N");
  for (const Shard& shard : {task.value_or(Shard()), rank.value_or(Shard())}) {
    if (shard.index < 0 || shard.index >= shard.count ||
        shard.count > Shard::kMaxCount / (task && rank ? 10 : 1))
      throw Error("--shard auto: the environment gives rank {} of {}", shard.index, shard.count);
  }
  if (!task || !rank) return task ? *task : *rank;
  return {task->index * rank->count + rank->index, task->count * rank->count};
}

/// `noun` is also the name of the flag.
IndexRange parse_range(const char* noun, const std::string& text, int lowest, int most) {
  const std::vector<std::string> parts = split(text, '-');
  const IndexRange range = {parse_count(parts.front()).value_or(-1), parse_count(parts.back()).value_or(-1)};
  if (parts.size() <= 2 && range.first >= lowest && range.last >= range.first && range.count() <= most)
    return range;
  throw Error("--{0} {1}: expected FIRST-LAST, as in 1-8, counted from {2}, with at most {3} {0}", noun,
              printable(text), lowest, most);
}

}  // namespace

IndexRange parse_frames(const std::string& text) {
  return parse_range("frames", text, 1, Animation::kMaxFrames);
}

IndexRange parse_seeds(const std::string& text) { return parse_range("seeds", text, 0, 1000); }

Tile parse_region(const std::string& text) {
  std::vector<int> numbers;
  for (const std::string& part : split(text, ',')) numbers.push_back(parse_count(trimmed(part)).value_or(-1));
  if (numbers.size() != 4 || std::ranges::min(numbers) < 0)
    throw Error("--region: expected four whole numbers X,Y,W,H, as in 100,50,640,360, found {}",
                in_quotes(text));
  return {numbers[0], numbers[1], numbers[2], numbers[3]};
}

Shard parse_shard(const std::string& text) {
  if (text == "auto") return scheduled_shard();
  const std::vector<std::string> parts = split(text, '/');
  const Shard shard = {parse_count(parts.front()).value_or(-1), parse_count(parts.back()).value_or(-1)};
  if (parts.size() != 2 || shard.index < 0 || shard.index >= shard.count || shard.count > Shard::kMaxCount)
    throw Error("--shard {}: expected auto or K/N, with K from 0 to N − 1, and N at most {}", printable(text),
                Shard::kMaxCount);
  return shard;
}

}  // namespace geodesic::internal
