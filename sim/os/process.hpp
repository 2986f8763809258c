#pragma once

// The running process and its user, and other programs that it starts.

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sim/base/result.hpp"

namespace kirkwood::os {

/// Every variable as "NAME=value", and then null.
const char* const* environment();

/// The user, for a message about permissions: "UID 1000".
std::string user_text();

std::int64_t process_id();

/// Whether a person reads it, on something that understands escape sequences.
bool stderr_is_terminal();

/// Windows opens a console for a program that was not started from one. This closes such a console,
/// and returns whether there was one: if so, nobody will see what is written to stderr.
bool close_own_console();

/// Raises the limit on open files to `count`, or as near as the system allows. Returns the limit.
std::uint64_t allow_open_files(std::uint64_t count);

/// Runs a program with no input, and returns what it wrote to stdout. One that fails, writes too
/// much or takes too long gives an error that reads on from its name, such as "exited with 2".
sim::Result<std::vector<std::uint8_t>> output_of(const std::vector<std::string>& args,
                                                 std::size_t max_bytes,
                                                 std::chrono::minutes time_limit);

/// A program that reads what we write to it. It is killed with this object, unless it has finished.
/// Errors read on from its name, as above.
class FedProgram {
 public:
  virtual ~FedProgram() = default;

  /// No shell sees `args`. All that the program prints goes to the new file `log`.
  static sim::Result<std::unique_ptr<FedProgram>> start(const std::vector<std::string>& args,
                                                        const std::filesystem::path& log);

  /// Waits until it has taken them. False if it reads no more.
  virtual bool feed(std::span<const std::uint8_t> bytes) = 0;
  /// Ends its input, and waits for it to exit. Call it once.
  virtual std::optional<sim::Error> finish(std::chrono::minutes time_limit) = 0;
};

}  // namespace kirkwood::os
