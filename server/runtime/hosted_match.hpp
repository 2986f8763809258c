#pragma once

#include <map>
#include <memory>

#include "server/runtime/match_order.hpp"
#include "server/runtime/match_recording.hpp"
#include "server/runtime/plans.hpp"
#include "server/runtime/tenancy.hpp"

namespace kirkwood::server {

/// A match's life, as the main thread sees it. It is queued, another thread makes it, a tick thread
/// runs it, and once it has closed and stopped, another thread destroys it.
class HostedMatch {
 public:
  enum class State : std::uint8_t { Queued, Making, Running, Closed };
  /// What becomes of it at its next break: its warm-up, or the moment between two rounds.
  enum class Fate : std::uint8_t { Stays, IsRenewed, Closes };
  using List = std::vector<std::shared_ptr<HostedMatch>>;

  /// `saved` is null for a new match. It is made only once those that it `follows` are gone.
  HostedMatch(std::shared_ptr<Room> room, MatchPlan plan, std::shared_ptr<SavedMatch> saved,
              List follows, const ServerSettings& settings, const Facilities& facilities);

  State state() const { return state_; }
  Room& room() const { return *room_; }
  const std::shared_ptr<Room>& shared_room() const { return room_; }
  /// Null until it runs, and again once it is being destroyed.
  Match* match() const { return match_.get(); }
  const MatchTerms& terms() const { return terms_; }
  const sim::Capacities& capacities() const { return capacities_; }
  bool is_resumed() const { return saved_ != nullptr; }
  /// Why it is Closed.
  const Farewell& farewell() const { return farewell_; }

  /// Whether it must be made even if time is short: it is resumed, or others have closed for it.
  bool is_assured() const { return saved_ != nullptr || !follows_.empty(); }
  bool waits_for_others() const;
  /// Hands a queued match to the thread that makes it. If `disk_is_behind`, it is not recorded.
  void order(std::size_t home, float estimated_load, std::uint64_t memory_to_leave,
             bool disk_is_behind) noexcept;
  /// Starts it if it has been made by now.
  void follow(protocol::Time now) noexcept;
  /// Ten or more times a second while it runs: passes on what it and its room have to tell each
  /// other.
  void watch(protocol::Builder& builder, protocol::Time now) noexcept;
  void appoint_owner(protocol::Time now) noexcept;
  void close(const Farewell& farewell) noexcept;
  /// False if its thread has not let go of it yet.
  bool destroy() noexcept;

  /// Null if it can take a client now, or else why that must wait.
  const char* delay() const;
  /// Whether anyone is in it, or is expected.
  bool is_wanted(protocol::Time now) const;
  protocol::Time running_since() const { return running_since_; }

  std::size_t home() const { return home_; }  ///< Its tick thread.
  /// Measured, or until then estimated.
  float load() const { return is_measured() ? match_->gauges().load.load() : estimated_load_; }
  bool is_measured() const { return state_ == State::Running && match_->gauges().load > 0; }
  /// It is being made, or has not yet shown what it costs.
  bool is_on_trial() const;

  /// The most private that its room has been during it, which its recording says.
  replays::Privacy recorded_as() const { return recorded_as_; }
  /// A recording becomes more private at once, and less so only with the next match.
  void follow_privacy();

  /// Its clients' link leads to that published replay from now on.
  void link_to_replay(std::string name) { newest_replay_->set(std::move(name)); }

  Fate fate = Fate::Stays;
  Tenancy tenancy;
  protocol::TokenBucket changes{5, 0.1};  ///< By its owner, in this match and those before it.
  /// Others have given way to its newcomers, so until then its thread only seems to be too busy.
  protocol::Time relieved_until{};

 private:
  void announce_replay() noexcept;

  const ServerSettings& settings_;
  const Facilities& facilities_;
  const std::shared_ptr<Room> room_;
  const MatchTerms terms_;
  const sim::Capacities capacities_;
  const std::shared_ptr<SavedMatch> saved_;
  const std::shared_ptr<NewestReplay> newest_replay_ = std::make_shared<NewestReplay>();
  replays::Privacy recorded_as_;

  State state_ = State::Queued;
  List follows_;
  std::shared_ptr<MatchOrder> order_ = std::make_shared<MatchOrder>();  ///< Until it runs.
  std::unique_ptr<Match> match_;
  Farewell farewell_;
  std::size_t home_ = 0;
  float estimated_load_ = 0;

  protocol::Time running_since_{};
  sim::Tick last_tick_ = 0;
  protocol::Time last_tick_seen_{};
  std::uint64_t looks_with_ticks_ = 0;  ///< How often `watch` has found that it had ticked.
  bool held_by_layout_ = false;         ///< It has not ticked since the last look, for that reason.
  std::uint64_t evictions_counted_ = 0;
};

/// By the `name_key` of their rooms.
using MatchMap = std::multimap<std::u32string, std::shared_ptr<HostedMatch>, std::less<>>;

}  // namespace kirkwood::server
