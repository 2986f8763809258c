#pragma once

// All of a server's logic, put together. Each part has its own file; this one connects them, and is
// what the threads, the operator's commands and the tests talk to.

#include "server/runtime/moderation.hpp"
#include "server/runtime/round_news.hpp"

namespace kirkwood::server {

/// Owns no socket, thread or clock, and belongs to one thread: the main thread.
class Server final : private PeerHandler {
 public:
  Server(ServerSettings settings, Facilities facilities);

  /// Takes any bytes. Afterwards, `run_due` is due within kHousekeeping unless it is `idle`.
  void receive(protocol::Bytes datagram, const protocol::Path& from, protocol::Time now) noexcept {
    gateway_.receive(datagram, from, now);
  }
  /// The same for each in turn, at less cost.
  void receive_all(std::span<const protocol::AddressedDatagram> datagrams,
                   protocol::Time now) noexcept {
    gateway_.receive_all(datagrams, now);
  }

  /// Ends connections and matches that are over. Returns when to call again: kNever when idle.
  protocol::Time run_due(protocol::Time now) noexcept;
  static constexpr protocol::Time kHousekeeping = std::chrono::milliseconds(50);

  /// Before anything else. Keeps all who join waiting until `resume`.
  void await_saved_matches() { startup_.await_matches(); }
  void resume(std::vector<std::shared_ptr<SavedMatch>> matches) noexcept {
    startup_.give_matches(std::move(matches), true);
  }

  /// Refuses newcomers and closes every match. Keep running it and the workers until `matches` is
  /// 0; only then may it be destroyed while a worker runs. The end of a drain does the same.
  void shut_down() { stop(settings_.shutdown_reason()); }
  bool is_shutting_down() const { return gateway_.is_shutting_down(); }

  /// See `ServerSettings::replay_site`.
  void set_replay_site(std::string site) { settings_.replay_site = std::move(site); }

  /// Tells a room, if it still has a match. May throw for lack of memory.
  void announce(const RoundNews& news);

  // For the operator. Any of these may throw for lack of memory. Afterwards, `run_due` is due.

  /// Until then it knows neither the rooms nor the players of its last run.
  bool has_started() const { return startup_.is_done(); }
  /// Those whom a match has seated, by room and name.
  std::vector<PlayerStatus> players() const;
  /// Whether they are among the last kMaxKnownPlayers to have come.
  bool knows(const PlayerId& player) const { return players_.known_since({player}).has_value(); }
  /// Sends the client of that player away, with `words`. None if there is no such player.
  std::optional<PlayerStatus> kick(std::uint32_t id, std::string_view words) {
    return moderation_.kick(id, words);
  }
  /// Sends away everyone whom `Facilities::ban_on` names, and returns them.
  std::vector<PlayerStatus> expel_banned() { return moderation_.expel_banned(); }
  /// Sends the player away, and takes them out of memory and out of every room. False if it did not
  /// know them.
  bool forget(const PlayerId& player) { return moderation_.forget(player); }
  /// A notice in one room or in all. Returns how many it reaches, or none if there is no such room.
  std::optional<std::size_t> say(const protocol::ChatText& text,
                                 const std::optional<std::string>& room);

  /// Takes the live ones of these settings. Returns the rooms that wait for a break to follow them.
  std::vector<std::string> reload(ServerSettings fresh);
  /// None if there is no such room.
  std::optional<sim::Mode> mode_of(const std::string& room);
  std::optional<sim::Error> change_levels(const std::string& room, std::vector<sim::Level> levels,
                                          protocol::Time now);
  /// Sends its people away, and frees a player's room's name. False if there was neither to do.
  bool close_room(const std::string& room);
  std::vector<SleepingRoomStatus> sleeping_rooms() const { return rooms_.sleeping_rooms(); }

  /// See `Drain`.
  void drain(protocol::Time now, std::optional<protocol::Time> within = {}) {
    drain_.begin(now, within);
  }
  bool cancel_drain() { return !is_shutting_down() && drain_.cancel(); }

  const ServerSettings& settings() const { return settings_; }
  Status status() const;
  bool idle() const;
  /// Those being made or closed included, and one until it has started.
  std::size_t matches() const { return matches_.size() + (startup_.is_done() ? 0 : 1); }
  /// Those in the handshake or just closed included.
  std::size_t connections() const { return gateway_.connections(); }
  /// Clients that a match has seated, spectators included, other than any from `address`.
  std::size_t clients_apart_from(const protocol::Address& address) const;
  /// Null if that room has none running.
  Match* match(const std::string& room) const;
  /// The one that the client at this address is in, or null.
  Match* match_of(const protocol::Address& address) const;

 private:
  void on_join(Peer& peer, protocol::JoinRequest join, protocol::Time now) override;
  void on_list(Peer& peer, const protocol::ListRequest& request, protocol::Time now) override;
  void advance(Peer& peer, protocol::Time now) noexcept override;
  void on_close(Peer& peer, const Farewell& farewell, protocol::Time now) noexcept override;

  const protocol::Listing& listing(protocol::Time now);
  std::shared_ptr<Room> find_room(const std::string& name);
  void stop(const Farewell& farewell) noexcept;

  ServerSettings settings_;
  const Facilities facilities_;
  Gateway gateway_{settings_, facilities_.transport, facilities_.counters, facilities_.ban_on,
                   *this};
  Players players_{*facilities_.store};
  Directory rooms_{settings_, *facilities_.store, facilities_.wall_clock};
  MatchTable matches_{settings_, facilities_, rooms_};
  Renewal renewal_{settings_, facilities_.counters, rooms_, matches_};
  Startup startup_{settings_, facilities_, players_, rooms_, matches_, renewal_};
  Drain drain_{settings_, matches_};
  Reception reception_{
      {settings_, facilities_, gateway_, players_, rooms_, matches_, startup_, drain_}};
  Moderation moderation_{reception_, players_, rooms_, matches_, renewal_};

  protocol::Listing listing_;
  protocol::Time listing_expires_ = protocol::Time::min();
  protocol::Builder builder_{2048};
};

}  // namespace kirkwood::server
