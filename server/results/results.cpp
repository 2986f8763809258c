#include "server/results/results.hpp"

#include <set>

#include "replays/provenance/signature.hpp"

namespace kirkwood::server {
namespace {

using replays::Ledger;
using replays::RoundResult;

/// So that no other use of the database waits long.
constexpr std::size_t kRoundsPerJob = 5000;

}  // namespace

std::optional<sim::Error> Results::write(Change change) {
  return database_->ask([change = std::move(change)](SqlConnection& connection) {
    SqlTransaction transaction(connection);
    RoundTable table(connection);
    change(table);
    transaction.commit();
  });
}

sim::Result<ReadReplays> Results::load() {
  struct Batch {
    std::optional<std::int64_t> after = 0;
    std::vector<RoundResult> rounds;
    ReadReplays read;
    ForgottenPlayers forgotten;
  };
  const std::lock_guard writing(writing_);
  for (std::int64_t after = 0;;) {
    const auto batch = std::make_shared<Batch>();
    const auto read = [batch, after](SqlConnection& connection) {
      RoundTable table(connection);
      batch->rounds.clear();
      batch->after = table.load(after, kRoundsPerJob, batch->rounds);
      if (batch->after) return;
      batch->read = table.read_replays();
      batch->forgotten = table.forgotten(replays::moment_now());
    };
    if (const std::optional<sim::Error> error = database_->ask(read)) return *error;
    const std::lock_guard lock(mutex_);
    forgotten_.merge(batch->forgotten);
    const std::optional<std::int64_t> next = batch->after;
    if (!next) return std::move(batch->read);
    after = *next;
    for (RoundResult& result : batch->rounds) ledger_.add(std::move(result));
  }
}

void Results::note_filled() {
  const std::lock_guard lock(mutex_);
  is_filled_ = true;
  filled_.notify_all();
}

void Results::with_ledger(const std::function<void(Ledger&)>& change) {
  const std::lock_guard lock(mutex_);
  change(ledger_);
}

const RoundResult* Results::enter(RoundResult result) {
  for (const replays::RoundPlayer& seat : result.round.players) {
    if (!seat.id || forgotten_.empty()) continue;
    const PlayerId player = *seat.id;
    const auto forgotten = forgotten_.find(protocol::sha256(player.bytes));
    if (forgotten != forgotten_.end() && result.started < forgotten->second &&
        !replays::remove_player(result, player))
      return nullptr;
  }
  const std::uint64_t id = result.id;
  if (!ledger_.add(std::move(result))) return nullptr;
  unsaved_.push_back(id);
  keep_bounds();
  return ledger_.find(id);
}

void Results::keep_bounds() {
  if (ledger_.size() <= most_rounds_ && ledger_.seats() <= kMaxSeatsInRounds) return;
  std::set<const RoundResult*> records;
  for (const auto& [kind, table] : ledger_.records())
    records.insert(table.runs().begin(), table.runs().end());
  std::size_t to_drop = (ledger_.size() + 9) / 10;
  ledger_.revise([&](const RoundResult& result) {
    if (to_drop == 0 || records.contains(&result)) return true;
    --to_drop;
    dropped_.push_back(result.id);
    return false;
  });
}

// With `writing_` held. Progress goes last, or a crash could lose the rounds that it speaks of.
bool Results::save_waiting() {
  while (true) {
    std::unique_lock lock(mutex_);
    const std::size_t count = std::min(unsaved_.size(), kRoundsPerJob);
    const bool is_last = count == unsaved_.size();
    std::vector<RoundResult> rounds;
    for (const std::uint64_t id : std::span(unsaved_).first(count)) {
      if (const RoundResult* result = ledger_.find(id)) rounds.push_back(*result);
    }
    const std::vector<std::uint64_t> dropped = dropped_;
    lock.unlock();
    if (count == 0 && dropped.empty() && unsaved_progress_.empty()) return true;
    if (write([rounds = std::move(rounds), dropped,
               progress = is_last ? unsaved_progress_ : ReadReplays()](RoundTable& table) {
          table.save(rounds);
          table.erase(dropped);
          table.save(progress);
        }))
      return false;
    if (is_last) unsaved_progress_.clear();
    lock.lock();
    unsaved_.erase(unsaved_.begin(), unsaved_.begin() + static_cast<std::ptrdiff_t>(count));
    dropped_.erase(dropped_.begin(), dropped_.begin() + std::ssize(dropped));
  }
}

void Results::save(const ReadReplays& progress) {
  const std::lock_guard writing(writing_);
  for (const auto& [name, each] : progress) unsaved_progress_[name] = each;
  save_waiting();
}

void Results::drop_progress(std::vector<std::string> names) {
  if (names.empty()) return;
  write([names = std::move(names)](RoundTable& table) { table.erase_read_replays(names); });
}

sim::Result<bool> Results::revise(const Change& stored, const std::function<bool(Ledger&)>& held) {
  look([](const Ledger& /*ledger*/) {});
  std::unique_lock writing(writing_);
  if (!save_waiting()) return sim::Error{"the database cannot be written; the log says why"};
  if (const std::optional<sim::Error> error = write(stored)) return *error;
  const bool matched = look(held);
  writing.unlock();
  if (matched && on_revision_) on_revision_();
  return matched;
}

sim::Result<bool> Results::strike(std::uint64_t id) {
  return revise([id](RoundTable& table) { table.strike(id); },
                [id](Ledger& ledger) { return ledger.strike(id); });
}

sim::Result<bool> Results::forget(const PlayerId& player) {
  const replays::Moment now = replays::moment_now();
  const auto forget_held = [&](Ledger& ledger) {
    forgotten_[protocol::sha256(player.bytes)] = now;
    if (ledger.rounds({.player = player.text(), .with_private = true}, 0, 1).empty()) return false;
    ledger.revise([&](RoundResult& result) {
      return std::ranges::count(result.round.players, player, &replays::RoundPlayer::id) == 0 ||
             replays::remove_player(result, player);
    });
    return true;
  };
  return revise([player, now](RoundTable& table) { table.forget(player, now); }, forget_held);
}

}  // namespace kirkwood::server
