#include "server/ops/http_client.hpp"

#include <httplib.h>

namespace kirkwood::server {

sim::Result<HttpReply> http_request(HttpMethod method, const std::string& address,
                                    std::uint16_t port, const std::string& path,
                                    std::chrono::milliseconds timeout, const std::string& json,
                                    const std::string& bearer_token) {
  httplib::Client client(address, port);
  client.set_connection_timeout(timeout);
  client.set_read_timeout(timeout);
  client.set_write_timeout(timeout);
  client.set_bearer_token_auth(bearer_token);
  const httplib::Result result =
      method == HttpMethod::Get ? client.Get(path) : client.Post(path, json, "application/json");
  if (!result) {
    return sim::Error{"no answer from " + address + ", TCP port " + std::to_string(port) + " (" +
                      httplib::to_string(result.error()) + ")"};
  }
  return HttpReply{result->status, result->body};
}

}  // namespace kirkwood::server
