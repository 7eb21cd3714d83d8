#include "warnings.h"

#include "console.h"

namespace cli {

void warn_of_unused_keys(const geodesic::Scene& scene) {
  for (const std::string& warning : scene.warnings()) print_message("warning: " + warning);
}

}  // namespace cli
