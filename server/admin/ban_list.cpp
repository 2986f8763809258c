#include "server/admin/ban_list.hpp"

#include <algorithm>

#include "server/admin/ban_file.hpp"
#include "sim/os/shared_files.hpp"

namespace kirkwood::server {

std::shared_ptr<const BanList::Bans> BanList::current() const {
  const std::lock_guard lock(mutex_);
  return bans_;
}

std::optional<std::string> BanList::words_for(const protocol::Ip& ip,
                                              const std::optional<sim::TokenHash>& token,
                                              WallTime now) const {
  const std::shared_ptr<const Bans> bans = current();
  const Ban* longest = nullptr;
  const auto end = [](const Ban& ban) { return ban.until.value_or(WallTime::max()); };
  for (const Ban& ban : *bans) {
    const bool applies =
        ban.holds_at(now) && (ban.range.contains(ip) || (token && ban.token == token));
    if (applies && (longest == nullptr || end(ban) > end(*longest))) longest = &ban;
  }
  return longest != nullptr ? std::optional(longest->words()) : std::nullopt;
}

BanList::Bans BanList::in_force(WallTime now) const {
  Bans bans = *current();
  std::erase_if(bans, [&](const Ban& ban) { return !ban.holds_at(now); });
  return bans;
}

sim::Result<BanList::Bans> BanList::read() const {
  if (!file_ || unsaved_) return *current();
  if (in_force(wall_now()).empty()) return read_ban_file(*file_);
  return read_ban_file(*file_, sim::Error{"the ban file " + file_->string() +
                                          " is now empty or missing. Any ban or unban writes it "
                                          "again; to lift every ban, restart the server"});
}

std::size_t BanList::count_missing_from(const Bans& others, WallTime now) const {
  return std::ranges::count_if(in_force(now), [&](const Ban& ban) {
    return std::ranges::find(others, ban.range, &Ban::range) == others.end();
  });
}

void BanList::adopt(Bans bans) {
  auto fresh = std::make_shared<const Bans>(std::move(bans));
  const std::lock_guard lock(mutex_);
  bans_.swap(fresh);
}

sim::Result<std::string> BanList::change(
    WallTime now, const std::function<std::optional<sim::Error>(Bans&)>& edit) {
  std::optional<os::ExclusiveLock> lock;
  if (file_) lock.emplace(file_->parent_path() / ".", std::chrono::seconds(1));
  sim::Result<Bans> bans = !file_ || unsaved_ ? *current() : read_ban_file(*file_, *current());
  if (!bans) return bans.error();
  std::erase_if(*bans, [&](const Ban& ban) { return !ban.holds_at(now); });
  if (std::optional<sim::Error> error = edit(*bans)) return *error;
  if (bans->size() > kMaxBans)
    return sim::Error{"there are " + std::to_string(kMaxBans) +
                      " bans already; lift some, or ban ranges instead"};
  const std::optional<sim::Error> error =
      file_ ? write_ban_file(*file_, *bans) : sim::Error{"there is no ban file"};
  unsaved_ = error.has_value();
  adopt(std::move(*bans));
  return error ? error->message + "; the change lasts only until the server stops" : "";
}

}  // namespace kirkwood::server
