#include "server/storage/pruner.hpp"

#include <algorithm>

#include "replays/file/output_file.hpp"
#include "server/log.hpp"
#include "server/storage/capped_lines.hpp"
#include "server/storage/matches.hpp"
#include "server/wall_clock.hpp"

namespace kirkwood::server {
namespace {

namespace fs = std::filesystem;

/// How long an interrupted match is kept for a server that may come back to it.
constexpr std::chrono::hours kGrace{1};

bool is_recent(fs::file_time_type written) {
  return fs::file_time_type::clock::now() - written <= kGrace;
}

void delete_abandoned_drafts(const Catalog& catalog) {
  for (const std::string& name : catalog.other_names()) {
    if (!replays::is_draft_name(name)) continue;
    const fs::path path = catalog.folder() / name;
    std::error_code error;
    const fs::file_time_type written = fs::last_write_time(path, error);
    if (!error && !is_recent(written) && !replays::lock_state(path).held()) fs::remove(path, error);
  }
}

/// One round of deleting, in a folder that is over its cap.
class Pass {
 public:
  Pass(Catalog& catalog, std::uint64_t excess_bytes, const std::stop_token& stop)
      : catalog_(catalog), excess_bytes_(excess_bytes), stop_(stop) {}

  void run() {
    const std::vector<CatalogEntry*> files = catalog_.entries();
    const std::vector<StoredMatch> matches = group_into_matches(files);
    std::vector<Progress> progress(matches.size());
    std::vector<Turn> turns;
    const std::chrono::sys_seconds now = wall_now();
    for (std::size_t i = 0; i < matches.size(); ++i) {
      progress[i].match = &matches[i];
      for (std::size_t part = 0; part < matches[i].size(); ++part) {
        CatalogEntry* file = matches[i][part].file;
        turns.push_back({is_dated_ahead(*file, now), file, &progress[i], part});
      }
    }
    for (CatalogEntry* file : files) {
      if (file->outline ? !file->outline->has_state : file->is_newer_format()) {
        turns.push_back({is_dated_ahead(*file, now), file});
      } else if (file->fault) {
        warn_once(*file,
                  "counts towards the size cap, but is never deleted: " + file->fault->message);
      }
    }

    // A heap, since a pass usually takes only the first few.
    std::ranges::make_heap(turns, comes_later);
    for (; !turns.empty() && !is_over(); turns.pop_back()) {
      std::ranges::pop_heap(turns, comes_later);
      const Turn& turn = turns.back();
      if (turn.progress != nullptr) {
        delete_parts_up_to(turn.part, *turn.progress);
      } else if (!is_recent(turn.file->written)) {
        delete_unless_locked(*turn.file);
      }
    }
    if (excess_bytes_ > 0 && !stop_.stop_requested() && deleted_any_) {
      log(LogLevel::Warn,
          "replays that must be spared keep the folder " + std::to_string(excess_bytes_) +
              " bytes over its cap, so each new one is deleted as soon as it is finished");
    }
    for (const std::string& line : deleted_.lines("replays were deleted"))
      log(LogLevel::Info, line);
    for (const std::string& line : warnings_.lines("files stay")) log(LogLevel::Warn, line);
  }

 private:
  struct Progress {
    const StoredMatch* match = nullptr;
    std::size_t next_part = 0;
    std::optional<bool> in_use_elsewhere;
    bool earlier_part_stays = false;
  };

  /// A file, and its place in its match if it has one.
  struct Turn {
    bool dated_ahead = false;  ///< Then it is older than all that the clock has dated since.
    CatalogEntry* file = nullptr;
    Progress* progress = nullptr;
    std::size_t part = 0;
  };

  static bool comes_later(const Turn& a, const Turn& b) {
    return a.dated_ahead == b.dated_ahead ? *b.file < *a.file : b.dated_ahead;
  }

  bool is_over() const { return excess_bytes_ == 0 || stop_.stop_requested(); }

  void delete_parts_up_to(std::size_t last, Progress& progress) {
    for (; progress.next_part <= last && !is_over(); ++progress.next_part) {
      const MatchPart& part = (*progress.match)[progress.next_part];
      // A part that stayed would look like its match's last, once the real last was gone.
      const bool needed = part.is_tip && (progress.earlier_part_stays ||
                                          (part.is_interrupted() && is_recent(part.file->written)));
      if (needed || is_in_use_elsewhere(progress) ||
          !(part.is_tip ? delete_unless_locked(*part.file) : delete_file(*part.file))) {
        progress.earlier_part_stays = true;
      }
    }
  }

  bool is_in_use_elsewhere(Progress& progress) const {
    if (!progress.in_use_elsewhere) {
      progress.in_use_elsewhere = std::ranges::any_of(*progress.match, [&](const MatchPart& part) {
        if (!part.is_interrupted()) return false;
        const replays::LockState lock = replays::lock_state(catalog_.path_of(*part.file));
        // Without locks, a last part that is incomplete and recent is the only sign of a recorder.
        const bool suspected =
            !lock.reliable && !part.outline().ending && is_recent(part.file->written);
        return !lock.ours && (lock.held() || suspected);
      });
    }
    return *progress.in_use_elsewhere;
  }

  bool delete_unless_locked(CatalogEntry& file) {
    const std::optional<replays::FileLock> claim = replays::FileLock::claim(catalog_.path_of(file));
    return claim ? delete_file(file) : count_if_gone(file);
  }

  /// Whether it is gone.
  bool delete_file(CatalogEntry& file) {
    if (file.is_link) return false;
    if (!catalog_.is_current(file)) return count_if_gone(file);
    fs::path path = catalog_.path_of(file);
    std::error_code error;
    fs::remove(path, error);
    if (error) {
      warn_once(file, "cannot be deleted: " + error.message());
      return false;
    }
    deleted_.add("deleted " + path.string() + " to stay within the size cap");
    deleted_any_ = true;
    fs::remove(path += ".crashes", error);
    excess_bytes_ -= std::min(excess_bytes_, file.bytes);
    return true;
  }

  /// Another server that shares the folder may have deleted it, and then no other need go instead.
  bool count_if_gone(const CatalogEntry& file) {
    std::error_code error;
    if (file.is_link || fs::exists(catalog_.path_of(file), error) || error) return false;
    excess_bytes_ -= std::min(excess_bytes_, file.bytes);
    return true;
  }

  void warn_once(CatalogEntry& file, const std::string& what) {
    if (!std::exchange(file.reported, true)) {
      warnings_.add(catalog_.path_of(file).string() + " " + what);
    }
  }

  Catalog& catalog_;
  std::uint64_t excess_bytes_;
  const std::stop_token& stop_;
  bool deleted_any_ = false;
  CappedLines deleted_;
  CappedLines warnings_;
};

}  // namespace

void Pruner::prune(const std::stop_token& stop) {
  // Half a listing could show a match's earlier parts without its last.
  if (catalog_.list(stop)) return;
  delete_abandoned_drafts(catalog_);
  std::uint64_t total_bytes = 0;
  for (const CatalogEntry* file : catalog_.entries())
    total_bytes += file->is_link ? 0 : file->bytes;
  if (total_bytes <= most_bytes_) return;
  catalog_.inspect(stop);
  if (!stop.stop_requested()) Pass(catalog_, total_bytes - most_bytes_, stop).run();
}

}  // namespace kirkwood::server
