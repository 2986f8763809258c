#include "server/storage/catalog.hpp"

#include <tuple>
#include <utility>

#include "replays/file/lookalikes.hpp"
#include "replays/recording/file_names.hpp"

namespace kirkwood::server {
namespace {

namespace fs = std::filesystem;

/// A file that is not expected to change is still measured once in this many passes.
constexpr std::uint64_t kPassesPerRecheck = 32;

bool may_still_change(const CatalogEntry& entry, fs::file_time_type now) {
  if (entry.outline) return !entry.outline->ending;
  return now - entry.written < std::chrono::hours(1);
}

}  // namespace

std::chrono::sys_seconds CatalogEntry::written_at() const {
  return std::chrono::file_clock::to_sys(std::chrono::floor<std::chrono::seconds>(written));
}

bool CatalogEntry::is_newer_format() const {
  return fault && fault->status == replays::VerifyStatus::Unsupported;
}

bool CatalogEntry::operator<(const CatalogEntry& other) const {
  return std::tie(started, written, name) < std::tie(other.started, other.written, other.name);
}

std::error_code Catalog::list(const std::stop_token& stop) {
  const fs::file_time_type now = fs::file_time_type::clock::now();
  ++pass_;
  other_names_.clear();
  std::error_code error;
  std::uint64_t position = 0;
  for (fs::directory_iterator each(folder_, error), end; !error && each != end;
       each.increment(error)) {
    if (stop.stop_requested()) return std::make_error_code(std::errc::operation_canceled);
    std::string name = each->path().filename().string();
    if (!replays::has_replay_extension(name)) {
      other_names_.push_back(std::move(name));
      continue;
    }
    Slot& slot = slots_[name];
    slot.listed_in_pass = pass_;
    const bool is_new = std::exchange(slot.stale, false);
    if (is_new) {
      slot.is_metadata = name.starts_with("._") && replays::is_apple_double(each->path());
      slot.entry = {.name = std::move(name)};
    }
    std::error_code unknown;
    slot.entry.is_link = each->is_symlink(unknown);
    const bool its_turn = (++position + pass_) % kPassesPerRecheck == 0;
    if (is_new || its_turn || may_still_change(slot.entry, now)) measure(slot.entry);
  }
  std::erase_if(slots_, [&](const auto& each) { return each.second.listed_in_pass != pass_; });
  return error;
}

void Catalog::measure(CatalogEntry& entry) const {
  const fs::path path = path_of(entry);
  std::error_code error;
  const std::uintmax_t size = fs::file_size(path, error);
  const std::uint64_t bytes = error ? 0 : size;
  const fs::file_time_type written =
      error ? fs::file_time_type() : fs::last_write_time(path, error);
  // Some volumes keep times to 2 s, but a replay that changes also grows.
  const bool changed = bytes != entry.bytes || written != entry.written;
  if (changed) entry.outline.reset();
  // A fault that is not in the file's bytes, such as a refused permission, may have passed.
  if (entry.fault && (changed || !entry.fault->offset)) entry.fault.reset();
  entry.bytes = bytes;
  entry.written = error ? fs::file_time_type() : written;
  const auto named_time = replays::time_in_file_name(entry.name);
  entry.has_time_in_name = named_time.has_value();
  entry.started = named_time.value_or(entry.written_at());
}

void Catalog::inspect(const std::stop_token& stop) {
  for (auto& [name, slot] : slots_) {
    if (stop.stop_requested()) return;
    CatalogEntry& entry = slot.entry;
    // An incomplete file's end is not looked for while it is being written.
    const bool known = entry.outline && (entry.outline->ending || entry.outline->end);
    if (known || entry.fault || slot.is_metadata) continue;
    entry.outline.reset();
    try {
      sim::Result<replays::Outline, replays::Fault> outline = replays::read_outline(path_of(entry));
      if (outline) {
        entry.outline = std::move(*outline);
      } else {
        entry.fault = outline.error();
      }
    } catch (const std::bad_alloc&) {
      entry.fault = replays::out_of_memory();
    }
  }
}

bool Catalog::is_current(const CatalogEntry& entry) {
  std::error_code error;
  const bool same = fs::file_size(path_of(entry), error) == entry.bytes;
  if (!same) slots_.at(entry.name).stale = true;
  return same;
}

std::vector<CatalogEntry*> Catalog::entries() {
  std::vector<CatalogEntry*> all;
  all.reserve(slots_.size());
  for (auto& [name, slot] : slots_) {
    if (!slot.is_metadata) all.push_back(&slot.entry);
  }
  return all;
}

}  // namespace kirkwood::server
