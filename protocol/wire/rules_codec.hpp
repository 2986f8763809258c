#pragma once

// Between rules and the tables of rules.fbs, for replay headers and the `Stage` message. Tuning
// travels as named keys, so a new key needs no change to the schema, and an absent one has its
// default.

#include "rules_generated.h"
#include "sim/rules/rules.hpp"

namespace kirkwood::protocol {

/// Writes every key that the rules' version has. Allocates.
flatbuffers::Offset<wire::Rules> write_rules(flatbuffers::FlatBufferBuilder& builder,
                                             const sim::Rules& rules);

/// Leaves out the keys that have their defaults.
flatbuffers::Offset<wire::Level> write_level_briefly(flatbuffers::FlatBufferBuilder& builder,
                                                     const sim::Level& level);

/// Reads rules from a verified buffer, and validates them. An unknown key is an error.
sim::Result<sim::Rules> read_rules(const wire::Rules& rules);

/// Reads what a client needs of a level from a verified buffer: its texts and its tuning. Keys that
/// are unknown or out of range, as from a later release, are skipped.
sim::Level read_level_leniently(const wire::Level& level);

}  // namespace kirkwood::protocol
