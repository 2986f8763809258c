#include "server/match/seating.hpp"

#include <algorithm>
#include <utility>

#include "protocol/autopilot/bot_controllers.hpp"
#include "server/names.hpp"

namespace kirkwood::server {

Seating::Seating(const sim::World& world, const MatchPlan& plan)
    : has_teams_(world.rules.has_teams()),
      renames_(world.rules.has(sim::Feature::Renaming)),
      identifies_(world.rules.has(sim::Feature::Identities)),
      filled_(plan.fills && world.mode().rivals ? std::min(kFilledRoom, world.rules.seats) : 0),
      seats_(world.ships.capacity()),
      carry_over_(plan.carry_over),
      bots_(plan.bots),
      inactive_(seats_.size()) {
  carry_over_.resize(seats_.size());
  for (const sim::Slot seat : world.ships.live()) {
    const bool bot = world.ships.bot[seat] != 0;
    const sim::Name name = sim::Name::from(world.ships.player_name[seat].view());
    seats_[seat] = {.holder = bot ? Holder::Bot : Holder::Player,
                    .token = world.ships.token[seat],
                    .name = name,
                    .name_hash = name_hash(name.view())};
    ++(bot ? seated_bots_ : players_);
    if (!bot) hold(static_cast<sim::SeatId>(seat));
  }
  if (players_ + seated_bots_ > 0 && filled_ == 0) bots_ = seated_bots_;
  // A match of bots alone must make room for someone to join it.
  bots_ = std::min<sim::Count>(bots_, seats_.size() - 1);
  for (unsigned number = 1; number <= bots_beside(1); ++number) {
    bot_name_hashes_.push_back(
        name_hash(autopilot::BotControllers::join_command(0, number).name.view()));
  }
  // Their joins and teams may fill the first tick's commands, so `update` drops them.
  for (const SeatRecord& player : plan.held) {
    if (free_seats() == 0) break;
    Seat& seat = seats_[take_free_seat(player)];
    seat.hold_ticks = protocol::ticks_within(protocol::kSeatHold);
    seat.drop_is_due = true;
  }
  if (!has_players()) update();
}

std::optional<sim::SeatId> Seating::seat_of(const sim::TokenHash& token) const {
  for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
    if (seats_[seat].holder == Holder::Player && seats_[seat].token == token)
      return static_cast<sim::SeatId>(seat);
  }
  return std::nullopt;
}

// A token's first player is in every join with it, so that one seat tells.
std::optional<sim::SeatId> Seating::first_seat_of(const ClientSlot& client) const {
  return client.players.empty() ? std::nullopt : seat_of(client.players[0].token);
}

ClientSlot* Seating::rival_of(const ClientSlot& client) const {
  const std::optional<sim::SeatId> seat = first_seat_of(client);
  return seat ? seats_[*seat].client : nullptr;
}

bool Seating::can_change() const {
  // The most is a seating, with teams and ids, for which two clients and some bots give way.
  return commands_.size() + 6 * protocol::kMaxSeatsPerClient <= commands_.capacity();
}

void Seating::list_inactive_clients() {
  inactive_.clear();
  for (const Seat& seat : seats_) {
    if (!seat.origin || (seat.client != nullptr && is_active(*seat.client))) continue;
    InactiveClient* listed =
        std::ranges::find(inactive_, seat.client_number, &InactiveClient::number);
    if (listed == inactive_.end()) {
      const sim::Tick ticks =
          seat.client != nullptr
              ? std::max(seat.client->silent_ticks, seat.client->idle_ticks)
              : protocol::ticks_within(protocol::kSilenceLimit + protocol::kSeatHold) -
                    seat.hold_ticks;
      inactive_.push({seat.client_number, 0, *seat.origin, ticks});
    }
    ++listed->seats;
  }
}

std::size_t Seating::make_way_for(const ClientSlot& client,
                                  sim::FunctionRef<void(ClientSlot&)> evict) {
  if (!client.origin || client.players.size() <= free_seats() || first_seat_of(client)) return 0;
  list_inactive_clients();
  const auto hoarders = hoarders_of_seats({inactive_.begin(), inactive_.end()},
                                          client.players.size() - free_seats(), *client.origin);
  for (const InactiveClient& hoarder : hoarders) {
    for (std::size_t id = 0; id < seats_.size(); ++id) {
      const Seat& seat = seats_[id];
      if (seat.client_number != hoarder.number) continue;
      seat.client != nullptr ? evict(*seat.client) : vacate(static_cast<sim::SeatId>(id));
    }
  }
  return hoarders.size();
}

sim::Name Seating::name_for(const sim::Name& wanted) const {
  return distinct_name(wanted, [&](std::size_t hash) {
    return std::ranges::count(bot_name_hashes_, hash) > 0 ||
           std::ranges::any_of(seats_, [&](const Seat& seat) {
             return seat.holder != Holder::Nobody && seat.name_hash == hash;
           });
  });
}

void Seating::command(const sim::Command& command) {
  const bool pushed = commands_.push(command);
  KIRKWOOD_ASSERT(pushed);
}

sim::Count Seating::bots_beside(sim::Count players) const {
  return bots_ + (filled_ - std::min(filled_, players));
}

void Seating::seat_bot(sim::SeatId seat) {
  const sim::Command join = autopilot::BotControllers::join_command(seat, ++seated_bots_);
  seats_[seat] = {.holder = Holder::Bot, .name = join.name};
  command(join);
}

void Seating::dismiss_bots(sim::Count players) {
  while (seated_bots_ > bots_beside(players)) {
    const sim::Name newest = autopilot::BotControllers::join_command(0, seated_bots_).name;
    const auto rank = [&](const Seat& seat) {
      return std::pair(seat.holder == Holder::Bot, seat.name == newest);
    };
    vacate(static_cast<sim::SeatId>(std::ranges::max_element(seats_, {}, rank) - seats_.begin()));
  }
}

void Seating::rename(sim::SeatId seat, const sim::Name& wanted) {
  Seat& own = seats_[seat];
  if (!renames_ || own.name == wanted) return;
  own.name_hash = 0;  // Its old name is not in the way of the new.
  const sim::Name name = name_for(wanted);
  own.name_hash = name_hash(name.view());
  if (std::exchange(own.name, name) != name)
    command({.kind = sim::CommandKind::Rename, .seat = seat, .name = name});
}

void Seating::identify(sim::SeatId seat, const ClientSlot& client) {
  if (!identifies_) return;
  sim::Command identity{.kind = sim::CommandKind::Identify,
                        .seat = seat,
                        .value = static_cast<std::uint8_t>(client.pilot)};
  std::ranges::copy(client.player.bytes, identity.token.bytes.begin());
  identity.token.bytes[sim::kPlayerIdBytes] = client.seats.empty() ? 0 : 1;
  command(identity);
}

sim::SeatId Seating::take_free_seat(const SeatRecord& player) {
  dismiss_bots(players_ + 1);  // First, so that the player takes the bot's place in its team.
  const auto seat = static_cast<sim::SeatId>(
      std::ranges::find(seats_, Holder::Nobody, &Seat::holder) - seats_.begin());
  const CarryOver saved = std::exchange(carry_over_[seat], {});
  const sim::Name name = name_for(player.name);
  seats_[seat] = {.holder = Holder::Player,
                  .token = player.token,
                  .old_team = player.team,
                  .name = name,
                  .name_hash = name_hash(name.view())};
  ++players_;
  command({.seat = seat,
           .lives = saved.lives,
           .score = saved.score,
           .name = name,
           .token = player.token});
  if (has_teams_ && player.team != sim::Team::None) {
    command({.kind = sim::CommandKind::ChooseTeam,
             .seat = seat,
             .value = static_cast<std::uint8_t>(player.team)});
  }
  return seat;
}

bool Seating::seat(ClientSlot& client) {
  const auto newcomers = std::ranges::count_if(
      client.players, [&](const SeatRecord& player) { return !seat_of(player.token); });
  if (static_cast<std::size_t>(newcomers) > free_seats()) return false;
  ++clients_seated_;
  for (const SeatRecord& player : client.players) {
    const std::optional<sim::SeatId> held = seat_of(player.token);
    const sim::SeatId seat = held ? *held : take_free_seat(player);
    if (held && !std::exchange(seats_[seat].drop_is_due, false))
      command({.kind = sim::CommandKind::Return, .seat = seat});
    if (held) rename(seat, player.name);
    identify(seat, client);
    client.seats.push(seat);
    seats_[seat].client = &client;
    seats_[seat].origin = client.origin;
    seats_[seat].client_number = clients_seated_;
  }
  return true;
}

void Seating::hold(sim::SeatId seat) {
  command({.kind = sim::CommandKind::Drop, .seat = seat});
  seats_[seat].client = nullptr;
  seats_[seat].drop_is_due = false;
  seats_[seat].hold_ticks = protocol::ticks_within(protocol::kSeatHold);
}

void Seating::vacate(sim::SeatId seat) {
  command({.kind = sim::CommandKind::Leave, .seat = seat});
  --(seats_[seat].holder == Holder::Bot ? seated_bots_ : players_);
  seats_[seat] = {};
}

void Seating::release(ClientSlot& client, bool keep) {
  for (const sim::SeatId seat : client.seats) keep ? hold(seat) : vacate(seat);
  client.seats.clear();
}

void Seating::free_held_seat(const sim::TokenHash& token) {
  const std::optional<sim::SeatId> seat = seat_of(token);
  if (seat && seats_[*seat].client == nullptr) vacate(*seat);
}

void Seating::update() {
  for (auto id = static_cast<sim::SeatId>(seats_.size()); id-- > 0 && !commands_.full();) {
    Seat& seat = seats_[id];
    if (seat.drop_is_due) {
      hold(id);
    } else if (seat.holder == Holder::Player && seat.client == nullptr) {
      sim::count_down(seat.hold_ticks);
      if (seat.hold_ticks == 0) vacate(id);
    } else if (seat.holder == Holder::Bot && !has_players()) {
      vacate(id);
    } else if (seat.holder == Holder::Nobody && has_players() && seated_bots_ < bots()) {
      seat_bot(id);
    }
  }
}

}  // namespace kirkwood::server
