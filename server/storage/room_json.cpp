#include "server/storage/room_json.hpp"

#include <sodium.h>

#include <nlohmann/json.hpp>

#include "server/storage/match_spec_json.hpp"
#include "server/storage/stored_names.hpp"

namespace kirkwood::server {
namespace {

using nlohmann::json;

/// By `sim::Team`.
constexpr std::array<std::string_view, 3> kStoredTeams = {"none", "blue", "orange"};
/// The year 2200.
constexpr std::int64_t kLatestStoredSecond = 7'258'118'400;

using SealedPassword = std::array<std::uint8_t, sizeof(protocol::Key) + protocol::kTagBytes>;

void require_stored(bool condition) {
  if (!condition) throw std::invalid_argument("not a room");
}

template <std::size_t kSize>
std::string stored_hex(const std::array<std::uint8_t, kSize>& bytes) {
  std::array<char, 2 * kSize + 1> digits{};
  return sodium_bin2hex(digits.data(), digits.size(), bytes.data(), bytes.size());
}

void read_hex(const json& value, std::span<std::uint8_t> bytes) {
  const auto& digits = value.get_ref<const std::string&>();
  require_stored(digits.size() == 2 * bytes.size() &&
                 sodium_hex2bin(bytes.data(), bytes.size(), digits.data(), digits.size(), nullptr,
                                nullptr, nullptr) == 0);
}

std::span<const json> read_list(const json& value, std::size_t most) {
  const auto& list = value.get_ref<const json::array_t&>();
  require_stored(list.size() <= most);
  return list;
}

sim::Name read_name(const json& value) {
  const auto& text = value.get_ref<const std::string&>();
  require_stored(is_storable_name(text));
  return sim::Name::from(text);
}

std::string_view stored_team(sim::Team team) {
  return kStoredTeams.at(static_cast<std::size_t>(team));
}

sim::Team read_team(const json& value) {
  const auto found = std::ranges::find(kStoredTeams, value.get_ref<const std::string&>());
  require_stored(found != kStoredTeams.end());
  return static_cast<sim::Team>(found - kStoredTeams.begin());
}

/// A new salt each time gives a key that is used once, so the nonce can be fixed.
protocol::Key password_key(const protocol::Key& server_secret, const protocol::Key& salt) {
  return protocol::hmac_sha256(server_secret, protocol::bytes_of("kirkwood stored room password"),
                               salt);
}

json stored_password(const RoomRecord& room, const protocol::Key& server_secret) {
  const protocol::Key salt = protocol::random_key();
  SealedPassword sealed{};
  protocol::encrypt(password_key(server_secret, salt), 0, protocol::bytes_of(room.name),
                    *room.password, sealed.data());
  return {{"salt", stored_hex(salt)}, {"sealed", stored_hex(sealed)}};
}

std::optional<protocol::Key> read_password(const json& value, std::string_view room,
                                           const protocol::Key& server_secret) {
  protocol::Key salt{};
  SealedPassword sealed{};
  read_hex(value.at("salt"), salt);
  read_hex(value.at("sealed"), sealed);
  protocol::Key digest{};
  if (!protocol::decrypt(password_key(server_secret, salt), 0, protocol::bytes_of(room), sealed,
                         digest.data())) {
    return std::nullopt;
  }
  return digest;
}

json stored_member(const MemberRecord& member) {
  json teams = json::array();
  for (const sim::Team team : member.teams) teams.push_back(stored_team(team));
  return {{"player", stored_hex(member.player.bytes)}, {"teams", std::move(teams)}};
}

MemberRecord read_member(const json& value) {
  MemberRecord member;
  read_hex(value.at("player"), member.player.bytes);
  std::ranges::transform(read_list(value.at("teams"), member.teams.size()), member.teams.begin(),
                         read_team);
  return member;
}

json stored_place(const PlaceRecord& place) {
  json seats = json::array();
  for (const SeatRecord& seat : place.seats) {
    seats.push_back({{"token_hash", stored_hex(seat.token.bytes)},
                     {"name", seat.name.view()},
                     {"team", stored_team(seat.team)}});
  }
  return {{"player", stored_hex(place.player.bytes)},
          {"token_hash", stored_hex(place.token.bytes)},
          {"seats", std::move(seats)},
          {"spectator_name", place.spectator_name.view()}};
}

PlaceRecord read_place(const json& value) {
  PlaceRecord place{.spectator_name = read_name(value.at("spectator_name"))};
  read_hex(value.at("player"), place.player.bytes);
  read_hex(value.at("token_hash"), place.token.bytes);
  for (const json& seat : read_list(value.at("seats"), protocol::kMaxSeatsPerClient)) {
    place.seats.push_back({.name = read_name(seat.at("name")), .team = read_team(seat.at("team"))});
    read_hex(seat.at("token_hash"), place.seats.back().token.bytes);
  }
  return place;
}

RoomRecord read_room(const json& value, const protocol::Key& server_secret) {
  const auto last_used = value.at("last_used").get<std::int64_t>();
  require_stored(last_used >= 0 && last_used <= kLatestStoredSecond);
  RoomRecord room{.name = std::string(read_name(value.at("name")).view()),
                  .is_operators = value.at("is_operators").get<bool>(),
                  .privacy = {.unlisted = value.at("unlisted").get<bool>(),
                              .locked = value.at("locked").get<bool>()},
                  .has_lobby = value.at("has_lobby").get<bool>(),
                  .id = value.at("id").get<std::uint64_t>(),
                  .last_used = WallTime(std::chrono::seconds(last_used))};
  require_stored(!room.name.empty());
  if (value.contains("password")) {
    room.privacy.locked = true;
    room.password = read_password(value.at("password"), room.name, server_secret);
  }
  if (value.contains("spec")) room.spec = spec_from_json(value.at("spec"));
  for (const json& member : read_list(value.at("members"), kMaxStoredRoomList)) {
    room.members.push_back(read_member(member));
  }
  for (const json& player : read_list(value.at("removed"), kMaxStoredRoomList)) {
    read_hex(player, room.removed.emplace_back().bytes);
  }
  for (const json& place : read_list(value.at("places"), kMaxStoredRoomList)) {
    room.places.push_back(read_place(place));
  }
  return room;
}

}  // namespace

std::string room_to_json(const RoomRecord& room, const protocol::Key& server_secret) {
  json value = {{"name", room.name},
                {"is_operators", room.is_operators},
                {"unlisted", room.privacy.unlisted},
                {"locked", room.privacy.locked},
                {"has_lobby", room.has_lobby},
                {"id", room.id},
                {"last_used", room.last_used.time_since_epoch().count()},
                {"members", json::array()},
                {"removed", json::array()},
                {"places", json::array()}};
  if (room.password) value["password"] = stored_password(room, server_secret);
  if (room.spec) value["spec"] = spec_to_json(*room.spec);
  for (const MemberRecord& member : room.members) value["members"].push_back(stored_member(member));
  for (const PlayerId& player : room.removed) value["removed"].push_back(stored_hex(player.bytes));
  for (const PlaceRecord& place : room.places) value["places"].push_back(stored_place(place));
  return value.dump(-1, ' ', false, json::error_handler_t::replace);
}

std::optional<RoomRecord> room_from_json(std::string_view text,
                                         const protocol::Key& server_secret) {
  try {
    return read_room(json::parse(text), server_secret);
  } catch (const json::exception&) {
    return std::nullopt;
  } catch (const std::invalid_argument&) {
    return std::nullopt;
  }
}

}  // namespace kirkwood::server
