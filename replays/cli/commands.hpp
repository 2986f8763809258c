#pragma once

// The subcommands of kirkwood-replay. Each prints its results and errors, and returns an exit code.

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "sim/levels/match_choice.hpp"

namespace kirkwood::replays {

constexpr int kExitFailure = 1;
constexpr int kExitUsage = 2;

/// The lower of two exit codes, not counting 0.
constexpr int lowest_failure(int a, int b) {
  return a == 0 || (b != 0 && b < a) ? b : a;
}

struct RecordRequest {
  std::string output;
  sim::Tick ticks = 0;
  sim::MatchChoice match;
  sim::Count bots = 4;
};
int run_record(const RecordRequest& request);

struct VerifyRequest {
  std::vector<std::string> paths;
  std::string simd = "best";
  std::optional<std::string> junit;
  std::optional<std::string> reference;
  std::size_t jobs = 0;  ///< 0 for one per core.
  bool run_fatal_tick = false;
  bool json = false;
};
int run_verify(const VerifyRequest& request);

struct InfoRequest {
  std::string path;
  bool json = false;
};
int run_info(const InfoRequest& request);

struct DumpRequest {
  std::string path;
  sim::Tick tick = 0;
  bool raw = false;
};
int run_dump(const DumpRequest& request);

struct DiffRequest {
  std::array<std::string, 2> paths;
  bool json = false;
};
int run_diff(const DiffRequest& request);

struct CutRequest {
  std::string path;
  sim::Tick from = 0;
  sim::Tick to = 0;
  std::string output;
};
int run_cut(const CutRequest& request);

}  // namespace kirkwood::replays
