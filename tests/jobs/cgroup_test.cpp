#include "geodesic/jobs/rendering/cgroup.h"

#include <cmath>

#include "support/files.h"
#include "support/scenes.h"

namespace geodesic::internal {
namespace {

using MockFiles = std::map<std::string, std::string>;

constexpr const char* kUnlimitedInV1 = "9223372036854771712";

double limit_among(const MockFiles& files) {
  const Scratch scratch;
  for (const auto& [name, text] : files) {
    std::filesystem::create_directories(std::filesystem::path(scratch / name).parent_path());
    scratch.write(name, text + '\n');
  }
  return cgroup_memory_limit(scratch / "");
}

TEST(Cgroup, AContainerSeesItsOwnGroupAtTheTop) {
  EXPECT_EQ(limit_among({{"proc/self/cgroup", "0::/"}, {"sys/fs/cgroup/memory.max", "1000"}}), 1000);
  EXPECT_EQ(limit_among({{"proc/self/cgroup", "4:memory:/docker/abc"},
                         {"sys/fs/cgroup/memory/memory.limit_in_bytes", "2000"}}),
            2000);
}

TEST(Cgroup, UnderV2TheSmallestLimitOfAnyAncestorCounts) {
  EXPECT_EQ(limit_among({{"proc/self/cgroup", "0::/slurmstepd.scope/job_7/step_0/task_0"},
                         {"sys/fs/cgroup/slurmstepd.scope/job_7/memory.max", "4294967296"},
                         {"sys/fs/cgroup/slurmstepd.scope/job_7/step_0/memory.max", "8589934592"},
                         {"sys/fs/cgroup/slurmstepd.scope/job_7/step_0/task_0/memory.max", "max"},
                         {"sys/fs/cgroup/slurmstepd.scope/job_8/memory.max", "1000"}}),
            4294967296);
}

TEST(Cgroup, UnderV1OnlyTheMemoryControllersGroupCounts) {
  EXPECT_EQ(limit_among({{"proc/self/cgroup", "5:cpu,cpuacct:/other\n4:memory:/slurm/job_7/step_0\n0::/"},
                         {"sys/fs/cgroup/memory/memory.limit_in_bytes", kUnlimitedInV1},
                         {"sys/fs/cgroup/memory/other/memory.limit_in_bytes", "1000"},
                         {"sys/fs/cgroup/memory/slurm/job_7/memory.limit_in_bytes", "3000"},
                         {"sys/fs/cgroup/memory/slurm/job_7/step_0/memory.limit_in_bytes", kUnlimitedInV1}}),
            3000);
}

TEST(Cgroup, UnderV1AHiddenAncestorShowsInTheStatistics) {
  EXPECT_EQ(limit_among({{"sys/fs/cgroup/memory/memory.limit_in_bytes", kUnlimitedInV1},
                         {"sys/fs/cgroup/memory/memory.stat", "cache 10\nhierarchical_memory_limit 5000"}}),
            5000);
}

TEST(Cgroup, AMountMayLieElsewhereAndShowOnlyABranch) {
  EXPECT_EQ(
      limit_among({{"proc/self/cgroup", "4:cpu,memory:/pod/a:b"},
                   {"proc/self/mountinfo", "40 36 0:36 /pod /groups rw shared:9 - cgroup none rw,cpu,memory"},
                   {"groups/a:b/memory.limit_in_bytes", "6000"}}),
      6000);
}

TEST(Cgroup, WithoutALimitTheResultIsInfinite) {
  EXPECT_TRUE(std::isinf(limit_among({})));
  EXPECT_TRUE(std::isinf(limit_among({{"sys/fs/cgroup/memory.max", "max"},
                                      {"sys/fs/cgroup/memory/memory.limit_in_bytes", kUnlimitedInV1}})));
}

}  // namespace
}  // namespace geodesic::internal
