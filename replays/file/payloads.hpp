#pragma once

// Between a file's contents and the FlatBuffers in its chunks, before compression.

#include <flatbuffers/flatbuffers.h>

#include "replays/file/contents.hpp"
#include "replays/file/fault.hpp"
#include "replays/file/framing.hpp"
#include "replays/file/input_planes.hpp"

namespace kirkwood::replays {

using Bytes = std::span<const std::uint8_t>;

/// Room for a payload's tables, lengths and padding.
constexpr std::size_t kPayloadSlackBytes = 1024;
constexpr std::size_t kMaxHeaderBytes = std::size_t{4} << 20;
constexpr std::size_t kMaxIndexBytes = kMaxKeyframes * 16 + kPayloadSlackBytes;
constexpr std::size_t kMaxTicksBytes = kMaxChunkTicks * (8 + kInputPlanes * sim::kMaxSeats) +
                                       kMaxChunkCommands * 60 + kPayloadSlackBytes;

// Each of these clears the builder, and returns bytes within it. Only `encode_header` allocates
// beyond the builder's own buffer.
Bytes encode_header(flatbuffers::FlatBufferBuilder& builder, const Header& header);
Bytes encode_keyframe(flatbuffers::FlatBufferBuilder& builder, Bytes state);
Bytes encode_ticks(flatbuffers::FlatBufferBuilder& builder, const TickBatch& batch);
Bytes encode_index(flatbuffers::FlatBufferBuilder& builder,
                   std::span<const KeyframePlace> keyframes, Ending ending);

// These take any bytes that are aligned to 8, and refuse what is malformed or beyond a limit.
sim::Result<Header, Fault> decode_header(Bytes payload);
/// Skips the rules, which take most of a header's time to read.
sim::Result<Label, Fault> decode_label(Bytes payload);
/// The state, within `payload`.
std::optional<Bytes> decode_keyframe(Bytes payload);
[[nodiscard]] bool decode_ticks(Bytes payload, sim::Tick first_tick, TickBatch& batch);
/// The last step in a chunk of ticks that has a hash, as a link's tick and hash.
std::optional<PreviousPart> decode_last_hash(Bytes payload, sim::Tick first_tick);
std::optional<Index> decode_index(Bytes payload);

}  // namespace kirkwood::replays
