#pragma once

// The messages of the reliable stream that tell of the room rather than of its match. Writing one
// does not allocate, and its bytes last until the builder is cleared.

#include "protocol/view/chat.hpp"
#include "protocol/view/room.hpp"
#include "protocol/wire/builder.hpp"

namespace kirkwood::wire {
struct Chat;
struct Options;
struct People;
struct RoomFacts;
}  // namespace kirkwood::wire

namespace kirkwood::protocol {

/// This one allocates.
Bytes write_message(Builder& builder, const RoomFacts& facts);
Bytes write_message(Builder& builder, const People& people);
Bytes write_message(Builder& builder, const ChatLine& line);
Bytes write_message(Builder& builder, const ReplayLink& link);
Bytes write_request_done(Builder& builder, std::uint32_t number);
Bytes write_report_interval(Builder& builder, std::uint8_t ticks);

// These take whatever a server may send.
RoomFacts read_facts(const wire::RoomFacts& facts);
People read_people(const wire::People& people);
ChatLine read_chat(const wire::Chat& chat);

flatbuffers::Offset<wire::Options> write_options(Builder& builder, const sim::MatchOptions& options,
                                                 Bytes further_levels = {});
/// An unknown word becomes its default. The limits are not checked.
sim::MatchOptions read_options(const wire::Options& options);

}  // namespace kirkwood::protocol
