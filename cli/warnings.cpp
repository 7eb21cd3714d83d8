#include "warnings.h"

#include "console.h"
#include "geodesic/api/impl/access.h"
#include "geodesic/scene/unused_key_warnings.h"

namespace cli {

void warn_of_unused_keys(const geodesic::Scene& scene) {
  using geodesic::internal::ApiAccess;
  for (const std::string& warning : unused_key_warnings(ApiAccess::settings_of(scene)))
    print_message("warning: " + warning);
}

}  // namespace cli
