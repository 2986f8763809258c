#include "server/admin/backups.hpp"

#include "server/http/http_client.hpp"
#include "sim/os/shared_files.hpp"
#include "sim/os/small_file.hpp"

namespace kirkwood::server {
namespace {

std::filesystem::path folder_for_copies(const std::optional<std::filesystem::path>& database) {
  if (database) return database->string() + ".copying";
  std::error_code unknown;
  return os::draft_name(std::filesystem::temp_directory_path(unknown) / "kirkwood-backup");
}

sim::Result<std::string> copy_by_way_of(const std::filesystem::path& file, Database& database) {
  if (std::optional<sim::Error> error = database.backup(file)) return *error;
  auto bytes = os::read_small_file(file, kMaxReplyBytes);
  if (!bytes) return os::cannot_read("backup", file, bytes.error());
  if (bytes->size() > kMaxReplyBytes)
    return sim::Error{"the database is over 256 MiB; copy it with sqlite3's .backup instead"};
  return std::move(*bytes);
}

}  // namespace

Backups::Backups(Database& database, const std::optional<std::filesystem::path>& file)
    : database_(database), folder_(folder_for_copies(file)) {
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

sim::Result<std::string> Backups::make() {
  const std::lock_guard lock(mutex_);
  std::error_code error;
  std::filesystem::remove_all(folder_, error);
  std::filesystem::create_directory(folder_, error);
  if (error) return sim::Error{"cannot make " + folder_.string() + ": " + error.message()};
  sim::Result<std::string> bytes = copy_by_way_of(folder_ / "backup.db", database_);
  std::filesystem::remove_all(folder_, error);
  return bytes;
}

}  // namespace kirkwood::server
