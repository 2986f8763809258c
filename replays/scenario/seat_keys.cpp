#include "replays/scenario/seat_keys.hpp"

#include <algorithm>
#include <cmath>

#include "replays/analysis/names.hpp"
#include "replays/reader.hpp"
#include "replays/scenario/expectation_keys.hpp"
#include "sim/typed/paths.hpp"

namespace kirkwood::replays {
namespace {

namespace fs = std::filesystem;

sim::Input read_controls(const Section& section) {
  sim::Input input;
  const sim::Vec3 thrust = section.vector("thrust", sim::Vec3(1)).value_or(sim::Vec3(0));
  const sim::Vec3 turn = section.vector("turn", sim::Vec3(1)).value_or(sim::Vec3(0));
  for (int axis = 0; axis < 3; ++axis) {
    input.thrust[axis] =
        static_cast<std::int8_t>(std::lround(thrust[axis] * sim::Input::kFullThrust));
    input.turn[axis] = static_cast<std::int16_t>(std::lround(turn[axis] * sim::Input::kFullTurn));
  }
  for (const auto& [key, button] : kButtons)
    input.buttons |= section.flag(key).value_or(false) ? button : 0;
  return input;
}

void read_replay(const Section& section, const fs::path& folder, ScenarioSeat& seat) {
  const sim::Result<std::string> path =
      sim::typed_path(section.text("replay", kMaxPathBytes).value_or(""), folder);
  if (!path) return section.refuse("replay", "cannot be used: " + path.error().message);
  const sim::Result<Reader, Fault> reader = Reader::open(*path);
  if (!reader)
    return section.refuse("replay", "cannot be used: " + *path + ": " + reader.error().message);
  seat.replay = *path;
  const sim::Count seats = reader->header().rules.seats;
  seat.replay_seat = section.whole("replay_seat", 0, seats - 1).value_or(seat.replay_seat);
  if (seat.replay_seat >= seats)
    section.refuse("replay",
                   "has only " + std::to_string(seats) + " seats; choose one with replay_seat");
}

}  // namespace

std::vector<Section> seat_sections(const Section& root) {
  return root.sections("seats", sim::kMaxSeats,
                       {"name", "team", "pilot", "inputs", "replay", "replay_seat", "position_m",
                        "velocity_mps", "facing", "shield", "lives"});
}

ScenarioSeat read_seat(const Section& section, const fs::path& folder, const Scenario& scenario) {
  const sim::Tuning& tuning = scenario.rules.levels[0].tuning;
  const auto number = static_cast<sim::SeatId>(scenario.seats.size());
  ScenarioSeat seat{
      .name = section.text("name", sim::Name::kMaxBytes).value_or("Seat " + std::to_string(number)),
      .line = section.line(),
      .replay_seat = number,
      .position_m = section.vector("position_m", tuning.world_size_m / 2.0F),
      .velocity_mps = section.vector("velocity_mps", sim::Vec3(tuning.ship_boost_speed_mps)),
      .facing = section.direction("facing"),
      .shield = section.number("shield", 0.001, tuning.ship_shield),
      .lives = section.whole("lives", 1, sim::kMaxLives)};
  if (seat.velocity_mps && sim::length(*seat.velocity_mps) > tuning.ship_boost_speed_mps)
    section.refuse("velocity_mps", "is faster than ship.boost_speed_mps");
  if (std::ranges::any_of(scenario.seats, [&](const ScenarioSeat& other) {
        return is_same_name(other.name, seat.name);
      }))
    section.refuse("name", "is that of an earlier seat");
  if (!sim::rules_of(scenario.rules.mode).limited_lives)
    section.remark("lives", "has no effect outside a campaign");
  if (!scenario.rules.has_teams()) section.forbid({"team"}, "needs teams = true, in versus");
  if (const auto team = section.word("team", sim::words("blue", "orange")))
    seat.team = *team == 0 ? sim::Team::Blue : sim::Team::Orange;
  if (const auto pilot = section.word("pilot", sim::kWords<sim::BotSkill>))
    seat.pilot = static_cast<sim::BotSkill>(*pilot);
  if (section.has("pilot")) section.forbid({"inputs", "replay"}, "cannot go with pilot");
  if (section.has("replay")) {
    section.forbid({"inputs"}, "cannot go with replay");
    read_replay(section, folder, seat);
  } else {
    section.forbid({"replay_seat"}, "needs replay");
  }
  for (const Section& held : section.sections(
           "inputs", kMaxScenarioEntries,
           {"from", "to", "thrust", "turn", "fire", "boost", "assist_off", "missile"})) {
    seat.script.push_back({read_ticks(held, scenario.ticks), read_controls(held)});
    if (seat.script.back().ticks.most < 2)
      held.refuse("to", "is before tick 2, the first that takes a script's inputs");
    if (seat.script.back().input.holds(sim::Input::kMissile) && tuning.missile_rounds == 0)
      held.remark("missile", "has no effect, since missile.rounds is 0");
  }
  return seat;
}

}  // namespace kirkwood::replays
