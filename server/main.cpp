#include <csignal>
#include <iostream>

#include "replays/setup/version.hpp"
#include "server/config/command_line.hpp"

namespace kirkwood::server {
namespace {

int serve(Configuration configuration) {
  const protocol::Key public_key = configuration.service.host.key.public_key;
  configuration.service.stop_on_signals = true;
  sim::Result<std::unique_ptr<Service>> opened = Service::open(std::move(configuration.service));
  if (!opened) {
    std::cerr << "kirkwood-server: " << opened.error().message << "\n";
    return 1;
  }
  Service& service = **opened;
  // A closed log or a file at its size limit must be a failed write, and not the end of the match.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  start_logging(configuration.log_level);
  log(LogLevel::Info, replays::version_line("kirkwood-server"));
  log(LogLevel::Info, "the server's public key is " + protocol::key_text(public_key));
  log(LogLevel::Info, "listening on " + service.address().text() + " (UDP)");
  service.run();
  log(LogLevel::Info, "stopped after " + std::to_string(service.counters().ticks) +
                          " ticks; dropped " +
                          std::to_string(service.counters().malformed_datagrams) +
                          " malformed or repeated datagrams");
  stop_logging();
  return 0;
}

}  // namespace
}  // namespace kirkwood::server

int main(int argc, char** argv) {
  auto parsed = kirkwood::server::read_command_line(argc, argv);
  if (const int* exit_code = std::get_if<int>(&parsed)) return *exit_code;
  return kirkwood::server::serve(std::get<0>(std::move(parsed)));
}
