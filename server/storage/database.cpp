#include "server/storage/database.hpp"

#include "server/storage/database_backup.hpp"
#include "server/storage/database_thread.hpp"
#include "server/storage/player_table.hpp"
#include "server/storage/stored_names.hpp"
#include "sim/os/threads.hpp"

namespace kirkwood::server {
namespace {

constexpr std::chrono::seconds kAnswerPatience{8};
constexpr std::chrono::seconds kFlushPatience{3};
constexpr std::chrono::seconds kClosingPatience{2};

}  // namespace

sim::Result<std::shared_ptr<Database>> Database::open(std::optional<std::filesystem::path> file,
                                                      const protocol::Key& server_secret) {
  if (const auto refusal = file ? database_file_refusal(*file) : std::nullopt) {
    return sim::Error{"cannot use the database " + file->string() + ": " + *refusal};
  }
  return std::make_shared<Database>(std::move(file), server_secret);
}

Database::Database(std::optional<std::filesystem::path> file, const protocol::Key& server_secret)
    : file_(std::move(file)),
      worker_(std::make_shared<DatabaseThread>(file_, server_secret)),
      thread_(&DatabaseThread::run, worker_) {
  os::name_thread(thread_, "kirkwood-db");
}

Database::~Database() {
  worker_->stop(kClosingPatience) ? thread_.join() : thread_.detach();
}

std::optional<Remembered> Database::take_remembered() {
  return worker_->take_remembered();
}

void Database::save(const PlayerRecord& player) {
  worker_->save(player);
}

void Database::save(const VisitRecord& visit) {
  worker_->save(visit);
}

void Database::save(const RoomRecord& room) {
  worker_->save(room);
}

void Database::erase_room(const std::string& name) {
  worker_->erase_room(stored_name_key(name));
}

sim::Result<std::vector<VisitRecord>> Database::visits(const VisitFilter& filter) {
  const auto found = std::make_shared<std::vector<VisitRecord>>();
  const auto find = [found, filter](SqlConnection& connection) {
    *found = VisitTable(connection).find(filter);
  };
  if (auto error = worker_->ask(find, kAnswerPatience)) return *error;
  worker_->reopen(*found);
  return std::move(*found);
}

std::optional<sim::Error> Database::backup(const std::filesystem::path& path) {
  const auto copy = std::make_shared<DatabaseBackup>(path);
  const auto write = [copy](SqlConnection& connection) { copy->write(connection); };
  if (auto error = worker_->ask(write, kAnswerPatience)) return error;
  return copy->finish();
}

sim::Result<bool> Database::forget(const PlayerId& player) {
  const auto was_known = std::make_shared<bool>(false);
  const auto erase = [was_known, player, worker = worker_.get()](SqlConnection& connection) {
    SqlTransaction transaction(connection);
    *was_known |= PlayerTable(connection).erase(player);
    *was_known |= VisitTable(connection).erase(player);
    transaction.commit();
    worker->drop_open_visits(player);
    // `secure_delete` wipes a row, but not the copies that it left as it moved between pages. This
    // is done for an unknown player too, so that a `forget` that failed here can be repeated.
    connection.execute("VACUUM");
  };
  if (auto error = worker_->ask(erase, kAnswerPatience)) return *error;
  return *was_known;
}

std::optional<sim::Error> Database::ask(std::function<void(SqlConnection&)> job) {
  return worker_->ask(std::move(job), kAnswerPatience);
}

void Database::flush() {
  worker_->ask(nullptr, kFlushPatience);
}

std::uint64_t Database::errors() const {
  return worker_->errors();
}

std::uint64_t Database::losses() const {
  return worker_->losses();
}

}  // namespace kirkwood::server
