#pragma once

// The subcommands of kirkwood-replay. Each prints its results and errors, and returns an exit code.

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "replays/cli/table.hpp"
#include "replays/results/ledger.hpp"
#include "sim/levels/match_rules.hpp"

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
  sim::MatchSpec match;
};
int run_record(const RecordRequest& request);

struct VerifyRequest {
  std::vector<std::string> paths;
  std::string simd = "best";
  std::optional<std::string> junit;
  std::optional<std::string> reference;
  std::optional<PublicKey> signer;
  std::size_t jobs = 0;  ///< 0 for one per core.
  bool run_fatal_tick = false;
  bool whole_matches = false;
  bool json = false;
};
int run_verify(const VerifyRequest& request);

struct InfoRequest {
  std::string path;
  bool json = false;
};
int run_info(const InfoRequest& request);

struct DumpRequest {
  /// Rather than one whole state.
  bool is_series() const { return from || to || every || pool || csv; }

  std::string path;
  std::optional<sim::Tick> tick;
  bool raw = false;
  bool diverged = false;
  std::optional<sim::Tick> from;
  std::optional<sim::Tick> to;
  std::optional<sim::Tick> every;
  std::optional<std::string> pool;
  bool csv = false;
};
int run_dump(const DumpRequest& request);
int run_series(const DumpRequest& request);

struct EventsRequest {
  std::string path;
  std::optional<sim::Tick> from;
  std::optional<sim::Tick> to;
  std::vector<std::size_t> kinds;  ///< Empty for all.
  Format format = Format::Text;
};
int run_events(const EventsRequest& request);

struct StatsRequest {
  std::string path;
  Format format = Format::Text;
};
int run_stats(const StatsRequest& request);

struct HighlightsRequest {
  std::string path;
  Format format = Format::Text;
};
int run_highlights(const HighlightsRequest& request);

struct StandingsRequest {
  std::vector<std::string> paths;
  StandingsFilter filter;
  std::optional<PublicKey> signer;
  bool with_private = false;
  Format format = Format::Text;
};
int run_standings(const StandingsRequest& request);

struct ListRequest {
  std::vector<std::string> paths;
  std::optional<std::string> player;
  std::optional<std::string> room;
  bool json = false;
};
int run_list(const ListRequest& request);

struct JoinRequest {
  std::vector<std::string> paths;
  std::string output;
};
int run_join(const JoinRequest& request);

struct RerecordRequest {
  std::string path;
  std::string output;
  std::string reference;  ///< Empty for none.
  bool latest_rules = false;
  bool json = false;
};
int run_rerecord(const RerecordRequest& request);

struct TestRequest {
  std::vector<std::string> paths;
  std::optional<std::string> junit;
  std::optional<std::string> save_folder;
  bool json = false;
};
int run_test(const TestRequest& request);

struct DiffRequest {
  std::array<std::string, 2> paths;
  std::string reference;  ///< Empty for none.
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
