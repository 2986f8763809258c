#pragma once

// What a replay file holds, as values, and the limits on it. docs/replay-format.md gives the bytes.

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "replays/file/seal.hpp"
#include "replays/version/version.hpp"
#include "sim/input.hpp"
#include "sim/rules/rules.hpp"

namespace kirkwood::replays {

constexpr sim::Tick kKeyframeIntervalTicks = sim::Tick{60} * sim::kTicksPerSecond;
constexpr std::size_t kMaxChunkTicks = sim::kTicksPerSecond;
constexpr std::size_t kMaxChunkCommands = 1024;
constexpr std::size_t kMaxKeyframes = 4096;
constexpr std::size_t kMaxHeaderTextBytes = 128;

/// Why a file ends.
enum class Ending : std::uint8_t {
  Finished,     ///< The match is over, or its players left.
  Interrupted,  ///< The program was stopped; the match can be resumed.
  Continued,    ///< The match went on, into a linked file.
  Offline,      ///< A tool recorded or cut it, so it says nothing about the room that it names.
};

constexpr bool is_known(Ending value) {
  switch (value) {
    case Ending::Finished:
    case Ending::Interrupted:
    case Ending::Continued:
    case Ending::Offline:
      return true;
  }
  return false;
}

/// In lower case, such as "finished".
std::string_view ending_name(Ending ending);

/// The last state of the file that another one follows. File names hold the time of day, so a
/// link names none, and the same offline inputs give the same bytes.
struct PreviousPart {
  std::uint32_t part = 1;
  sim::Tick tick = 0;
  std::uint64_t hash = 0;
  /// The hash at which the match's first part ended, or 0 if that is `hash`. It ties the parts
  /// together when some between them are missing. Release 1 wrote none.
  std::uint64_t origin = 0;
  bool operator==(const PreviousPart&) const = default;
};

/// The link to a state in the file that follows `previous`.
PreviousPart as_previous_part(const std::optional<PreviousPart>& previous, sim::Tick tick,
                              std::uint64_t hash);

/// What a room's maker kept from strangers. The password itself is never recorded.
struct Privacy {
  bool unlisted = false;
  bool locked = false;

  bool is_public() const { return !unlisted && !locked; }
  /// As private as either.
  Privacy with(Privacy other) const { return {unlisted || other.unlisted, locked || other.locked}; }
  bool operator==(const Privacy&) const = default;
};

/// The part of a header that says which match the file belongs to.
struct Label {
  std::string room;
  std::uint64_t seed = 0;
  std::optional<PreviousPart> previous;
  Privacy privacy;
  std::optional<PublicKey> signer;  ///< A claim, until the signatures have been checked.

  std::uint32_t part() const { return previous ? previous->part + 1 : 1; }
};

struct Header {
  std::string release;
  std::string commit;
  std::string room;
  sim::Rules rules;
  std::optional<PreviousPart> previous;
  Privacy privacy;
  std::uint64_t room_id = 0;        ///< Tells a server's room from others of its name. 0 for none.
  std::optional<PublicKey> signer;  ///< A claim, until the signatures have been checked.
  std::string previous_file;        ///< The name of `previous`. Only a signed file has it.
  bool is_altered = false;          ///< The match's state was changed by hand.
  sim::SeatId follow = sim::kNoSeat;  ///< Whom a viewer follows at first.

  /// This file's place among the match's files, from 1.
  std::uint32_t part() const { return previous ? previous->part + 1 : 1; }
};

/// The whole state at a tick, in the canonical encoding. It borrows its bytes.
struct Keyframe {
  sim::Tick tick = 0;
  std::span<const std::uint8_t> state;
};

/// The consecutive steps of one chunk. Only making it allocates.
struct TickBatch {
  explicit TickBatch(sim::Count seat_count);

  std::size_t size() const { return command_ends.size(); }
  bool empty() const { return command_ends.empty(); }
  bool has_room_for(const sim::TickInput& input) const;
  /// Adds the step that leads to `tick`. Only the last step of a file may lack a hash.
  void add(sim::Tick tick, const sim::TickInput& input, std::optional<std::uint64_t> hash);
  void clear();
  /// What the step that leads to `first_tick + step` saw.
  sim::TickInput input(std::size_t step) const;

  sim::Count seats;
  sim::Tick first_tick = 0;
  std::vector<sim::Input> inputs;  ///< By step, then by seat.
  std::vector<sim::Command> commands;
  std::vector<std::size_t> command_ends;  ///< By step: where its commands end.
  std::vector<std::uint64_t> hashes;      ///< By step; one short if the last never returned.
};

struct KeyframePlace {
  sim::Tick tick = 0;
  std::uint64_t offset = 0;
  bool operator==(const KeyframePlace&) const = default;
};

struct Index {
  std::vector<KeyframePlace> keyframes;
  sim::Tick last_tick = 0;       ///< The last that has a hash.
  std::optional<Ending> ending;  ///< Absent unless the file is complete.
  /// The last keyframe at or before `tick`, from which to simulate up to it. Null if there is none.
  const KeyframePlace* keyframe_for(sim::Tick tick) const;
  bool operator==(const Index&) const = default;
};

}  // namespace kirkwood::replays
