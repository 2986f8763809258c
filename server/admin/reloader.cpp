#include "server/admin/reloader.hpp"

#include "server/config/key_file.hpp"
#include "server/runtime/server.hpp"
#include "sim/base/text.hpp"
#include "sim/typed/counted.hpp"
#include "sim/typed/text.hpp"

namespace kirkwood::server {
namespace {

std::vector<std::string> differing_keys(const Settings& before, const Settings& after, bool live) {
  std::vector<std::string> keys;
  for (const Setting& setting : all_settings()) {
    const std::string_view key = setting.key;
    // For a setting without a default, being given says something of its own.
    const bool differs = before.value(key) != after.value(key) ||
                         (setting.initial.empty() && before.given(key) != after.given(key));
    if (differs && setting.is_live() == live) keys.emplace_back(key);
  }
  return keys;
}

/// What a reload from `before` to `after` would take away, or nothing. A file that a failed save
/// has cut short is often valid, and cannot be told from one that was edited.
std::string lost_protection(const Configuration& before, const Configuration& after) {
  const auto is_lost = [](const std::string& old_password, const std::string& password) {
    return password != old_password && !old_password.empty() && sim::trimmed(password).empty();
  };
  if (before.settings.file_sets_something && !after.settings.file_sets_something)
    return "the config file is now empty";
  const ServerSettings& server = after.service.server;
  if (is_lost(before.service.server.password, server.password))
    return "the server would lose its password";
  for (const StandingRoom& old : before.service.server.standing_rooms) {
    const StandingRoom* room = server.standing_room(old.key);
    const std::string name = "the room " + sim::in_quotes(old.name);
    if (is_lost(old.password, room != nullptr ? room->password : ""))
      return name + " would lose its password";
    if (!old.listed && (room == nullptr || room->listed))
      return name + " would no longer be unlisted";
  }
  return {};
}

std::string listed(const char* heading, const std::vector<std::string>& words) {
  std::string text;
  for (const std::string& word : words) text += (text.empty() ? heading : ", ") + word;
  return text;
}

}  // namespace

std::string ReloadOutcome::text() const {
  return (has_config_file ? "reloaded"
                          : "the server has no config file; reloaded only its bans, its token and "
                            "any password or level files") +
         listed("; changed: ", changed) + listed("; at their next round: ", waiting_rooms) +
         listed("; only a restart changes: ", needs_restart);
}

Reloader::Reloader(const Configuration& started, ConfigurationSource source, Service& service,
                   BanList& bans, Follower follower)
    : source_(std::move(source)),
      service_(service),
      bans_(bans),
      follower_(std::move(follower)),
      started_(started.settings),
      token_file_(started.files.admin_token),
      current_(started),
      token_(started.admin_token) {}

std::string Reloader::admin_token() const {
  const std::lock_guard lock(token_mutex_);
  return token_;
}

sim::Result<std::string> Reloader::read_token() const {
  if (std::error_code unknown; !token_file_ || std::filesystem::is_fifo(*token_file_, unknown))
    return admin_token();
  const sim::Result<std::string> token = load_or_make_token(*token_file_);
  // One that could not be made at the start does not hold up reloads either.
  return token || !admin_token().empty() ? token : std::string();
}

sim::Result<ReloadOutcome> Reloader::try_reload() {
  const std::lock_guard lock(change_mutex_);
  sim::Result<Configuration> fresh = source_(current_.piped_passwords);
  if (!fresh) return fresh.error();
  if (const std::string loss = lost_protection(current_, *fresh); !loss.empty())
    return sim::Error{loss + ". If you mean that, restart the server instead"};
  sim::Result<BanList::Reading> bans = bans_.read();
  if (!bans) return bans.error();
  sim::Result<std::string> token = read_token();
  if (!token) return token.error();

  const ServerSettings& server = fresh->service.server;
  ReloadOutcome outcome{.changed = differing_keys(current_.settings, fresh->settings, true),
                        .needs_restart = differing_keys(started_, fresh->settings, false),
                        .warnings = fresh->warnings,
                        .has_config_file = fresh->settings.has_file};
  if (server.standing_rooms != current_.service.server.standing_rooms)
    outcome.changed.emplace_back("rooms");
  if (const std::size_t lifted = bans_.count_missing_from(bans->with_unsaved, wall_now());
      lifted > 0)
    outcome.warnings.push_back("lifted " + sim::counted(lifted, "ban") +
                               " that the ban file no longer has");
  const auto apply = [&](Server& running, protocol::Time /*now*/) {
    outcome.waiting_rooms = running.reload(server);
    bans_.adopt(std::move(*bans));
    running.expel_banned();
  };
  if (!service_.with_server(apply)) return sim::Error{kServerUnavailable};
  if (const std::optional<sim::Error> error = bans_.save_unsaved(wall_now()))
    outcome.warnings.push_back(error->message);
  follower_(server);
  set_log_level(fresh->log_level);
  current_ = std::move(*fresh);
  const std::lock_guard token_lock(token_mutex_);
  token_ = std::move(*token);
  return outcome;
}

sim::Result<ReloadOutcome> Reloader::reload() {
  sim::Result<ReloadOutcome> outcome = try_reload();
  last_succeeded_ = static_cast<bool>(outcome);
  if (!outcome) {
    log(LogLevel::Error, LogLine{"reload_failed", "not reloaded, and nothing has changed: " +
                                                      outcome.error().message});
    return outcome;
  }
  for (const std::string& warning : outcome->warnings) log(LogLevel::Warn, warning);
  log(outcome->needs_restart.empty() ? LogLevel::Info : LogLevel::Warn,
      LogLine{"reloaded", outcome->text()});
  return outcome;
}

void Reloader::reload_soon() {
  if (requested_.exchange(true)) return;
  thread_.post([this] {
    requested_ = false;
    try {
      static_cast<void>(reload());
    } catch (const std::bad_alloc&) {
      last_succeeded_ = false;
      log(LogLevel::Error, "not reloaded, for lack of memory");
    }
  });
}

}  // namespace kirkwood::server
