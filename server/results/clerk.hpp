#pragma once

// Results come from replays and from nothing else. The clerk reads each of the server's own
// recordings as a round ends in it, and at the start whatever it has not read yet. So a crash loses
// no result, and a lost database is made again from the replays that are left.

#include "replays/recorder.hpp"
#include "server/results/results.hpp"
#include "server/results/round_replays.hpp"
#include "server/runtime/round_news.hpp"
#include "server/runtime/threads/job_thread.hpp"

namespace kirkwood::server {

/// It works on a thread of its own, which sleeps when there is nothing to read.
class Clerk {
 public:
  using Announce = std::function<void(const RoundNews&)>;

  Clerk(Results& results, RoundReplays& replays);

  /// Once, before any recording. `announce` is called on the clerk's thread.
  void start(Announce announce);
  /// On any thread.
  void note(const replays::RecordingNote& note);

 private:
  enum class Occasion : std::uint8_t { RoundEnded, FileClosed, CatchingUp };

  void post(std::function<void()> job);
  void load();
  std::vector<std::string> list_replays() const;
  void catch_up();
  void read(const std::string& name, Occasion occasion);
  std::vector<std::filesystem::path> parts_before(const std::filesystem::path& file) const;
  bool is_ours(const replays::RoundResult& result) const;
  void enter(replays::RoundResult result, const std::string& room, bool is_news);
  void keep_records();

  Results& results_;
  RoundReplays& replays_;
  Announce announce_;

  // The thread's own.
  bool is_loaded_ = false;
  ReadReplays progress_;  ///< Of the files that are not done.
  ReadReplays unsaved_;
  std::map<std::string, replays::KeyframePlace> places_;  ///< Where to go on in a growing file.
  std::vector<std::string> unread_;                       ///< The oldest last.

  JobThread thread_{"kirkwood-clerk"};  ///< Last, so that it ends first.
};

}  // namespace kirkwood::server
