#include "server/host/room_plans.hpp"

#include <algorithm>

#include "server/log.hpp"
#include "server/names.hpp"

namespace kirkwood::server {
namespace {

using replays::RecordingNote;

void report(const std::string& room, const RecordingNote& note, Counters& counters) {
  const bool failed = note.kind == RecordingNote::Kind::Failed;
  if (failed) ++counters.recording_errors;
  log(failed ? LogLevel::Error : LogLevel::Info, [&] {
    const std::string subject = "room " + sim::in_quotes(room) + ": ";
    if (failed) return subject + "recording interrupted: " + note.message;
    const bool opened = note.kind == RecordingNote::Kind::Opened;
    return subject + (opened ? "recording to " : "finished ") + note.path.string();
  });
}

std::optional<replays::RecordingOptions> recording_for(const HostSettings& settings,
                                                       const std::string& room,
                                                       const std::shared_ptr<SavedMatch>& match,
                                                       Counters& counters) {
  if (!settings.record_folder) return std::nullopt;
  const auto on_note = [room, match, &counters](const RecordingNote& note) {
    report(room, note, counters);
    if (match && note.kind == RecordingNote::Kind::Opened) match->recording_to(note.path);
  };
  replays::RecordingOptions options{
      .folder = *settings.record_folder, .room = room, .on_note = on_note};
  if (settings.record_max_bytes > 0) {
    // Only finished files are deleted, so a room that never empties must finish some.
    options.max_file_bytes = std::clamp<std::uint64_t>(
        settings.record_max_bytes / (2 * settings.max_rooms), 1 << 20, options.max_file_bytes);
  }
  return options;
}

}  // namespace

sim::Result<RoomPlan> plan_new_room(const HostSettings& settings, const protocol::JoinRequest& join,
                                    Counters& counters) {
  const protocol::RoomWish& wish = join.wish;
  RoomPlan plan{.name = std::string(trimmed_name(join.room)),
                .rules = settings.rules,
                .bots = wish.bots ? *wish.bots : settings.bots,
                .snapshot_rate_hz = settings.snapshot_rate_hz,
                .carry_over = settings.carry_over};
  const sim::Count most_bots =
      std::min(std::max(settings.bots, settings.max_bots), sim::kMaxSeats - settings.max_players);
  if (plan.bots > most_bots) {
    return sim::Error{"a room here has at most " + std::to_string(most_bots) + " bots"};
  }
  plan.rules.seats = settings.max_players + plan.bots;
  if (wish.level || wish.mode.value_or(plan.rules.mode) != plan.rules.mode) {
    // Only ever a number, so that a client cannot name a file.
    sim::Result<sim::Rules> chosen =
        sim::rules_for({.mode = wish.mode.value_or(plan.rules.mode),
                        .level = wish.level ? std::to_string(*wish.level) : "",
                        .seed = plan.rules.seed,
                        .options = plan.rules.options},
                       plan.rules.seats);
    if (!chosen) return chosen.error();
    plan.rules = std::move(*chosen);
  }
  if (!settings.fixed_seed) plan.rules.seed = protocol::random_u32();
  plan.recording = recording_for(settings, plan.name, nullptr, counters);
  return plan;
}

RoomPlan plan_resumed_room(const HostSettings& settings, const std::shared_ptr<SavedMatch>& match,
                           Counters& counters) {
  return {.name = match->room(),
          .rules = match->rules(),
          .bots = settings.bots,
          .snapshot_rate_hz = settings.snapshot_rate_hz,
          .recording = recording_for(settings, match->room(), match, counters)};
}

}  // namespace kirkwood::server
