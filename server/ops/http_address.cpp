#include "server/ops/http_address.hpp"

#include "server/config/values.hpp"
#include "server/http/http_client.hpp"
#include "sim/os/shared_files.hpp"
#include "sim/os/small_file.hpp"

namespace kirkwood::server {
namespace {

std::optional<SettingValue> noted_address(const Configuration& configuration) {
  constexpr std::size_t kMostBytes = 100;
  if (!configuration.files.http_address) return std::nullopt;
  const auto text = os::read_small_file(*configuration.files.http_address, kMostBytes);
  if (!text) return std::nullopt;
  const sim::Result<SettingValue> address = read_value(*find_setting("http_bind"), *text);
  return address ? std::optional(*address) : std::nullopt;
}

}  // namespace

void note_http_address(const Configuration& configuration, std::uint16_t port) {
  const LastingFiles::Path& file = configuration.files.http_address;
  if (!file) return;
  const protocol::Address address{protocol::parse_ip(configuration.http_bind).value(), port};
  // Without the note, the commands go by their own settings.
  std::error_code ignored;
  std::filesystem::create_directories(file->parent_path(), ignored);
  std::filesystem::remove(*file, ignored);
  ignored = os::write_new_file(*file, address.text() + '\n');
}

sim::Result<HttpReply> ask_server(const Configuration& configuration, const std::string& path,
                                  std::chrono::milliseconds timeout,
                                  const std::optional<std::string>& json,
                                  const std::string& token) {
  std::string host = configuration.http_bind;
  std::uint16_t port = configuration.http_port;
  const Settings& settings = configuration.settings;
  const bool names_port =
      port != 0 && (settings.given("http_port") || settings.value("http_bind").port);
  if (const std::optional<SettingValue> noted = noted_address(configuration)) {
    if (!settings.given("http_bind")) host = noted->text;
    if (!names_port) port = noted->port.value_or(port);
  }
  if (host == "0.0.0.0") host = "127.0.0.1";
  if (host == "::") host = "::1";
  return http_request(json ? HttpMethod::Post : HttpMethod::Get, host, port, path, timeout,
                      json.value_or(""), token);
}

}  // namespace kirkwood::server
