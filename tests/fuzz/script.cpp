#include "tests/fuzz/script.hpp"

#include <algorithm>

namespace kirkwood::tests {
namespace {

constexpr std::array<std::uint8_t, 4> kStepMarker = {0xF5, 'S', 'T', 'P'};
constexpr std::size_t kMaxSteps = 64;

}  // namespace

std::vector<Step> read_script(protocol::Bytes input) {
  std::vector<Step> steps;
  while (!input.empty() && steps.size() < kMaxSteps) {
    const std::uint8_t control = input[0];
    input = input.subspan(1);
    const auto marker =
        std::search(input.begin(), input.end(), kStepMarker.begin(), kStepMarker.end());
    steps.push_back({static_cast<Route>(control & 3), (control & 4) != 0,
                     static_cast<std::uint8_t>(control >> 3 & 7), Packet(input.begin(), marker)});
    input = input.subspan(std::min(input.size(), steps.back().bytes.size() + kStepMarker.size()));
  }
  return steps;
}

Packet write_script(const std::vector<Step>& steps) {
  Packet script;
  for (const Step& step : steps) {
    script.push_back(static_cast<int>(step.route) | (step.moved ? 4 : 0) | step.wait << 3);
    script.insert(script.end(), step.bytes.begin(), step.bytes.end());
    script.insert(script.end(), kStepMarker.begin(), kStepMarker.end());
  }
  return script;
}

}  // namespace kirkwood::tests
