#include "client/viewer/replay_scanner.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "replays/playback.hpp"
#include "sim/state/encoding.hpp"
#include "sim/typed/counted.hpp"

namespace kirkwood::client {
namespace {

using protocol::Time;
using sim::EventKind;

/// In a browser, this comes out of a frame's time.
constexpr Time kSlice = std::chrono::milliseconds(4);

}  // namespace

class ReplayScanner::Scan {
 public:
  explicit Scan(const std::filesystem::path& path) : reader_(replays::Reader::open(path)) {
    summary_.is_damaged = !reader_;
    if (!reader_) return;
    provenance_.emplace(*reader_, path);
    summary_.is_simulated = sim::capacities_of(reader_->header().rules).asteroids <= kMostAsteroids;
  }

  /// Takes one tick, or reads one chunk. False at the end, or at a fault.
  bool advance() {
    if (!reader_ || !provenance_) return false;
    if (next_step_ < steps_) {
      const std::size_t step = next_step_++;
      if (replays::replay_step(reader_->ticks(), step, *simulation_)) return note_damage();
      for (const sim::Event& event : simulation_->events()) note(event);
      for (const sim::Command& command : reader_->ticks().input(step).commands) {
        if (command.kind == sim::CommandKind::Rename) note_rename(command.seat);
      }
      highlights_.note(simulation_->world(), simulation_->events());
      return true;
    }
    const auto item = reader_->next();
    if (!provenance_->note(*reader_, item)) {
      summary_.provenance = provenance_->result();
      if (!item && item.error().status != replays::VerifyStatus::Incomplete) note_damage();
      return false;
    }
    if (!summary_.is_simulated || summary_.is_damaged) return true;
    next_step_ = 0;
    steps_ = *item == replays::Reader::Item::Ticks ? reader_->ticks().hashes.size() : 0;
    if (simulation_) {
      const bool differs =
          *item == replays::Reader::Item::Keyframe &&
          replays::checksum(reader_->keyframe().state) != sim::hash_state(simulation_->world());
      return differs ? note_damage() : true;
    }
    simulation_.emplace(reader_->header().rules);
    if (replays::load_keyframe(*reader_, simulation_->world())) return note_damage();
    for (const sim::Slot seat : simulation_->world().ships.live()) note_player(seat);
    highlights_.note(simulation_->world(), {});
    return true;
  }

  ReplaySummary finish() {
    summary_.players.insert(summary_.players.end(), bots_.begin(), bots_.end());
    summary_.outcome = outcome();
    summary_.highlights = highlights_.finish();
    return std::move(summary_);
  }

 private:
  /// The rest of the file is still read, for its signature.
  bool note_damage() {
    summary_.is_damaged = true;
    steps_ = 0;
    return true;
  }

  std::string name_at(sim::Slot seat) const {
    return std::string(simulation_->world().ships.player_name[seat].view());
  }

  std::vector<std::string>& list_for(sim::Slot seat) {
    return simulation_->world().ships.bot[seat] != 0 ? bots_ : summary_.players;
  }

  void note_player(sim::Slot seat) {
    if (!simulation_->world().ships.is_live(seat)) return;
    const std::string& name = noted_names_[seat] = name_at(seat);
    std::vector<std::string>& names = list_for(seat);
    if (names.size() < ReplaySummary::kMostPlayers && std::ranges::count(names, name) == 0)
      names.push_back(name);
  }

  /// The player keeps their place in the list, and their wins.
  void note_rename(sim::Slot seat) {
    if (!simulation_->world().ships.is_live(seat)) return;
    const std::string name = name_at(seat);
    const std::string former = std::exchange(noted_names_[seat], name);
    if (former == name) return;
    std::vector<std::string>& names = list_for(seat);
    if (std::ranges::count(names, name) > 0) std::erase(names, former);
    std::ranges::replace(names, former, name);
    if (const auto won = wins_.extract(former)) wins_[name] += won.mapped();
  }

  void mark(ReplayMark::Kind kind, sim::SeatId seat = sim::kNoSeat) {
    if (summary_.marks.size() < ReplaySummary::kMostMarks)
      summary_.marks.push_back({simulation_->world().tick(), kind, seat});
  }

  void note(const sim::Event& event) {
    if (event.kind == EventKind::PlayerJoined) note_player(event.seat);
    if (event.kind == EventKind::PlayStarted) mark(ReplayMark::Kind::RoundStart);
    if (event.kind == EventKind::ShipKilled)
      mark(ReplayMark::Kind::Kill, event.seat != sim::kNoSeat ? event.seat : event.victim);
    if (event.kind < EventKind::LevelCleared || event.kind > EventKind::RoundOver) return;
    mark(ReplayMark::Kind::RoundEnd);
    levels_cleared_ += event.kind == EventKind::LevelCleared ? 1 : 0;
    victory_ = victory_ || event.kind == EventKind::Victory;
    if (event.kind != EventKind::RoundOver) return;
    ++rounds_;
    if (const auto team = static_cast<sim::Team>(event.detail); team != sim::Team::None) {
      ++wins_[team == sim::Team::Blue ? "Blue" : "Orange"];
    } else if (event.seat != sim::kNoSeat) {
      ++wins_[name_at(event.seat)];
    }
  }

  std::string outcome() const {
    if (victory_) return "Victory";
    if (levels_cleared_ > 0) return sim::counted(levels_cleared_, "level") + " cleared";
    if (rounds_ == 0) return "";
    constexpr auto kWins = &decltype(wins_)::value_type::second;
    const auto best = std::ranges::max_element(wins_, {}, kWins);
    if (best == wins_.end() || std::ranges::count(wins_, best->second, kWins) > 1) return "A draw";
    if (rounds_ == 1) return best->first + " won";
    return best->first + " won " + std::to_string(best->second) + " of " +
           sim::counted(rounds_, "round");
  }

  sim::Result<replays::Reader, replays::Fault> reader_;
  std::optional<replays::ProvenanceCheck> provenance_;
  std::optional<sim::Simulation> simulation_;
  std::size_t next_step_ = 0;
  std::size_t steps_ = 0;  ///< In the chunk that was last read.
  ReplaySummary summary_;
  replays::HighlightFinder highlights_;
  std::vector<std::string> bots_;
  std::array<std::string, sim::kMaxSeats> noted_names_;  ///< By seat.
  std::map<std::string, unsigned> wins_;
  unsigned rounds_ = 0;
  unsigned levels_cleared_ = 0;
  bool victory_ = false;
};

ReplayScanner::ReplayScanner(std::unique_ptr<Driver> driver, std::function<void()> on_change)
    : driver_(std::move(driver)), on_change_(std::move(on_change)) {
  driver_->start(*this);
}

ReplayScanner::~ReplayScanner() {
  driver_->stop();
}

const ReplaySummary* ReplayScanner::summary_of(const std::filesystem::path& path) {
  const std::lock_guard lock(mutex_);
  const auto [place, is_new] = summaries_.try_emplace(path);
  if (is_new) {
    waiting_.push_back(path);
    driver_->wake();
  }
  return place->second.get();
}

Time ReplayScanner::poll(Time now) {
  std::unique_lock lock(mutex_);
  if (waiting_.empty()) return protocol::kNever;
  const std::filesystem::path path = waiting_.front();
  lock.unlock();

  auto summary = std::make_unique<ReplaySummary>();
  try {
    if (!scan_) scan_ = std::make_unique<Scan>(path);
    while (scan_->advance()) {
      if (driver_->now() - now >= kSlice) return now;
    }
    *summary = scan_->finish();
  } catch (const std::bad_alloc&) {  // It can still be watched, without a summary.
  }
  scan_.reset();
  lock.lock();
  summaries_[path] = std::move(summary);
  waiting_.pop_front();
  lock.unlock();
  on_change_();
  return now;
}

}  // namespace kirkwood::client
