#include "server/ops/admin_client.hpp"

#include <utf8proc.h>

#include <iostream>

#include "server/admin/json_reply.hpp"
#include "server/config/key_file.hpp"
#include "server/ops/http_address.hpp"
#include "sim/base/text.hpp"
#include "sim/os/shared_files.hpp"
#include "sim/typed/paths.hpp"
#include "sim/url/url.hpp"

namespace kirkwood::server {
namespace {

using Json = nlohmann::ordered_json;

/// A reload may have many level files to read.
constexpr std::chrono::seconds kAnswerPatience{30};

void complain(const std::string& text) {
  std::cerr << "kirkwood-server: " << sim::to_plain_text(text) << '\n';
}

int fail(const std::string& cause, bool json) {
  complain(cause);
  if (json) std::cout << Json{{"error", sim::to_plain_text(cause)}}.dump() << '\n';
  return 1;
}

sim::Result<std::string> token_of(const Configuration& configuration) {
  if (configuration.files.admin_token) return load_token(*configuration.files.admin_token);
  return sim::Error{
      "admin_token_file is not set; give the server and this command the same --data-dir, --config "
      "or --admin-token-file"};
}

/// In a terminal's columns.
std::size_t width_of(std::string_view plain) {
  std::size_t width = 0;
  while (!plain.empty()) {
    utf8proc_int32_t code = 0;
    plain.remove_prefix(utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(plain.data()),
                                         std::ssize(plain), &code));
    width += utf8proc_charwidth(code);
  }
  return width;
}

std::string cell_text(const Json& value) {
  if (value.is_boolean()) return value.get<bool>() ? "yes" : "no";
  if (value.is_array()) {
    std::string list;
    for (const Json& each : value) list += (list.empty() ? "" : ", ") + cell_text(each);
    return cell_text(list);
  }
  const std::string text = value.is_string() ? value.get<std::string>()
                           : value.is_null() ? ""
                                             : value.dump();
  return text.empty() ? "-" : sim::to_plain_text(text);
}

/// One column for each field of the first entry.
void print_table(const Json& entries) {
  std::vector<std::string> lines(entries.size() + 1);
  for (const auto& field : entries[0].items()) {
    std::vector<std::string> cells = {sim::to_plain_text(field.key())};
    for (const Json& entry : entries) cells.push_back(cell_text(entry.at(field.key())));
    const std::size_t width = width_of(std::ranges::max(cells, {}, width_of)) + 2;
    for (std::size_t i = 0; i < lines.size(); ++i)
      lines[i] += cells[i] + std::string(width - width_of(cells[i]), ' ');
  }
  for (const std::string& line : lines)
    std::cout << line.substr(0, line.find_last_not_of(' ') + 1) << '\n';
}

void print_list(const Json& entries, const std::string& noun) {
  entries.empty() ? void(std::cout << "no " << noun << '\n') : print_table(entries);
}

/// A line for each value, those of inner objects included.
void print_values(const Json& values) {
  for (const auto& [name, value] : values.items()) {
    if (value.is_object()) print_values(value);
    if (!value.is_object() && !value.is_null())
      std::cout << sim::to_plain_text(name) << ": " << cell_text(value) << '\n';
  }
}

/// As much of each as fits a line.
Json brief_rounds(const Json& rounds) {
  Json rows = Json::array();
  for (const Json& round : rounds) {
    Json& row = rows.emplace_back();
    for (const char* key :
         {"id", "ended", "room", "level_name", "outcome", "winner", "private", "struck"})
      row[key] = round.at(key);
    Json& names = row["players"] = Json::array();
    for (const Json& player : round.at("players")) names.push_back(player.at("name"));
  }
  return rows;
}

void print_answer(const AdminCommand& command, const Json& answer) {
  for (const Json& warning : answer.value("warnings", Json::array())) complain(warning);
  if (answer.contains("message")) {
    std::cout << sim::to_plain_text(answer.at("message").get<std::string>()) << '\n';
    return;
  }
  if (command.name == "status") return print_values(answer);
  const std::string list(command.name == "seen" ? "visits" : command.name);
  print_list(command.name == "rounds" ? brief_rounds(answer.at(list)) : answer.at(list), list);
  if (const Json next = answer.value("next_page", Json()); !next.is_null())
    std::cout << "--page " << next << " has more\n";
  if (const Json sleeping = answer.value("sleeping_rooms", Json::array()); !sleeping.empty()) {
    std::cout << "\nSleeping:\n";
    print_table(sleeping);
  }
}

/// The server has a working folder of its own.
void make_level_path_absolute(std::string& level) {
  const sim::Result<std::string> meant = sim::typed_level(level);
  if (std::error_code unknown; meant &&
                               meant->find_first_not_of("0123456789,") != std::string::npos &&
                               std::filesystem::exists(*meant, unknown)) {
    level = std::filesystem::absolute(*meant, unknown).string();
  }
}

std::string query_of(const AdminFields& fields) {
  std::string query;
  for (const auto& [name, text] : fields)
    query += (query.empty() ? '?' : '&') + name + '=' + sim::percent_encoded(text);
  return query;
}

std::string body_of(const AdminCommand& command, const AdminFields& fields) {
  Json body(fields);
  for (const AdminCommand::Field& field : command.options) {
    if (const std::string name(field.name); field.is_switch && fields.contains(name))
      body[name] = true;
  }
  return body.dump();
}

/// The body of the server's answer, if that is a success.
sim::Result<std::string> request(const Configuration& configuration, const AdminCommand& command,
                                 const AdminFields& fields) {
  const sim::Result<std::string> token = token_of(configuration);
  if (!token) return token.error();
  const std::string path = "/admin/" + std::string(command.name);
  sim::Result<HttpReply> reply =
      command.only_reads
          ? ask_server(configuration, path + query_of(fields), kAnswerPatience, std::nullopt,
                       *token)
          : ask_server(configuration, path, kAnswerPatience, body_of(command, fields), *token);
  if (!reply) {
    if (command.name == "reload") std::ranges::for_each(configuration.warnings, complain);
    return sim::Error{reply.error().message + "; is the server running, with this http_port?"};
  }
  if (reply->status == 200) return std::move(reply->body);
  const Json answer = Json::parse(reply->body, nullptr, false);
  if (answer.contains("error")) return sim::Error{answer.at("error")};
  if (reply->status == 404)
    return sim::Error{"the server there was started without data_dir or admin_token_file"};
  return sim::Error{"the server answered with HTTP status " + std::to_string(reply->status) + ": " +
                    reply->body.substr(0, 200)};
}

/// The file gets its name only when it is whole.
std::error_code save_new_file(const std::filesystem::path& file, std::string_view bytes) {
  const std::filesystem::path draft = os::draft_name(file);
  std::error_code error = os::write_new_file(draft, bytes);
  if (!error) error = os::rename_without_replacing(draft, file);
  std::error_code ignored;
  std::filesystem::remove(draft, ignored);
  return error;
}

sim::Result<Json> back_up(const Configuration& configuration, const AdminCommand& command,
                          const std::string& typed_file) {
  const sim::Result<std::string> path = sim::typed_path(typed_file);
  if (!path) return path.error();
  std::error_code unknown;
  const std::filesystem::path file = std::filesystem::absolute(*path, unknown);
  if (*path == "-" || !file.has_filename() || std::filesystem::is_directory(file, unknown))
    return sim::Error{"the backup needs a new file's name, such as backup.db"};
  const std::string cannot = "cannot write the backup " + file.string() + ": ";
  if (os::name_is_taken(file)) return sim::Error{cannot + "it already exists"};
  const sim::Result<std::string> copy = request(configuration, command, {});
  if (!copy) return copy.error();
  if (!copy->starts_with("SQLite format 3")) return sim::Error{"the answer is not a database"};
  if (const std::error_code error = save_new_file(file, *copy))
    return sim::Error{cannot + error.message()};
  const std::string shown = sim::to_plain_text(file.string());
  return Json{{"message", "saved the database as " + shown},
              {"warnings", Json::array()},
              {"file", shown},
              {"bytes", copy->size()}};
}

sim::Result<Json> answer_to(const Configuration& configuration, const AdminCommand& command,
                            AdminFields fields) {
  if (command.name == "backup") return back_up(configuration, command, fields.at("file"));
  if (fields.contains("level")) make_level_path_absolute(fields.at("level"));
  const sim::Result<std::string> body = request(configuration, command, fields);
  if (!body) return body.error();
  Json answer = Json::parse(*body, nullptr, false);
  if (!answer.is_object()) return sim::Error{"the answer is not a Kirkwood server's"};
  return answer;
}

}  // namespace

int administer(const Configuration& configuration, const AdminCommand& command, AdminFields fields,
               bool json) {
  // A reload says so itself.
  if (command.name != "reload") std::ranges::for_each(configuration.warnings, complain);
  try {
    const sim::Result<Json> answer = answer_to(configuration, command, std::move(fields));
    if (!answer) return fail(answer.error().message, json);
    json ? void(std::cout << answer->dump() << '\n') : print_answer(command, *answer);
    return 0;
  } catch (const Json::exception& error) {
    return fail(std::string("the text is not UTF-8, or the answer is not a Kirkwood server's: ") +
                    error.what(),
                json);
  }
}

int show_token(const Configuration& configuration, bool json) {
  const sim::Result<std::string> token = token_of(configuration);
  if (!token) return fail(token.error().message, json);
  std::cout << (json ? Json{{"token", *token}}.dump() : *token) << '\n';
  return 0;
}

}  // namespace kirkwood::server
