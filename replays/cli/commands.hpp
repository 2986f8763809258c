#pragma once

// The subcommands of kirkwood-replay. Each prints its results and errors, and returns an exit code.

#include <filesystem>
#include <string>
#include <vector>

#include "replays/setup/match_choice.hpp"

namespace kirkwood::replays {

constexpr int kExitFailure = 1;
constexpr int kExitUsage = 2;

struct RecordRequest {
  std::string output;
  sim::Tick ticks = 0;
  MatchChoice match;
  sim::Count bots = 4;
};
int run_record(const RecordRequest& request);

struct VerifyRequest {
  std::vector<std::string> paths;
  std::string simd = "best";
  bool run_fatal_tick = false;
  bool json = false;
};
int run_verify(const VerifyRequest& request);

struct InfoRequest {
  std::string path;
  bool json = false;
};
int run_info(const InfoRequest& request);

}  // namespace kirkwood::replays
