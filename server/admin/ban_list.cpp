#include "server/admin/ban_list.hpp"

#include <algorithm>

#include "server/admin/ban_file.hpp"
#include "sim/os/shared_files.hpp"

namespace kirkwood::server {
namespace {

os::ExclusiveLock lock_folder_of(const std::filesystem::path& file) {
  return {file.parent_path() / ".", std::chrono::seconds(1)};
}

/// `bans`, changed as `before` was changed into `after`.
BanList::Bans with_changes(BanList::Bans bans, const BanList::Bans& before,
                           const BanList::Bans& after) {
  if (before == after) return bans;
  const auto has = [](const BanList::Bans& list, const Ban& ban) {
    return std::ranges::find(list, ban) != list.end();
  };
  std::erase_if(bans, [&](const Ban& ban) { return has(before, ban) && !has(after, ban); });
  for (const Ban& ban : after) {
    if (!has(before, ban) && !has(bans, ban)) bans.push_back(ban);
  }
  return bans;
}

}  // namespace

std::shared_ptr<const BanList::Bans> BanList::current() const {
  const std::lock_guard lock(mutex_);
  return bans_;
}

std::optional<std::string> BanList::words_for(const Suspect& suspect, WallTime now) const {
  const std::shared_ptr<const Bans> bans = current();
  const Ban* ban = longest_ban_on(suspect, *bans, now);
  return ban != nullptr ? std::optional(ban->words()) : std::nullopt;
}

BanList::Bans BanList::in_force(WallTime now) const {
  Bans bans = *current();
  std::erase_if(bans, [&](const Ban& ban) { return !ban.holds_at(now); });
  return bans;
}

sim::Result<BanList::Reading> BanList::read_file(const sim::Result<Bans>& if_blank) const {
  const sim::Result<Bans> in_file = file_ ? read_ban_file(*file_, if_blank) : Bans();
  if (!in_file) return in_file.error();
  return Reading{*in_file, with_changes(*in_file, saved_, *current())};
}

sim::Result<BanList::Reading> BanList::read() const {
  const auto holds = [now = wall_now()](const Ban& ban) { return ban.holds_at(now); };
  if (!file_ || std::ranges::none_of(saved_, holds)) return read_file(Bans());
  return read_file(sim::Error{"the ban file " + file_->string() +
                              " is now empty or missing. Any ban or unban writes it again; to lift "
                              "every ban, restart the server"});
}

std::size_t BanList::count_missing_from(const Bans& others, WallTime now) const {
  return std::ranges::count_if(in_force(now), [&](const Ban& ban) {
    return std::ranges::none_of(others, [&](const Ban& other) { return ban.has_target_of(other); });
  });
}

void BanList::adopt(Reading reading) {
  auto fresh = std::make_shared<const Bans>(std::move(reading.with_unsaved));
  saved_ = std::move(reading.in_file);
  const std::lock_guard lock(mutex_);
  bans_.swap(fresh);
}

sim::Result<std::string> BanList::change(
    WallTime now, const std::function<std::optional<sim::Error>(Bans&)>& edit) {
  const auto lock = file_ ? std::optional(lock_folder_of(*file_)) : std::nullopt;
  sim::Result<Reading> reading = read_file(saved_);
  if (!reading) return reading.error();
  Bans& bans = reading->with_unsaved;
  std::erase_if(bans, [&](const Ban& ban) { return !ban.holds_at(now); });
  if (std::optional<sim::Error> error = edit(bans)) return *error;
  if (bans.size() > kMaxBans)
    return sim::Error{"there are " + std::to_string(kMaxBans) +
                      " bans already; lift some, or ban ranges instead"};
  const std::optional<sim::Error> error =
      file_ ? write_ban_file(*file_, bans) : sim::Error{"there is no ban file"};
  if (!error) reading->in_file = bans;
  adopt(std::move(*reading));
  return error ? error->message : "";
}

std::optional<sim::Error> BanList::save_unsaved(WallTime now) {
  if (saved_ == *current()) return std::nullopt;
  const sim::Result<std::string> cause = change(now, [](Bans& /*bans*/) { return std::nullopt; });
  if (cause && cause->empty()) return std::nullopt;
  return sim::Error{"some changes to the bans are not saved: " +
                    (cause ? *cause : cause.error().message)};
}

void BanList::remove_drafts() const {
  if (!file_) return;
  // Whoever holds the lock may be writing one.
  if (const os::ExclusiveLock lock = lock_folder_of(*file_); lock.state() != os::LockResult::Busy)
    remove_ban_file_drafts(*file_);
}

}  // namespace kirkwood::server
