#include "server/storage/resume.hpp"

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <set>
#include <unordered_map>

#include "protocol/wire/report.hpp"
#include "replays/file/lookalikes.hpp"
#include "replays/playback.hpp"
#include "replays/provenance/provenance.hpp"
#include "server/storage/candidates.hpp"
#include "server/storage/capped_lines.hpp"
#include "server/wall_clock.hpp"
#include "sim/state/encoding.hpp"

namespace kirkwood::server {
namespace {

namespace fs = std::filesystem;

constexpr const char* kInUse = "another server is recording or resuming its match";
/// A recorder writes once a second.
constexpr std::chrono::seconds kWatchWithoutLocks{3};

/// A room that nobody can ask for is of no use.
std::string room_of(const std::string& recorded) {
  return protocol::check_join({.room = recorded}) ? protocol::JoinRequest().room : recorded;
}

sim::Result<Resumption> last_state(replays::Reader& reader, const replays::Index& index) {
  if (index.keyframes.empty()) return sim::Error{"it ends before its first keyframe"};
  const replays::Header& header = reader.header();
  sim::Simulation simulation(header.rules);
  if (const auto fault = replays::seek(reader, index, index.last_tick, simulation)) {
    return sim::Error{fault->message};
  }
  const sim::World& world = simulation.world();
  Resumption match{
      .room = room_of(header.room),
      .rules = header.rules,
      .state = std::vector<std::uint8_t>(sim::max_state_bytes(world)),
      .previous = replays::as_previous_part(header.previous, world.tick(), sim::hash_state(world)),
      .privacy = header.privacy,
      .room_id = header.room_id,
      .is_altered = header.is_altered};
  match.state.resize(sim::save_state(world, match.state));
  return match;
}

std::string failure(const fs::path& path, const std::string& cause) {
  return "cannot resume " + path.string() + ": " + cause;
}

bool is_in_use(const StoredMatch& match, const Catalog& catalog) {
  return std::ranges::any_of(match, [&](const MatchPart& part) {
    return part.is_interrupted() && replays::lock_state(catalog.path_of(*part.file)).held();
  });
}

/// A match that is over, or that a tool recorded. Any number of servers may start from it.
bool is_nobodys(std::optional<replays::Ending> ending) {
  return ending == replays::Ending::Offline || ending == replays::Ending::Finished;
}

/// Much cheaper than a survey, since it reads no file.
bool is_any_other_locked(const fs::path& file) {
  std::error_code error;
  for (fs::directory_iterator each(file.parent_path(), error), end; !error && each != end;
       each.increment(error)) {
    if (each->path() != file && replays::has_replay_extension(each->path().filename().string()) &&
        replays::lock_state(each->path()).held()) {
      return true;
    }
  }
  return false;
}

sim::Result<InterruptedMatch> claim_match(const fs::path& file) {
  auto reader = replays::Reader::open(file);
  if (!reader) return sim::Error{failure(file, reader.error().message)};
  const std::optional<replays::Ending> ending = reader->index().ending;
  std::optional<replays::FileLock> claim =
      is_nobodys(ending) ? replays::FileLock::share(file) : replays::FileLock::claim(file);
  if (!claim) return sim::Error{failure(file, kInUse)};
  const replays::Header& header = reader->header();
  return InterruptedMatch{file,          room_of(header.room), header.rules,
                          !ending,       std::move(*claim),    header.privacy,
                          header.room_id};
}

/// Gives a recorder that holds no lock the time to show itself by writing.
void wait_for_writers(const std::stop_token& stop) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any().wait_for(lock, stop, kWatchWithoutLocks, [] { return false; });
}

/// The folder's matches as they are now. They borrow from the catalog.
std::vector<StoredMatch> survey(Catalog& catalog, const std::stop_token& stop,
                                std::error_code& error) {
  error = catalog.list(stop);
  catalog.inspect(stop);
  if (error || stop.stop_requested()) return {};
  return group_into_matches(catalog.entries());
}

bool holds_replays(const fs::path& folder) {
  std::error_code error;
  for (fs::directory_iterator each(folder, error), end; !error && each != end;
       each.increment(error)) {
    if (replays::has_replay_extension(each->path().filename().string())) return true;
  }
  return false;
}

/// Why something that is not named like a replay may still hide some.
std::optional<std::string> describe_other(const fs::path& path) {
  std::error_code error;
  if (fs::is_directory(path, error)) {
    if (path.filename() == "__MACOSX" || !holds_replays(path)) return std::nullopt;
    return "subfolders are not searched; move its replays up to resume them";
  }
  if (error && fs::is_symlink(path, error)) return replays::describe_irregular(path);
  return replays::describe_stand_in(path);
}

class FolderSearch {
 public:
  FolderSearch(const fs::path& folder, std::size_t max_rooms, const std::stop_token& stop)
      : catalog_(folder), max_rooms_(max_rooms), stop_(stop) {}

  InterruptedMatches run() {
    std::error_code error;
    const std::vector<StoredMatch> matches = survey(catalog_, stop_, error);
    review_files();
    for (const Candidate& candidate : resume_candidates(matches)) {
      if (!stop_.stop_requested()) consider(candidate);
    }
    if (!found_.matches.empty()) drop_those_that_went_on(error);
    if (stop_.stop_requested()) return {};

    if (error) {
      found_.warnings.push_back("cannot search " + catalog_.folder().string() + ": " +
                                error.message());
    }
    for (const auto& lines :
         {passed_over_.lines("matches are not resumed"),
          bad_files_.lines("files cannot be resumed; `kirkwood-replay verify` names them all")}) {
      found_.warnings.insert(found_.warnings.end(), lines.begin(), lines.end());
    }
    return std::move(found_);
  }

 private:
  /// Names what is no replay, and notes what `consider` needs to know about the rest.
  void review_files() {
    for (const CatalogEntry* file : catalog_.entries()) {
      if (file->fault) bad_files_.add(failure(catalog_.path_of(*file), file->fault->message));
      if (file->is_newer_format() && (newer_format_ == nullptr || *newer_format_ < *file)) {
        newer_format_ = file;
      }
      if (file->outline && file->outline->opening != 0) {
        by_opening_[file->outline->opening].push_back(file);
      }
    }
    for (const std::string& name : catalog_.other_names()) {
      if (stop_.stop_requested()) return;
      const fs::path path = catalog_.folder() / name;
      if (const auto cause = describe_other(path)) bad_files_.add(failure(path, *cause));
    }
  }

  void consider(const Candidate& candidate) {
    const CatalogEntry& file = *candidate.file;
    const fs::path path = catalog_.path_of(file);
    const std::string room = room_of(file.outline->label.room);
    if (rooms_.contains(room) || decided_.contains(candidate.match)) return;
    if (found_.matches.size() == max_rooms_) {
      rooms_.insert(room);
      return passed_over_.add(failure(path, "there are more matches than rooms"));
    }
    if (is_partial_copy(file, by_opening_[file.outline->opening], catalog_.folder())) return;
    decided_.insert(candidate.match);
    // Its links can't be read, so it may follow any older file, whose match would go back in time.
    if (newer_format_ != nullptr && (file < *newer_format_ || is_dated_ahead(file, wall_now()))) {
      return passed_over_.add(failure(
          path, "it may have gone on in " + newer_format_->name + ", which a newer release wrote"));
    }
    if (is_in_use(*candidate.match, catalog_)) return passed_over_.add(failure(path, kInUse));
    sim::Result<InterruptedMatch> match = claim_match(path);
    if (!match) return passed_over_.add(match.error().message);
    rooms_.insert(room);
    claimed_bytes_[file.name] = file.bytes;
    found_.matches.push_back(std::move(*match));
  }

  /// Between the first look and the claim, another server may have written on, or begun a new part.
  void drop_those_that_went_on(std::error_code& error) {
    if (!found_.matches.front().claim.reliable()) {
      found_.warnings.push_back(catalog_.folder().string() +
                                " is on a volume without file locks, so two servers that start "
                                "together there could resume the same match");
      wait_for_writers(stop_);
    }
    std::set<std::string> unchanged;
    for (const StoredMatch& match : survey(catalog_, stop_, error)) {
      for (const MatchPart& part : match) {
        const auto claimed = claimed_bytes_.find(part.file->name);
        if (claimed != claimed_bytes_.end() && part.is_interrupted() &&
            part.file->bytes == claimed->second && catalog_.is_current(*part.file)) {
          unchanged.insert(part.file->name);
        }
      }
    }
    std::erase_if(found_.matches, [&](const InterruptedMatch& match) {
      if (unchanged.contains(match.file.filename().string())) return false;
      if (!error) passed_over_.add(failure(match.file, kInUse));
      return true;
    });
  }

  Catalog catalog_;
  std::size_t max_rooms_;
  const std::stop_token& stop_;

  const CatalogEntry* newer_format_ = nullptr;  ///< The latest such file.
  std::unordered_map<std::uint64_t, std::vector<const CatalogEntry*>> by_opening_;
  std::set<std::string> rooms_;
  std::set<const StoredMatch*> decided_;
  std::unordered_map<std::string, std::uint64_t> claimed_bytes_;

  InterruptedMatches found_;
  CappedLines passed_over_;
  CappedLines bad_files_;
};

/// The sizes of the interrupted tips of the match that `name` is a part of. Empty if one is locked,
/// not counting `name` itself.
std::optional<std::multiset<std::uint64_t>> free_tips_beside(const std::string& name,
                                                             Catalog& catalog,
                                                             const std::stop_token& stop) {
  std::error_code unknown;  // A file can be readable in a folder that is not.
  std::multiset<std::uint64_t> sizes;
  for (const StoredMatch& match : survey(catalog, stop, unknown)) {
    const auto is_named = [&](const MatchPart& part) { return part.file->name == name; };
    if (std::ranges::none_of(match, is_named)) continue;
    for (const MatchPart& part : match) {
      if (!part.is_interrupted()) continue;
      if (!is_named(part) && !part.file->is_link &&
          replays::lock_state(catalog.path_of(*part.file)).held()) {
        return std::nullopt;
      }
      sizes.insert(part.file->bytes);
    }
  }
  return sizes;
}

}  // namespace

InterruptedMatches find_interrupted(const fs::path& folder, std::size_t max_rooms,
                                    const std::stop_token& stop) {
  return FolderSearch(folder, max_rooms, stop).run();
}

sim::Result<InterruptedMatch> open_interrupted(const fs::path& file, const std::stop_token& stop) {
  sim::Result<InterruptedMatch> match = claim_match(file);
  if (!match) return match;
  std::error_code unknown;
  const fs::path real_path = fs::canonical(file, unknown);
  if (auto reader = replays::Reader::open(file); reader && is_nobodys(reader->index().ending)) {
    return match;
  }
  if (match->claim.reliable() && !is_any_other_locked(real_path)) return match;
  const std::string name = real_path.filename().string();
  Catalog catalog(real_path.parent_path());
  const auto tips = free_tips_beside(name, catalog, stop);
  bool in_use = !tips;
  if (tips && !tips->empty() && !match->claim.reliable()) {
    wait_for_writers(stop);
    in_use = free_tips_beside(name, catalog, stop) != tips && !stop.stop_requested();
  }
  if (in_use) return sim::Error{failure(file, kInUse)};
  return match;
}

sim::Result<Resumption> load_match(const InterruptedMatch& match) {
  auto reader = replays::Reader::open(match.file);
  if (!reader) return sim::Error{failure(match.file, reader.error().message)};
  const replays::Index index = reader->index();
  sim::Result<Resumption> loaded = last_state(*reader, index);
  if (!loaded) return sim::Error{failure(match.file, loaded.error().message)};
  // A server vouches for no state that a tool or a game made. Before rules 3, none signed.
  const bool is_a_servers = match.rules.has(sim::Feature::Identities)
                                ? replays::read_provenance(match.file).signed_by.has_value()
                                : index.ending != replays::Ending::Offline;
  loaded->is_altered = loaded->is_altered || !is_a_servers;
  loaded->previous_file = match.file.filename().string();
  return loaded;
}

}  // namespace kirkwood::server
