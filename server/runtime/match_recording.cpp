#include "server/runtime/match_recording.hpp"

#include <algorithm>

#include "server/log.hpp"

namespace kirkwood::server {
namespace {

using replays::RecordingNote;

void report(const std::string& room, const RecordingNote& note, Counters& counters) {
  const bool failed = note.kind == RecordingNote::Kind::Failed;
  if (failed) ++counters.recording_errors;
  log(failed ? LogLevel::Error : LogLevel::Info, [&] {
    const std::string subject = about_room(room);
    if (failed)
      return LogLine{"recording_failed", subject + "recording interrupted: " + note.message, room};
    const bool opened = note.kind == RecordingNote::Kind::Opened;
    return LogLine{opened ? "recording_started" : "recording_finished",
                   subject + (opened ? "recording to " : "finished ") + note.path.string(), room};
  });
}

}  // namespace

std::optional<replays::RecordingOptions> recording_for(const ServerSettings& settings,
                                                       const MatchPlan& plan,
                                                       const std::shared_ptr<SavedMatch>& match,
                                                       const std::shared_ptr<NewestReplay>& newest,
                                                       const Facilities& facilities) {
  if (!settings.record_folder) return std::nullopt;
  const auto on_note = [room = plan.name, match, newest, &counters = facilities.counters,
                        pass_on = facilities.recording.on_note](const RecordingNote& note) {
    if (note.kind != RecordingNote::Kind::RoundEnded) report(room, note, counters);
    if (pass_on) pass_on(note);
    if (note.kind != RecordingNote::Kind::Opened) return;
    if (match) match->recording_to(note.path);
    newest->set(note.path.filename().string());
  };
  replays::RecordingOptions options{.folder = *settings.record_folder,
                                    .room = plan.name,
                                    .on_note = on_note,
                                    .compressor = facilities.archive.compressor()};
  if (facilities.recording.make_signer) options.signer = facilities.recording.make_signer();
  if (settings.record_max_bytes > 0) {
    // Only finished files are deleted, so a room that never empties must finish some.
    options.max_file_bytes = std::clamp<std::uint64_t>(
        settings.record_max_bytes / (2 * settings.max_rooms), 1 << 20, options.max_file_bytes);
  }
  return options;
}

}  // namespace kirkwood::server
