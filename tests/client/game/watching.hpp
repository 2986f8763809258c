#pragma once

// These tests run real threads on the real clock, so they wait for outcomes rather than for times.

#include <sys/resource.h>

#include <thread>

#include "client/desktop/desktop_platform.hpp"
#include "client/game/game.hpp"
#include "sim/os/clock.hpp"
#include "tests/support/eventually.hpp"

namespace kirkwood::tests {

inline client::DesktopPlatform desktop;

/// Acts as a main thread: refreshes the feed until `done` holds of its frame.
inline bool watch_until(client::Feed& feed, sim::FunctionRef<bool(const client::Frame&)> done) {
  const auto watch = [&] {
    const client::Frame* frame = feed.refresh();
    return frame != nullptr && done(*frame);
  };
  return eventually(watch, {.longest_pause = std::chrono::milliseconds(3)});
}

inline bool watch_ticks(client::Feed& feed, sim::Tick ticks) {
  if (!watch_until(feed, [](const client::Frame&) { return true; })) return false;
  const sim::Tick end = feed.frame()->view.tick + ticks;
  return watch_until(feed, [&](const client::Frame& frame) { return frame.view.tick >= end; });
}

/// How often the process's other threads wake in `time`, once they have come to rest.
inline long wakings_during(protocol::Time time) {
  const auto count = [] {
    rusage all{};
    rusage own{};
    getrusage(RUSAGE_SELF, &all);
    getrusage(RUSAGE_THREAD, &own);
    return all.ru_nvcsw - own.ru_nvcsw;
  };
  const auto count_for = [&](protocol::Time window) {
    const long before = count();
    std::this_thread::sleep_for(window);
    return count() - before;
  };
  eventually([&] { return count_for(std::chrono::milliseconds(300)) == 0; });
  return count_for(time);
}

inline std::vector<std::filesystem::path> files_in(const std::filesystem::path& folder) {
  return {std::filesystem::directory_iterator(folder), std::filesystem::directory_iterator()};
}

}  // namespace kirkwood::tests
