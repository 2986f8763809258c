#pragma once

// The limits that `output_of` sets a child process, for each system's own file.

#include <chrono>
#include <string>

#include "sim/base/result.hpp"

namespace kirkwood::os {

struct Deadline {
  using Clock = std::chrono::steady_clock;

  std::chrono::minutes limit;
  Clock::time_point time = Clock::now() + limit;

  bool has_passed() const { return Clock::now() >= time; }
  sim::Error missed() const { return {"took over " + std::to_string(limit.count()) + " minutes"}; }
};

inline sim::Error too_much_output(std::size_t max_bytes) {
  return {"wrote more than " + std::to_string(max_bytes) + " bytes"};
}

}  // namespace kirkwood::os
