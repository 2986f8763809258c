#include "server/admin/typed_fields.hpp"

#include <algorithm>

#include "server/http/networks.hpp"
#include "sim/typed/text.hpp"
#include "sim/typed/values.hpp"

namespace kirkwood::server {
namespace {

constexpr double kHourSeconds = 3600;
constexpr double kDaySeconds = 24 * kHourSeconds;
constexpr double kYearSeconds = 365 * kDaySeconds;

/// Any start of a unit's name will do. Minutes come before months, and so have "m".
std::optional<double> seconds_in(std::string_view unit) {
  constexpr auto kUnits =
      std::to_array<std::pair<std::string_view, double>>({{"seconds", 1},
                                                          {"secs", 1},
                                                          {"minutes", 60},
                                                          {"mins", 60},
                                                          {"hours", kHourSeconds},
                                                          {"hrs", kHourSeconds},
                                                          {"days", kDaySeconds},
                                                          {"weeks", 7 * kDaySeconds},
                                                          {"months", 30 * kDaySeconds},
                                                          {"years", kYearSeconds}});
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

/// With any bits beyond its prefix, as they were typed.
std::optional<Network> network_as_typed(std::string_view text) {
  std::string word = sim::typed_word(text);
  const std::size_t colon = word.rfind(':');
  const bool has_port = colon != std::string::npos && colon > 0 &&
                        (word.find(':') == colon || word[colon - 1] == ']');
  if (has_port && sim::typed_whole(word.substr(colon + 1), 0, UINT16_MAX)) word.resize(colon);
  const std::optional<std::vector<Network>> ranges = parse_networks(word);
  return ranges && ranges->size() == 1 ? std::optional(ranges->front()) : std::nullopt;
}

}  // namespace

sim::Result<std::string> text_field(const AdminFields& fields, const std::string& name,
                                    std::size_t max_bytes) {
  const std::string text = fields.contains(name) ? sim::on_one_line(fields.at(name)) : "";
  if (text.size() <= max_bytes && sim::is_plain_text(text)) return text;
  return sim::Error{"the " + name + " must be up to " + std::to_string(max_bytes) +
                    " bytes of plain UTF-8 text"};
}

std::string room_field(const AdminFields& fields) {
  return sim::typed_name(sim::to_plain_text(sim::trimmed(fields.at("room"))), sim::Name::kMaxBytes);
}

std::optional<std::uint32_t> typed_id(std::string_view text) {
  if (text.find('.') != std::string::npos || typed_player_id(text)) return std::nullopt;
  return sim::typed_whole(text, 0, UINT32_MAX);
}

std::optional<protocol::PlayerId> typed_player_id(std::string_view text) {
  return protocol::PlayerId::parse(sim::typed_word(text));
}

std::optional<Network> typed_range(std::string_view text) {
  const std::optional<Network> range = network_as_typed(text);
  return range ? std::optional(range->normalised()) : std::nullopt;
}

sim::Result<Network> range_to_ban(std::string_view text) {
  const std::optional<Network> typed = network_as_typed(text);
  if (!typed)
    return sim::Error{sim::shown(text) +
                      " is not a player's id, an address, or a range such as 192.0.2.0/24"};
  if (sim::typed_word(text).find('/') == std::string::npos) return range_of_visitor(typed->ip);
  const Network range = typed->normalised();
  // Wider than one large site: an IPv4 /16, or an IPv6 /48.
  const bool is_wide = range.prefix_bits < (protocol::is_ipv4(typed->ip) ? 96 + 16 : 48);
  if (!is_wide || range == *typed) return range;
  return sim::Error{sim::shown(text) + " would ban all of " + range_text(range) +
                    ". If you mean that, write it so"};
}

sim::Result<std::chrono::seconds> typed_duration(std::string_view text) {
  const sim::Error wrong{
      "the duration must be like 30m, 12h, 7d or 1mo, and at most 10 years, not " +
      sim::shown(text)};
  std::string word = sim::with_plain_characters(sim::unwrapped(text));
  std::erase(word, ' ');
  double total = 0;
  bool follows_hours = false;
  for (std::string_view rest = word; !rest.empty();) {
    const std::optional<double> count = sim::typed_number(take_while(rest, true));
    const std::string_view unit_name = take_while(rest, false);
    const std::optional<double> unit = seconds_in(sim::lowered(unit_name));
    if (!count || !unit) return wrong;
    if (unit_name == "M" && !follows_hours)
      return sim::Error{sim::shown(text) + " is ambiguous; write m for minutes, or mo for months"};
    follows_hours = *unit == kHourSeconds;
    total += *count * *unit;
  }
  if (total < 1 || total > 10 * kYearSeconds) return wrong;
  return std::chrono::seconds(static_cast<std::int64_t>(total));
}

}  // namespace kirkwood::server
