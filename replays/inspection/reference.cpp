#include "replays/inspection/reference.hpp"

#include "sim/os/process.hpp"
#include "sim/state/encoding.hpp"

namespace kirkwood::replays {
namespace {

constexpr std::size_t kMaxVersionBytes = 4096;

sim::Error blame(const std::string& program, const std::string& what) {
  return {"the reference " + sim::to_plain_text(program) + " " + what};
}

}  // namespace

std::optional<sim::Error> check_reference(const std::string& program) {
  const auto version = os::output_of({program, "--version"}, kMaxVersionBytes, kReferenceTimeLimit);
  if (!version) return blame(program, version.error().message);
  return std::nullopt;
}

std::optional<sim::Error> load_reference_state(const std::string& program,
                                               const std::filesystem::path& replay, sim::Tick tick,
                                               sim::World& world) {
  // After "./", no name is taken for a flag. An absolute path replaces it.
  const std::filesystem::path path = "." / replay;
  const auto state =
      os::output_of({program, "dump", path.string(), "--tick", std::to_string(tick), "--raw"},
                    sim::max_state_bytes(world), kReferenceTimeLimit);
  if (!state) return blame(program, state.error().message);
  if (const std::optional<sim::Error> error = sim::load_state(world, *state)) {
    return blame(program, "gave a state that this build cannot load: " + error->message);
  }
  return std::nullopt;
}

}  // namespace kirkwood::replays
