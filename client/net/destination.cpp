#include "client/net/destination.hpp"

#include "client/net/identity_code.hpp"
#include "sim/base/text.hpp"
#include "sim/typed/text.hpp"
#include "sim/typed/values.hpp"
#include "sim/url/url.hpp"

namespace kirkwood::client {
namespace {

void read_wishes(std::string_view query, Destination& destination) {
  const auto value = [&](std::string_view name) {
    return sim::form_value(query, name).value_or("");
  };
  const auto is_set = [&](std::string_view name) {
    return value(name) == "1" || value(name) == "true";
  };
  // A link that was mistyped, or copied with the full stop after it, errs on the private side.
  const auto is_not_off = [&](std::string_view name) {
    const std::string word = sim::lowered(value(name));
    return !word.empty() && word != "0" && word != "false" && word != "no" && word != "off";
  };
  destination.spectate = is_set("spectate");
  destination.unlisted = is_not_off("unlisted");
  destination.locked = is_not_off("locked");
  destination.players = sim::typed_whole(value("players"), 1, protocol::kMaxSeatsPerClient);
  sim::MatchSpec& spec = destination.spec;
  spec.mode = sim::mode_named(sim::typed_word(value("mode")));
  if (const auto level = sim::typed_whole(value("level"), 1, UINT8_MAX))
    spec.levels = sim::LevelChoice::from(*level);
  spec.bots = sim::typed_whole(value("bots"), 0, sim::kMaxSeats - 1);
  if (is_set("lobby") || is_set("teams"))
    spec.options = sim::MatchOptions{.teams = is_set("teams"), .warm_up = is_set("lobby")};
}

}  // namespace

sim::Result<Destination> typed_destination(std::string_view text) {
  if (std::optional<std::string> code = code_in_link(text))
    return Destination{.identity = std::move(code)};
  if (typed_identity(text)) return Destination{.identity = std::string(text)};
  std::string_view link = sim::unwrapped(text);
  // Mail and chat programs put links in angle brackets.
  if (link.starts_with('<') && link.ends_with('>')) link = link.substr(1, link.size() - 2);
  if (!sim::has_web_scheme(link)) {
    const sim::Result<HostPort> server = typed_host_port(text);
    if (!server) return server.error();
    return Destination{*server};
  }
  const std::optional<sim::Url> url = sim::parse_url(link);
  if (!url)
    return sim::Error{sim::shown(link) +
                      " is not a link: its host is missing, or that or its port is malformed"};
  const sim::Result<HostPort> server =
      parse_host_port(text_of({url->host, url->port.value_or(protocol::kDefaultPort)}));
  if (!server) return server.error();
  const std::string& query = url->query;
  if (sim::form_value(query, "replay"))
    return sim::Error{"that link is to a replay; open it in a browser, which can also save it"};

  Destination destination{*server, site_of(link)};
  if (const std::optional<std::string> udp = sim::form_value(query, "udp")) {
    const std::optional<std::uint64_t> port = sim::typed_whole(*udp, 1, UINT16_MAX);
    if (!port) return sim::Error{"the link's udp must be from 1 to 65535, not " + sim::shown(*udp)};
    destination.server.port = *port;
  }
  const std::string typed_room = sim::form_value(query, "room").value_or("");
  const std::string room = sim::typed_name(typed_room, protocol::kMaxRoomNameBytes);
  if (room.empty() && !typed_room.empty()) return sim::Error{"a room's name cannot be only spaces"};
  if (!sim::is_plain_text(room)) return sim::Error{"the link's room is not plain UTF-8 text"};
  if (!room.empty()) destination.room = room;
  read_wishes(query, destination);
  return destination;
}

std::string site_of(std::string_view link) {
  const std::optional<sim::Url> url = sim::parse_url(link);
  if (!url) return "";
  std::string_view path = url->path;
  if (path.ends_with('/')) path.remove_suffix(1);
  for (const std::string_view page : {"/play", "/watch"}) {
    if (!path.ends_with(page)) continue;
    path.remove_suffix(page.size());
    break;
  }
  std::string place = text_of({url->host, url->port.value_or(0)});
  if (!url->port) place.resize(place.rfind(':'));
  return url->scheme + "://" + place + std::string(path);
}

std::string room_link(const HostPort& server, const std::string& site, const std::string& room,
                      bool unlisted, bool locked) {
  const std::string start = site.empty() ? "http://" + text_of(server) : site;
  std::string link = start + "/play?room=" + sim::percent_encoded(room);
  if (unlisted) link += "&unlisted=1";
  if (locked) link += "&locked=1";
  const sim::Result<Destination> guessed = typed_destination(start);
  if (!guessed || guessed->server.port != server.port)
    link += "&udp=" + std::to_string(server.port);
  return link;
}

bool is_only_for_this_computer(std::string_view link) {
  const std::optional<sim::Url> url = sim::parse_url(link);
  return url && (url->host == "localhost" || url->host.ends_with(".localhost") ||
                 url->host == "::1" || url->host.starts_with("127."));
}

std::string replay_url(std::string_view link, const HostPort& server, const std::string& site) {
  if (!link.starts_with(':')) return std::string(sim::has_web_scheme(link) ? link : "");
  if (const std::size_t path = link.find('/'); !site.empty() && path != std::string_view::npos)
    return site + std::string(link.substr(path));
  const std::string place = text_of(server);
  return "http://" + place.substr(0, place.rfind(':')) + std::string(link);
}

}  // namespace kirkwood::client
