#pragma once

// The results of `verify` and `test` as JUnit XML, which CI systems display. Each file is one test
// case.

#include "replays/inspection/batch.hpp"

namespace kirkwood::replays {

/// A path that gave no replay or scenario, and why.
struct MissedPath {
  std::filesystem::path path;
  std::string message;
};

struct TestCase {
  enum class Result : std::uint8_t { Passed, Failure, Error };

  std::string name;
  double seconds = 0;
  Result result = Result::Passed;
  // Unless it passed.
  std::string type;
  std::string message;
  std::vector<std::string> lines;
};

/// A failure if it diverged, and an error if it is otherwise not ok.
TestCase test_case_of(const FileVerdict& file);
TestCase test_case_of(const MissedPath& missed);

/// The XML is well formed whatever bytes the names hold.
std::string junit_report(std::string_view class_name, std::span<const TestCase> cases);

}  // namespace kirkwood::replays
