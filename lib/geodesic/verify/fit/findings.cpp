#include "geodesic/verify/fit/findings.h"

#include "geodesic/verify/diff/summary.h"

namespace geodesic::internal {

void Findings::set(const std::string& assignment) {
  const std::string start = assignment.substr(0, assignment.find('=') + 1);
  std::erase_if(sets, [&](const std::string& earlier) { return earlier.starts_with(start); });
  sets.push_back(assignment);
}

void Findings::add(const std::string& type, const std::string& text,
                   const std::vector<std::string>& assignments) {
  causes.push_back({type, assignments.empty() ? text : text + " (" + describe_sets(assignments) + ')'});
  for (const std::string& assignment : assignments) set(assignment);
}

}  // namespace geodesic::internal
