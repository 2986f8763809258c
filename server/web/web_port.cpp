#include "server/web/web_port.hpp"

#include "server/log.hpp"
#include "server/web/site.hpp"
#include "sim/os/clock.hpp"

namespace kirkwood::server {
namespace {

constexpr std::size_t kMaxHttpConnections = 512;
constexpr protocol::Time kPatience = std::chrono::seconds(10);
/// Their work is reading the record folder, which more threads would not speed up.
constexpr std::size_t kHelpers = 4;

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

void WebPort::set_links(const PublicAddress& told) {
  const Links links =
      links_for(told, service_.address(), server_->address(), protocol::outward_ips());
  const std::lock_guard lock(mutex_);
  settings_.site.links = links;
  site_->update(settings_.site);
  if (settings_.site.replay_folder) service_.set_replay_site(links.replay_site);
  for (const std::string& link : links.front_pages)
    log(LogLevel::Info, "browsers can open " + link);
  if (!links.front_pages.empty()) return;
  log(LogLevel::Info, "browsers are served on this container's TCP port " +
                          std::to_string(server_->address().port) +
                          "; links need public_port if Docker publishes another number");
}

void WebPort::note_mapping(const PublicAddress& mapping) {
  PublicAddress told = settings_.public_address;
  if (told.game_port || told.web_port) return;
  told.host = mapping.host;
  told.game_port = mapping.game_port;
  told.web_port = mapping.web_port;
  set_links(told);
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

sim::Result<std::unique_ptr<WebPort>> WebPort::open(const WebSettings& settings, Service& service,
                                                    BanCheck ban_on) {
  sim::Result<FileTexts> client = read_client_folder(settings.site.client_folder);
  if (!client) return client.error();
  const protocol::Address game = service.address();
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
       .keep_alive = settings.keep_alive,
       .helpers = kHelpers,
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
  port->server_ = std::move(*server);
  port->set_links(settings.public_address);
  return port;
}

}  // namespace kirkwood::server
