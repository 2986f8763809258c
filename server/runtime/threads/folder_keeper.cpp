#include "server/runtime/threads/folder_keeper.hpp"
#include "sim/os/clock.hpp"

namespace kirkwood::server {
namespace {

constexpr protocol::Time kPruneInterval = std::chrono::seconds(10);

}  // namespace

FolderKeeper::FolderKeeper(const ServerSettings& settings,
                           std::optional<std::filesystem::path> resume_folder, Counters& counters)
    : resume_folder_(std::move(resume_folder)),
      room_limit_(settings.room_limit() + settings.standing_rooms.size()),
      resumer_(counters, os::steady_now) {
  if (settings.record_folder && settings.record_max_bytes > 0) {
    pruner_.emplace(*settings.record_folder, settings.record_max_bytes);
  }
}

void FolderKeeper::start() {
  if (resume_folder_) {
    post([this, &folder = *resume_folder_] {
      Matches matches = resumer_.find(folder, room_limit_, stop_.get_token());
      // Left to be fetched, since handing it over could fail, and keep everyone waiting.
      const std::lock_guard lock(found_mutex_);
      found_ = std::move(matches);
    });
  }
  started_ = true;
}

void FolderKeeper::stop() {
  stop_.request_stop();
  resumer_.note_stop();
}

std::optional<FolderKeeper::Matches> FolderKeeper::take_found_matches() {
  const std::lock_guard lock(found_mutex_);
  return std::exchange(found_, std::nullopt);
}

void FolderKeeper::prune_if_due(protocol::Time now, bool last_round) {
  if (!pruner_ || !started_ || (!last_round && now < next_pruning_)) return;
  next_pruning_ = now + kPruneInterval;
  if (prunings_begun_ < prunings_requested_) return;
  post([this, &pruner = *pruner_] {
    ++prunings_begun_;
    pruner.prune(stop_.get_token());
  });
  ++prunings_requested_;
}

}  // namespace kirkwood::server
