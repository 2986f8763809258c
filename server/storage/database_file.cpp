#include "server/storage/database_file.hpp"

#include <array>

#include "server/room/records.hpp"
#include "server/storage/database_schema.hpp"
#include "sim/os/file.hpp"

namespace kirkwood::server {
namespace {

namespace fs = std::filesystem;

/// The first 100 bytes of an SQLite file, which are read directly because SQLite itself would
/// recover a journal, or make side files.
class SqliteHeader {
 public:
  explicit SqliteHeader(const fs::path& path) {
    std::error_code error;
    if (!fs::is_regular_file(path, error)) return;
    const os::File file = os::File::open(path, error);
    is_whole_ =
        file && file.read(std::as_writable_bytes(std::span(bytes_)), error) == bytes_.size();
  }

  /// Whether all that is the same in every header is right, so that the rest can be believed.
  bool is_sound() const {
    using namespace std::string_view_literals;
    const std::string_view text(bytes_.data(), bytes_.size());
    return is_whole_ && text.starts_with("SQLite format 3\0"sv) &&
           text.substr(21, 3) == "\x40\x20\x20" &&
           text.substr(72, 20).find_first_not_of('\0') == std::string_view::npos;
  }
  std::int32_t user_version() const { return integer_at(60); }
  std::int32_t application_id() const { return integer_at(68); }

 private:
  std::int32_t integer_at(std::size_t offset) const {
    std::uint32_t value = 0;
    for (const char byte : std::span(bytes_).subspan(offset, 4)) {
      value = value << 8U | static_cast<std::uint8_t>(byte);
    }
    return static_cast<std::int32_t>(value);
  }

  std::array<char, 100> bytes_{};
  bool is_whole_ = false;
};

fs::path with_suffix(fs::path path, const std::string& suffix) {
  return path += suffix;
}

constexpr std::string_view kDamaged = ".damaged-";

std::string damaged_suffix(WallTime time) {
  return std::string(kDamaged) + time_text(time, "%Y%m%dT%H%M%SZ");
}

}  // namespace

std::optional<std::string> database_file_refusal(const fs::path& path) {
  const SqliteHeader header(path);
  if (!header.is_sound()) return std::nullopt;
  if (auto refusal = schema_refusal(header.application_id(), header.user_version())) return refusal;
  // Where a write-ahead log is in use, the newest header may be in there.
  if (!os::name_is_taken(with_suffix(path, "-wal"))) return std::nullopt;
  try {
    return schema_refusal(header.application_id(),
                          SqlConnection(path).integer("PRAGMA user_version").value_or(0));
  } catch (const SqlError&) {
    return std::nullopt;  // `migrate` looks again before anything is written.
  }
}

std::error_code make_database_file(const fs::path& path) {
  if (os::name_is_taken(path)) return {};
  std::error_code error;
  if (path.has_parent_path()) fs::create_directories(path.parent_path(), error);
  if (error) return error;
  os::File::create(path, os::File::Readers::Owner, error);
  return error == std::errc::file_exists ? std::error_code() : error;
}

std::string DatabaseFile::title() const {
  return path_ ? "the database " + path_->string() : "the database";
}

void DatabaseFile::prepare_file() {
  std::error_code error = make_database_file(*path_);
  if (error) throw std::system_error(error);
  const std::optional<os::FileStatus> status = os::status_of(*path_, error);
  if (!status) throw std::system_error(error);
  if (!fs::is_regular_file(*path_)) throw std::runtime_error("it is not a regular file");
  if (const auto refusal = database_file_refusal(*path_)) throw std::runtime_error(*refusal);
  if (std::exchange(identity_, status->identity) == status->identity) return;
  ++generation_;
  // A copy that was restored may be readable by anyone. SQLite gives its journal the same mode.
  fs::permissions(*path_, fs::perms::group_all | fs::perms::others_all, fs::perm_options::remove,
                  error);
}

SqlConnection& DatabaseFile::open() {
  if (connection_ && !path_) return *connection_;
  if (path_) prepare_file();
  SqlConnection connection(path_);
  connection.execute(
      "PRAGMA secure_delete = ON; PRAGMA cell_size_check = ON; PRAGMA temp_store = MEMORY");
  if (migrate(connection) == 0) ++generation_;
  // In case a tool has given it a write-ahead log, in which deleted rows would linger.
  if (path_) connection.execute("PRAGMA journal_mode = DELETE");
  return connection_.emplace(std::move(connection));
}

void DatabaseFile::close() {
  if (path_) connection_.reset();
}

bool DatabaseFile::is_damaged(const SqlError& error) {
  if (!path_) return false;
  if (error.kind != SqlError::Kind::Refused) return error.kind == SqlError::Kind::Damaged;
  try {
    SqlConnection connection(path_);
    return !has_whole_schema(connection);
  } catch (const SqlError& further) {
    return further.kind == SqlError::Kind::Damaged || further.kind == SqlError::Kind::Refused;
  }
}

std::optional<fs::path> DatabaseFile::set_aside() {
  close();
  std::error_code error;
  const std::optional<os::FileStatus> status = os::status_of(*path_, error);
  if (!status || status->identity != identity_) return std::nullopt;

  const fs::path file = fs::canonical(*path_);
  const std::string suffix = damaged_suffix(wall_now());
  fs::path kept = with_suffix(file, suffix);
  for (int number = 2; os::name_is_taken(kept); ++number) {
    kept = with_suffix(file, suffix + "-" + std::to_string(number));
  }
  error = os::rename_without_replacing(file, kept);
  if (error) throw std::system_error(error, "it is damaged, and cannot be renamed");
  for (const char* const side : {"-journal", "-wal", "-shm"}) {
    fs::rename(with_suffix(file, side), with_suffix(kept, side), error);
  }
  // Keeps a symbolic link to it from leading nowhere.
  os::File::create(file, os::File::Readers::Owner, error);
  return kept;
}

void DatabaseFile::delete_old_damaged(WallTime now) {
  if (!path_ || std::chrono::abs(now - damaged_sought_at_) < std::chrono::minutes(30)) return;
  damaged_sought_at_ = now;
  std::error_code error;
  const fs::path file = fs::canonical(*path_, error);
  // Their names sort by their times, whose years begin with a 2.
  const fs::path first = with_suffix(file, std::string(kDamaged) + '2');
  const fs::path last = with_suffix(file, damaged_suffix(now - kVisitLifetime));
  for (const fs::path& each : fs::directory_iterator(file.parent_path(), error)) {
    if (each > first && each < last) fs::remove(each, error);
  }
}

}  // namespace kirkwood::server
