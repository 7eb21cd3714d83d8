// kernel_hashes [KERNEL...] prints a hash of the results of each case, which must be the same on every CPU.
// It fails if this CPU's instruction sets disagree, or if no case runs one of the named kernels.
#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "cases.h"

namespace geodesic::internal {
namespace {

std::vector<KernelCase> all_cases() {
  std::vector<KernelCase> cases;
  for (const auto& group : {solver_cases(), volume_cases(), polarized_cases(), noise_cases(), math_cases()})
    cases.insert(cases.end(), group.begin(), group.end());
  return cases;
}

bool print_hash_and_compare(const KernelCase& kernel_case) {
  const std::uint64_t hash = kernel_case.hash(Isa::scalar);
  fmt::print("{:016x} {}\n", hash, kernel_case.name);
  bool agrees = true;
  for (const Isa isa : available_isas()) {
    if (isa == Isa::scalar || kernel_case.hash(isa) == hash) continue;
    fmt::print(stderr, "In the case \"{}\", {} differs from scalar.\n", kernel_case.name, name_of(isa));
    agrees = false;
  }
  return agrees;
}

bool is_covered(const std::string& kernel, const std::vector<KernelCase>& cases) {
  const bool found = std::ranges::any_of(cases, [&](const KernelCase& kernel_case) {
    return std::ranges::find(kernel_case.kernels, kernel) != kernel_case.kernels.end();
  });
  if (!found) fmt::print(stderr, "No case runs {}. Add one in tests/kernels.\n", kernel);
  return found;
}

bool check_kernels(std::span<char*> kernels) {
  const std::vector<KernelCase> cases = all_cases();
  bool passed = true;
  for (const KernelCase& kernel_case : cases) passed &= print_hash_and_compare(kernel_case);
  for (const char* kernel : kernels) passed &= is_covered(kernel, cases);
  return passed;
}

}  // namespace
}  // namespace geodesic::internal

int main(int argc, char** argv) { return geodesic::internal::check_kernels({argv + 1, argv + argc}) ? 0 : 1; }
