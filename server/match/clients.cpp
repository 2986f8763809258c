#include "server/match/clients.hpp"

#include "protocol/net/limits.hpp"
#include "server/match/hoarding.hpp"

namespace kirkwood::server {
namespace {

using protocol::Reason;

/// Counted in ticks, so that a server that was suspended does not blame its clients.
constexpr sim::Tick kSilenceLimitTicks = protocol::ticks_within(protocol::kSilenceLimit);

/// The gateway repeats a goodbye to a client that keeps talking, but not once it has stopped
/// itself.
constexpr int kGoodbyesAtShutdown = 3;

Farewell gave_way() {
  return {Reason::Other,
          "a newcomer needed your place, and others at your address were holding several"};
}

}  // namespace

Clients::Clients(const sim::World& world, Seating& seating, Gauges& gauges,
                 protocol::Transport& transport, protocol::Builder& builder)
    : world_(world),
      seating_(seating),
      gauges_(gauges),
      transport_(transport),
      builder_(builder),
      list_(world.ships.capacity() + kMaxSpectators) {}

void Clients::admit(ClientSlot& client) {
  const bool queued = arrivals_.push(&client);
  KIRKWOOD_ASSERT(queued);
}

void Clients::take_arrivals(sim::FunctionRef<void(ClientSlot&)> welcome) {
  const auto take = [&](ClientSlot* client) {
    if (const std::optional<Farewell> refusal = seat(*client)) return let_go(*client, *refusal);
    list_.push(client);
    ++revision_;
    gauges_.has_players = seating_.has_players();
    welcome(*client);
    std::array<sim::Name, protocol::kMaxSeatsPerClient> names;
    std::ranges::transform(client->seats, names.begin(),
                           [&](sim::SeatId seat) { return seating_.name_at(seat); });
    client->mailbox.post_seating(std::span(names).first(client->seats.size()));
  };
  while (seating_.can_change() && arrivals_.pop(take)) {
  }
}

bool Clients::make_place_for_spectator(const ClientSlot& client) {
  const auto is_spectator = [](const ClientSlot* each) { return each->players.empty(); };
  if (std::cmp_less(std::ranges::count_if(list_, is_spectator), kMaxSpectators)) return true;
  ClientSlot* hoarder =
      client.origin ? hoarder_of_spectators(list_.span(), *client.origin) : nullptr;
  if (hoarder == nullptr) return false;
  ++gauges_.evictions;
  dismiss(*hoarder, gave_way());
  return true;
}

std::optional<Farewell> Clients::seat(ClientSlot& client) {
  if (const Farewell* expulsion = client.mailbox.expulsion()) return *expulsion;
  if (ClientSlot* rival = seating_.rival_of(client)) dismiss(*rival, Reason::Replaced);
  if (client.players.empty() && !make_place_for_spectator(client))
    return Farewell{Reason::Full, "the room has no place for another spectator"};
  gauges_.evictions +=
      seating_.make_way_for(client, [&](ClientSlot& hoarder) { dismiss(hoarder, gave_way()); });
  if (!seating_.seat(client))
    return Farewell{Reason::Full, "the room has too few free seats"}.of_room();
  return std::nullopt;
}

// With a hundred matches on a thread, all of one has left the cache since its last tick. Asking
// for every client's part at once lets the waits overlap.
void Clients::prefetch() const {
  for (const ClientSlot* client : list_) {
    sim::prefetch(client->mailbox);
    client->prefetch();
    client->replicator.prefetch_for_reports();
  }
  for (const ClientSlot* client : list_) {
    client->mailbox.deliveries().prefetch_oldest();
    for (const InputBuffer& buffer : client->inputs) buffer.prefetch(world_.tick() + 1);
    for (const sim::SeatId& seat : client->seats) sim::prefetch(seat);
    client->replicator.prefetch_oldest_sent();
  }
}

void Clients::read_reports(protocol::Time was_due) {
  prefetch();
  for (std::size_t i = list_.size(); i-- > 0;)
    read_reports(*list_[i], was_due);  // It may dismiss them.
}

void Clients::read_reports(ClientSlot& client, protocol::Time was_due) {
  const auto read = [&](const Delivery& delivery) {
    client.silent_ticks = 0;
    client.path = delivery.path;
    if (delivery.report.leave) client.leaving = true;
    read_inputs(client, delivery, was_due);
    if (!delivery.newest) return;
    const protocol::Report& report = delivery.report;
    client.replicator.acknowledge(report.acks);
    client.replicator.watch(report.watch, report.eye);
    if (std::exchange(client.choices, report.choices) != report.choices) client.idle_ticks = 0;
    if (report.request_number <= client.request_number || client.request_waits) return;
    client.request_number = report.request_number;
    client.request = report.request;
    client.request_waits = true;
    client.idle_ticks = 0;
  };
  ++client.silent_ticks;
  for (std::size_t i = 0; i < kMaxDeliveries && client.mailbox.deliveries().pop(read); ++i) {
  }
  if (!seating_.can_change()) return;
  if (const Farewell* expulsion = client.mailbox.expulsion()) return dismiss(client, *expulsion);
  if (client.leaving) return dismiss(client, Reason::Left);
  if (client.silent_ticks > kSilenceLimitTicks) dismiss(client, Reason::TimedOut);
}

void Clients::read_inputs(ClientSlot& client, const Delivery& delivery,
                          protocol::Time was_due) const {
  const protocol::Report& report = delivery.report;
  if (report.acks.bits == 0) return;  // It has seen no tick yet.
  const sim::Tick next = world_.tick() + 1;
  const sim::Tick newest = protocol::widen(report.tick, next);
  if (delivery.newest) {
    const sim::Tick arrival = delivery.arrived > was_due ? next + 1 : next;
    const auto early =
        std::clamp<std::int64_t>(static_cast<std::int64_t>(newest - arrival), -30000, 30000);
    client.replicator.note_timing({report.tick, static_cast<std::int16_t>(early)});
  }
  // An input names no seat: its place in the list picks one of this client's own.
  const std::size_t seats = client.inputs.size();
  for (std::size_t i = 0; seats > 0 && i < report.input_count; ++i) {
    client.inputs[i % seats].put(newest - i / seats, report.inputs[i], next);
  }
}

void Clients::take_inputs(std::span<sim::Input> inputs, std::span<const sim::Input> last) {
  const sim::Tick tick = world_.tick() + 1;
  std::ranges::fill(inputs, sim::Input{});
  for (ClientSlot* client : list_) {
    bool moved = false;
    bool can_fly = false;
    for (std::size_t i = 0; i < client->seats.size(); ++i) {
      const sim::SeatId seat = client->seats[i];
      inputs[seat] = client->inputs[i].take(tick);
      moved = moved || inputs[seat] != last[seat];
      can_fly = can_fly || world_.ships.status[seat] != sim::ShipStatus::Out;
    }
    // A player who is out of lives can only wait.
    client->idle_ticks = moved ? 0 : client->idle_ticks + (can_fly ? 1 : 0);
  }
}

void Clients::post_teams() {
  for (ClientSlot* client : list_) {
    std::array<sim::Team, protocol::kMaxSeatsPerClient> teams{};
    std::ranges::transform(client->seats, teams.begin(),
                           [&](sim::SeatId seat) { return world_.ships.team[seat]; });
    client->mailbox.post_teams(teams);
  }
}

void Clients::send(ClientSlot& client, protocol::Bytes plain) {
  protocol::DatagramBuffer buffer;
  transport_.send(client.path, client.sealer.seal(plain, buffer));
}

void Clients::send_to_all(protocol::Bytes plain) {
  for (ClientSlot* client : list_) send(*client, plain);
}

void Clients::dismiss(ClientSlot& client, const Farewell& farewell) {
  seating_.release(client, farewell.expects_return());
  gauges_.has_players = seating_.has_players();
  let_go(client, farewell);
}

void Clients::let_go(ClientSlot& client, const Farewell& farewell) {
  list_.remove_if([&](const ClientSlot* each) { return each == &client; });
  ++revision_;
  for (int i = 0; i < (farewell.is_shutdown() ? kGoodbyesAtShutdown : 1); ++i)
    send(client, farewell.write(builder_));
  client.mailbox.post_departure({farewell, client.sealer});
}

void Clients::dismiss_all(const Farewell& farewell) {
  // One who was being sent away is not asked to come back.
  const auto dismiss_one = [&](ClientSlot* client) {
    const Farewell* expulsion = client->mailbox.expulsion();
    let_go(*client, expulsion != nullptr ? *expulsion : farewell);
  };
  while (arrivals_.pop(dismiss_one)) {
  }
  while (!list_.empty()) dismiss_one(list_[0]);
}

}  // namespace kirkwood::server
