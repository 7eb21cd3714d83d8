// The rules by which a key of a scene can have no effect, so that the user can be warned of it.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "geodesic/base/core/fields.h"

namespace geodesic::internal {

/// Some keys that have no effect while a condition holds.
struct UnusedKeys {
  bool applies = false;
  std::string reason;  ///< It completes the sentence "The key has no effect, because".
  /// Each stands for itself and for all that it holds, apart from the keys in `except`.
  std::vector<std::string> keys;
  std::vector<std::string> except = {};
  /// Whether a scene's file may well hold these keys for another use, such as another format of output. Then
  /// only `--set` draws the warning.
  bool is_only_for_set = false;
};

/// Returns the table, with the fields marked that its own values leave without effect.
inline FieldTable with_unused_keys(FieldTable fields, const std::vector<UnusedKeys>& rules) {
  for (const UnusedKeys& rule : rules) {
    for (Field& field : fields) {
      if (rule.applies && field.unused_because.empty() && std::ranges::count(rule.keys, field.key) > 0)
        field.unused_because = rule.reason;
    }
  }
  return fields;
}

}  // namespace geodesic::internal
