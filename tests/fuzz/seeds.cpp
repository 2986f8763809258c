#include "protocol/autopilot/autopilot.hpp"
#include "protocol/session/session.hpp"
#include "tests/fuzz/script.hpp"

namespace kirkwood::tests {
namespace {

using protocol::Bytes;
using protocol::to_bytes;
using Steps = std::vector<Step>;

struct Conversation {
  Steps reports;
  Steps snapshots;
  Steps messages;  ///< Those in the snapshots' stream.
};

/// Sits between a real session and a real server, with keys for both, and notes what they say.
Conversation overhear(const protocol::JoinRequest& join, std::size_t ticks,
                      const std::vector<protocol::Request>& requests = {}) {
  const protocol::Address address{protocol::ipv4({192, 0, 2, 1}), 40000};
  BareServer server(fuzzed_settings());
  PuppetClient near_server = server.connect(address);
  PuppetServer near_client;
  protocol::Session session({.join = join}, server.now);
  autopilot::Autopilot autopilot;
  protocol::StreamReader stream;
  Conversation heard;
  std::optional<protocol::Hello> hello;

  const auto pilot = [&](const protocol::View& view, sim::SeatId seat, std::size_t /*index*/) {
    sim::Input input = autopilot.fly(view, seat);
    input.buttons |= 1;  // Always firing, so that there are shots to tell of.
    return input;
  };
  const auto from_client = [&](Bytes datagram) {
    hello = protocol::read_layout<protocol::Hello>(datagram);
    if (const std::optional<Packet> plain = near_client.open(datagram)) {
      heard.reports.push_back({.route = Route::Sealed, .wait = 1, .bytes = *plain});
      server.receive(near_server.seal(*plain), address);
    }
  };
  const auto from_server = [&](const Packet& plain) {
    heard.snapshots.push_back({.route = Route::Sealed, .wait = 2, .bytes = plain});
    session.receive(near_client.seal(plain), server.now);
    const auto* segments = protocol::verified_root<wire::Snapshot>(plain)->segments();
    if (segments == nullptr) return;
    for (const wire::Segment* segment : *segments) {
      const bool sound =
          stream.receive(segment->number(), protocol::items_of(segment->bytes()), [&](Bytes bytes) {
            heard.messages.push_back({.route = Route::Other, .bytes = packet_of(bytes)});
          });
      KIRKWOOD_ASSERT(sound);
    }
  };

  for (std::size_t tick = 0; tick <= ticks; ++tick) {
    if (tick == ticks) session.leave(from_client);
    if (tick == 2) {
      session.choose({.ready = {true}, .teams = {sim::Team::Orange}, .next_level = 1});
      session.watch(0, sim::Position(7));
      for (const protocol::Request& request : requests) session.request(request);
    }
    session.update(server.now, pilot, from_client);
    if (hello && !near_client.connected()) {
      session.receive(to_bytes(near_client.accept(*hello)), server.now);
    }
    server.run_ticks(1);
    for (const BareServer::Sent& sent : std::exchange(server.sent, {})) {
      if (const std::optional<Packet> plain = near_server.open(sent.bytes)) from_server(*plain);
    }
  }
  return heard;
}

Steps operator+(Steps first, const Steps& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

Steps first(const Steps& steps, std::ptrdiff_t count) {
  return {steps.begin(), steps.begin() + std::min(count, std::ssize(steps))};
}

Steps last(const Steps& steps, std::ptrdiff_t count) {
  return {steps.end() - std::min(count, std::ssize(steps)), steps.end()};
}

Steps by_second_client(Steps steps) {
  for (Step& step : steps) step.route = Route::Other;
  return steps;
}

/// Both as a stranger would send it and past the first check.
template <class Layout>
Steps unsealed(const Layout& layout, std::size_t extra_bytes = 0) {
  Packet bytes = packet_of(to_bytes(layout));
  bytes.resize(bytes.size() + extra_bytes);
  return {{.route = Route::Raw, .bytes = bytes}, {.route = Route::Addressed, .bytes = bytes}};
}

/// A lobby's every request, and the list of rooms.
void add_lobby_seeds(Seeds& seeds) {
  using Kind = protocol::Request::Kind;
  const sim::MatchSpec spec{.mode = sim::Mode::Versus,
                            .levels = *sim::parse_levels("1,2"),
                            .bots = 1,
                            .options = sim::MatchOptions{.teams = true, .warm_up = true}};
  const protocol::ChatText text("One 2");
  const Conversation heard = overhear(
      {.room = "den", .names = {"One"}, .spec = spec, .unlisted = true, .room_password = "x"}, 40,
      {{Kind::Say, text},
       {Kind::SayToTeam, text},
       {Kind::Remove, text},
       {.kind = Kind::SetUp, .spec = spec}});
  seeds.for_server.push_back(
      write_script(by_second_client(first(heard.reports, 3)) + first(heard.reports, 30)));
  seeds.for_server.push_back(write_script(first(heard.reports, 30)));
  seeds.for_client.push_back(write_script(first(heard.messages, 24) + first(heard.snapshots, 8)));

  protocol::Builder builder;
  const Steps asking{{.route = Route::Sealed,
                      .wait = 1,
                      .bytes = packet_of(protocol::write_list_request(builder, {1}))}};
  seeds.for_server.push_back(write_script(by_second_client(first(heard.reports, 4)) + asking));
  const protocol::Listing listing{.server_name = "Den",
                                  .rooms = {{.name = "a", .player_names = {"One"}}}};
  const Packet page = packet_of(protocol::write_listing_page(builder, listing, {1}));
  seeds.for_client.push_back(
      write_script(first(heard.snapshots, 8) + Steps{{.route = Route::Sealed, .bytes = page}}));
}

}  // namespace

Seeds record_seeds() {
  const protocol::Hello hello = PuppetClient().hello;
  const Steps forged = unsealed(protocol::SealedHeader{}, 40);
  const Steps refusal =
      unsealed(protocol::Refusal{.reason = 3, .lowest_version = 3, .highest_version = 3});
  const Steps challenge = unsealed(protocol::Challenge{.cookie = {1}});
  Seeds seeds{
      {write_script(unsealed(hello) + forged)},
      {write_script(challenge + unsealed(PuppetServer().accept(hello)) + refusal + refusal)}};
  add_lobby_seeds(seeds);
  for (const protocol::JoinRequest& join : std::vector<protocol::JoinRequest>{
           {.names = {"One"}},
           {.names = {"One", "Two", "Three", "Four"}, .spec = {.bots = 1}},
           {.room = "Zoë's",
           .names = {"One"},
           .spec = {.mode = sim::Mode::Campaign, .levels = sim::LevelChoice::from(1), .bots = 2}},
           {}}) {
    const Conversation heard = overhear(join, 240);
    const Steps joining = first(heard.reports, 8);
    seeds.for_server.push_back(write_script(joining + last(heard.reports, 4)));
    seeds.for_server.push_back(write_script(joining + forged + by_second_client(joining)));
    seeds.for_client.push_back(
        write_script(first(heard.snapshots, 12) + challenge + forged + last(heard.snapshots, 6)));
    seeds.for_client.push_back(write_script(first(heard.messages, 12) + first(heard.snapshots, 8)));
  }
  return seeds;
}

}  // namespace kirkwood::tests
