#include "server/admin/ban.hpp"

#include <algorithm>

#include "server/status.hpp"
#include "sim/typed/values.hpp"

namespace kirkwood::server {
namespace {

constexpr unsigned kBitsBeforeIpv4 = 96;

std::optional<double> seconds_in(std::string_view unit) {
  constexpr auto kUnits =
      std::to_array<std::pair<std::string_view, double>>({{"seconds", 1},
                                                          {"secs", 1},
                                                          {"minutes", 60},
                                                          {"mins", 60},
                                                          {"hours", 3600},
                                                          {"hrs", 3600},
                                                          {"days", 86'400},
                                                          {"weeks", 604'800},
                                                          {"years", 31'536'000}});
  const auto* found =
      std::ranges::find_if(kUnits, [&](const auto& each) { return each.first.starts_with(unit); });
  return unit.empty() || found == kUnits.end() ? std::nullopt : std::optional(found->second);
}

std::string_view take_while(std::string_view& text, bool numeric) {
  constexpr std::string_view kNumeric = "0123456789.";
  const std::string_view start =
      text.substr(0, numeric ? text.find_first_not_of(kNumeric) : text.find_first_of(kNumeric));
  text.remove_prefix(start.size());
  return start;
}

}  // namespace

std::string Ban::words() const {
  std::string text = "you are banned";
  if (until) text += time_text(*until, " until %Y-%m-%d %H:%M UTC");
  return reason.empty() ? text : text + " (" + reason + ")";
}

std::string range_text(const Network& range) {
  if (range.prefix_bits == 128) return ip_text(range.ip);
  return ip_text(range.ip) + '/' +
         std::to_string(range.prefix_bits - (protocol::is_ipv4(range.ip) ? kBitsBeforeIpv4 : 0));
}

std::optional<Network> typed_range(std::string_view text) {
  std::string word = sim::typed_word(text);
  const std::size_t colon = word.rfind(':');
  const bool has_port = colon != std::string::npos && colon > 0 &&
                        (word.find(':') == colon || word[colon - 1] == ']');
  if (has_port && sim::typed_whole(word.substr(colon + 1), 0, UINT16_MAX)) word.resize(colon);
  const std::optional<std::vector<Network>> ranges = parse_networks(word);
  if (!ranges || ranges->size() != 1) return std::nullopt;
  return ranges->front().normalised();
}

Network range_of_visitor(const protocol::Ip& ip) {
  return Network{ip, protocol::is_ipv4(ip) ? 128U : 64U}.normalised();
}

std::optional<std::chrono::seconds> typed_duration(std::string_view text) {
  std::string word = sim::typed_word(text);
  std::erase(word, ' ');
  double total = 0;
  for (std::string_view rest = word; !rest.empty();) {
    const std::optional<double> count = sim::typed_number(take_while(rest, true));
    const std::optional<double> unit = seconds_in(take_while(rest, false));
    if (!count || !unit) return std::nullopt;
    total += *count * *unit;
  }
  if (total < 1 || total > 10 * seconds_in("years").value_or(0)) return std::nullopt;
  return std::chrono::seconds(static_cast<std::int64_t>(total));
}

}  // namespace kirkwood::server
