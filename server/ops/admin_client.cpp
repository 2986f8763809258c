#include "server/ops/admin_client.hpp"

#include <utf8proc.h>

#include <iostream>
#include <nlohmann/json.hpp>

#include "server/config/key_file.hpp"
#include "server/ops/http_address.hpp"
#include "sim/base/text.hpp"
#include "sim/typed/paths.hpp"

namespace kirkwood::server {
namespace {

using Json = nlohmann::ordered_json;

/// A reload may have many level files to read.
constexpr std::chrono::seconds kPatience{30};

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

void print_answer(const AdminCommand& command, const Json& answer) {
  const std::string name(command.name);
  if (!command.only_reads) {
    for (const Json& warning : answer.at("warnings")) complain(warning);
    std::cout << sim::to_plain_text(answer.at("message").get<std::string>()) << '\n';
  } else if (answer.at(name).empty()) {
    std::cout << "no " << name << '\n';
  } else {
    print_table(answer.at(name));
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

}  // namespace

int administer(const Configuration& configuration, const AdminCommand& command, AdminFields fields,
               bool json) {
  // A reload says so itself.
  if (command.name != "reload") std::ranges::for_each(configuration.warnings, complain);
  const sim::Result<std::string> token = token_of(configuration);
  if (!token) return fail(token.error().message, json);
  if (fields.contains("level")) make_level_path_absolute(fields.at("level"));
  try {
    const sim::Result<HttpReply> reply =
        ask_server(configuration, "/admin/" + std::string(command.name), kPatience,
                   command.only_reads ? std::nullopt : std::optional(Json(fields).dump()), *token);
    if (!reply) {
      if (command.name == "reload") std::ranges::for_each(configuration.warnings, complain);
      return fail(reply.error().message + "; is the server running, with this http_port?", json);
    }
    const Json answer = Json::parse(reply->body, nullptr, false);
    if (answer.contains("error")) return fail(answer.at("error"), json);
    if (reply->status == 404)
      return fail("the server there was started without data_dir or admin_token_file", json);
    if (reply->status != 200 || !answer.is_object())
      return fail("the server answered with HTTP status " + std::to_string(reply->status) + ": " +
                      reply->body.substr(0, 200),
                  json);
    json ? void(std::cout << reply->body) : print_answer(command, answer);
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
