#pragma once

#include <functional>
#include <memory>

#include "replays/verifier.hpp"
#include "server/http/http_client.hpp"
#include "tests/support/eventually.hpp"
#include "tests/support/process.hpp"
#include "tests/support/reserved_port.hpp"
#include "tests/support/temp_folder.hpp"

namespace kirkwood::tests {

using Words = std::vector<std::string>;

/// The real program on loopback, once it is listening. Its game port and its operator's port stay
/// reserved for as long as this lives, so after a stop, another server can be started on them.
class RunningServer {
 public:
  explicit RunningServer(const Words& flags, const Words& environment = {},
                         const std::string& program = KIRKWOOD_SERVER_PROGRAM);

  Process& process() { return process_; }
  const std::string& port() const { return port_; }
  /// From its log.
  std::uint16_t web_port();
  std::uint16_t http_port() const { return http_port_; }

  /// Status 0 if there is no answer.
  server::HttpReply get(const std::string& path) const;
  /// The value of the line that starts with `series`, or -1.
  double metric(const std::string& series) const;
  /// Waits until the rooms have run this many more ticks.
  [[nodiscard]] bool runs_ticks(double count) const;

  /// `kirkwood-bots` against it, once that many clients are in.
  std::unique_ptr<Process> start_bots(int clients, const Words& flags = {}) const;
  /// SIGTERM, and the result.
  ProgramResult stop();
  pid_t thread_named(const std::string& name) const;

 private:
  ReservedPort reserved_port_;
  ReservedPort reserved_http_port_;
  Process process_;
  std::string port_;
  std::uint16_t http_port_ = 0;
};

/// Holds one thread of another process still while it lives, as a deadlock or a dead disk would.
class FrozenThread {
 public:
  /// Throws where tracing is not allowed.
  explicit FrozenThread(pid_t thread);
  ~FrozenThread();

 private:
  pid_t thread_;
};

/// The folder's replays, oldest first.
std::vector<std::filesystem::path> replays_in(const std::filesystem::path& folder);

}  // namespace kirkwood::tests
