#pragma once

#include <cstdlib>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <vector>

namespace kirkwood::tests {

/// A set of Kirkwood's programs.
struct Release {
  std::string name;
  std::filesystem::path folder;

  std::string program(const std::string& which) const { return folder / ("kirkwood-" + which); }
};

/// Today's, then the last release's, from the folder that ./run names in LAST_RELEASE_BIN.
inline std::vector<Release> releases() {
  const char* const released = std::getenv("LAST_RELEASE_BIN");
  if (released == nullptr || *released == '\0') {
    throw std::runtime_error(
        "LAST_RELEASE_BIN must name the last release's programs; ./run bench sets it");
  }
  return {{"Today's", std::filesystem::path(KIRKWOOD_SERVER_PROGRAM).parent_path()},
          {"Last release", released}};
}

}  // namespace kirkwood::tests
