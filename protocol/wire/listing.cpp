#include "protocol/wire/listing.hpp"

#include "protocol/net/limits.hpp"
#include "protocol/view/chat.hpp"
#include "protocol/wire/entities.hpp"

namespace kirkwood::protocol {
namespace {

/// A page takes rooms and names until it is this long. One more of each, the lists of their offsets
/// and the page's own table then still fit a datagram.
constexpr std::size_t kFullPageBytes = 780;
constexpr std::size_t kOffsetBytes = sizeof(flatbuffers::uoffset_t);

void read_room(const wire::ListedRoom& packed, std::vector<ListedRoom>& rooms) {
  const std::string name = plain_text(packed.name(), kMaxRoomNameBytes);
  if (rooms.empty() || rooms.back().name != name) {
    rooms.push_back({.name = name,
                     .mode = known(packed.mode(), sim::Mode::Field),
                     .level_name = plain_text(packed.level_name(), sim::kMaxLevelNameBytes),
                     .players = packed.players(),
                     .max_players = packed.max_players(),
                     .bots = packed.bots(),
                     .locked = packed.locked()});
  }
  if (packed.player_names() == nullptr) return;
  std::vector<std::string>& names = rooms.back().player_names;
  for (const flatbuffers::String* player : *packed.player_names()) {
    if (names.size() < sim::kMaxSeats) names.push_back(plain_text(player, sim::Name::kMaxBytes));
  }
}

}  // namespace

Bytes write_list_request(Builder& builder, const ListRequest& request) {
  builder.Clear();
  const auto proof = builder.numbers(request.password_proof ? *request.password_proof : Bytes());
  const auto list = wire::CreateListRequest(builder, request.number, request.place.room,
                                            request.place.name, proof);
  wire::ReportBuilder report(builder);
  report.add_list(list);
  return builder.finish(report.Finish());
}

ListRequest read_list_request(const wire::ListRequest& request) {
  return {request.number(),
          {request.first_room(), request.first_name()},
          exactly<Key>(request.password_proof())};
}

Bytes write_listing_page(Builder& builder, const Listing& listing, const ListRequest& request) {
  builder.Clear();
  const auto server_name = builder.text(listing.server_name);
  const auto motd = builder.text(listing.motd);
  std::vector<flatbuffers::Offset<wire::ListedRoom>> rooms;
  std::vector<flatbuffers::Offset<flatbuffers::String>> names;
  const auto is_full = [&] {
    return builder.GetSize() + kOffsetBytes * (rooms.size() + names.size()) >= kFullPageBytes;
  };
  ListPlace next = request.place;
  while (next.room < listing.rooms.size() && !is_full()) {
    const ListedRoom& room = listing.rooms[next.room];
    const auto name = builder.text(room.name);
    const auto level = builder.text(room.level_name);
    while (next.name < room.player_names.size() && !is_full())
      names.push_back(builder.text(room.player_names[next.name++]));
    const auto players = builder.CreateVector(names);
    names.clear();
    rooms.push_back(wire::CreateListedRoom(builder, name, static_cast<wire::Mode>(room.mode), level,
                                           room.players, room.max_players, room.bots, room.locked,
                                           players));
    if (next.name >= room.player_names.size())
      next = {static_cast<std::uint16_t>(next.room + 1), 0};
  }
  flatbuffers::Optional<std::uint16_t> next_room;
  if (next.room < listing.rooms.size()) next_room = next.room;
  const auto list = builder.CreateVector(rooms);
  const auto page =
      wire::CreateListing(builder, request.number, server_name, motd, listing.locked,
                          listing.makes_rooms, listing.max_bots, list, next_room, next.name);
  wire::SnapshotBuilder snapshot(builder);
  snapshot.add_listing(page);
  return builder.finish(snapshot.Finish());
}

std::optional<ListPlace> read_listing_page(const wire::Listing& page, Listing& listing) {
  listing.server_name = plain_text(page.server_name(), kMaxServerNameBytes);
  listing.motd = plain_text(page.motd(), ChatText::kMaxBytes);
  listing.locked = page.locked();
  listing.makes_rooms = page.makes_rooms();
  listing.max_bots = page.max_bots();
  if (page.rooms() != nullptr) {
    for (const wire::ListedRoom* room : *page.rooms()) {
      if (listing.rooms.size() < kMaxListedRooms) read_room(*room, listing.rooms);
    }
  }
  const auto next_room = page.next_room();
  if (!next_room) return std::nullopt;
  return ListPlace{*next_room, page.next_name()};
}

}  // namespace kirkwood::protocol
