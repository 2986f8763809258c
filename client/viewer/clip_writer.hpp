#pragma once

#include <atomic>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>

#include "client/updates/driver.hpp"
#include "sim/base/result.hpp"
#include "sim/base/units.hpp"

namespace kirkwood::client {

struct Clip {
  std::filesystem::path replay;
  sim::Tick from = 0;
  sim::Tick to = 0;
  std::filesystem::path folder;       ///< Made if missing. No file in it is replaced.
  std::optional<sim::SeatId> follow;  ///< The ship that it opens on.
};

/// Saves a stretch of a replay as a replay of its own. Destroying it waits for that.
class ClipWriter final : private Pollable {
 public:
  /// `on_done` is called on the driver's thread.
  ClipWriter(Clip clip, std::unique_ptr<Driver> driver, std::function<void()> on_done);
  ~ClipWriter() override;

  /// The file, or why there is none. Null until it is done.
  const sim::Result<std::filesystem::path>* result() const { return done_ ? &*result_ : nullptr; }

 private:
  protocol::Time poll(protocol::Time now) override;
  bool write_once();

  Clip clip_;
  std::unique_ptr<Driver> driver_;
  std::function<void()> on_done_;
  std::optional<sim::Result<std::filesystem::path>> result_;
  std::atomic<bool> done_ = false;
};

}  // namespace kirkwood::client
