#include "server/results/clerk.hpp"

#include "replays/file/file_lock.hpp"
#include "replays/file/lookalikes.hpp"
#include "replays/outline.hpp"
#include "replays/playback.hpp"
#include "replays/provenance/provenance.hpp"
#include "replays/results/round_finder.hpp"
#include "server/log.hpp"
#include "server/results/news.hpp"

namespace kirkwood::server {
namespace {

namespace fs = std::filesystem;
using replays::Ledger;
using replays::RoundResult;

/// The most files that one round is followed back through.
constexpr std::size_t kMaxPartsOfARound = 64;
/// While catching up, the database is written once for this many files.
constexpr std::size_t kFilesPerSave = 200;

/// The name of the part before it, if the file starts within a round.
std::optional<std::string> part_needed_before(const fs::path& file) {
  sim::Result<replays::Reader, replays::Fault> reader = replays::Reader::open(file);
  if (!reader || reader->header().previous_file.empty() || !reader->next()) return std::nullopt;
  sim::World world(reader->header().rules);
  if (replays::load_keyframe(*reader, world) || !replays::is_in_round(world)) return std::nullopt;
  return fs::path(reader->header().previous_file).filename().string();
}

}  // namespace

Clerk::Clerk(Results& results, RoundReplays& replays) : results_(results), replays_(replays) {
  results.on_revision([this] {
    post([this] {
      keep_records();
      results_.save(std::exchange(unsaved_, {}));
    });
  });
}

void Clerk::post(std::function<void()> job) {
  thread_.post([job = std::move(job)] {
    try {
      job();
    } catch (const std::exception& error) {
      log(LogLevel::Error, std::string("some results wait for the next start: ") + error.what());
    }
  });
}

void Clerk::start(Announce announce) {
  announce_ = std::move(announce);
  post([this] { load(); });
}

void Clerk::note(const replays::RecordingNote& note) {
  using Kind = replays::RecordingNote::Kind;
  if (note.kind == Kind::Opened) return;
  post([this, name = note.path.filename().string(), kind = note.kind] {
    read(name, kind == Kind::RoundEnded ? Occasion::RoundEnded : Occasion::FileClosed);
    if (unread_.empty()) keep_records();
    results_.save(std::exchange(unsaved_, {}));
    if (!is_loaded_) load();
  });
}

std::vector<std::string> Clerk::list_replays() const {
  std::vector<std::string> names;
  if (replays_.folder().empty()) return names;
  for (const std::string& prefix : {std::string(), std::string(kRecordsFolder) + '/'}) {
    std::error_code error;
    for (fs::directory_iterator entry(replays_.folder() / prefix, error);
         !error && entry != fs::directory_iterator(); entry.increment(error)) {
      const std::string name = entry->path().filename().string();
      if (replays::has_replay_extension(name) && !name.starts_with('.'))
        names.push_back(prefix + name);
    }
  }
  std::ranges::sort(names, std::greater());
  return names;
}

// Without the database it is not known what has been struck or forgotten, so old replays wait.
void Clerk::load() {
  sim::Result<ReadReplays> read = results_.load();
  is_loaded_ = bool(read);
  if (!read) return results_.note_filled();
  for (std::string& name : list_replays()) {
    const ReadReplays::node_type known = read->extract(name);
    if (known && known.mapped().is_done) continue;
    if (known) progress_.try_emplace(name, known.mapped());
    unread_.push_back(std::move(name));
  }
  // A folder that is missing for now must not make it forget what it has read.
  std::vector<std::string> deleted;
  for (const auto& [name, progress] : *read) deleted.push_back(name);
  if (std::error_code unknown; !fs::is_empty(replays_.folder(), unknown) && !unknown)
    results_.drop_progress(std::move(deleted));
  catch_up();
}

// A file at a time, so that a round that ends meanwhile need not wait.
void Clerk::catch_up() {
  if (unread_.empty()) {
    results_.note_filled();
    keep_records();
    return results_.save(std::exchange(unsaved_, {}));
  }
  const std::string name = std::move(unread_.back());
  unread_.pop_back();
  post([this] { catch_up(); });
  const fs::path file = replays_.folder() / name;
  const sim::Result<replays::Outline, replays::Fault> outline = replays::read_outline(file);
  if (outline && outline->label.signer == replays_.key().public_key() &&
      replays::lock_state(file).kind != replays::LockState::Kind::Writer)
    read(name, Occasion::CatchingUp);
  if (unsaved_.size() >= kFilesPerSave) results_.save(std::exchange(unsaved_, {}));
}

std::vector<fs::path> Clerk::parts_before(const fs::path& file) const {
  std::vector<fs::path> parts;
  while (parts.size() < kMaxPartsOfARound) {
    const auto name = part_needed_before(parts.empty() ? file : parts.front());
    if (!name) break;
    parts.insert(parts.begin(), replays_.folder() / *name);
  }
  return parts;
}

/// A round that began in a part that this server did not sign, as before an upgrade, is still its
/// own if it signed the end. The ledger lists that round, and counts it in no table.
bool Clerk::is_ours(const RoundResult& result) const {
  const std::vector<std::string>& files = result.span.files;
  const bool looks_at_end = !result.signed_by && files.size() > 1;
  return replays_.key().public_key() ==
         (looks_at_end ? replays::read_provenance(files.back()).signed_by : result.signed_by);
}

void Clerk::read(const std::string& name, Occasion occasion) {
  const fs::path file = replays_.folder() / name;
  ReadingProgress progress = progress_[name];
  const sim::Result<replays::Reader, replays::Fault> reader = replays::Reader::open(file);
  if (reader && sim::rules_of(reader->header().rules.mode).goal != sim::Goal::None) {
    replays::RoundFinder finder(replays::RoundFinder::Pace::Skim, [&](RoundResult result) {
      if (!result.round.outcome || result.span.files.back() != file.string() ||
          result.round.last_tick <= progress.last_tick || !is_ours(result))
        return;
      progress.last_tick = result.round.last_tick;
      if (!result.round.has_start) {
        return log(LogLevel::Warn, "a round that ended in " + file.string() +
                                       " has no result, because its start is not in that folder");
      }
      enter(std::move(result), reader->header().room, occasion != Occasion::CatchingUp);
    });
    const auto place = places_.find(name);
    if (place == places_.end()) {
      for (const fs::path& part : parts_before(file)) finder.read(part);
    }
    finder.read(file, place == places_.end() ? std::nullopt : std::optional(place->second));
    if (const auto& next = finder.place_between_rounds()) places_[name] = *next;
  }
  progress.is_done = occasion != Occasion::RoundEnded;
  if (reader) unsaved_[name] = progress;
  progress_[name] = progress;
  if (!progress.is_done) return;
  progress_.erase(name);
  places_.erase(name);
}

void Clerk::enter(RoundResult result, const std::string& room, bool is_news) {
  for (std::string& file : result.span.files) file = fs::path(file).filename().string();
  std::optional<RoundNews> news;
  results_.with_ledger([&](Ledger& ledger) {
    const auto before = is_news ? std::optional(NewsOfRound(ledger, result)) : std::nullopt;
    const RoundResult* entered = results_.enter(std::move(result));
    if (before && entered != nullptr) news = before->after(ledger, *entered, room);
  });
  if (news && announce_) announce_(*news);
}

void Clerk::keep_records() {
  if (!is_loaded_ || replays_.folder().empty()) return;
  std::vector<RoundResult> records;
  results_.with_ledger([&](const Ledger& ledger) {
    for (const auto& [kind, table] : ledger.records()) {
      for (const RoundResult* result : table.runs()) records.push_back(*result);
    }
  });
  for (const std::string& name : replays_.keep(records)) unsaved_[name] = {.is_done = true};
}

}  // namespace kirkwood::server
