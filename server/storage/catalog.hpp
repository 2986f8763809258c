#pragma once

// What a record folder holds, remembered from one pass to the next. Listing the folder again costs
// little more than reading its names, and a file is opened only when it is new or has changed.

#include <chrono>
#include <filesystem>
#include <stop_token>
#include <string>
#include <unordered_map>
#include <vector>

#include "replays/outline.hpp"

namespace kirkwood::server {

/// Something that is named like a replay.
struct CatalogEntry {
  std::string name;
  std::uint64_t bytes = 0;
  std::filesystem::file_time_type written;
  /// When it was begun: the time in its name, which survives a copy, or else `written`.
  std::chrono::sys_seconds started;
  bool has_time_in_name = false;
  bool is_link = false;  ///< Its bytes are elsewhere, so deleting it would free none.

  // After `Catalog::inspect`, one of these two is set.
  std::optional<replays::Outline> outline;
  std::optional<replays::Fault> fault;

  bool reported = false;  ///< For the catalog's user, so that it warns about a file only once.

  std::chrono::sys_seconds written_at() const;
  bool is_newer_format() const;
  /// Older first, by the clock.
  bool operator<(const CatalogEntry& other) const;
};

/// For one thread at a time. Entries stay where they are until the next `list`.
class Catalog {
 public:
  explicit Catalog(std::filesystem::path folder) : folder_(std::move(folder)) {}

  /// Brings the entries up to date with the folder, and opens no replay.
  std::error_code list(const std::stop_token& stop);
  /// Looks into each file that has not been looked into since it last changed.
  void inspect(const std::stop_token& stop);
  /// Whether the file is as it was when it was listed. If not, the next `list` starts afresh on it.
  bool is_current(const CatalogEntry& entry);

  std::vector<CatalogEntry*> entries();
  /// The names of all else that the folder holds.
  const std::vector<std::string>& other_names() const { return other_names_; }
  std::filesystem::path path_of(const CatalogEntry& entry) const { return folder_ / entry.name; }
  const std::filesystem::path& folder() const { return folder_; }

 private:
  struct Slot {
    CatalogEntry entry;
    std::uint64_t listed_in_pass = 0;
    bool stale = true;
    bool is_metadata = false;  ///< Left by macOS, and no entry.
  };

  void measure(CatalogEntry& entry) const;

  std::filesystem::path folder_;
  std::unordered_map<std::string, Slot> slots_;
  std::vector<std::string> other_names_;
  std::uint64_t pass_ = 0;
};

}  // namespace kirkwood::server
