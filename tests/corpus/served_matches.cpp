#include <stdexcept>

#include "server/storage/resume.hpp"
#include "tests/corpus/matches.hpp"
#include "tests/server/cluster/cluster.hpp"
#include "tests/support/temp_folder.hpp"

namespace kirkwood::tests {
namespace {

using namespace std::chrono_literals;

/// A server that records one match.
class RecordingServer {
 public:
  explicit RecordingServer(std::vector<replays::Resumption> resumed = {})
      : cluster_(settings(std::move(resumed))) {}

  Cluster& cluster() { return cluster_; }

  void await_clients() {
    if (!cluster_.run_until_joined(30s)) throw std::runtime_error("a client could not join");
  }

  void stop_and_save(const std::filesystem::path& file) {
    cluster_.shut_down();
    const std::vector<std::filesystem::path> files(
        std::filesystem::directory_iterator(folder_.path()), {});
    if (files.size() != 1) throw std::runtime_error("the server did not record just one file");
    std::filesystem::copy_file(files[0], file);
  }

 private:
  server::ServerSettings settings(std::vector<replays::Resumption> resumed) const {
    server::ServerSettings result = settings_for(*sim::rules_for({.seed = 7}, 4));
    result.bots = 1;
    result.record_folder = folder_.path();
    result.resumed = std::move(resumed);
    return result;
  }

  TempFolder folder_;
  Cluster cluster_;
};

void record_lossy_link(const std::filesystem::path& folder) {
  const LinkQuality lossy{
      .latency = 90ms, .jitter = 40ms, .loss = 0.25, .duplication = 0.05, .corruption = 0.02};
  RecordingServer server;
  Cluster& cluster = server.cluster();
  cluster.add_client(players(2), lossy);
  Client& unlucky = cluster.add_client(players(), lossy);
  server.await_clients();
  cluster.run_for(8s);
  unlucky.link.loss = 1;
  cluster.run_for(12s);
  unlucky.link = lossy;
  cluster.run_for(5s);
  server.stop_and_save(folder / "lossy-link.kwr");
}

void record_restart(const std::filesystem::path& folder) {
  protocol::SessionOptions returning = players(2);
  returning.join.token[0] = 1;  // so that the second session has the first one's token
  RecordingServer first;
  first.cluster().add_client(returning);
  first.await_clients();
  first.cluster().run_for(10s);
  first.stop_and_save(folder / "interrupted.kwr");

  const auto interrupted = server::open_interrupted(folder / "interrupted.kwr");
  const auto found = interrupted ? server::load_match(*interrupted) : interrupted.error();
  if (!found) throw std::runtime_error(found.error().message);
  RecordingServer second({*found});
  second.cluster().run_for(1s);
  second.cluster().add_client(returning);
  second.await_clients();
  second.cluster().run_for(10s);
  second.stop_and_save(folder / "resumed.kwr");
}

}  // namespace

void record_served_matches(const std::filesystem::path& folder) {
  record_lossy_link(folder);
  record_restart(folder);
}

}  // namespace kirkwood::tests
