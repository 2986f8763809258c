#pragma once

#include <cstdlib>
#include <filesystem>
#include <iostream>
#include <string>
#include <vector>

namespace kirkwood::tests {

/// A set of Kirkwood's programs.
struct Release {
  std::string name;
  std::filesystem::path folder;

  std::string program(const std::string& which) const { return folder / ("kirkwood-" + which); }
};

/// Today's, then release 1's if the variable RELEASE_1_BIN names their folder, as ./run has it do.
inline std::vector<Release> releases() {
  std::vector<Release> list{
      {"Today's", std::filesystem::path(KIRKWOOD_SERVER_PROGRAM).parent_path()}};
  const char* const released = std::getenv("RELEASE_1_BIN");
  if (released != nullptr && *released != '\0') {
    list.push_back({"Release 1", released});
  } else {
    std::cerr << "Release 1 is left out: RELEASE_1_BIN is not set.\n";
  }
  return list;
}

}  // namespace kirkwood::tests
