#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "client/frame.hpp"

namespace kirkwood::client {

enum class MenuSound : std::uint8_t { Move, Confirm };

/// The game's sound, on SDL's default device. Without one, every call does nothing. For the main
/// thread; allocates only when it is made or resumed. Starts paused.
class Sound {
 public:
  Sound();
  ~Sound();

  bool available() const;
  void set_volume(float volume);  ///< From 0 to 1.
  /// Closes the device, so that no thread runs for it. Call it every frame: it also opens the
  /// device again after it was lost.
  void set_paused(bool paused);

  /// Once per drawn frame, with the events since the last. `listeners` are the seats whose ships
  /// hear: the local ones, or the one followed in a replay. Without any, only announcements sound.
  void hear(const Frame& frame, std::span<const sim::Event> events,
            std::span<const sim::SeatId> listeners);
  /// Ends the engine's hum and all effects, on leaving a match.
  void hush();
  /// Ignored while paused.
  void play(MenuSound sound);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace kirkwood::client
