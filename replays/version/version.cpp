#include "replays/version/version.hpp"

#include "sim/base/units.hpp"

namespace kirkwood::replays {

std::string version_line(std::string_view program) {
  return std::string(program) + " " + std::string(release_version()) + " (commit " +
         std::string(release_commit()) + ", rules " + std::to_string(sim::kRulesVersion) +
         ", replay format " + std::to_string(kFormatVersion) + ")";
}

}  // namespace kirkwood::replays
