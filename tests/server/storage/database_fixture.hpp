#pragma once

#include <gmock/gmock.h>

#include "server/storage/database.hpp"
#include "tests/server/storage/database_lock.hpp"
#include "tests/server/storage/small_disk.hpp"
#include "tests/support/eventually.hpp"
#include "tests/support/process.hpp"
#include "tests/support/temp_folder.hpp"

namespace kirkwood::tests {

/// A folder for a database, records to put in it, and ways to make it fail.
struct DatabaseFixture : testing::Test {
  using Database = server::Database;
  using Names = std::vector<std::string>;

  TempFolder folder;
  std::filesystem::path file = folder / "kirkwood.db";
  protocol::Key secret = protocol::random_key();
  server::WallTime now = server::wall_now();

  ~DatabaseFixture() override { umount2(folder.path().c_str(), MNT_DETACH); }

  std::unique_ptr<Process> lock(const std::string& kind) const { return lock_database(file, kind); }

  std::shared_ptr<Database> open() const {
    auto database = Database::open(file, secret);
    if (!database) throw std::runtime_error(database.error().message);
    return *database;
  }

  static server::Remembered remembered_by(Database& database) {
    std::optional<server::Remembered> remembered;
    eventually([&] { return (remembered = database.take_remembered()).has_value(); },
               {.longest_pause = std::chrono::milliseconds(2)});
    return std::move(remembered.value());
  }

  /// What a server that starts now is given.
  server::Remembered reloaded() const { return remembered_by(*open()); }

  Names reloaded_rooms() const {
    Names names;
    for (const server::RoomRecord& each : reloaded().rooms) names.push_back(each.name);
    std::ranges::sort(names);
    return names;
  }

  static Names names_seen(Database& database, const Database::VisitFilter& filter = {}) {
    const auto visits = database.visits(filter);
    if (!visits) throw std::runtime_error(visits.error().message);
    Names names;
    for (const server::VisitRecord& each : *visits) names.push_back(each.name);
    return names;
  }

  /// Looks from outside, so that the database's thread is not woken. -1 if it cannot be read.
  std::int64_t rows_in(const std::string& table) const {
    try {
      return server::SqlConnection(file).integer(("SELECT count(*) FROM " + table).c_str()).value();
    } catch (const server::SqlError&) {
      return -1;
    }
  }

  void edit(const std::string& sql) const { server::SqlConnection(file).execute(sql.c_str()); }

  Names files() const {
    Names names;
    for (const auto& entry : std::filesystem::directory_iterator(folder.path())) {
      names.push_back(entry.path().filename());
    }
    std::ranges::sort(names);
    return names;
  }

  bool file_holds(protocol::Bytes bytes) const {
    return read_file(file).find(std::string(bytes.begin(), bytes.end())) != std::string::npos;
  }

  static bool is_owner_only(const std::filesystem::path& path) {
    using std::filesystem::perms;
    return std::filesystem::status(path).permissions() == (perms::owner_read | perms::owner_write);
  }

  static server::PlayerId id_of(std::uint32_t number) {
    return protocol::player_id_of(protocol::sha256(protocol::bytes_of(std::to_string(number))));
  }

  server::PlayerRecord player(std::uint32_t number, const std::string& name = "Ann") const {
    return {.id = id_of(number),
            .first_seen = now - std::chrono::hours(1),
            .last_seen = now,
            .names = {{name, name + " 2", now}}};
  }

  /// By player `number`. Those with higher numbers came later.
  server::VisitRecord visit(std::uint32_t number, const std::string& name = "Ann") const {
    server::VisitRecord made{.id = number,
                             .player = id_of(number),
                             .token = {{1, 2, 3}},
                             .name = name,
                             .room = "main",
                             .ip = protocol::parse_ip("2001:db8::").value(),
                             .joined = now - std::chrono::hours(48) + std::chrono::seconds(number),
                             .left = now};
    std::ranges::copy(made.player.bytes.rbegin(), made.player.bytes.rend(), made.ip.begin() + 6);
    return made;
  }

  /// A private room with something in every field.
  server::RoomRecord room(const std::string& name) const {
    using sim::Team;
    return {
        .name = name,
        .privacy = {.unlisted = true, .locked = true},
        .password = protocol::sha256(protocol::bytes_of("open sesame")),
        .spec = sim::MatchSpec{.mode = sim::Mode::Versus, .bots = 2},
        .has_lobby = true,
        .id = 0xFEDC'BA98'7654'3210,
        .members = {{id_of(2), {Team::Orange, Team::Blue}}, {id_of(1)}},
        .removed = {id_of(9), id_of(8)},
        .places = {{.player = id_of(2),
                    .token = {{7}},
                    .seats = {{{{7}}, sim::Name::from("Zoë \"Z\""), Team::Orange},
                              {{{8}}, sim::Name::from("Guest"), Team::Blue}}},
                   {.player = id_of(1), .token = {{9}}, .spectator_name = sim::Name::from("Bo")}},
        .last_used = now};
  }
};

}  // namespace kirkwood::tests
