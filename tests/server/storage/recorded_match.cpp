#include "tests/server/storage/recorded_match.hpp"

#include <array>
#include <ctime>

#include "server/storage/resume.hpp"
#include "sim/state/encoding.hpp"

namespace kirkwood::tests {

namespace fs = std::filesystem;

RecordedMatch::RecordedMatch(fs::path folder, std::uint64_t players_seed, std::string room,
                             const sim::Rules& rules)
    : folder_(std::move(folder)),
      room_(std::move(room)),
      simulation_(rules),
      players_(rules.seats, players_seed) {
  simulation_.start();
}

fs::path RecordedMatch::add_part(std::chrono::minutes age, std::optional<replays::Ending> ending,
                                 sim::Tick ticks) {
  fs::path file = folder_ / name_from(age, room_);
  const sim::World& world = simulation_.world();
  if (link_ && as_release_1) link_->origin = 0;
  replays::Recorder recorder(world, {.file = file, .room = room_, .resumes = link_});
  for (sim::Tick tick = 0; tick < ticks; ++tick) {
    const sim::TickInput input = players_.next();
    recorder.before_step(world, input);
    simulation_.step(input);
    recorder.after_step(world);
    recorder.pump();
  }
  if (ending) recorder.finish(world, *ending);
  recorder.flush_and_stop();
  link_ = replays::as_previous_part(link_, world.tick(), sim::hash_state(world));
  set_age(file, age - std::chrono::seconds(ticks / sim::kTicksPerSecond));
  return file;
}

void RecordedMatch::resume_from(const fs::path& part) {
  const auto resumed = server::load_match(*server::open_interrupted(part));
  const std::optional<sim::Error> error = sim::load_state(simulation_.world(), resumed->state);
  KIRKWOOD_ASSERT(!error);
  link_ = resumed->previous;
}

std::string name_from(std::chrono::seconds age, const std::string& room) {
  static unsigned made = 0;
  const std::time_t time = std::time(nullptr) - age.count();
  std::array<char, 32> stamp{};
  std::strftime(stamp.data(), stamp.size(), "%Y%m%dT%H%M%SZ-", std::gmtime(&time));
  return stamp.data() + room + "-" + std::to_string(++made) + ".kwr";
}

void set_age(const fs::path& file, std::chrono::seconds age) {
  fs::last_write_time(file, fs::file_time_type::clock::now() - age);
}

}  // namespace kirkwood::tests
