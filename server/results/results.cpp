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

std::optional<sim::Error> Results::load_revisions() {
  const auto found = std::make_shared<Revisions>();
  const auto read = [found, file = revision_file_](SqlConnection& /*connection*/) {
    *found = file.read();
  };
  if (std::optional<sim::Error> error = database_->ask(read)) return error;
  const std::lock_guard lock(mutex_);
  revisions_.struck.merge(found->struck);
  revisions_.forgotten.merge(found->forgotten);
  return std::nullopt;
}

sim::Result<ReadReplays> Results::load() {
  struct Batch {
    std::optional<std::int64_t> after = 0;
    std::vector<RoundResult> rounds;
    ReadReplays read;
  };
  const std::lock_guard writing(writing_);
  if (const std::optional<sim::Error> error = load_revisions()) return *error;
  for (std::int64_t after = 0;;) {
    const auto batch = std::make_shared<Batch>();
    const auto read = [batch, after](SqlConnection& connection) {
      RoundTable table(connection);
      batch->rounds.clear();
      batch->after = table.load(after, kRoundsPerJob, batch->rounds);
      if (!batch->after) batch->read = table.read_replays();
    };
    if (const std::optional<sim::Error> error = database_->ask(read)) return *error;
    const std::lock_guard lock(mutex_);
    const std::optional<std::int64_t> next = batch->after;
    if (!next) return std::move(batch->read);
    after = *next;
    // The database may be a backup from before some of the revisions.
    for (RoundResult& result : batch->rounds) {
      if (revisions_.apply_to(result)) ledger_.add(std::move(result));
    }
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
  if (!revisions_.apply_to(result)) return nullptr;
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

// With both locks held.
void Results::notice_loss() {
  const std::uint64_t losses = database_->losses();
  if (losses == known_losses_) return;
  unsaved_.clear();
  for (const RoundResult* result : ledger_.rounds({.with_private = true}, 0, ledger_.size()))
    unsaved_.push_back(result->id);
  std::ranges::reverse(unsaved_);
  known_losses_ = losses;
}

// With `writing_` held. Progress goes last, or a crash could lose the rounds that it speaks of.
bool Results::save_waiting() {
  while (true) {
    std::unique_lock lock(mutex_);
    notice_loss();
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
  const bool is_listed = look([id](const Ledger& ledger) { return ledger.find(id) != nullptr; });
  const auto strike_stored = [id, is_listed, file = revision_file_](RoundTable& table) {
    if (!is_listed) return;
    table.strike(id);
    file.add_struck(id);
  };
  return revise(strike_stored, [&](Ledger& ledger) { return is_listed && ledger.strike(id); });
}

sim::Result<bool> Results::forget(const PlayerId& player) {
  const replays::Moment now = replays::moment_now();
  const auto forget_held = [&](Ledger& ledger) {
    revisions_.forgotten[protocol::sha256(player.bytes)] = now;
    if (ledger.rounds({.player = player.text(), .with_private = true}, 0, 1).empty()) return false;
    ledger.revise([&](RoundResult& result) {
      return std::ranges::count(result.round.players, player, &replays::RoundPlayer::id) == 0 ||
             replays::remove_player(result, player);
    });
    return true;
  };
  const auto forget_stored = [player, now, file = revision_file_](RoundTable& table) {
    table.forget(player);
    file.add_forgotten(player, now);
  };
  return revise(forget_stored, forget_held);
}

}  // namespace kirkwood::server
