#include "server/admin/ban_actions.hpp"

#include "server/admin/ban_file.hpp"
#include "server/admin/typed_fields.hpp"
#include "server/runtime/server.hpp"
#include "sim/typed/counted.hpp"

namespace kirkwood::server {
namespace {

using Bans = BanList::Bans;
using BanTest = std::function<bool(const Ban&)>;

void describe(const Ban& ban, LogLine& line) {
  line.player = ban.name;
  line.id = ban.id;
  line.address = ban.range ? range_text(*ban.range) : "";
  line.reason = ban.reason;
  line.player_id = ban.player ? ban.player->text() : "";
}

Ban ban_of(const VisitRecord& visit) {
  return {.range = range_of_visitor(visit.ip),
          .player = visit.player,
          .token = visit.token,
          .id = visit.id,
          .name = visit.name};
}

/// Whom it covers.
std::string target_text(const Ban& ban) {
  std::string who;
  if (ban.id || ban.player || ban.token)
    who = described(ban.name, ban.id       ? std::to_string(*ban.id)
                              : ban.player ? ban.player->text()
                                           : "by token");
  if (!ban.range) return who;
  return (who.empty() ? "" : who + " and ") + (ban.newcomers_after ? "newcomers from " : "") +
         range_text(*ban.range);
}

std::string term_text(const Ban& ban) {
  return (ban.until ? " until " + time_text(*ban.until) : " for good") +
         (ban.reason.empty() ? "" : " (" + ban.reason + ')');
}

/// `ban` replaces those of the same target, unless one lasts longer. Then that one is returned.
std::optional<Ban> add_unless_shorter(Ban ban, Bans& bans) {
  const auto is_same = [&](const Ban& old) { return old.has_target_of(ban); };
  for (const Ban& old : bans) {
    if (!is_same(old)) continue;
    if (old.end() > ban.end()) return old;
    ban.newcomers_after = std::min(ban.newcomers_after, old.newcomers_after);
  }
  std::erase_if(bans, is_same);
  bans.push_back(std::move(ban));
  return std::nullopt;
}

/// Tests for the entries that `target` may mean. The first that any entry passes is the one.
std::vector<BanTest> meanings_of(const std::string& target) {
  if (const auto player = typed_player_id(target))
    return {[=](const Ban& ban) { return ban.player == player; }};
  if (const auto id = typed_id(target)) return {[=](const Ban& ban) { return ban.id == id; }};
  const std::optional<Network> range = typed_range(target);
  if (!range)
    return {[name = sim::typed_word(target)](const Ban& ban) { return entry_name(ban) == name; }};
  const Network visitor = range->prefix_bits == 128 ? range_of_visitor(range->ip) : *range;
  const auto is_of_address = [](const Ban& ban) { return !ban.player && !ban.token; };
  return {[=](const Ban& ban) { return ban.range == range && is_of_address(ban); },
          [=](const Ban& ban) { return ban.range == visitor && is_of_address(ban); },
          [=](const Ban& ban) { return ban.range == range || ban.range == visitor; }};
}

Bans take_named(const std::string& target, Bans& bans) {
  Bans named;
  for (const BanTest& is_named : meanings_of(target)) {
    std::ranges::copy_if(bans, std::back_inserter(named), is_named);
    if (std::erase_if(bans, is_named) > 0) break;
  }
  return named;
}

/// Whom that ban was for, as one whom the server knows.
Suspect suspect_of(const Ban& ban) {
  return {ban.range.value_or(Network()).ip,
          Suspect::Player{ban.player.value_or(protocol::PlayerId()),
                          ban.token.value_or(sim::TokenHash()),
                          ban.player ? std::optional(WallTime::min()) : std::nullopt}};
}

ActionOutcome unsaved(const std::string& what_was_done, const std::string& cause) {
  return {507, "not saved, so this lasts only until the server stops: " + what_was_done +
                   ". Mend the cause and run `admin reload`, which saves it: " + cause};
}

}  // namespace

std::string entry_name(const Ban& ban) {
  const std::string contents = entry_text(ban);
  return "ban-" +
         protocol::key_text(protocol::hmac_sha256(protocol::Key(), protocol::bytes_of(contents)))
             .substr(0, 10);
}

sim::Result<Ban, ActionOutcome> BanActions::ban_for(const std::string& target,
                                                    std::vector<std::string>& warnings) {
  const std::optional<std::uint32_t> id = typed_id(target);
  const std::optional<protocol::PlayerId> player = typed_player_id(target);
  if (!id && !player) {
    const sim::Result<Network> range = range_to_ban(target);
    if (!range) return ActionOutcome{400, range.error().message};
    return Ban{.range = *range};
  }

  std::vector<PlayerStatus> players;
  bool is_known = false;
  const auto look = [&](Server& server, protocol::Time /*now*/) {
    players = server.players();
    is_known = player && server.knows(*player);
  };
  if (!service_.with_server(look)) return ActionOutcome::stuck();
  for (const PlayerStatus& each : players) {
    if (each.id == id || each.player_id == player)
      return ban_of({each.id, each.player_id, each.token.value(), each.name, each.room, each.ip});
  }

  const auto [visits, failure] = visits_.find_newest({.id = id, .player = player});
  if (!visits.empty()) return ban_of(visits.front());
  if (failure && id)
    return ActionOutcome{503, "cannot look up the id " + sim::shown(target) +
                                  ", so ban the player_id that the log gives: " + failure->message};
  if (!failure && !is_known)
    return ActionOutcome{404, "no player has the id " + sim::shown(target) +
                                  "; `admin seen` lists those of the last 7 days"};
  warnings.push_back("the ban covers no address, since " +
                     (failure ? "theirs cannot be looked up: " + failure->message
                              : "they have not been on for 7 days"));
  return Ban{.player = player};
}

ActionOutcome BanActions::ban(const AdminFields& fields, LogLine& line) {
  const sim::Result<std::string> reason = text_field(fields, "reason", kMaxReasonBytes);
  if (!reason) return {400, reason.error().message};
  std::vector<std::string> warnings;
  sim::Result<Ban, ActionOutcome> ban = ban_for(fields.at("target"), warnings);
  if (!ban) return ban.error();
  const WallTime now = wall_now();
  ban->reason = *reason;
  if (ban->player && ban->range) ban->newcomers_after = now;
  if (fields.contains("for")) {
    const sim::Result<std::chrono::seconds> duration = typed_duration(fields.at("for"));
    if (!duration) return {400, duration.error().message};
    ban->until = now + *duration + std::chrono::seconds(1);  // `now` is rounded down
  }
  std::optional<Ban> longer;
  const std::lock_guard lock(change_mutex_);
  const sim::Result<std::string> unsaved_cause = bans_.change(now, [&](Bans& bans) {
    longer = add_unless_shorter(*ban, bans);
    return std::nullopt;
  });
  if (!unsaved_cause) return {409, unsaved_cause.error().message};
  describe(longer.value_or(*ban), line);
  std::vector<PlayerStatus> removed;
  const bool has_expelled = service_.with_server(
      [&](Server& server, protocol::Time /*now*/) { removed = server.expel_banned(); });
  const std::string done = longer ? "a longer ban stands, on " + target_text(*longer) +
                                        term_text(*longer) + "; to shorten it, unban first"
                                  : "banned " + target_text(*ban) + term_text(*ban) + "; removed " +
                                        sim::counted(removed.size(), "player");
  if (!unsaved_cause->empty()) return unsaved(done, *unsaved_cause);
  if (!has_expelled)
    return {503,
            std::string("the ban is in force, but nobody could be removed: ") + kServerUnavailable};
  return {200, done, warnings};
}

ActionOutcome BanActions::unban(const AdminFields& fields, LogLine& line) {
  const std::string& target = fields.at("target");
  const WallTime now = wall_now();
  Bans lifted;
  int status = 409;
  const std::lock_guard lock(change_mutex_);
  const sim::Result<std::string> unsaved_cause =
      bans_.change(now, [&](Bans& bans) -> std::optional<sim::Error> {
        lifted = take_named(target, bans);
        if (!lifted.empty()) return std::nullopt;
        status = 404;
        return sim::Error{"no ban has the entry, id, player_id, address or range " +
                          sim::shown(target) + "; `admin bans` lists them"};
      });
  if (!unsaved_cause) return {status, unsaved_cause.error().message};
  describe(lifted.front(), line);
  std::string done = "lifted " + sim::counted(lifted.size(), "ban") + " on " +
                     (lifted.size() == 1 ? target_text(lifted.front()) : sim::typed_word(target));
  if (bans_.words_for(suspect_of(lifted.front()), now)) done += ", but another ban still applies";
  return unsaved_cause->empty() ? ActionOutcome{200, done} : unsaved(done, *unsaved_cause);
}

}  // namespace kirkwood::server
