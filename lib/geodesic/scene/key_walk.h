// Visits every key of a scene, within lists of objects too.
#pragma once

#include <functional>
#include <string>

#include "geodesic/base/core/section.h"
#include "geodesic/scene/document.h"
#include "geodesic/scene/sections.h"

namespace geodesic::internal {

using KeyVisitor = std::function<void(const std::string& path, const Field& field)>;

/// Calls `visit` for each key of the section at `path`, and for each key of the items of its lists.
inline void for_each_key(const Section& section, const std::string& path, const KeyVisitor& visit) {
  for (const Field& field : section.current_fields()) {
    const std::string at = path_to(path, field.key);
    visit(at, field);
    for (std::size_t i = 0; field.items && i < field.items->size(); ++i)
      for_each_key(field.items->at(i), path_to(at, std::to_string(i)), visit);
  }
}

inline void for_each_key(SceneSettings scene, const KeyVisitor& visit) {
  for (const Section& section : sections_of(scene)) for_each_key(section, section.key, visit);
}

}  // namespace geodesic::internal
