#include "server/match/room_message_sender.hpp"

#include <algorithm>

#include "protocol/wire/room_messages.hpp"

namespace kirkwood::server {
namespace {

using protocol::ChatKind;
using protocol::write_message;

std::vector<std::uint8_t> facts_message(const MatchPlan& plan, const sim::Rules& rules) {
  protocol::RoomFacts facts{.options = rules.options,
                            .bots = static_cast<std::uint8_t>(plan.bots),
                            .max_bots = static_cast<std::uint8_t>(plan.max_bots),
                            .unlisted = plan.privacy.unlisted,
                            .locked = plan.privacy.locked,
                            .owned = plan.has_lobby,
                            .fills = plan.fills};
  for (const sim::Level& level : rules.levels)
    facts.levels.push_back({level.name, static_cast<std::uint8_t>(level.number)});
  protocol::Builder builder(1024);
  const protocol::Bytes message = write_message(builder, facts);
  return {message.begin(), message.end()};
}

}  // namespace

RoomMessageSender::RoomMessageSender(const MatchPlan& plan, const sim::World& world,
                                     protocol::Builder& builder)
    : world_(world), builder_(builder), facts_(facts_message(plan, world.rules)) {}

void RoomMessageSender::set_replay_link(const protocol::ReplayLink& link) {
  replay_link_ = link;
  ++replay_link_revision_;
}

void RoomMessageSender::bring_up_to_date(ClientSlot& client) {
  ClientSlot::Told& told = client.told;
  const auto tell = [&](std::uint32_t& revision, std::uint32_t newest, auto write) {
    if (revision != newest && client.replicator.offer(write())) revision = newest;
  };
  told.facts = told.facts || client.replicator.offer(facts_);
  tell(told.people, people_revision_, [&] { return write_message(builder_, people_); });
  tell(told.replay_link, replay_link_revision_,
       [&] { return write_message(builder_, replay_link_); });
  tell(told.report_interval, report_interval_,
       [&] { return protocol::write_report_interval(builder_, report_interval_); });
  tell(told.request, client.request_number,
       [&] { return protocol::write_request_done(builder_, client.request_number); });
}

void RoomMessageSender::notify(ClientSlot& client, std::string_view text) {
  const protocol::ChatLine line{.text = protocol::ChatText(text)};
  if (!line.text.empty()) client.replicator.offer(write_message(builder_, line));
}

void RoomMessageSender::tell_result(ClientSlot& client, const protocol::ChatText& text) {
  client.replicator.offer(
      write_message(builder_, protocol::ChatLine{.text = text, .is_result = true}));
}

void RoomMessageSender::relay_chat(ClientSlot& speaker, std::span<ClientSlot* const> clients) {
  const protocol::Request& request = speaker.request;
  if (request.text.empty()) return;
  const protocol::Time now = protocol::duration_of_ticks(world_.tick());
  if (!chat_limit_.allow(speaker.chat, now))
    return notify(speaker, "That was not sent: wait a moment between messages.");

  const bool to_team = request.kind == protocol::Request::Kind::SayToTeam;
  protocol::ChatLine line{.kind = to_team ? ChatKind::Team : ChatKind::All,
                          .name = speaker.spectator_name,
                          .text = request.text};
  if (!speaker.seats.empty()) {
    const std::size_t index = std::min<std::size_t>(request.speaker, speaker.seats.size() - 1);
    line.seat = speaker.seats[index];
    line.name = speaker.mailbox.names()[index];
  }
  const protocol::Bytes message = write_message(builder_, line);
  for (ClientSlot* client : clients) {
    if (hears(world_, client->seats.span(), line)) client->replicator.offer(message);
  }
}

}  // namespace kirkwood::server
