#include "server/web/web_port.hpp"

#include "server/log.hpp"
#include "server/web/site.hpp"
#include "sim/os/clock.hpp"

namespace kirkwood::server {
namespace {

constexpr std::size_t kMaxHttpConnections = 512;
constexpr protocol::Time kPatience = std::chrono::seconds(10);
constexpr std::size_t kMostLinksLogged = 3;

void log_links(const protocol::Address& address) {
  const auto log_link = [](const std::string& place) {
    log(LogLevel::Info, "browsers can open http://" + place + "/");
  };
  const bool ipv4_only = address.ip == protocol::ipv4({});
  if (!ipv4_only && address.ip != protocol::Ip{}) return log_link(address.text());
  log_link("localhost:" + std::to_string(address.port));
  std::size_t logged = 0;
  for (const protocol::Ip& ip : protocol::outward_ips()) {
    if ((protocol::is_ipv4(ip) || !ipv4_only) && ++logged <= kMostLinksLogged) {
      log_link(protocol::Address{ip, address.port}.text());
    }
  }
}

}  // namespace

WebPort::WebPort(WebSettings settings, std::unique_ptr<Site> site, Service& service,
                 BanCheck ban_on)
    : service_(service),
      ban_on_(std::move(ban_on)),
      settings_(std::move(settings)),
      site_(std::move(site)) {}

WebPort::~WebPort() = default;

void WebPort::follow(const ServerSettings& server) {
  const std::lock_guard lock(mutex_);
  settings_.follow(server);
  site_->update(settings_.site);
}

HttpReply WebPort::answer(const HttpRequest& request) {
  // A browser shows nothing of a refused WebSocket, so there the server refuses the join, with the
  // cause.
  if (request.url.path != "/ws") {
    if (const auto words = ban_on_({request.from.ip})) return {403, *words + "\n"};
  }
  const std::lock_guard lock(mutex_);
  HttpReply reply = site_->answer(request, os::steady_now());
  const bool full =
      reply.status == 101 && service_.web_sockets().totals().open >= settings_.max_web_sockets;
  return full ? HttpReply{503, "the server has all the connections that it can take\n"} : reply;
}

sim::Result<std::unique_ptr<WebPort>> WebPort::open(WebSettings settings, Service& service,
                                                    BanCheck ban_on) {
  sim::Result<FileTexts> client = read_client_folder(settings.site.client_folder);
  if (!client) return client.error();
  const protocol::Address game = service.address();
  settings.site.game_port = game.port;
  auto site = std::make_unique<Site>(settings.site, std::move(*client),
                                     [&service] { return service.status(); });
  const bool has_client = site->has_client();
  std::unique_ptr<WebPort> port(new WebPort(settings, std::move(site), service, std::move(ban_on)));
  auto server = HttpServer::open(
      {.thread_name = "kirkwood-web",
       .address = {settings.ip.value_or(game.ip), settings.port.value_or(game.port)},
       .max_connections = kMaxHttpConnections,
       .clients_per_address = settings.clients_per_address,
       .patience = kPatience,
       .keep_alive = true,
       .trusted_proxies = settings.trusted_proxies,
       .web_sockets = &service.web_sockets()},
      [self = port.get()](const HttpRequest& request) { return self->answer(request); });
  if (!server) {
    if (settings.ip || settings.port) return server.error();
    log(LogLevel::Warn,
        server.error().message + "; going on without the web port, which --web-port can move");
    return std::unique_ptr<WebPort>();
  }
  if (!has_client) {
    log(LogLevel::Info, "there is no browser client in " + settings.site.client_folder.string() +
                            "; ./run web builds it");
  }
  if (settings.site.replay_folder) {
    service.set_replay_site(settings.public_url.empty()
                                ? ':' + std::to_string((*server)->address().port)
                                : settings.public_url);
  }
  log_links((*server)->address());
  port->server_ = std::move(*server);
  return port;
}

}  // namespace kirkwood::server
