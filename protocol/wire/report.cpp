#include "protocol/wire/report.hpp"

#include <algorithm>

#include "protocol/wire/entities.hpp"

namespace kirkwood::protocol {
namespace {

template <class Array>
std::optional<Array> exactly(const flatbuffers::Vector<std::uint8_t>* list) {
  Array array{};
  if (list == nullptr || list->size() != array.size()) return std::nullopt;
  std::copy_n(list->data(), array.size(), array.begin());
  return array;
}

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

}  // namespace

Bytes write_report(Builder& builder, const Report& report) {
  std::array<wire::Input, kMaxInputsPerReport * kMaxSeatsPerClient> packed;
  for (std::size_t i = 0; i < report.input_count; ++i) packed[i] = pack(report.inputs[i]);
  builder.Clear();
  const auto inputs = builder.structs<wire::Input>({packed.data(), report.input_count});
  const auto cookie = builder.numbers(bytes_or_none(report.cookie));
  const wire::Choices choices = pack_choices(report.choices);
  return builder.finish(wire::CreateReport(
      builder, report.acks.newest, report.acks.bits, report.tick, inputs, report.watch, cookie, 0,
      report.leave, report.choices == Choices{} ? nullptr : &choices));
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
  const auto inputs = items_of(report.inputs());
  plain.input_count = std::min(inputs.size(), plain.inputs.size());
  for (std::size_t i = 0; i < plain.input_count; ++i) plain.inputs[i] = unpack(inputs[i]);
}

std::optional<sim::Error> check_join(const JoinRequest& join) {
  if (!is_name(join.room, kMaxRoomNameBytes)) {
    return sim::Error{"a room's name must be 1 to 32 bytes of plain UTF-8 text"};
  }
  if (join.names.size() > kMaxSeatsPerClient) return sim::Error{"a client has at most 4 seats"};
  for (const std::string& name : join.names) {
    if (!is_name(name, sim::Name::kMaxBytes)) {
      return sim::Error{"a player's name must be 1 to 32 bytes of plain UTF-8 text"};
    }
  }
  if (join.wish.mode && !is_known(*join.wish.mode)) return sim::Error{"that mode is unknown here"};
  return std::nullopt;
}

Bytes write_join(Builder& builder, const JoinRequest& join) {
  builder.Clear();
  const auto room = builder.text(join.room);
  const auto names = builder.CreateVectorOfStrings(join.names);
  const auto token = builder.numbers(Bytes(join.token));
  const auto proof = builder.numbers(bytes_or_none(join.password_proof));
  flatbuffers::Optional<wire::Mode> mode;
  if (join.wish.mode) mode = static_cast<wire::Mode>(*join.wish.mode);
  const auto packed =
      wire::CreateJoin(builder, room, names, token, proof, mode, join.wish.level, join.wish.bots);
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
                      .wish = {.level = join.level(), .bots = join.bots()}};
  if (const auto mode = join.mode()) request.wish.mode = static_cast<sim::Mode>(*mode);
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
