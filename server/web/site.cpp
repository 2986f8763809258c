#include "server/web/site.hpp"

#include <nlohmann/json.hpp>

#include "protocol/wire/listing_json.hpp"
#include "replays/version/version.hpp"
#include "server/http/fields.hpp"
#include "server/http/other_sites.hpp"
#include "server/web/front_page.hpp"
#include "server/web/results_api.hpp"
#include "server/web/results_pages.hpp"
#include "sim/typed/values.hpp"
#include "sim/url/url.hpp"

namespace kirkwood::server {
namespace {

using protocol::Time;
using Json = nlohmann::ordered_json;
using Verdict = PasswordGate::Verdict;

/// The status is cached for this long, since the thread that reads players' datagrams supplies it.
constexpr Time kStatusLifetime = std::chrono::milliseconds(100);
constexpr std::string_view kReplayPrefix = "/replays/";
/// A front page waits no longer than this for its list of replays.
constexpr std::chrono::milliseconds kListingPatience{1000};
constexpr const char* kHtml = "text/html; charset=utf-8";
/// Even markup that slipped into a page could run no script and reach no other site.
constexpr const char* kContentPolicy =
    "default-src 'self'; img-src 'self' data:; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'self'";

std::string content_policy_for(const SiteSettings& settings) {
  std::string policy = kContentPolicy;
  for (const sim::Url& origin : settings.allowed_origins) policy += " " + origin_text(origin);
  return policy;
}

FileTexts with_built_in_pages(FileTexts client) {
  FileTexts texts = built_in_pages();
  texts.merge(client);
  return texts;
}

HttpReply json_reply(const Json& json) {
  return {200, json.dump() + "\n", "application/json"};
}

std::optional<std::uint64_t> page_number(const HttpRequest& request) {
  return sim::typed_whole(sim::form_value(request.url.query, "page").value_or("1"), 1, UINT32_MAX);
}

HttpReply refusal(Verdict verdict, const HttpRequest& request) {
  if (verdict == Verdict::TooManyAttempts)
    return {429, "wait 10 seconds before the next password\n"};
  HttpReply reply{401, verdict == Verdict::NoPassword ? "this server needs its password\n"
                                                      : "wrong password\n"};
  // The client's own page asks for the password, so it gets a scheme that no browser asks for.
  const bool is_for_page = !request.header("x-requested-with").empty();
  reply.headers = {{"WWW-Authenticate", is_for_page
                                            ? R"(Cookie realm="Kirkwood")"
                                            : R"(Basic realm="Kirkwood", charset="UTF-8")"}};
  return reply;
}

/// A round's `replay` is relative, so it may be followed from under /api/ too.
std::optional<std::string> replay_name_in(std::string_view path) {
  if (path.starts_with("/api/")) path.remove_prefix(4);
  if (!path.starts_with(kReplayPrefix)) return std::nullopt;
  return sim::percent_decoded(path.substr(kReplayPrefix.size()));
}

std::string root_from(std::string_view path) {
  return path.starts_with(kPlayerPagePrefix) ? "../" : "";
}

bool is_page(const std::string& path) {
  constexpr std::array kPages = {"/play", "/watch", "/api/rooms", "/api/replays"};
  return std::ranges::count(kPages, path) > 0 || is_results_path(path);
}

/// A page's own links are relative, so with a slash after its name they would lead nowhere.
HttpReply to_page_without_slash(const sim::Url& url) {
  const std::string name = std::filesystem::path(url.path).parent_path().filename().string();
  return {.status = 308,
          .headers = {{"Location", "../" + name + (url.query.empty() ? "" : "?" + url.query)}}};
}

/// For `links.js`, on the body of each page.
Html link_attributes(const Links& links) {
  return Html::fill(R"(data-udp="{{udp}}" data-site="{{site}}" data-site-on-network="{{network}}")",
                    {{"udp", std::to_string(links.game_port)},
                     {"site", links.site},
                     {"network", links.site_on_network}});
}

}  // namespace

Site::Site(SiteSettings settings, FileTexts client, StatusSource status)
    : settings_(std::move(settings)),
      files_(with_built_in_pages(std::move(client))),
      content_policy_(content_policy_for(settings_)),
      gate_(settings_),
      status_source_(std::move(status)) {
  if (settings_.replay_folder) replays_.emplace(*settings_.replay_folder);
}

void Site::update(const SiteSettings& settings) {
  if (settings.password != settings_.password) gate_ = PasswordGate(settings);
  settings_ = settings;
  status_expires_ = Time::min();
}

HttpReply Site::answer(const HttpRequest& request, Time now) {
  if (request.only_reads()) {
    if (std::optional<HttpReply> file = files_.reply_to(request)) return std::move(*file);
  }
  nonce_ = protocol::key_text(protocol::random_key());
  HttpReply reply = route(request, now);
  reply.amend(
      [policy = "script-src 'self' 'wasm-unsafe-eval' 'nonce-" + nonce_ + "'; " + content_policy_,
       is_proxied = request.through_trusted_proxy,
       takes_gzip = accepts_gzip(request.header("accept-encoding"))](HttpReply& each) {
        each.headers.emplace_back("Cache-Control", "no-store");
        each.headers.emplace_back("Content-Security-Policy", policy);
        if (is_proxied && each.content_type == kHtml)
          each.headers.emplace_back("Set-Cookie", same_site_cookie_header());
        if (each.body.size() > 1024 && takes_gzip) {
          each.body = gzipped(each.body);
          each.headers.emplace_back("Content-Encoding", "gzip");
        }
      });
  return reply;
}

HttpReply Site::route(const HttpRequest& request, Time now) {
  const std::string& path = request.url.path;
  // A browser itself keeps another site's page from reading any other answer.
  if ((path == "/ws" || path == "/sign-in") &&
      is_from_other_site(request, settings_.allowed_origins)) {
    return {403, "another site's page may not use this server, unless allow_origin names it\n"};
  }
  if (path == "/sign-in")
    return request.method == "POST" ? sign_in(request, now) : wrong_method("POST");
  if (!request.only_reads()) return wrong_method();
  if (path == "/ws") return {101};
  if (path.ends_with('/') && is_page(path.substr(0, path.size() - 1)))
    return to_page_without_slash(request.url);
  if (path == "/play" || path == "/watch") return client_page();

  const bool for_results = is_results_path(path);
  const bool for_replays = path == "/api/replays" || replay_name_in(path) || for_results;
  if (path != "/" && path != "/api/rooms" && !for_replays) return {404, "there is no such page\n"};
  if ((for_replays && !replays_) || (for_results && settings_.results == nullptr))
    return {404, "this server does not publish its replays\n"};
  if (const Verdict verdict = gate_.judge(request, now); verdict != Verdict::Admitted) {
    if (path == "/") return password_page(verdict);
    if (!for_results || path.starts_with("/api/") || verdict != Verdict::NoPassword)
      return refusal(verdict, request);
    return {.status = 303, .headers = {{"Location", root_from(path) + "./"}}};  // It asks for it.
  }
  HttpReply reply = guarded_page(request, now);
  if (!gate_.has_passed(request)) {
    reply.amend([cookie = gate_.cookie_header()](HttpReply& each) {
      each.headers.emplace_back("Set-Cookie", cookie);
    });
  }
  return reply;
}

HttpReply Site::guarded_page(const HttpRequest& request, Time now) {
  const std::string& path = request.url.path;
  if (path == "/") return front_page(request, now);
  if (path == "/api/rooms") return list_rooms(now);
  if (path == "/api/replays") return list_replays(request, now);
  if (const std::optional<std::string> name = replay_name_in(path)) return replay_file(*name, now);
  return results_reply(request);
}

const std::optional<Status>& Site::status(Time now) {
  if (now >= status_expires_) {
    status_ = status_source_();
    status_expires_ = now + kStatusLifetime;
  }
  return status_;
}

HttpReply Site::sign_in(const HttpRequest& request, Time now) {
  const std::string password = sim::form_value(request.body, "password").value_or("");
  const Verdict verdict = gate_.has_passed(request)
                              ? Verdict::Admitted
                              : gate_.judge_password(password, request.from.ip, now);
  if (verdict != Verdict::Admitted) return password_page(verdict);
  return {.status = 303, .headers = {{"Location", "./"}, {"Set-Cookie", gate_.cookie_header()}}};
}

HttpReply Site::results_reply(const HttpRequest& request) const {
  const std::string root = root_from(request.url.path);
  return {.later = [&desk = *settings_.results, url = request.url, root, page = layout(root),
                    offers_daily = settings_.makes_rooms] {
    const sim::Result<ResultsQuery> query = ResultsQuery::parse(url.query);
    if (url.path.starts_with("/api/")) {
      if (!query) return HttpReply{400, query.error().message + '\n'};
      return answer_results_api(desk, url.path, *query).value_or(HttpReply{404});
    }
    const auto [status, content] = results_page(desk, url.path, query, offers_daily);
    return page(status, results_links(root, url.path) += content);
  }};
}

Site::Layout Site::layout(const std::string& root) const {
  return [&files = files_, root, name = settings_.server_name,
          links = link_attributes(settings_.links)](int status, const Html& content) {
    const Html whole =
        Html::fill(*files.text("layout.html"), {{"server_name", name},
                                                {"files", root + files.folder_url()},
                                                {"links", links},
                                                {"version", replays::release_version()},
                                                {"content", content}});
    return HttpReply{status, whole.markup(), kHtml};
  };
}

HttpReply Site::password_page(Verdict verdict) const {
  const bool too_many = verdict == Verdict::TooManyAttempts;
  const bool wrong = verdict == Verdict::WrongPassword;
  const char* problem = too_many ? "Too many tries. Wait 10 seconds before the next."
                        : wrong  ? "That is not the password."
                                 : "";
  return layout()(too_many ? 429
                  : wrong  ? 403
                           : 200,
                  Html::fill(*files_.text("password.html"), {{"problem", problem}}));
}

HttpReply Site::front_page(const HttpRequest& request, Time now) {
  if (!status(now)) return {503, "the server is not responding\n"};
  Html content = has_client() ? Html() : Html::fill(*files_.text("no_client.html"));
  if (replays_ && settings_.results != nullptr) content += results_links("", "/");
  content +=
      Html::fill(*files_.text("front.html"), {{"rooms", room_cards(all_rooms(*status_), settings_)},
                                              {"own_rooms", settings_.makes_rooms ? "" : "hidden"},
                                              {"motd", settings_.motd},
                                              {"new_room", suggested_room_name()},
                                              {"modes", mode_options()},
                                              {"max_bots", std::to_string(settings_.max_bots)}});
  if (!replays_ || sim::form_value(request.url.query, "only") == "rooms")
    return layout()(200, content);

  const auto with_replays = [page = layout(), content](const std::optional<ReplayPage>& listed) {
    return page(200, Html(content) += replay_section(listed));
  };
  HttpReply reply = with_replays(std::nullopt);
  reply.stands_after = kListingPatience;
  reply.later = [with_replays, &replays = *replays_, number = page_number(request).value_or(1),
                 now] { return with_replays(replays.page(number, now)); };
  return reply;
}

HttpReply Site::client_page() const {
  if (!has_client()) return layout()(200, Html::fill(*files_.text("no_client.html")));
  // With their sizes, the page can show how far its download has come.
  Json sizes = Json::object();
  for (const char* name : {"kirkwood.wasm", "DejaVuSans.ttf", "DejaVuSans-Bold.ttf"}) {
    if (const std::string* text = files_.text(name)) sizes[name] = text->size();
  }
  const std::string* boot = files_.text("boot.js");
  const Html whole = Html::fill(*files_.text("play.html"),
                                {{"server_name", settings_.server_name},
                                 {"files", files_.folder_url()},
                                 {"sizes", sizes.dump()},
                                 {"nonce", nonce_},
                                 {"boot", Html::fill(boot != nullptr ? *boot : "")},
                                 {"links", link_attributes(settings_.links)},
                                 {"locked", settings_.password.empty() ? "false" : "true"}});
  return {200, whole.markup(), kHtml};
}

HttpReply Site::list_rooms(Time now) {
  if (!status(now)) return {503, "the server is not responding\n"};
  const protocol::Listing listing{.server_name = settings_.server_name,
                                  .motd = settings_.motd,
                                  .locked = !settings_.password.empty(),
                                  .rooms = listed_rooms(*status_, settings_.max_players)};
  return {200, protocol::listing_json(listing), "application/json"};
}

HttpReply Site::list_replays(const HttpRequest& request, Time now) {
  const std::optional<std::uint64_t> number = page_number(request);
  if (!number) return {400, "page must be a whole number from 1\n"};
  return {.later = [&replays = *replays_, page = *number, now] {
    return json_reply(replays_json(replays.page(page, now)));
  }};
}

HttpReply Site::replay_file(const std::string& name, Time now) {
  return {.later = [&replays = *replays_, desk = settings_.results, name, now] {
    const std::optional<std::uint64_t> round = round_in_replay_name(name);
    std::vector<std::filesystem::path> parts = replays.parts_of_match(name, now);
    if (desk != nullptr && round && parts.empty()) return desk->round_replay(*round, false);
    if (parts.empty()) return HttpReply{404, "this server has no such replay\n"};
    if (desk != nullptr && parts.size() > 1) return desk->replays().reply_with(std::move(parts));
    return HttpReply{.content_type = "application/octet-stream", .file = parts.back()};
  }};
}

}  // namespace kirkwood::server
