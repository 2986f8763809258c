#pragma once

// Watching a replay. The viewer simulates the recorded inputs again, and seeks by loading the
// keyframe before the wanted tick and stepping on from there.

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "client/updates/driver.hpp"
#include "client/updates/feed.hpp"
#include "replays/file/byte_source.hpp"
#include "replays/resumption.hpp"

namespace kirkwood::client {

class ReplayPlayer;

/// Plays a replay into a feed, whose frames have no seats. Its driver has nothing to do while it is
/// paused. All methods are for the main thread, and none waits for the driver.
class ReplayViewer {
 public:
  static constexpr float kSlowest = 1.0F / 16;
  static constexpr float kFastest = 16;

  /// Starts playing from the first tick. Fails if nothing in the file can be played.
  /// `on_change` is optional, for waking a main thread that sleeps: the updating thread calls it
  /// after each frame that it publishes while paused.
  static sim::Result<std::unique_ptr<ReplayViewer>> open(const std::filesystem::path& path,
                                                         std::unique_ptr<Driver> driver,
                                                         std::function<void()> on_change = {});
  /// The same from any bytes. Errors call them by `name`.
  static sim::Result<std::unique_ptr<ReplayViewer>> open(const std::filesystem::path& name,
                                                         std::unique_ptr<replays::ByteSource> bytes,
                                                         std::unique_ptr<Driver> driver,
                                                         std::function<void()> on_change = {});
  ~ReplayViewer();

  /// The tick on show is its frame's.
  Feed& feed();
  /// By the clock of `Feed::fraction`.
  protocol::Time now() const;

  /// The ends of the timeline. The last moves back if damage is found.
  sim::Tick first_tick() const;
  sim::Tick last_tick() const;
  /// The seat that the file asks to be followed, as a clip does. None for most.
  sim::SeatId first_seat() const;

  /// It pauses by itself at the end, and playing from there starts again.
  void set_paused(bool paused);
  bool paused() const;
  /// Clamped to the range above.
  void set_speed(float speed);
  float speed() const;
  /// Clamped to the timeline. A newer seek replaces one that is under way.
  void seek(sim::Tick tick);
  /// Pauses, and moves by that many ticks either way from `target_tick`.
  void step(std::int64_t ticks);
  /// Where a seek is heading, or else the current tick: the place for the timeline's handle.
  sim::Tick target_tick() const;
  bool seeking() const;

  /// Frames hold what is in view of that seat's ship, or of where it last was. At first they
  /// follow the lowest seat that is taken.
  void follow(sim::SeatId seat);
  /// Frames hold what is in view of a free camera.
  void look_from(sim::Position eye);

  /// Whether every tick that has been played, or passed on the way to another, was as recorded.
  bool verified() const;
  /// Says that the file is cut short or damaged; what is intact still plays. Each comes once.
  std::optional<std::string> take_notice();

  /// Pauses, and asks for the match at the frame on show (tick 1 at the earliest), to be played on
  /// as `LocalOptions::resume`. `seat` goes to the player with that token, and bots take the
  /// others.
  void take_over(sim::SeatId seat, const sim::TokenHash& token);
  /// The answer to `take_over`, once, as soon as there is one.
  std::optional<sim::Result<replays::Resumption>> take_match();

 private:
  explicit ReplayViewer(std::unique_ptr<ReplayPlayer> player);
  std::unique_ptr<ReplayPlayer> player_;
};

}  // namespace kirkwood::client
