#include "geodesic/base/core/isa.h"

#include <array>
#include <string>

#include "geodesic/base/core/error.h"
#include "geodesic/base/core/text.h"

namespace geodesic::internal {
namespace {

thread_local int kernel_depth = 0;

}  // namespace

KernelScope::KernelScope() { ++kernel_depth; }
KernelScope::~KernelScope() { --kernel_depth; }
bool KernelScope::is_active() { return kernel_depth > 0; }

std::string_view name_of(Isa isa) {
  constexpr std::array<std::string_view, 4> kNames = {"scalar", "avx2", "avx512", "neon"};
  return kNames.at(static_cast<std::size_t>(isa));
}

std::vector<Isa> available_isas() {
  std::vector<Isa> isas = {Isa::scalar};
#if defined(__x86_64__)
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) isas.push_back(Isa::avx2);
  if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq")) isas.push_back(Isa::avx512);
#elif defined(__aarch64__)
  isas.push_back(Isa::neon);
#endif
  return isas;
}

Isa choose_isa(std::string_view name) {
  const std::vector<Isa> isas = available_isas();
  if (name == "best") return isas.back();
  std::vector<std::string> names = {"best"};
  for (const Isa isa : isas) {
    if (name == name_of(isa)) return isa;
    names.emplace_back(name_of(isa));
  }
  throw Error("instruction set {} is not available: this CPU runs {}", in_quotes(name), listed(names, "or"));
}

}  // namespace geodesic::internal
