#include "replays/results/round_finder.hpp"

#include <algorithm>

#include "replays/daily.hpp"
#include "replays/provenance/stock_rules.hpp"
#include "replays/recording/file_names.hpp"
#include "sim/state/encoding.hpp"

namespace kirkwood::replays {
namespace {

std::chrono::milliseconds time_of_ticks(sim::Tick ticks) {
  constexpr sim::Tick kCentury = sim::Tick{3'155'760'000} * sim::kTicksPerSecond;
  return std::chrono::milliseconds(std::min(ticks, kCentury) * 1000 / sim::kTicksPerSecond);
}

/// Between such commands the clock either runs throughout, or not at all.
bool changes_seats(const sim::Command& command) {
  return command.kind <= sim::CommandKind::Return;
}

/// Whether no round begins or ends between two states, except perhaps exactly at the later.
bool has_no_boundary_between(const sim::World& now, const sim::World& later) {
  if (later.match.round() != now.match.round()) {
    return later.match.round() == now.match.round() + 1 && !is_in_round(now) &&
           is_start_of_round(later);
  }
  return is_in_round(now) == is_in_round(later) ||
         (sim::shows_results(later.match.phase()) &&
          later.match.phase_ticks() == sim::to_ticks(later.tuning().match_results_s));
}

}  // namespace

/// From one keyframe to the next, or to the end of the file.
struct RoundFinder::Stretch {
  KeyframePlace start;
  std::optional<KeyframePlace> next;
  sim::Tick last_tick = 0;
  sim::Tick last_seat_change = 0;
  std::optional<PublicKey> signed_by;  ///< The next keyframe included.
  std::vector<std::pair<sim::Tick, Moment>>
      times;  ///< Each chunk's last tick, and its seal's time.
};

/// All that lasts from one part to the next, as long as they fit together.
struct RoundFinder::Match {
  Match(Reader first, const std::function<void(const Round&)>& on_round)
      : reader(std::move(first)), rerun(reader, {}), counter(rerun, on_round) {}

  Reader reader;
  Rerun rerun;
  RoundCounter counter;
  std::optional<sim::World> ahead;  ///< For a look at the next keyframe.
  bool has_stock_rules = replays::has_stock_rules(reader.header());
  RoundResult open;  ///< What is known of the round under way, apart from what the counter has.
};

RoundFinder::RoundFinder(Pace pace, std::function<void(RoundResult)> on_round)
    : pace_(pace), on_round_(std::move(on_round)) {}

RoundFinder::~RoundFinder() = default;

void RoundFinder::finish() {
  if (match_) match_->counter.finish();
  match_.reset();
}

bool RoundFinder::begin_part(Reader reader, const Keyframe& first, const KeyframePlace& place) {
  const bool follows = match_ && reader.header().rules == match_->rerun.world().rules &&
                       checksum(first.state) == sim::hash_state(match_->rerun.world());
  if (follows) {
    match_->has_stock_rules = match_->has_stock_rules && !reader.header().is_altered;
    match_->open.privacy = match_->open.privacy.with(reader.header().privacy);
    match_->open.span.files.push_back(path_);
    match_->reader = std::move(reader);
  } else {
    finish();
    match_ = std::make_unique<Match>(std::move(reader),
                                     [this](const Round& round) { hand_over(round); });
  }
  return match_->rerun.jump(match_->reader, place);
}

RoundFinder::Stretch RoundFinder::scan(Reader& scout, SignatureCheck& signature) {
  Stretch stretch{.start = scout.seen().keyframes.back()};
  const auto note_time = [&] {
    stretch.last_tick = scout.seen().last_tick;
    if (const std::optional<Moment> time = signature.time())
      stretch.times.emplace_back(stretch.last_tick, *time);
  };
  note_time();
  for (auto item = scout.next(); item && *item != Reader::Item::End; item = scout.next()) {
    signature.note(scout);
    if (*item == Reader::Item::Keyframe) {
      stretch.next = scout.seen().keyframes.back();
      break;
    }
    note_time();
    const TickBatch& batch = scout.ticks();
    for (std::size_t step = 0; step < batch.hashes.size(); ++step) {
      if (std::ranges::any_of(batch.input(step).commands, changes_seats))
        stretch.last_seat_change = batch.first_tick + step;
    }
  }
  stretch.signed_by = signature.signer();
  return stretch;
}

void RoundFinder::note_state(const Stretch& stretch) {
  const sim::World& world = match_->rerun.world();
  const sim::Tick tick = world.tick();
  std::optional<Moment> now;
  if (stretch.signed_by) {
    now = std::ranges::lower_bound(stretch.times, tick, {}, &std::pair<sim::Tick, Moment>::first)
              ->second;
  } else if (named_start_) {
    now = *named_start_ + time_of_ticks(tick);
  }
  const KeyframePlace keyframe =
      stretch.next && stretch.next->tick == tick ? *stretch.next : stretch.start;

  RoundResult& open = match_->open;
  if (!match_->counter.has_round() && is_in_round(world)) {
    open = {.privacy = match_->reader.header().privacy,
            .signed_by = stretch.signed_by,
            .started = now,
            .span = {{path_}, keyframe}};
  }
  if (open.signed_by != stretch.signed_by) open.signed_by.reset();
  open.ended = now;
  if (keyframe.tick == tick && (!is_in_round(world) || is_start_of_round(world)))
    between_rounds_ = keyframe;
  match_->counter.note_state();
}

void RoundFinder::hand_over(const Round& round) {
  const sim::World& world = match_->rerun.world();
  const sim::Rules& rules = world.rules;
  const std::string& room = match_->reader.header().room;
  RoundResult result = match_->open;
  result.round = round;
  // A time that comes from a file's name would differ from one copy to another.
  const Moment signed_end = result.signed_by ? result.ended.value_or(Moment()) : Moment();
  result.last_hash = sim::hash_state(world);
  const std::array<std::uint64_t, 3> marks = {
      result.last_hash, rules.seed,
      static_cast<std::uint64_t>(signed_end.time_since_epoch().count())};
  result.id = checksum({reinterpret_cast<const std::uint8_t*>(marks.data()), sizeof marks});
  result.room = is_room_of_daily_attempts(room) ? std::string(kDailyRoom) : room;
  result.is_daily = is_room_of_daily_attempts(room) && round.number == 1;
  result.mode = rules.mode;
  result.difficulty = rules.options.difficulty;
  result.rules_version = rules.version;
  result.seed = rules.seed;
  result.has_stock_rules = match_->has_stock_rules;
  result.stock_level = stock_level_number(world.level(), rules.version);
  on_round_(std::move(result));
}

bool RoundFinder::step_to(sim::Tick tick, const Stretch& stretch) {
  while (match_->rerun.world().tick() < tick) {
    if (!match_->rerun.next()) return false;
    note_state(stretch);
  }
  return true;
}

bool RoundFinder::play(const Stretch& stretch, const Reader& scout) {
  const sim::World& world = match_->rerun.world();
  // Without tallies in the state, shots have to be counted tick by tick.
  if (pace_ == Pace::Skim && stretch.signed_by && stretch.next &&
      world.rules.has(sim::Feature::Tallies)) {
    if (!step_to(stretch.last_seat_change, stretch)) return false;
    sim::World& ahead = match_->ahead ? *match_->ahead : match_->ahead.emplace(world.rules);
    if (world.tick() < stretch.last_tick && !sim::load_state(ahead, scout.keyframe().state) &&
        has_no_boundary_between(world, ahead)) {
      if (!match_->rerun.jump(match_->reader, *stretch.next)) return false;
      note_state(stretch);
    }
  }
  return step_to(stretch.last_tick, stretch);
}

std::optional<Fault> RoundFinder::read(const std::filesystem::path& path,
                                       std::optional<KeyframePlace> from) {
  between_rounds_.reset();
  // The scout runs a stretch ahead. It is opened first, so a growing file holds no less for the
  // other.
  sim::Result<Reader, Fault> scout = Reader::open(path);
  if (!scout) return scout.error();
  sim::Result<Reader, Fault> reader = Reader::open(path);
  if (!reader) return reader.error();
  path_ = path.string();
  named_start_ = time_in_file_name(path.filename().string());
  if (named_start_) *named_start_ -= time_of_ticks(scout->seen().last_tick);

  SignatureCheck signature(*scout);
  if (from) scout->seek(*from);
  if (const auto first = scout->next(); !first) return first.error();
  signature.note(*scout);
  if (!begin_part(std::move(*reader), scout->keyframe(), scout->seen().keyframes.back()))
    return match_->rerun.fault();

  Stretch stretch = scan(*scout, signature);
  note_state(stretch);
  while (play(stretch, *scout) && stretch.next) stretch = scan(*scout, signature);
  match_->rerun.peek();  // It meets whatever the file ends with.
  return match_->rerun.fault();
}

std::optional<Fault> simulate_rounds(const std::filesystem::path& path,
                                     std::function<void(RoundResult)> on_round) {
  RoundFinder finder(RoundFinder::Pace::Simulate, std::move(on_round));
  std::optional<Fault> fault = finder.read(path);
  finder.finish();
  return fault;
}

}  // namespace kirkwood::replays
