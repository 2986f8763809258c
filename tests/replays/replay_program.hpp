#pragma once

// Running the real kirkwood-replay from a test.

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "tests/support/process.hpp"

namespace kirkwood::tests {

using Json = nlohmann::json;
using Args = std::vector<std::string>;

inline ProgramResult replay(Args args) {
  args.insert(args.begin(), KIRKWOOD_REPLAY_PROGRAM);
  return run_program(std::move(args));
}

inline Json json_from(const Args& args, int exit_code = 0) {
  const ProgramResult result = replay(args);
  EXPECT_EQ(result.exit_code, exit_code) << result.err;
  return Json::parse(result.out);
}

/// The text may be in either stdout or stderr.
inline void expect_output(const Args& args, int exit_code, const std::string& text) {
  const ProgramResult result = replay(args);
  EXPECT_EQ(result.exit_code, exit_code) << text;
  EXPECT_NE((result.out + result.err).find(text), std::string::npos) << text << '\n'
                                                                     << result.out << result.err;
}

}  // namespace kirkwood::tests
