#include "protocol/wire/room_messages.hpp"

#include <algorithm>

#include "protocol/wire/entities.hpp"

namespace kirkwood::protocol {
namespace {

template <class Body>
Bytes finish(Builder& builder, flatbuffers::Offset<Body> body) {
  return builder.finish(
      wire::CreateMessage(builder, wire::MessageBodyTraits<Body>::enum_value, body.Union()));
}

Bytes without_final_zeros(Bytes bytes) {
  while (!bytes.empty() && bytes.back() == 0) bytes = bytes.first(bytes.size() - 1);
  return bytes;
}

void copy_what_fits(Bytes from, std::span<std::uint8_t> to) {
  std::copy_n(from.begin(), std::min(from.size(), to.size()), to.begin());
}

}  // namespace

flatbuffers::Offset<wire::Options> write_options(Builder& builder, const sim::MatchOptions& options,
                                                 Bytes further_levels) {
  const auto levels = builder.numbers(without_final_zeros(further_levels));
  return wire::CreateOptions(builder, levels, static_cast<std::uint8_t>(options.difficulty),
                             options.teams, options.score_limit, options.time_limit_s,
                             options.warm_up, static_cast<std::uint8_t>(options.bot_skill));
}

sim::MatchOptions read_options(const wire::Options& options) {
  return {.difficulty = known(options.difficulty(), sim::Difficulty::Normal),
          .teams = options.teams(),
          .score_limit = options.score_limit(),
          .time_limit_s = options.time_limit_s(),
          .warm_up = options.warm_up(),
          .bot_skill = known(options.bot_skill(), sim::BotSkill::Usual)};
}

Bytes write_message(Builder& builder, const RoomFacts& facts) {
  std::vector<std::string> names;
  std::vector<std::uint8_t> numbers;
  for (const RoomFacts::Level& level : facts.levels) {
    names.push_back(level.name);
    numbers.push_back(level.number);
  }
  builder.Clear();
  const auto level_names = builder.CreateVectorOfStrings(names);
  const auto level_numbers = builder.numbers(Bytes(numbers));
  const auto options = write_options(builder, facts.options);
  return finish(builder, wire::CreateRoomFacts(builder, level_names, level_numbers, options,
                                               facts.bots, facts.max_bots, facts.unlisted,
                                               facts.locked, facts.owned, facts.fills));
}

RoomFacts read_facts(const wire::RoomFacts& facts) {
  RoomFacts plain{.bots = facts.bots(),
                  .max_bots = facts.max_bots(),
                  .unlisted = facts.unlisted(),
                  .locked = facts.locked(),
                  .owned = facts.owned(),
                  .fills = facts.fills()};
  if (facts.options() != nullptr) plain.options = read_options(*facts.options());
  const Bytes numbers = items_of(facts.level_numbers());
  const std::size_t names = facts.level_names() != nullptr ? facts.level_names()->size() : 0;
  for (std::size_t i = 0; i < std::min({names, numbers.size(), sim::kMaxLevels}); ++i) {
    plain.levels.push_back(
        {plain_text(facts.level_names()->Get(i), sim::kMaxLevelNameBytes), numbers[i]});
  }
  return plain;
}

Bytes write_message(Builder& builder, const People& people) {
  builder.Clear();
  const auto pings = builder.numbers(without_final_zeros(people.pings));
  const auto votes = builder.numbers(without_final_zeros(people.votes));
  std::array<flatbuffers::Offset<flatbuffers::String>, kMaxSpectators> texts;
  const std::size_t named = std::min<std::size_t>(people.spectators, texts.size());
  for (std::size_t i = 0; i < named; ++i) texts[i] = builder.text(people.spectator_names[i].view());
  const auto names = named == 0 ? 0 : builder.CreateVector(texts.data(), named);
  return finish(builder, wire::CreatePeople(builder, people.owner, people.spectators,
                                            people.free_seats, pings, votes, names));
}

People read_people(const wire::People& people) {
  People plain{.owner = people.owner() < sim::kMaxSeats ? people.owner() : sim::kNoSeat,
               .spectators = people.spectators(),
               .free_seats = people.free_seats()};
  copy_what_fits(items_of(people.pings()), plain.pings);
  copy_what_fits(items_of(people.votes()), plain.votes);
  const auto* names = people.spectator_names();
  for (std::size_t i = 0;
       names != nullptr && i < std::min<std::size_t>(names->size(), kMaxSpectators); ++i)
    plain.spectator_names[i] = sim::Name::from(text_of(names->Get(i)));
  return plain;
}

Bytes write_message(Builder& builder, const ChatLine& line) {
  builder.Clear();
  const auto name = builder.text(line.name.view());
  const auto text = builder.text(line.text.view());
  return finish(builder, wire::CreateChat(builder, static_cast<std::uint8_t>(line.kind), line.seat,
                                          name, text, line.is_result));
}

ChatLine read_chat(const wire::Chat& chat) {
  const bool is_known = chat.kind() <= static_cast<std::uint8_t>(ChatKind::Notice);
  return {is_known ? static_cast<ChatKind>(chat.kind()) : ChatKind::All,
          chat.seat() < sim::kMaxSeats ? chat.seat() : sim::kNoSeat,
          sim::Name::from(text_of(chat.name())),
          ChatText(text_of(chat.text())),
          sim::Team::None,
          chat.is_result()};
}

Bytes write_message(Builder& builder, const ReplayLink& link) {
  builder.Clear();
  return finish(builder, wire::CreateReplayLink(builder, builder.text(link.view())));
}

Bytes write_request_done(Builder& builder, std::uint32_t number) {
  builder.Clear();
  return finish(builder, wire::CreateRequestDone(builder, number));
}

Bytes write_report_interval(Builder& builder, std::uint8_t ticks) {
  builder.Clear();
  return finish(builder, wire::CreateReportInterval(builder, ticks));
}

}  // namespace kirkwood::protocol
