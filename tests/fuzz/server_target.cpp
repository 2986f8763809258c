#include "tests/fuzz/script.hpp"
#include "tests/support/scenes.hpp"

namespace kirkwood::tests {
namespace {

using protocol::Address;

const Address kHome{protocol::ipv4({192, 0, 2, 1}), 40000};
const Address kElsewhere{{0x20, 0x01, 0x0d, 0xb8}, 40000};

class ServerUnderFire {
 public:
  void play(Step& step) {
    const Address& from = step.moved ? kElsewhere : kHome;
    if (step.route == Route::Raw) send_unproven(step.bytes, from);
    if (step.route == Route::Addressed) send_addressed(step.bytes, from);
    if (step.route >= Route::Sealed) {
      server_.receive(client(step.route == Route::Other ? 1 : 0).seal(step.bytes), from);
    }
    if (step.wait == kLongWait) {
      server_.skip(std::chrono::seconds(6));
    } else {
      server_.run_ticks(step.wait);
    }
    for (const BareServer::Sent& sent : std::exchange(server_.sent, {})) {
      for (std::optional<PuppetClient>& each : clients_) {
        if (each) each->hear(sent.bytes);  // which checks that it is well formed
      }
    }
  }

  Reach finish() {
    const Reach reach{clients_[0] && clients_[0]->snapshots > 0, server_.counters.ticks};
    server_.host.shut_down();
    server_.run_ticks(4);
    KIRKWOOD_ASSERT(server_.host.matches() == 0);
    return reach;
  }

 private:
  PuppetClient& client(std::size_t index) {
    std::optional<PuppetClient>& slot = clients_[index];
    if (!slot) slot = server_.connect(kHome);
    return *slot;
  }

  void send_unproven(const Packet& bytes, const Address& from) {
    const std::size_t connections = server_.host.connections();
    server_.receive(bytes, from);
    KIRKWOOD_ASSERT(server_.host.connections() == connections && server_.sent.size() <= 1);
    KIRKWOOD_ASSERT(server_.sent.empty() || server_.sent[0].bytes.size() <= bytes.size());
  }

  void send_addressed(Packet& bytes, const Address& from) {
    if (auto header = protocol::read_layout<protocol::SealedHeader>(bytes)) {
      header->connection = client(0).connection();
      std::memcpy(bytes.data(), &*header, sizeof *header);
    }
    server_.receive(bytes, from);
    auto hello = protocol::read_layout<protocol::Hello>(bytes);
    if (!hello || server_.sent.empty()) return;
    if (const auto challenge = protocol::read_layout<protocol::Challenge>(server_.sent[0].bytes)) {
      hello->cookie = challenge->cookie;
      server_.receive(protocol::to_bytes(*hello), from);
    }
  }

  BareServer server_{fuzzed_settings()};
  std::array<std::optional<PuppetClient>, 2> clients_;
};

}  // namespace

server::ServerSettings fuzzed_settings() {
  static const server::ServerSettings settings = [] {
    sim::Level level = sim::field_level(12);
    level.tuning.drone_count = 2;
    level.tuning.match_countdown_s = 0;
    return server::ServerSettings{
        .rules = rules_of(level, sim::Mode::Versus, 1, 5),
        .fixed_seed = true,
        .max_bots = 2,
        .max_players = 5,
        .max_rooms = 2,
        // Above what a script can use, so that its clients always connect.
        .max_clients_per_address = 128};
  }();
  return settings;
}

Reach play_to_server(protocol::Bytes input) {
  ServerUnderFire server;
  for (Step& step : read_script(input)) server.play(step);
  return server.finish();
}

}  // namespace kirkwood::tests
