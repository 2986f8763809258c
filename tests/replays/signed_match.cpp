#include "tests/replays/signed_match.hpp"

#include "sim/levels/match_rules.hpp"
#include "sim/state/encoding.hpp"

namespace kirkwood::tests {

protocol::PlayerId player_numbered(std::uint8_t number) {
  protocol::PlayerId id;
  id.bytes.fill(number);
  return id;
}

SignedMatch::SignedMatch(const std::filesystem::path& folder, const protocol::Key& server_secret,
                         sim::Rules rules, Options options)
    : options_(std::move(options)),
      simulation_(std::move(rules)),
      pilots_(world()),
      recording_{.folder = folder,
                 .room = options_.room,
                 .on_note =
                     [this](const replays::RecordingNote& note) {
                       if (note.kind == replays::RecordingNote::Kind::Opened)
                         files_.push_back(note.path);
                     },
                 .privacy = options_.privacy} {
  simulation_.start();
  record(server_secret);
}

void SignedMatch::record(const protocol::Key& server_secret) {
  recording_.signer =
      std::make_shared<replays::KeySigner>(replays::SigningKey(server_secret), [this] {
        return options_.start +
               std::chrono::milliseconds(world().tick() * 1000 / sim::kTicksPerSecond);
      });
  recorder_.emplace(world(), recording_);
}

void SignedMatch::seat(sim::SeatId seat, const std::string& name, std::uint8_t player,
                       sim::Pilot pilot) {
  sim::TokenHash token;
  token.bytes.fill(seat + 1);
  command({.seat = seat, .name = sim::Name::from(name), .token = token});
  token = {};
  std::ranges::copy(player_numbered(player).bytes, token.bytes.begin());
  command({.kind = sim::CommandKind::Identify,
           .seat = seat,
           .token = token,
           .value = static_cast<std::uint8_t>(pilot)});
}

void SignedMatch::run(sim::Tick ticks) {
  replays::Recorder& recorder = recorder_.value();
  sim::Ships& ships = simulation_.world().ships;
  std::vector<sim::Input> inputs(world().rules.seats);
  for (sim::Tick tick = 0; tick < ticks; ++tick) {
    // The pilots fly only bots' seats.
    for (const sim::Slot seat : ships.live()) ships.bot[seat] = 1;
    pilots_.fly(simulation_, inputs);
    for (const sim::Slot seat : ships.live()) ships.bot[seat] = 0;
    const sim::TickInput input{commands_, inputs};
    recorder.before_step(world(), input);
    simulation_.step(input);
    recorder.after_step(world());
    recorder.pump();
    commands_.clear();
  }
}

void SignedMatch::run_round() {
  while (sim::shows_results(world().match.phase())) run(1);
  while (!sim::shows_results(world().match.phase())) run(1);
}

void SignedMatch::stop(std::optional<replays::Ending> ending) {
  replays::Recorder& recorder = recorder_.value();
  if (ending) recorder.finish(world(), *ending);
  recorder.flush_and_stop();
  recorder_.reset();
}

void SignedMatch::resume(const protocol::Key& server_secret) {
  recording_.resumes =
      replays::as_previous_part(recording_.resumes, world().tick(), sim::hash_state(world()));
  recording_.resumed_file = files_.back().filename().string();
  record(server_secret);
}

sim::Rules stock_versus(sim::Count seconds, std::uint64_t seed, bool teams) {
  const sim::MatchOptions options{.teams = teams, .time_limit_s = seconds};
  return *sim::rules_for({.mode = sim::Mode::Versus, .seed = seed, .options = options}, 4);
}

sim::Rules stock_campaign(std::uint8_t level, std::uint64_t seed) {
  return *sim::rules_for(
      {.mode = sim::Mode::Campaign, .levels = sim::LevelChoice::from(level), .seed = seed}, 4);
}

}  // namespace kirkwood::tests
