#pragma once

#include "replays/file/fault.hpp"
#include "replays/recorder.hpp"

namespace kirkwood::replays {

/// Why a tool made no replay: one of the two is set.
struct RecordingFailure {
  std::optional<Fault> reading;
  std::string writing;
};

/// A replay that a tool writes as it simulates. It overwrites nothing, and leaves no file unless
/// `finish` succeeds.
class OfflineRecording {
 public:
  /// Of the `model`, it takes the room, the privacy, `is_altered` and `follow`. It is never signed.
  OfflineRecording(const sim::World& world, const std::filesystem::path& file, const Header& model);
  ~OfflineRecording();

  // After a failed write these do nothing.
  void before_step(const sim::TickInput& input);
  void after_step();

  /// The cause, if any write failed.
  [[nodiscard]] std::optional<RecordingFailure> finish();

 private:
  const sim::World& world_;
  std::string failure_;
  std::vector<std::filesystem::path> unfinished_;
  Recorder recorder_;
};

}  // namespace kirkwood::replays
