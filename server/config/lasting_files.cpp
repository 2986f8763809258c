#include "server/config/lasting_files.hpp"

#include <algorithm>

#include "sim/os/folders.hpp"

namespace kirkwood::server {
namespace {

using OptionalPath = LastingFiles::Path;

OptionalPath given_path(const Settings& settings, std::string_view key) {
  return settings.given(key) ? OptionalPath(settings.text(key)) : std::nullopt;
}

OptionalPath beside(const OptionalPath& file, const char* name) {
  return file ? OptionalPath(file->parent_path() / name) : std::nullopt;
}

bool lies_in(const std::filesystem::path& file, const std::filesystem::path& folder) {
  std::error_code unknown;
  const auto real = [&](const std::filesystem::path& path) {
    return std::filesystem::weakly_canonical(std::filesystem::absolute(path, unknown), unknown);
  };
  const std::filesystem::path way = real(file).lexically_relative(real(folder));
  return !way.empty() && *way.begin() != "..";
}

}  // namespace

sim::Result<LastingFiles> lasting_files(const Settings& settings,
                                        std::vector<std::string>& warnings) {
  const OptionalPath data = given_path(settings, "data_dir");
  const auto in_data = [&](const char* name) {
    return data ? OptionalPath(*data / name) : std::nullopt;
  };
  const auto place_of = [&](std::string_view key, const OptionalPath& in_data_dir,
                            const OptionalPath& otherwise = {}) {
    if (settings.given(key)) return given_path(settings, key);
    return in_data_dir && !settings.is_blank(key) ? in_data_dir : otherwise;
  };

  LastingFiles files{.admin_token = place_of("admin_token_file", in_data("admin.token")),
                     .http_address = in_data("http.address")};
  // Bans that lie beside the token are not left behind when the server is given a data folder.
  const OptionalPath bans_by_token = beside(files.admin_token, "bans.toml");
  std::error_code unknown;
  const bool has_bans_by_token = bans_by_token && std::filesystem::exists(*bans_by_token, unknown);
  files.bans =
      place_of("ban_file", has_bans_by_token ? bans_by_token : in_data("bans.toml"), bans_by_token);
  if (settings.number("no_record") == 0) {
    files.record_folder = place_of("record_dir", in_data("replays"),
                                   os::server_folder() / settings.text("record_dir"));
  }
  files.resume = place_of("resume", data ? files.record_folder : std::nullopt);

  // A server of a fleet lasts for one match, and may share its volume with the others.
  files.database =
      settings.number("agones") != 0
          ? given_path(settings, "database")
          : place_of("database", in_data("kirkwood.db"), beside(files.admin_token, "kirkwood.db"));
  files.database_is_default = !settings.given("database");
  if (files.database && files.record_folder && lies_in(*files.database, *files.record_folder)) {
    const std::string fault = "the database " + files.database->string() +
                              " must not lie in the record folder, which people copy and share";
    if (settings.given("database")) return settings.blame("database", {fault});
    warnings.push_back(fault + "; keeping it in memory until `database` names another place");
    files.database.reset();
  }
  files.key = place_of("key_file", in_data("server.key"), beside(files.database, "server.key"));
  return files;
}

}  // namespace kirkwood::server
