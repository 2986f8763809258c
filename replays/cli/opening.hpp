#pragma once

// Opening the replay that a subcommand is given, and saying what is wrong with it.

#include "replays/offline_recording.hpp"
#include "replays/reader.hpp"

namespace kirkwood::replays {

/// Returns the fault's exit code.
int print_fault(const std::string& path, const Fault& fault);
/// The same, but 0 for none, and for a file that is merely incomplete.
int print_any_fault(const std::string& path, const std::optional<Fault>& fault);
int print_failure(const std::string& path, const RecordingFailure& failure);

// The errors of these two have been printed, and are exit codes.

sim::Result<Reader, int> open_replay(const std::string& path);
/// An index that holds ticks `from` to `to`.
sim::Result<Index, int> index_holding(Reader& reader, const std::string& path, sim::Tick from,
                                      sim::Tick to);

}  // namespace kirkwood::replays
