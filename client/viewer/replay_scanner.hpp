#pragma once

// What only simulating a whole replay can tell: its kills and rounds, its players and its winner.

#include <deque>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "client/updates/driver.hpp"
#include "replays/highlights.hpp"
#include "replays/provenance/provenance.hpp"

namespace kirkwood::client {

struct ReplayMark {
  enum class Kind : std::uint8_t { Kill, RoundStart, RoundEnd };

  sim::Tick tick = 0;
  Kind kind = Kind::Kill;
  sim::SeatId seat = sim::kNoSeat;  ///< Who made the kill, or else who was lost.
  bool operator==(const ReplayMark&) const = default;
};

/// Of as much of a replay as can be played.
struct ReplaySummary {
  static constexpr std::size_t kMostMarks = 10'000;
  static constexpr std::size_t kMostPlayers = 128;

  std::vector<ReplayMark> marks;               ///< In order.
  std::vector<replays::Highlight> highlights;  ///< The best first.
  std::vector<std::string> players;  ///< People before bots, each in the order in which they came.
  /// As "Ada won", "Blue won 2 of 3 rounds" or "3 levels cleared". Empty if nothing was decided.
  std::string outcome;
  replays::Provenance provenance;
  bool is_damaged = false;    ///< Anywhere, or it does not give its recorded states.
  bool is_simulated = false;  ///< Otherwise only its checksums and signatures were checked.
};

/// Simulates replays one after another, a few milliseconds at a time. Its methods are for the main
/// thread, and none waits.
class ReplayScanner final : private Pollable {
 public:
  /// A larger world would take as long to scan as to watch, and double the memory. It is read,
  /// but not simulated.
  static constexpr sim::Count kMostAsteroids = 50'000;

  /// `on_change` is called on the driver's thread, after each replay.
  ReplayScanner(std::unique_ptr<Driver> driver, std::function<void()> on_change);
  ~ReplayScanner() override;

  /// Null until it has been scanned, which the first call asks for. Then it lasts as long as this.
  const ReplaySummary* summary_of(const std::filesystem::path& path);

 private:
  class Scan;
  protocol::Time poll(protocol::Time now) override;

  std::unique_ptr<Driver> driver_;
  std::function<void()> on_change_;
  std::mutex mutex_;
  std::map<std::filesystem::path, std::unique_ptr<ReplaySummary>> summaries_;
  std::deque<std::filesystem::path> waiting_;  ///< The first is being scanned.
  std::unique_ptr<Scan> scan_;
};

}  // namespace kirkwood::client
