#pragma once

// The list of a server's rooms. It is asked for in place of a join, a page at a time, so it needs
// the same proof of address and is as secret as a match.

#include <optional>
#include <string>
#include <vector>

#include "protocol/secure/crypto.hpp"
#include "protocol/wire/builder.hpp"
#include "sim/rules/modes.hpp"

namespace kirkwood::wire {
struct ListRequest;
struct Listing;
}  // namespace kirkwood::wire

namespace kirkwood::protocol {

constexpr std::size_t kMaxServerNameBytes = 64;
constexpr std::size_t kMaxListedRooms = 4097;

struct ListedRoom {
  std::string name;
  sim::Mode mode = sim::Mode::Versus;
  std::string level_name;
  unsigned players = 0;
  unsigned max_players = 0;
  unsigned bots = 0;
  bool locked = false;  ///< By a password of its own.
  std::vector<std::string> player_names;
  bool operator==(const ListedRoom&) const = default;
};

struct Listing {
  std::string server_name;
  std::string motd;
  bool locked = false;  ///< The server has a password. Without it, only the name is told.
  bool makes_rooms = false;
  unsigned max_bots = 0;
  std::vector<ListedRoom> rooms;
  bool operator==(const Listing&) const = default;
};

/// Where a page begins.
struct ListPlace {
  std::uint16_t room = 0;
  std::uint8_t name = 0;
};

struct ListRequest {
  std::uint32_t number = 0;
  ListPlace place;
  std::optional<Key> password_proof;
};

/// As a report.
Bytes write_list_request(Builder& builder, const ListRequest& request);
ListRequest read_list_request(const wire::ListRequest& request);

/// As a snapshot that fits a datagram.
Bytes write_listing_page(Builder& builder, const Listing& listing, const ListRequest& request);
/// Adds a page from any server to `listing`. Returns where the next begins, or none after the last.
std::optional<ListPlace> read_listing_page(const wire::Listing& page, Listing& listing);

}  // namespace kirkwood::protocol
