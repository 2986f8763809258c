#include "server/admin/admin_site.hpp"

#include "server/admin/json_reply.hpp"
#include "server/http/fields.hpp"
#include "server/web/static_files.hpp"
#include "sim/typed/text.hpp"
#include "sim/typed/values.hpp"
#include "sim/url/url.hpp"

namespace kirkwood::server {
namespace {

using protocol::Time;
using Json = nlohmann::ordered_json;
using Verdict = PasswordGate::Verdict;

constexpr std::string_view kPrefix = "/admin/";
constexpr std::string_view kAdminReplayPrefix = "replays/";

std::optional<HttpReply> page_file(const std::string& name) {
  static const FileTexts texts = [] {
    FileTexts own = {
#include "admin_page.inc"
    };
    own.merge(built_in_pages());
    return own;
  }();
  static const std::map<std::string, const char*> types = {{"", "text/html; charset=utf-8"},
                                                           {"admin.js", "text/javascript"},
                                                           {"admin.css", "text/css"},
                                                           {"style.css", "text/css"},
                                                           {"icon.svg", "image/svg+xml"}};
  const auto type = types.find(name);
  if (type == types.end()) return std::nullopt;
  return HttpReply{200, texts.at(name.empty() ? "admin.html" : name), type->second};
}

HttpReply with_own_headers(HttpReply reply) {
  reply.headers.emplace_back("Cache-Control", "no-store");
  reply.headers.emplace_back(
      "Content-Security-Policy",
      "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'");
  return reply;
}

/// Null if the command has none of that name.
const AdminCommand::Field* field_named(std::string_view name, const AdminCommand& command) {
  for (const auto fields : {std::span<const AdminCommand::Field>(command.arguments),
                            std::span<const AdminCommand::Field>(command.options)}) {
    const auto found = std::ranges::find(fields, name, &AdminCommand::Field::name);
    if (!name.empty() && found != fields.end()) return &*found;
  }
  return nullptr;
}

sim::Result<AdminFields> fields_in_body(const std::string& body, const AdminCommand& command) {
  const Json json = Json::parse(sim::trimmed(body).empty() ? "{}" : body, nullptr, false);
  if (!json.is_object()) return sim::Error{"the body must be a JSON object"};
  AdminFields fields;
  for (const auto& [name, value] : json.items()) {
    const AdminCommand::Field* field = field_named(name, command);
    if (field == nullptr)
      return sim::Error{std::string(command.name) + " has no field " + sim::shown(name)};
    if (value.is_null() || (field->is_switch && value == false)) continue;
    if (field->is_switch ? !value.is_boolean() : !value.is_string() && !value.is_number())
      return sim::Error{name + " must be " +
                        (field->is_switch ? "true or false" : "text or a number")};
    fields[name] = value.is_string() ? value.get<std::string>() : value.dump();
  }
  for (const AdminCommand::Field& field : command.arguments) {
    const std::string name(field.name);
    if (!name.empty() && !fields.contains(name))
      return sim::Error{std::string(command.name) + " needs the field " + name};
  }
  for (const AdminCommand::Field& field : command.options) {
    const std::string name(field.name);
    if (field.is_switch && fields.contains(name) && fields.size() > 1)
      return sim::Error{name + " goes with no other field"};
  }
  return fields;
}

AdminFields fields_in_query(const std::string& query, const AdminCommand& command) {
  AdminFields fields;
  for (const AdminCommand::Field& field : command.options) {
    if (auto value = sim::form_value(query, field.name); value && !value->empty())
      fields[std::string(field.name)] = std::move(*value);
  }
  return fields;
}

}  // namespace

AdminSite::AdminSite(Service& service, BanList& bans, Database& database, VisitLog& visits,
                     Reloader& reloader, const LastingFiles& files, Results& results,
                     const ResultsDesk& desk)
    : reloader_(reloader),
      actions_(service, bans, visits, reloader, results),
      reports_(service, bans, visits, files.record_folder, desk),
      backups_(database, files.database) {}

std::optional<HttpReply> AdminSite::answer(const HttpRequest& request, Time now) {
  const std::string& path = request.url.path;
  if (path != "/admin" && !path.starts_with(kPrefix)) return std::nullopt;
  if (std::string token = reloader_.admin_token(); token != token_) {
    gate_ = PasswordGate({.password = token});
    token_ = std::move(token);
  }
  if (token_.empty()) return std::nullopt;
  if (path == "/admin") return HttpReply{.status = 308, .headers = {{"Location", "admin/"}}};
  const std::string name = path.substr(kPrefix.size());
  if (std::optional<HttpReply> file = page_file(name))
    return with_own_headers(request.only_reads() ? std::move(*file) : wrong_method());
  if (std::optional<HttpReply> refused = refusal(request, now))
    return with_own_headers(std::move(*refused));
  return HttpReply{
      .later = [this, name, request] { return with_own_headers(route(name, request)); }};
}

std::optional<HttpReply> AdminSite::refusal(const HttpRequest& request, Time now) {
  const std::optional<std::string> given = credentials(request.header("authorization"), "Bearer");
  const Verdict verdict =
      given ? gate_.judge_password(*given, request.from.ip, now) : Verdict::NoPassword;
  if (verdict == Verdict::Admitted) return std::nullopt;
  if (verdict == Verdict::TooManyAttempts)
    return error_reply(429, "too many wrong tokens from this address; wait 10 seconds");
  if (verdict == Verdict::WrongPassword) {
    const std::string address = ip_text(request.from.ip);
    log(LogLevel::Warn, LogLine{.event = "admin_denied",
                                .message = "a wrong admin token from " + address,
                                .address = address});
  }
  HttpReply reply =
      error_reply(401, verdict == Verdict::NoPassword ? "this needs the admin token"
                                                      : "that is not this server's admin token");
  reply.headers.emplace_back("WWW-Authenticate", "Bearer");
  return reply;
}

HttpReply AdminSite::route(const std::string& name, const HttpRequest& request) {
  const AdminCommand* command = find_admin_command(name);
  if (command != nullptr && !command->only_reads)
    return request.method == "POST" ? act(*command, request) : wrong_method("POST");
  if (!request.only_reads()) return wrong_method();
  if (command != nullptr) {
    if (name == "seen") return reports_.seen(fields_in_query(request.url.query, *command));
    if (name == "rounds") return reports_.rounds(request.url.query);
    if (name == "replays") return reports_.replays(request.url.query);
    return name == "backup" ? back_up(*command, request) : reports_.state(name);
  }
  if (name == "overview") return reports_.state(name);
  if (name.starts_with(kAdminReplayPrefix))
    return reports_.replay(sim::percent_decoded(name.substr(kAdminReplayPrefix.size())));
  return error_reply(404, "there is no such command");
}

HttpReply AdminSite::back_up(const AdminCommand& command, const HttpRequest& request) {
  sim::Result<std::string> copy = backups_.make();
  const ActionOutcome outcome =
      copy ? ActionOutcome{200, "sent " + std::to_string(copy->size()) + " bytes"}
           : ActionOutcome{503, copy.error().message};
  log_action(command, request.from.ip, outcome);
  if (!copy) return error_reply(outcome.status, outcome.message);
  return {200, std::move(*copy), "application/vnd.sqlite3"};
}

HttpReply AdminSite::act(const AdminCommand& command, const HttpRequest& request) {
  const sim::Result<AdminFields> fields = fields_in_body(request.body, command);
  if (!fields) return error_reply(400, fields.error().message);
  const ActionOutcome outcome = actions_.run(command, *fields, request.from.ip);
  if (outcome.status != 200) return error_reply(outcome.status, outcome.message);
  Json json = {{"message", outcome.message}, {"warnings", outcome.warnings}};
  if (const std::optional<ReloadOutcome>& reload = outcome.reload) {
    json.update(Json{{"changed", reload->changed},
                     {"needs_restart", reload->needs_restart},
                     {"waiting_rooms", reload->waiting_rooms}});
  }
  if (outcome.drain) json["drain"] = drain_json(*outcome.drain);
  return json_reply(200, json);
}

}  // namespace kirkwood::server
