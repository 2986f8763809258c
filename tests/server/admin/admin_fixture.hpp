#pragma once

#include <gmock/gmock.h>

#include <csignal>
#include <nlohmann/json.hpp>

#include "tests/server/ops/running_server.hpp"
#include "tests/support/raw_web_socket.hpp"

namespace kirkwood::tests {

using nlohmann::json;

inline std::string answer_to(std::uint16_t port, const std::string& method, const std::string& path,
                             const std::string& headers = "", const std::string& body = "",
                             std::uint8_t from = 1) {
  const RawConnection connection(port, from);
  connection.send(method + ' ' + path + " HTTP/1.0\r\n" + headers +
                  "Content-Length: " + std::to_string(body.size()) + "\r\n\r\n" + body);
  return connection.receive_until_closed();
}

/// The real server with a token, and the `admin` command against it.
class Admin : public testing::Test {
 protected:
  Admin() {
    configure("");
    start();
  }

  void configure(const std::string& text) const {
    write_file(config_,
               "admin_token_file = 'token'\nrecord_dir = 'replays'\nlog_format = 'json'\n" + text);
  }

  void start() { server_.emplace(Words{"--config", config_, "--web-port=0"}); }

  ProgramResult admin(Words words) const {
    words.insert(words.begin(), {KIRKWOOD_SERVER_PROGRAM, "admin"});
    return run_program(words, {"KIRKWOOD_CONFIG=" + config_.string(),
                               "KIRKWOOD_HTTP_PORT=" + std::to_string(server_->http_port())});
  }

  json succeeding(Words words) const {
    words.emplace_back("--json");
    const ProgramResult result = admin(words);
    EXPECT_EQ(result.exit_code, 0) << result.err;
    return json::parse(result.out);
  }

  std::string failing(const Words& words) const {
    const ProgramResult result = admin(words);
    EXPECT_EQ(result.exit_code, 1) << result.out;
    return result.err;
  }

  std::string message_of(const Words& words) const { return succeeding(words)["message"]; }
  json bans() const { return succeeding({"bans"}).at("bans"); }

  json players(std::size_t count) const {
    json list;
    EXPECT_TRUE(
        eventually([&] { return (list = succeeding({"players"})["players"]).size() == count; }));
    return list;
  }

  /// Those of the same name are the same player, whatever the user's own files hold.
  std::unique_ptr<Process> start_player(const std::string& name, Words flags = {}) {
    flags.insert(flags.end(), {"--name", name, "--blind"});
    const std::string own = folder_ / "player";
    return std::make_unique<Process>(bot(false, flags),
                                     Words{"XDG_CONFIG_HOME=" + own, "XDG_DATA_HOME=" + own});
  }

  /// Comes, and leaves again. Returns their visit.
  json visit_of(const std::string& name, Words flags = {}) {
    flags.emplace_back("--seconds=0.2");
    const ProgramResult result = start_player(name, flags)->wait();
    EXPECT_EQ(result.exit_code, 0) << result.err;
    json visit;
    EXPECT_TRUE(eventually([&] {
      visit = succeeding({"seen", "--name", name})["visits"][0];
      return visit["left"].is_string();
    }));
    return visit;
  }

  void kill_and_start() {
    server_->process().signal(SIGKILL);
    server_->process().wait();
    start();
  }

  Words bot(bool on_web, Words flags = {}) {
    const std::string address = on_web ? "ws://127.0.0.1:" + std::to_string(server_->web_port())
                                       : "127.0.0.1:" + server_->port();
    flags.insert(flags.begin(), {KIRKWOOD_BOTS_PROGRAM, address});
    return flags;
  }

  /// The first line of that event.
  json logged(const std::string& event) {
    return json::parse(
        server_->process().wait_for_line(R"("event":")" + event + '"').value_or("{}"));
  }

  std::string web_page(const std::string& path, std::uint8_t from = 1) {
    return answer_to(server_->web_port(), "GET", path, "", "", from);
  }
  std::string bearer() const {
    return "Authorization: Bearer " + succeeding({"token"})["token"].get<std::string>() + "\r\n";
  }

  TempFolder folder_;
  std::filesystem::path config_ = folder_ / "server.toml";
  std::optional<RunningServer> server_;
};

}  // namespace kirkwood::tests
