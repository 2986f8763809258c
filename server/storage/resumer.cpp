#include "server/storage/resumer.hpp"

#include "server/log.hpp"
#include "server/storage/crash_note.hpp"
#include "server/storage/resume.hpp"
#include "sim/state/pools.hpp"

namespace kirkwood::server {

namespace fs = std::filesystem;

class Resumer::Found final : public SavedMatch {
 public:
  Found(Resumer& resumer, InterruptedMatch match) : found(std::move(match)), resumer_(resumer) {}

  const std::string& room() const override { return found.room; }
  const sim::Rules& rules() const override { return found.rules; }
  replays::Privacy privacy() const override { return found.privacy; }
  std::uint64_t room_id() const override { return found.room_id; }

  sim::Result<Resumption> load() override {
    log(LogLevel::Info, "resuming " + found.file.string());
    if (const std::lock_guard lock(resumer_.mutex_); !resumer_.stopped_) {
      note_loading(found.file);
      loading = true;
    }
    return load_match(found);
  }

  void resumed() noexcept override {
    const std::lock_guard lock(resumer_.mutex_);
    end_loading();
    if (found.crashed) probation_ends = resumer_.clock_() + kProbation;
  }

  void failed(std::string_view cause) noexcept override {
    log(LogLevel::Error, [&] {
      const std::string subject = "cannot resume " + found.file.string() + ": ";
      return about_room(found.room) + (cause.starts_with(subject) ? "" : subject) +
             std::string(cause) + "; to try it again later, give that file to --resume";
    });
    const std::lock_guard lock(resumer_.mutex_);
    end_loading();
  }

  void recording_to(const fs::path& file) override {
    // In the same folder, the new file's lock takes over. The claim would only keep the old one's
    // space in use after it has been pruned.
    std::error_code unknown;
    if (fs::equivalent(file.parent_path(), found.file.parent_path(), unknown)) found.claim = {};
    const std::lock_guard lock(resumer_.mutex_);
    newest_file = file;
  }

  void end_loading() {
    std::error_code absent;
    if (std::exchange(loading, false)) fs::remove(note_, absent);
  }

  InterruptedMatch found;
  bool loading = false;
  protocol::Time probation_ends = protocol::Time::min();
  fs::path newest_file;

 private:
  Resumer& resumer_;
  const fs::path note_ = crash_note_of(found.file);  ///< So that deleting it needs no memory.
};

std::vector<std::shared_ptr<SavedMatch>> Resumer::find(const fs::path& folder,
                                                       std::size_t max_rooms,
                                                       const std::stop_token& stop) noexcept {
  try {
    InterruptedMatches found = find_interrupted(folder, max_rooms, stop);
    for (const std::string& warning : found.warnings) log(LogLevel::Warn, warning);
    std::vector<std::shared_ptr<SavedMatch>> matches;
    for (InterruptedMatch& each : found.matches) {
      const auto match = std::make_shared<Found>(*this, std::move(each));
      const fs::path& file = match->found.file;
      if (const std::optional<std::string> reason = reason_to_set_aside(file)) {
        ++counters_.failed_resumptions;
        match->failed("it is set aside, because " + *reason + ", as " +
                      crash_note_of(file).string() + " notes");
        continue;
      }
      matches.push_back(match);
      const std::lock_guard lock(mutex_);
      matches_.push_back(match);
    }
    return matches;
  } catch (const std::bad_alloc&) {
    ++counters_.memory_shortages;
    ++counters_.failed_resumptions;
    log(LogLevel::Error, "no match is resumed: memory ran out in the search for them");
    return {};
  }
}

void Resumer::note_crash(const std::string* room) {
  const std::lock_guard lock(mutex_);
  const auto size = [](const Found& match) { return sim::capacities_of(match.rules()).asteroids; };
  std::shared_ptr<Found> suspect;
  for (const std::weak_ptr<Found>& each : matches_) {
    const std::shared_ptr<Found> match = each.lock();
    if (match == nullptr || (room != nullptr && match->room() != *room)) continue;
    if (match->loading) return;  // The likelier cause, and it has its note already.
    if (clock_() >= match->probation_ends) continue;
    if (suspect == nullptr || size(*match) > size(*suspect)) suspect = match;
  }
  if (suspect == nullptr) return;
  // Whichever of the two the next start takes for the last part.
  for (const fs::path* file : {&suspect->found.file, &suspect->newest_file}) {
    if (!file->empty() && !reason_to_set_aside(*file)) note_second_crash(*file);
  }
}

void Resumer::note_stop() {
  const std::lock_guard lock(mutex_);
  stopped_ = true;
  for (const std::weak_ptr<Found>& each : matches_) {
    if (const std::shared_ptr<Found> match = each.lock()) match->end_loading();
  }
}

}  // namespace kirkwood::server
