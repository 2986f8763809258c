#include "server/config/values.hpp"

#include <algorithm>

#include "protocol/net/address.hpp"
#include "server/config/password_file.hpp"
#include "server/config/sites.hpp"
#include "server/http/networks.hpp"
#include "sim/base/text.hpp"
#include "sim/typed/paths.hpp"
#include "sim/typed/text.hpp"
#include "sim/typed/values.hpp"

namespace kirkwood::server {
namespace {

using enum SettingType;

std::optional<std::uint64_t> place_among(std::string_view choices, std::string_view word) {
  for (std::uint64_t place = 0;; ++place) {
    const std::size_t bar = choices.find('|');
    if (choices.substr(0, bar) == word) return place;
    if (bar == std::string_view::npos) return std::nullopt;
    choices.remove_prefix(bar + 1);
  }
}

/// As in Docker, K, KB and KiB all mean 1,024, and so does Kubernetes' Ki.
std::optional<std::uint64_t> size_bytes(const std::string& word) {
  const std::size_t unit_at = std::min(word.find_first_not_of("0123456789."), word.size());
  std::string unit = word.substr(unit_at);
  std::erase(unit, ' ');
  const auto place = place_among("|||b|k|kb|ki|kib|m|mb|mi|mib|g|gb|gi|gib|t|tb|ti|tib", unit);
  const std::optional<double> count = sim::typed_number(word.substr(0, unit_at));
  if (!place || !count) return std::nullopt;
  const double bytes = *count * static_cast<double>(std::uint64_t{1} << (*place / 4 * 10));
  if (bytes > 1e18 || (bytes > 0 && bytes < 1)) return std::nullopt;
  return static_cast<std::uint64_t>(bytes);
}

std::optional<std::uint64_t> switch_position(const std::string& word) {
  if (place_among("false|no|off|0", word)) return 0;
  return place_among("true|yes|on|1", word) ? std::optional(1) : std::nullopt;
}

/// An IP address or `localhost`, perhaps in brackets, and perhaps with a port.
std::optional<SettingValue> bind_address(const Setting& setting, const std::string& text) {
  const sim::Result<std::string> address = sim::typed_address(text, setting.scheme());
  if (!address) return std::nullopt;
  SettingValue value{.text = sim::lowered(*address)};
  std::string& host = value.text;
  const std::size_t colon = host.rfind(':');
  if (colon != std::string::npos && (host.find(':') == colon || host[colon - 1] == ']')) {
    value.port = sim::typed_whole(host.substr(colon + 1), 0, UINT16_MAX);
    if (!value.port) return std::nullopt;
    host.resize(colon);
  }
  if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
  if (host == "localhost") host = "127.0.0.1";
  return protocol::parse_ip(host) ? std::optional(value) : std::nullopt;
}

/// As the first half of one of Docker's mappings: a number, perhaps after an address.
std::optional<SettingValue> mapped_port(const Setting& setting, const std::string& text) {
  if (const auto number = sim::typed_whole(text, 0, UINT16_MAX))
    return SettingValue{.number = *number};
  const std::optional<SettingValue> address = bind_address(setting, text);
  if (!address || !address->port) return std::nullopt;
  const bool is_any = address->text == "0.0.0.0" || address->text == "::";
  return SettingValue{.text = is_any ? "" : address->text, .number = *address->port};
}

sim::Result<SettingValue> path_value(const sim::Result<std::string>& path, const char* allowed) {
  if (!path) return sim::Error{"cannot be used: " + path.error().message};
  if (path->empty()) return sim::Error{"must be " + std::string(allowed) + ", not blank"};
  return SettingValue{.text = *path};
}

sim::Result<SettingValue> password_value(std::string_view text) {
  const std::string_view line = sim::without_line_ending(text);
  if (line.empty()) return sim::Error{"must not be empty; leave it out for an open server"};
  if (line.size() > kMaxSecretBytes ||
      line.find_first_of(std::string_view("\r\n\0", 3)) != std::string_view::npos) {
    return sim::Error{"must be one line of at most 1 KiB"};
  }
  return SettingValue{.text = std::string(line)};
}

}  // namespace

sim::Result<SettingValue> read_value(const Setting& setting, const std::string& text,
                                     const std::filesystem::path& folder) {
  const std::string word = sim::typed_word(text);
  std::optional<std::uint64_t> number;
  std::string allowed;
  switch (setting.type) {
    case Path:
      return path_value(sim::typed_path(text, folder), "a path");
    case Level:
      return path_value(sim::typed_level(text, folder), "a level's number or a path");
    case Password:
      return password_value(text);
    case Address:
      if (std::optional<SettingValue> address = bind_address(setting, text)) return *address;
      allowed = "localhost or a numeric IPv4 or IPv6 address, such as 0.0.0.0 or [::1]:7000";
      break;
    case Port:
      if (std::optional<SettingValue> port = mapped_port(setting, text)) return *port;
      allowed = "a port such as 9000, or an address and a port such as 192.0.2.1:9000";
      break;
    case Text:
      if (const std::string line = sim::on_one_line(sim::unwrapped(text));
          line.size() >= setting.lowest && line.size() <= setting.highest &&
          sim::is_plain_text(line)) {
        return SettingValue{.text = line};
      }
      allowed = std::to_string(setting.lowest) + " to " + std::to_string(setting.highest) +
                " bytes of plain UTF-8 text";
      break;
    case Networks:
      if (const std::string list = sim::on_one_line(word); parse_networks(list)) {
        return SettingValue{.text = list};
      }
      allowed = "addresses or ranges, such as 127.0.0.1 or 10.0.0.0/8, with commas between them";
      break;
    case Hosts:
      if (const std::string list = sim::on_one_line(sim::unwrapped(text)); parse_hosts(list))
        return SettingValue{.text = list};
      allowed = "names, such as metrics.example.org, with commas between them";
      break;
    case Origins:
      if (const std::string list = sim::on_one_line(sim::unwrapped(text)); parse_origins(list))
        return SettingValue{.text = list};
      allowed = "sites, such as https://example.org, with commas between them";
      break;
    case Number:
      number = sim::typed_whole(text, setting.lowest, setting.highest);
      allowed = "a whole number from " + std::to_string(setting.lowest) + " to " +
                std::to_string(setting.highest);
      break;
    case Size:
      number = size_bytes(word);
      allowed = "a size such as 500M or 1.5G";
      break;
    case Switch:
      number = switch_position(word);
      allowed = "true or false";
      break;
    case Choice:
      number = place_among(setting.choices, word);
      allowed = "one of " + std::string(setting.choices);
      break;
  }
  if (number) return SettingValue{.number = *number};
  return sim::Error{"must be " + allowed + ", not " + sim::shown(text)};
}

}  // namespace kirkwood::server
