#pragma once

// What the window holds while someone plays, whether the server is in this process or elsewhere.
// Controls go in through `steer`, and frames to draw come out of the feed.

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "client/game/platform.hpp"
#include "client/updates/feed.hpp"
#include "protocol/session/connection.hpp"
#include "server/room/settings.hpp"

namespace kirkwood::client {

/// Who plays at this screen.
struct PlayOptions {
  /// The room, a name for each seat (none to spectate), the token and the password. In a hosted
  /// game, guests need the same room and password. A local game ignores the join's spec and the
  /// key.
  protocol::SessionOptions session;
  protocol::Choices choices;  ///< Until `Game::choose` is called.
  bool autopilot = false;     ///< Bots fly the seats, and `steer` is ignored.
  /// Optional, for waking a main thread that sleeps. Called on the updating thread after `state`,
  /// `stopped` or `guests` has changed or a notice has come.
  std::function<void()> on_change;
};

struct LocalOptions {
  PlayOptions play;
  sim::MatchSpec match;
  std::vector<server::CarryOver> carry_over;  ///< By seat, from a saved campaign.
  /// From `ReplayViewer::take_over`; it replaces `match` and `carry_over`.
  std::optional<replays::Resumption> resume;
  std::optional<std::filesystem::path> record_folder;  ///< Made if missing.
  std::optional<Hosting> hosting;                      ///< Without it, no socket is opened.
};

struct RemoteOptions {
  PlayOptions play;
  HostPort server;
};

enum class GameState : std::uint8_t {
  Connecting,
  Playing,  ///< The feed has a frame. Reconnecting counts, and shows in the frame.
  Ended,    ///< See `ending`.
};

/// A match being played, as the main thread sees it. One of the platform's drivers moves the match
/// on, and never waits for the main thread. No method allocates, except to return text or when a
/// pause begins or ends.
class Game {
 public:
  /// Runs the real server in this process. Fails on a wrong level, name or number of bots, or a
  /// port that cannot be opened.
  static sim::Result<std::unique_ptr<Game>> local(LocalOptions options, Platform& platform);
  /// Returns at once; any failure ends the game with an explanation.
  static std::unique_ptr<Game> remote(const RemoteOptions& options, Platform& platform);
  /// Leaves the server, or stops the local one and completes its replay.
  ~Game();

  Feed& feed();
  /// By the clock of `Feed::fraction`.
  protocol::Time now() const;

  /// The controls of the `index`th seat; call it every frame. `held` lasts until the next call,
  /// and a press reaches a tick even if it is over before one. `turn_rad` is mouse motion since
  /// the last call, about the axes of `Input::turn`: the ship turns by that much, as fast as it
  /// can. Half a second without a call lets go of everything.
  void steer(std::size_t index, const sim::Input& held, sim::Vec3 turn_rad = {});
  /// Whose surroundings to see while spectating or out of lives; or a spectator's free camera's.
  void watch(sim::SeatId seat, std::optional<sim::Position> eye = {});
  /// Readiness, teams, the start and the vote. All but the teams hold only until the room is set up
  /// anew, so `remakes` is that of the frame that they were chosen in.
  void choose(const protocol::Choices& choices, std::uint32_t remakes = 0);
  /// Chat, or something for the room's owner. False if too many are waiting.
  bool request(const protocol::Request& request);
  /// For the `index`th seat, or for a spectator. The server may add a number to it.
  void rename(std::size_t index, std::string name);
  /// Lets go of the controls. A local game also stops, and its threads sleep, whenever it has no
  /// guests.
  void set_paused(bool paused);

  GameState state() const;
  /// While it connects to a server: why that keeps it waiting, or empty. Later, the frames say so.
  std::string wait_reason() const;
  /// Why it ended, once it has.
  protocol::Ending ending() const;
  std::string explanation() const { return ending().explanation; }
  /// Trouble that does not end play, such as a replay that cannot be written. Each comes once.
  std::optional<std::string> take_notice();
  /// Whether a pause has really stopped the clock.
  bool stopped() const;
  /// Remote clients in a hosted game, spectators included.
  std::size_t guests() const;

  /// Of a hosted game, or else 0.
  std::uint16_t port() const;
  /// What guests can type to join a hosted game, such as "192.0.2.1:7777", the likeliest first.
  const std::vector<std::string>& addresses() const;

 private:
  struct Parts;
  explicit Game(std::unique_ptr<Parts> parts);
  std::unique_ptr<Parts> parts_;
};

}  // namespace kirkwood::client
