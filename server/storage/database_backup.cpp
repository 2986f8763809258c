#include "server/storage/database_backup.hpp"

#include "protocol/secure/crypto.hpp"
#include "sim/os/file.hpp"

namespace kirkwood::server {

DatabaseBackup::DatabaseBackup(const std::filesystem::path& path)
    : path_(path),
      unfinished_(path.parent_path() /
                  (".kirkwood-backup-" + std::to_string(protocol::random_u32()))) {}

DatabaseBackup::~DatabaseBackup() {
  std::error_code ignored;
  std::filesystem::remove(unfinished_, ignored);
}

void DatabaseBackup::write(SqlConnection& connection) {
  if (failure_) return;  // The database was damaged, and a copy of the new one would mislead.
  if (os::name_is_taken(path_)) {
    failure_ = "it already exists";
    return;
  }
  std::error_code error;
  const os::File file = os::File::create(unfinished_, os::File::Readers::Owner, error);
  try {
    if (file) {
      connection.prepare("VACUUM INTO ?").run(std::filesystem::absolute(unfinished_).string());
      error = file.flush();
    }
    if (error) failure_ = error.message();
  } catch (const SqlError& failed) {
    failure_ = failed.what();
    if (failed.kind == SqlError::Kind::Damaged) throw;
  }
}

std::optional<sim::Error> DatabaseBackup::finish() {
  if (!failure_) {
    const std::error_code error = os::rename_without_replacing(unfinished_, path_);
    if (!error) return std::nullopt;
    failure_ = error.message();
  }
  return sim::Error{"cannot write the backup " + path_.string() + ": " + *failure_};
}

}  // namespace kirkwood::server
