#include "replays/offline_recording.hpp"

#include <limits>

namespace kirkwood::replays {

OfflineRecording::OfflineRecording(const sim::World& world, const std::filesystem::path& file,
                                   const Header& model)
    : world_(world),
      recorder_(world, {.file = file,
                        .room = model.room,
                        .on_note =
                            [this](const RecordingNote& note) {
                              if (note.kind == RecordingNote::Kind::Opened)
                                unfinished_.push_back(note.path);
                              if (note.kind == RecordingNote::Kind::Failed) failure_ = note.message;
                            },
                        .max_file_bytes = std::numeric_limits<std::uint64_t>::max(),
                        .privacy = model.privacy,
                        .is_altered = model.is_altered,
                        .follow = model.follow}) {}

OfflineRecording::~OfflineRecording() {
  std::error_code ignored;
  for (const std::filesystem::path& path : unfinished_) std::filesystem::remove(path, ignored);
}

// After a failure the recorder is left alone, or it would start a linked file.
void OfflineRecording::before_step(const sim::TickInput& input) {
  if (failure_.empty()) recorder_.before_step(world_, input);
}

void OfflineRecording::after_step() {
  if (!failure_.empty()) return;
  recorder_.after_step(world_);
  recorder_.pump();
}

std::optional<RecordingFailure> OfflineRecording::finish() {
  if (failure_.empty()) {
    recorder_.finish(world_, Ending::Offline);
    recorder_.pump();
  }
  if (!failure_.empty()) return RecordingFailure{.writing = failure_};
  unfinished_.clear();
  return std::nullopt;
}

}  // namespace kirkwood::replays
