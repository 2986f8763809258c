#include "protocol/wire/report.hpp"

#include <algorithm>

#include "protocol/wire/entities.hpp"
#include "protocol/wire/room_messages.hpp"

namespace kirkwood::protocol {
namespace {

/// In a join or a request.
constexpr std::size_t kMaxLevelsAsked = 16;

template <class Array>
Bytes bytes_or_none(const std::optional<Array>& array) {
  return array ? Bytes(*array) : Bytes();
}

bool is_name(const std::string& text, std::size_t most_bytes) {
  return !text.empty() && text.size() <= most_bytes && sim::is_plain_text(text);
}

wire::Choices pack_choices(const Choices& choices) {
  std::uint8_t ready = 0;
  std::uint8_t teams = 0;
  for (std::size_t i = 0; i < kMaxSeatsPerClient; ++i) {
    ready |= static_cast<unsigned>(choices.ready[i]) << i;
    teams |= static_cast<unsigned>(choices.teams[i]) << (2 * i);
  }
  return {ready, teams, choices.next_level, choices.start};
}

Choices unpack_choices(const wire::Choices& packed) {
  Choices choices{.next_level = packed.next_level(), .start = packed.start()};
  for (std::size_t i = 0; i < kMaxSeatsPerClient; ++i) {
    choices.ready[i] = (packed.ready() >> i & 1) != 0;
    choices.teams[i] = known(packed.teams() >> (2 * i) & 3, sim::Team::None);
  }
  return choices;
}

flatbuffers::Optional<wire::Mode> pack_mode(const sim::MatchSpec& spec) {
  if (!spec.mode) return flatbuffers::nullopt;
  return static_cast<wire::Mode>(*spec.mode);
}

Bytes level_numbers(const sim::MatchSpec& spec) {
  return spec.levels ? spec.levels->numbers() : Bytes();
}

flatbuffers::Optional<std::uint8_t> pack_level(const sim::MatchSpec& spec) {
  if (level_numbers(spec).empty()) return flatbuffers::nullopt;
  return level_numbers(spec)[0];
}

flatbuffers::Optional<std::uint8_t> pack_bots(const sim::MatchSpec& spec) {
  if (!spec.bots) return flatbuffers::nullopt;
  return static_cast<std::uint8_t>(std::min<sim::Count>(*spec.bots, UINT8_MAX));
}

flatbuffers::Offset<wire::Options> pack_options(Builder& builder, const sim::MatchSpec& spec) {
  if (!spec.options) return 0;
  const Bytes all = level_numbers(spec);
  const Bytes sent = all.first(std::min(all.size(), kMaxLevelsAsked));
  return write_options(builder, *spec.options, sent.empty() ? sent : sent.subspan(1));
}

/// The further levels end at the first 0.
sim::LevelChoice unpack_levels(std::uint8_t first, Bytes further) {
  std::array<std::uint8_t, kMaxLevelsAsked> numbers{first};
  std::size_t count = 1;
  for (const std::uint8_t number : further) {
    if (number == 0 || count == numbers.size()) break;
    numbers[count++] = number;
  }
  return count == 1 ? sim::LevelChoice::from(first)
                    : sim::LevelChoice::just({numbers.data(), count});
}

/// From a join or a request. Its mode may be unknown.
template <class Table>
sim::MatchSpec unpack_spec(const Table& table) {
  sim::MatchSpec spec{.bots = table.bots()};
  const wire::Options* options = table.options();
  if (const auto mode = table.mode()) spec.mode = static_cast<sim::Mode>(*mode);
  if (const auto level = table.level()) {
    spec.levels =
        unpack_levels(*level, options != nullptr ? items_of(options->further_levels()) : Bytes());
  }
  if (options != nullptr) spec.options = read_options(*options);
  return spec;
}

flatbuffers::Offset<wire::Request> pack_request(Builder& builder, const Report& report) {
  if (report.request_number == 0) return 0;
  const auto& [kind, text, speaker, spec] = report.request;
  const auto words = builder.text(text.view());
  const auto options = pack_options(builder, spec);
  return wire::CreateRequest(builder, report.request_number, static_cast<std::uint8_t>(kind), words,
                             speaker, pack_mode(spec), pack_level(spec), pack_bots(spec), options);
}

/// One of a later release's kinds becomes empty chat, which is answered and does nothing.
Request unpack_request(const wire::Request& packed) {
  if (packed.kind() > static_cast<std::uint8_t>(Request::Kind::SetUp)) return {};
  return {static_cast<Request::Kind>(packed.kind()), ChatText(text_of(packed.text())),
          packed.speaker(), unpack_spec(packed)};
}

}  // namespace

Bytes write_report(Builder& builder, const Report& report) {
  std::array<wire::Input, kMaxInputsPerReport * kMaxSeatsPerClient> packed;
  for (std::size_t i = 0; i < report.input_count; ++i) packed[i] = pack(report.inputs[i]);
  builder.Clear();
  const auto inputs = builder.structs<wire::Input>({packed.data(), report.input_count});
  const auto cookie = builder.numbers(bytes_or_none(report.cookie));
  const wire::Choices choices = pack_choices(report.choices);
  const wire::Position eye = pack(report.eye.value_or(sim::Position{}));
  const auto request = pack_request(builder, report);
  return builder.finish(wire::CreateReport(
      builder, report.acks.newest, report.acks.bits, report.tick, inputs, report.watch, cookie, 0,
      report.leave, report.choices == Choices{} ? nullptr : &choices, report.eye ? &eye : nullptr,
      request));
}

std::optional<Cookie> read_cookie(const wire::Report& report) {
  return exactly<Cookie>(report.cookie());
}

void read_report(const wire::Report& report, Report& plain) {
  plain.acks = {report.ack(), report.ack_bits()};
  plain.tick = report.tick();
  plain.watch = report.watch();
  plain.leave = report.leave();
  plain.choices = report.choices() != nullptr ? unpack_choices(*report.choices()) : Choices{};
  plain.cookie = read_cookie(report);
  plain.eye.reset();
  if (const wire::Position* eye = report.eye()) plain.eye = unpack(*eye);
  plain.request_number = report.request() != nullptr ? report.request()->number() : 0;
  if (plain.request_number != 0) plain.request = unpack_request(*report.request());
  const auto inputs = items_of(report.inputs());
  plain.input_count = std::min(inputs.size(), plain.inputs.size());
  for (std::size_t i = 0; i < plain.input_count; ++i) plain.inputs[i] = unpack(inputs[i]);
}

void JoinRequest::keep_private(bool is_unlisted, bool is_locked) {
  was_unlisted = was_unlisted || is_unlisted;
  was_locked = was_locked || is_locked;
  unlisted = unlisted || is_unlisted;
}

std::optional<sim::Error> check_join(const JoinRequest& join) {
  if (!is_name(join.room, kMaxRoomNameBytes)) {
    return sim::Error{"a room's name must be 1 to 32 bytes of plain UTF-8 text"};
  }
  if (join.names.size() > kMaxSeatsPerClient) return sim::Error{"a client has at most 4 seats"};
  const auto is_players_name = [](const std::string& name) {
    return is_name(name, sim::Name::kMaxBytes);
  };
  if (!std::ranges::all_of(join.names, is_players_name) ||
      (!join.spectator_name.empty() && !is_players_name(join.spectator_name))) {
    return sim::Error{"a player's name must be 1 to 32 bytes of plain UTF-8 text"};
  }
  if (join.room_password.size() > kMaxRoomPasswordBytes)
    return sim::Error{"a room's password may have at most 64 bytes"};
  if (join.intent > Intent::Make) return sim::Error{"that kind of join is unknown here"};
  if (join.spec.mode && !is_known(*join.spec.mode)) return sim::Error{"that mode is unknown here"};
  return std::nullopt;
}

Bytes write_join(Builder& builder, const JoinRequest& join) {
  builder.Clear();
  const auto room = builder.text(join.room);
  const auto names = builder.CreateVectorOfStrings(join.names);
  const auto token = builder.numbers(Bytes(join.token));
  const auto proof = builder.numbers(bytes_or_none(join.password_proof));
  const auto options = pack_options(builder, join.spec);
  const auto room_password = join.room_password.empty() ? 0 : builder.text(join.room_password);
  const auto identity = builder.numbers(bytes_or_none(join.identity));
  const auto spectator_name = join.spectator_name.empty() ? 0 : builder.text(join.spectator_name);
  // A client that cannot lock the room again must not make it. The password that it proves cannot
  // stand in, since that may be the server's, which is never sent.
  const Intent intent = join.was_locked && join.room_password.empty() ? Intent::Enter : join.intent;
  const auto packed = wire::CreateJoin(
      builder, room, names, token, proof, pack_mode(join.spec), pack_level(join.spec),
      pack_bots(join.spec), options, join.unlisted, room_password,
      static_cast<std::uint8_t>(intent), join.was_unlisted, join.was_locked, identity,
      spectator_name, static_cast<std::uint8_t>(join.pilot));
  wire::ReportBuilder report(builder);
  report.add_join(packed);
  return builder.finish(report.Finish());
}

sim::Result<JoinRequest> read_join(const wire::Join& join) {
  const std::optional<Key> token = exactly<Key>(join.token());
  if (!token) return sim::Error{"a join needs a token of 32 bytes"};
  JoinRequest request{.room = std::string(text_of(join.room())),
                      .token = *token,
                      .password_proof = exactly<Key>(join.password_proof()),
                      .spec = unpack_spec(join),
                      .intent = static_cast<Intent>(join.intent()),
                      .unlisted = join.unlisted(),
                      .room_password = std::string(text_of(join.room_password())),
                      .was_unlisted = join.was_unlisted(),
                      .was_locked = join.was_locked(),
                      .identity = exactly<Key>(join.identity()),
                      .spectator_name = std::string(text_of(join.spectator_name())),
                      .pilot = known(join.pilot(), sim::Pilot::Program)};
  if (join.names() != nullptr) {
    for (const flatbuffers::String* name : *join.names()) request.names.emplace_back(text_of(name));
  }
  if (std::optional<sim::Error> error = check_join(request)) return *error;
  return request;
}

sim::TokenHash token_hash(const Key& token, std::size_t index) {
  const Key digest = hmac_sha256(token, std::array{static_cast<std::uint8_t>(index)});
  sim::TokenHash hash;
  std::copy_n(digest.begin(), hash.bytes.size(), hash.bytes.begin());
  return hash;
}

}  // namespace kirkwood::protocol
