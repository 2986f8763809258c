#pragma once

#include <gmock/gmock.h>

#include <sstream>

#include "tests/support/process.hpp"
#include "tests/support/temp_folder.hpp"

namespace kirkwood::tests {

inline std::filesystem::path sample(const std::string& name) {
  return std::filesystem::path(KIRKWOOD_RELEASE) / name;
}

/// `text` must hold each line of the sample as a whole name, between spaces or punctuation.
inline void expect_names_of(const std::string& name, const std::string& text) {
  std::istringstream names(read_file(sample(name)));
  int count = 0;
  for (std::string each; std::getline(names, each); ++count) {
    EXPECT_THAT(text, testing::ContainsRegex("[^a-z_-]" + each + "[^a-z_-]")) << name;
  }
  EXPECT_GT(count, 0) << name;
}

}  // namespace kirkwood::tests
