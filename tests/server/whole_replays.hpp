#pragma once

#include <gtest/gtest.h>

#include <filesystem>

#include "replays/verifier.hpp"

namespace kirkwood::tests {

/// Expects every file in the folder to verify to its end, and returns how many there are.
inline std::size_t expect_whole_replays(const std::filesystem::path& folder) {
  std::size_t files = 0;
  for (const auto& file : std::filesystem::directory_iterator(folder)) {
    const replays::Verdict verdict = replays::verify_replay(file);
    EXPECT_EQ(verdict.status, replays::VerifyStatus::Ok) << file << ": " << verdict.message;
    ++files;
  }
  return files;
}

}  // namespace kirkwood::tests
