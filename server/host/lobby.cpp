#include "server/host/lobby.hpp"

#include <algorithm>

#include "server/log.hpp"

namespace kirkwood::server {

using protocol::Reason;

Lobby::Lobby(const HostSettings& settings, const Facilities& facilities, AddressLimits& limits)
    : settings_(settings), facilities_(facilities), limits_(limits) {
  for (const Resumption& match : settings.resumed) {
    RoomPlan plan{.name = match.room,
                  .rules = match.rules,
                  .bots = settings.bots,
                  .snapshot_rate_hz = settings.snapshot_rate_hz,
                  .state = match.state};
    if (settings.record_folder) {
      plan.recording = recording_for(match.room, *settings.record_folder);
      plan.recording->resumes = match.link;
    }
    open(std::move(plan), nullptr);
  }
}

sim::Result<RoomPlan> Lobby::plan_for(const protocol::JoinRequest& join) const {
  const protocol::RoomWish& wish = join.wish;
  RoomPlan plan{.name = join.room,
                .rules = settings_.rules,
                .bots = wish.bots ? *wish.bots : settings_.bots,
                .snapshot_rate_hz = settings_.snapshot_rate_hz,
                .carry_over = settings_.carry_over};
  const sim::Count most_bots = std::min(std::max(settings_.bots, settings_.max_bots),
                                        sim::kMaxSeats - settings_.max_players);
  if (plan.bots > most_bots) {
    return sim::Error{"a room here has at most " + std::to_string(most_bots) + " bots"};
  }
  plan.rules.seats = settings_.max_players + plan.bots;
  if (wish.level || wish.mode.value_or(plan.rules.mode) != plan.rules.mode) {
    // Only ever a number, so that a client cannot name a file.
    sim::Result<sim::Rules> chosen =
        replays::rules_for({.mode = wish.mode.value_or(plan.rules.mode),
                            .level = wish.level ? std::to_string(*wish.level) : "",
                            .seed = plan.rules.seed},
                           plan.rules.seats);
    if (!chosen) return chosen.error();
    plan.rules = std::move(*chosen);
  }
  if (!settings_.fixed_seed) plan.rules.seed = protocol::random_u32();
  if (settings_.record_folder) plan.recording = recording_for(join.room, *settings_.record_folder);
  return plan;
}

replays::RecordingOptions Lobby::recording_for(const std::string& name,
                                               const std::filesystem::path& folder) const {
  const auto on_note = [name,
                        &counters = facilities_.counters](const replays::RecordingNote& note) {
    using Kind = replays::RecordingNote::Kind;
    const std::string subject = "room " + sim::in_quotes(name) + ": ";
    const std::string path = note.path.string();
    if (note.kind == Kind::Opened) log(LogLevel::Info, subject + "recording to " + path);
    if (note.kind == Kind::Closed) log(LogLevel::Info, subject + "finished " + path);
    if (note.kind == Kind::Failed) {
      ++counters.recording_errors;
      log(LogLevel::Error, subject + "recording interrupted: " + note.message);
    }
  };
  replays::RecordingOptions options{.folder = folder, .room = name, .on_note = on_note};
  if (settings_.record_max_bytes > 0) {
    // Only finished files are deleted, so a room that never empties must finish some.
    options.max_file_bytes = std::clamp<std::uint64_t>(
        settings_.record_max_bytes / (2 * settings_.max_rooms), 1 << 20, options.max_file_bytes);
  }
  return options;
}

std::size_t Lobby::least_busy_worker() const {
  std::vector<std::size_t> loads(facilities_.workers.size());
  for (const auto& [name, entry] : rooms_) ++loads[entry.worker];
  return std::min_element(loads.begin(), loads.end()) - loads.begin();
}

void Lobby::open(RoomPlan plan, AddressLimits::Usage* maker) {
  const std::string name = plan.name;
  log(LogLevel::Info, "room " + sim::in_quotes(name) +
                          (plan.state.empty() ? ": opened" : ": resumed") + " for " +
                          std::string(sim::mode_name(plan.rules.mode)) + " with seed " +
                          std::to_string(plan.rules.seed));
  // A closed room's recorder waits for the disk, so they would pile up while that is stalled.
  if (plan.recording && facilities_.archive.size() > settings_.max_rooms + rooms_.size()) {
    plan.recording.reset();
    ++facilities_.counters.recording_errors;
    log(LogLevel::Error,
        "room " + sim::in_quotes(name) + ": not recorded, because the disk is behind");
  }
  const auto make = [&transport = facilities_.transport](RoomPlan made_from) {
    return std::make_shared<Room>(std::move(made_from), transport);
  };
  rooms_.emplace(name, Entry{.making = std::async(facilities_.room_making, make, std::move(plan)),
                             .worker = least_busy_worker(),
                             .maker = maker});
}

std::optional<Rejection> Lobby::enter(const protocol::JoinRequest& join, AddressLimits::Usage& from,
                                      protocol::Time now) {
  if (!rooms_.contains(join.room)) {
    if (size() >= settings_.max_rooms) return Rejection{Reason::Full, "it can open no more rooms"};
    sim::Result<RoomPlan> plan = plan_for(join);
    if (!plan) return Rejection{Reason::BadRequest, plan.error().message};
    if (!limits_.allow_room(from, now)) {
      return Rejection{Reason::TooManyAttempts, "it has made too many rooms"};
    }
    ++from.rooms;
    open(std::move(*plan), &from);
  }
  ++rooms_.at(join.room).visitors;
  return std::nullopt;
}

void Lobby::leave(const std::string& name) {
  // At a shutdown, rooms close with their visitors still in them.
  if (const auto found = rooms_.find(name); found != rooms_.end()) --found->second.visitors;
}

Room* Lobby::find(const std::string& name) {
  const auto found = rooms_.find(name);
  if (found == rooms_.end()) return nullptr;
  Entry& entry = found->second;
  if (entry.making.valid() &&
      entry.making.wait_for(std::chrono::seconds(0)) != std::future_status::timeout) {
    entry.room = entry.making.get();
    if (entry.room->recorder()) facilities_.archive.add(entry.room->recorder());
    facilities_.workers[entry.worker]->add(entry.room);
  }
  return entry.room.get();
}

std::vector<RoomStatus> Lobby::statuses() const {
  std::vector<RoomStatus> statuses;
  for (const auto& [name, entry] : rooms_) {
    if (entry.room != nullptr) statuses.push_back(entry.room->status());
  }
  return statuses;
}

void Lobby::tidy(bool close_all, protocol::Time now) {
  std::erase_if(closing_, [](const std::shared_ptr<Room>& room) { return room->finished(); });
  for (auto each = rooms_.begin(); each != rooms_.end();) {
    Room* room = find(each->first);
    Entry& entry = each->second;
    if (room != nullptr && !entry.running_since) entry.running_since = now;
    // A resumed match waits for the server's first visitor, even if it has no seats to hold.
    const bool awaited = entry.maker == nullptr && facilities_.counters.joins == 0 &&
                         now - entry.running_since.value_or(now) < protocol::kSeatHold;
    if (room == nullptr || (!close_all && (entry.visitors > 0 || awaited || room->has_players()))) {
      ++each;
      continue;
    }
    log(LogLevel::Info, "room " + sim::in_quotes(room->name()) + ": closed");
    room->close(shutdown_reason());
    closing_.push_back(entry.room);
    if (entry.maker != nullptr) --entry.maker->rooms;
    each = rooms_.erase(each);
  }
}

}  // namespace kirkwood::server
