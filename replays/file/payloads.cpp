#include "replays/file/payloads.hpp"

#include <bit>
#include <cstring>
#include <utility>

#include "protocol/wire/rules_codec.hpp"
#include "replay_generated.h"
#include "replays/version/version.hpp"

namespace kirkwood::replays {
namespace {

using Builder = flatbuffers::FlatBufferBuilder;
using NameBytes = std::array<std::uint8_t, sim::Name::kMaxBytes>;

static_assert(sizeof(kwr::Command) == 60, "kMaxTicksBytes counts on this.");

template <class T>
Bytes finish(Builder& builder, flatbuffers::Offset<T> root) {
  builder.Finish(root);
  return {builder.GetBufferPointer(), builder.GetSize()};
}

template <class T>
const T* verified(Bytes payload) {
  if (payload.empty()) return nullptr;
  flatbuffers::Verifier verifier(payload.data(), payload.size());
  return verifier.VerifyBuffer<T>(nullptr) ? flatbuffers::GetRoot<T>(payload.data()) : nullptr;
}

/// The verifier does not promise that a vector's 64-bit elements are aligned.
std::uint64_t element(const flatbuffers::Vector<std::uint64_t>& vector, std::size_t index) {
  std::uint64_t value = 0;
  std::memcpy(&value, vector.Data() + index * sizeof value, sizeof value);
  return value;
}

std::string header_text(std::string_view text) {
  return sim::to_plain_text(text.substr(0, kMaxHeaderTextBytes));
}

std::optional<PreviousPart> decode_previous_part(const kwr::Link* link) {
  if (link == nullptr) return std::nullopt;
  return PreviousPart{link->part(), link->tick(), link->hash(), link->origin()};
}

std::optional<PublicKey> decode_signer(const flatbuffers::Vector<std::uint8_t>* stored) {
  PublicKey key{};
  if (stored == nullptr || stored->size() != key.size()) return std::nullopt;
  std::memcpy(key.data(), stored->data(), key.size());
  return key;
}

/// Verifies just the fields of a header that a label takes.
bool has_sound_label(Bytes payload) {
  using flatbuffers::Table;
  if (payload.empty()) return false;
  flatbuffers::Verifier verifier(payload.data(), payload.size());
  if (verifier.VerifyOffset(0) == 0) return false;
  const auto* table = flatbuffers::GetRoot<Table>(payload.data());
  if (!table->VerifyTableStart(verifier) ||
      !table->VerifyOffsetRequired(verifier, kwr::Header::VT_ROOM) ||
      !table->VerifyOffsetRequired(verifier, kwr::Header::VT_RULES) ||
      !table->VerifyOffset(verifier, kwr::Header::VT_PREVIOUS) ||
      !table->VerifyOffset(verifier, kwr::Header::VT_SIGNER) ||
      !table->VerifyField<std::uint8_t>(verifier, kwr::Header::VT_UNLISTED, 1) ||
      !table->VerifyField<std::uint8_t>(verifier, kwr::Header::VT_LOCKED, 1)) {
    return false;
  }
  const auto* header = flatbuffers::GetRoot<kwr::Header>(payload.data());
  const auto* rules = table->GetPointer<const Table*>(kwr::Header::VT_RULES);
  return verifier.VerifyString(header->room()) && verifier.VerifyTable(header->previous()) &&
         verifier.VerifyVector(header->signer()) && rules->VerifyTableStart(verifier) &&
         rules->VerifyField<std::uint64_t>(verifier, wire::Rules::VT_SEED, sizeof(std::uint64_t));
}

/// The struct cannot grow, so a value takes the place of the lives, which only a join has.
bool has_value(sim::CommandKind kind) {
  return kind >= sim::CommandKind::Ready;
}

kwr::Command encode_command(const sim::Command& command, std::size_t step) {
  const auto name = std::bit_cast<NameBytes>(command.name.bytes);
  return {command.score,
          static_cast<std::uint8_t>(step),
          static_cast<std::uint8_t>(command.kind),
          command.seat,
          static_cast<std::uint8_t>(command.bot),
          has_value(command.kind) ? command.value : command.lives,
          name,
          command.token.bytes};
}

sim::Command decode_command(const kwr::Command& stored) {
  sim::Command command{.kind = static_cast<sim::CommandKind>(stored.kind()),
                       .seat = stored.seat(),
                       .bot = stored.bot() != 0,
                       .lives = stored.lives(),
                       .score = stored.score()};
  if (has_value(command.kind)) command.value = std::exchange(command.lives, 0);
  std::memcpy(command.name.bytes.data(), stored.name()->Data(), command.name.bytes.size());
  std::memcpy(command.token.bytes.data(), stored.token_hash()->Data(), command.token.bytes.size());
  return command;
}

bool decode_commands(const kwr::Ticks& stored, TickBatch& batch) {
  const auto& commands = *stored.commands();
  if (commands.size() > kMaxChunkCommands) return false;
  flatbuffers::uoffset_t next = 0;
  for (std::size_t step = 0; step < stored.steps(); ++step) {
    const std::size_t first = next;
    for (; next < commands.size() && commands[next]->step() == step; ++next) {
      batch.commands.push_back(decode_command(*commands[next]));
      if (!is_known(batch.commands.back().kind)) return false;
    }
    if (next - first > sim::kMaxCommandsPerTick) return false;
    batch.command_ends.push_back(next);
  }
  return next == commands.size();
}

}  // namespace

Bytes encode_header(Builder& builder, const Header& header) {
  builder.Clear();
  const auto rules = protocol::write_rules(builder, header.rules);
  const auto release = builder.CreateString(header_text(header.release));
  const auto commit = builder.CreateString(header_text(header.commit));
  const auto room = builder.CreateString(header_text(header.room));
  flatbuffers::Offset<kwr::Link> previous;
  if (const std::optional<PreviousPart>& link = header.previous) {
    previous = kwr::CreateLink(builder, link->part, link->tick, link->hash, link->origin);
  }
  const auto signer =
      header.signer ? builder.CreateVector(header.signer->data(), header.signer->size()) : 0;
  const auto previous_file =
      header.previous_file.empty() ? 0 : builder.CreateString(header_text(header.previous_file));
  return finish(builder,
                kwr::CreateHeader(builder, release, commit, room, rules, previous,
                                  header.privacy.unlisted, header.privacy.locked, header.room_id,
                                  signer, previous_file, header.is_altered, header.follow));
}

sim::Result<Header, Fault> decode_header(Bytes payload) {
  const auto* stored = verified<kwr::Header>(payload);
  if (stored == nullptr) return damage_at(kPreambleBytes, "the header is malformed");
  Header header{.release = header_text(stored->release()->string_view()),
                .commit = header_text(stored->commit()->string_view()),
                .room = header_text(stored->room()->string_view())};
  if (const sim::RulesVersion version = stored->rules()->version(); version > sim::kRulesVersion) {
    return Fault{.status = VerifyStatus::Unsupported,
                 .message = "release " + header.release + " wrote it under rules version " +
                            std::to_string(version) + "; this is release " +
                            std::string(release_version()) + ", which knows up to rules version " +
                            std::to_string(sim::kRulesVersion)};
  }
  sim::Result<sim::Rules> rules = protocol::read_rules(*stored->rules());
  if (!rules) return damage_at(kPreambleBytes, "the rules are invalid: " + rules.error().message);
  header.rules = std::move(*rules);
  header.previous = decode_previous_part(stored->previous());
  header.privacy = {stored->unlisted(), stored->locked()};
  header.room_id = stored->room_id();
  header.signer = decode_signer(stored->signer());
  if (const auto* name = stored->previous_file())
    header.previous_file = header_text(name->string_view());
  header.is_altered = stored->altered();
  header.follow = stored->follow() < header.rules.seats ? stored->follow() : sim::kNoSeat;
  return header;
}

sim::Result<Label, Fault> decode_label(Bytes payload) {
  if (!has_sound_label(payload)) return damage_at(kPreambleBytes, "the header is malformed");
  const auto* stored = flatbuffers::GetRoot<kwr::Header>(payload.data());
  return Label{.room = header_text(stored->room()->string_view()),
               .seed = stored->rules()->seed(),
               .previous = decode_previous_part(stored->previous()),
               .privacy = {stored->unlisted(), stored->locked()},
               .signer = decode_signer(stored->signer())};
}

Bytes encode_keyframe(Builder& builder, Bytes state) {
  builder.Clear();
  return finish(builder,
                kwr::CreateKeyframe(builder, builder.CreateVector(state.data(), state.size())));
}

std::optional<Bytes> decode_keyframe(Bytes payload) {
  const auto* stored = verified<kwr::Keyframe>(payload);
  if (stored == nullptr) return std::nullopt;
  return Bytes(stored->state()->data(), stored->state()->size());
}

Bytes encode_ticks(Builder& builder, const TickBatch& batch) {
  builder.Clear();
  const auto hashes = builder.CreateVector(batch.hashes);

  kwr::Command* next = nullptr;
  const auto commands = builder.CreateUninitializedVectorOfStructs(batch.commands.size(), &next);
  for (std::size_t step = 0; step < batch.size(); ++step) {
    for (const sim::Command& command : batch.input(step).commands) {
      *next++ = encode_command(command, step);
    }
  }

  std::uint8_t* planes = nullptr;
  const std::size_t plane_bytes = batch.inputs.size() * kInputPlanes;
  const auto inputs = builder.CreateUninitializedVector(plane_bytes, &planes);
  split_inputs(batch.inputs, batch.seats, {planes, plane_bytes});

  const auto steps = static_cast<std::uint8_t>(batch.size());
  return finish(builder, kwr::CreateTicks(builder, steps, hashes, commands, inputs));
}

bool decode_ticks(Bytes payload, sim::Tick first_tick, TickBatch& batch) {
  batch.clear();
  const auto* stored = verified<kwr::Ticks>(payload);
  if (stored == nullptr) return false;
  const std::size_t steps = stored->steps();
  const std::size_t hashes = stored->hashes()->size();
  if (steps < 1 || steps > kMaxChunkTicks || (hashes != steps && hashes != steps - 1) ||
      stored->inputs()->size() != steps * batch.seats * kInputPlanes) {
    return false;
  }
  batch.first_tick = first_tick;
  for (std::size_t i = 0; i < hashes; ++i) batch.hashes.push_back(element(*stored->hashes(), i));
  batch.inputs.resize(steps * batch.seats);
  merge_inputs({stored->inputs()->data(), stored->inputs()->size()}, batch.seats, batch.inputs);
  return decode_commands(*stored, batch);
}

std::optional<PreviousPart> decode_last_hash(Bytes payload, sim::Tick first_tick) {
  const auto* stored = verified<kwr::Ticks>(payload);
  if (stored == nullptr || stored->hashes()->size() == 0) return std::nullopt;
  const std::size_t last = stored->hashes()->size() - 1;
  return PreviousPart{.tick = first_tick + last, .hash = element(*stored->hashes(), last)};
}

Bytes encode_index(Builder& builder, std::span<const KeyframePlace> keyframes, Ending ending) {
  builder.Clear();
  const auto list_of = [&](std::uint64_t KeyframePlace::*field) {
    std::uint64_t* next = nullptr;
    const auto list = builder.CreateUninitializedVector(keyframes.size(), &next);
    for (const KeyframePlace& place : keyframes) *next++ = place.*field;
    return list;
  };
  const auto ticks = list_of(&KeyframePlace::tick);
  const auto offsets = list_of(&KeyframePlace::offset);
  return finish(builder,
                kwr::CreateIndex(builder, static_cast<std::uint8_t>(ending), ticks, offsets));
}

std::optional<Index> decode_index(Bytes payload) {
  const auto* stored = verified<kwr::Index>(payload);
  if (stored == nullptr) return std::nullopt;
  const std::size_t count = stored->keyframe_ticks()->size();
  const auto ending = static_cast<Ending>(stored->ending());
  if (count < 1 || count > kMaxKeyframes || stored->keyframe_offsets()->size() != count ||
      !is_known(ending)) {
    return std::nullopt;
  }
  Index index{.ending = ending};
  for (std::size_t i = 0; i < count; ++i) {
    const sim::Tick tick = element(*stored->keyframe_ticks(), i);
    if (i > 0 && tick <= index.last_tick) return std::nullopt;
    index.keyframes.push_back({tick, element(*stored->keyframe_offsets(), i)});
    index.last_tick = tick;
  }
  return index;
}

}  // namespace kirkwood::replays
