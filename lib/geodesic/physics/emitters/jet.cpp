#include "geodesic/physics/emitters/jet.h"

namespace geodesic::internal {
namespace {

struct NoJet final : JetKind {
  static constexpr const char* kType = "none";
  static constexpr const char* kHelp = "No jet.";

  FieldTable fields() override { return {}; }
};

}  // namespace

const std::vector<JetKind::Entry>& JetKind::kinds() {
  // Each kind has one line, and the first is the default.
  // clang-format off
  static const std::vector<Entry> kKinds = {
      entry_of<NoJet>(),
      GEODESIC_KIND(ParabolicJet),
  };
  // clang-format on
  return kKinds;
}

}  // namespace geodesic::internal
