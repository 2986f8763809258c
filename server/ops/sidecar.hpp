#pragma once

// The REST API of Agones' sidecar, which runs in the server's Pod.

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "server/http/http_client.hpp"
#include "server/web/links.hpp"

namespace kirkwood::server {

/// A server's rooms are a List and a Counter of this name, if its Fleet declares them.
inline constexpr const char* kAgonesRooms = "rooms";

/// What the cluster knows of this server.
struct GameServer {
  struct Counter {
    std::size_t count = 0;
    std::size_t capacity = 0;
    bool operator==(const Counter&) const = default;
  };

  std::string state;
  std::string last_allocated;  ///< It changes with each allocation.
  PublicAddress address;
  std::optional<Counter> counter;
  std::optional<Counter> list;  ///< How many values it has, and may have.
};

/// Each call blocks for up to half a second. A failure is logged once, until that call works again.
class Sidecar {
 public:
  explicit Sidecar(std::uint16_t port) : port_(port) {}

  std::optional<GameServer> read();
  /// Such as "/ready".
  bool post(const std::string& path);

  /// With the changes that it has yet to pass on.
  std::optional<std::vector<std::string>> read_list();
  bool add_to_list(const std::string& value);
  bool remove_from_list(const std::string& value);
  bool set_counter(const GameServer::Counter& counter);

 private:
  bool send(HttpMethod method, const std::string& path, const std::string& json);
  /// The body of a successful reply.
  std::optional<std::string> call(HttpMethod method, const std::string& path,
                                  const std::string& json);
  template <class Parse>
  auto get(const std::string& path, Parse parse);
  void note_failure(const std::string& path, const std::string& cause);

  std::uint16_t port_;
  std::set<std::string> failing_;
};

}  // namespace kirkwood::server
