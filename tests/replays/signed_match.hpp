#pragma once

// Matches as a server records them, made offline and at full speed, with a clock of their own.

#include "protocol/autopilot/bot_controllers.hpp"
#include "protocol/secure/identity.hpp"
#include "replays/provenance/signature.hpp"
#include "replays/recorder.hpp"

namespace kirkwood::tests {

/// Its id has that byte throughout.
protocol::PlayerId player_numbered(std::uint8_t number);

/// Autopilots fly every seat, whatever the seat claims.
class SignedMatch {
 public:
  struct Options {
    std::string room = "main";
    replays::Privacy privacy;
    /// 2031-05-17, at noon.
    replays::Moment start{std::chrono::seconds(1'936'785'600)};
  };

  SignedMatch(const std::filesystem::path& folder, const protocol::Key& server_secret,
              sim::Rules rules, Options options);
  SignedMatch(const SignedMatch&) = delete;
  SignedMatch& operator=(const SignedMatch&) = delete;

  // Each takes effect in the next step.
  void seat(sim::SeatId seat, const std::string& name, std::uint8_t player,
            sim::Pilot pilot = sim::Pilot::Person);
  void command(const sim::Command& command) { commands_.push_back(command); }

  void run(sim::Tick ticks);
  /// Up to the first tick of the next results.
  void run_round();
  /// Ends the file, or without an `ending` leaves it as a crash does.
  void stop(std::optional<replays::Ending> ending);
  /// After `stop`: goes on in a linked file, signed by that server.
  void resume(const protocol::Key& server_secret);

  const sim::World& world() const { return simulation_.world(); }
  const std::vector<std::filesystem::path>& files() const { return files_; }

 private:
  void record(const protocol::Key& server_secret);

  const Options options_;
  sim::Simulation simulation_;
  autopilot::BotControllers pilots_;
  replays::RecordingOptions recording_;
  std::optional<replays::Recorder> recorder_;
  std::vector<sim::Command> commands_;
  std::vector<std::filesystem::path> files_;
};

/// Stock versus in the default arena, with rounds of that length.
sim::Rules stock_versus(sim::Count seconds, std::uint64_t seed = 1, bool teams = false);
sim::Rules stock_campaign(std::uint8_t level, std::uint64_t seed = 1);

}  // namespace kirkwood::tests
