#pragma once

// These tests run real threads on the real clock, so they wait for outcomes rather than for times.

#include <sys/resource.h>

#include <thread>

#include "client/desktop/desktop_platform.hpp"
#include "client/game/game.hpp"
#include "sim/os/clock.hpp"

namespace kirkwood::tests {

inline client::DesktopPlatform desktop;

/// Acts as a main thread: refreshes the feed until `done` holds of its frame, for up to 8 seconds.
inline bool watch_until(client::Feed& feed, sim::FunctionRef<bool(const client::Frame&)> done) {
  const protocol::Time limit = os::steady_now() + std::chrono::seconds(8);
  while (os::steady_now() < limit) {
    if (const client::Frame* frame = feed.refresh(); frame != nullptr && done(*frame)) return true;
    std::this_thread::sleep_for(std::chrono::milliseconds(3));
  }
  return false;
}

inline bool watch_ticks(client::Feed& feed, sim::Tick ticks) {
  if (!watch_until(feed, [](const client::Frame&) { return true; })) return false;
  const sim::Tick end = feed.frame()->view.tick + ticks;
  return watch_until(feed, [&](const client::Frame& frame) { return frame.view.tick >= end; });
}

/// How often the process's other threads wake while this one sleeps for `time`.
inline long wakings_during(protocol::Time time) {
  const auto count = [] {
    rusage all{};
    rusage own{};
    getrusage(RUSAGE_SELF, &all);
    getrusage(RUSAGE_THREAD, &own);
    return all.ru_nvcsw - own.ru_nvcsw;
  };
  std::this_thread::sleep_for(std::chrono::milliseconds(300));  // for them to fall asleep
  const long before = count();
  std::this_thread::sleep_for(time);
  return count() - before;
}

inline std::vector<std::filesystem::path> files_in(const std::filesystem::path& folder) {
  return {std::filesystem::directory_iterator(folder), std::filesystem::directory_iterator()};
}

}  // namespace kirkwood::tests
