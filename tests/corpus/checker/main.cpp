// The least program that can check replays, so that it is cheap to build in many ways.

#include <cstdio>
#include <string_view>

#include "replays/file/output_file.hpp"
#include "replays/file/writer.hpp"
#include "replays/reader.hpp"
#include "replays/verifier.hpp"
#include "sim/physics/kernels.hpp"
#include "sim/simulation.hpp"
#include "sim/state/encoding.hpp"

namespace kirkwood::tests {
namespace {

using Arguments = std::span<char* const>;

int usage_error() {
  std::fputs(
      "Usage: kirkwood-checker targets              lists the SIMD targets that this CPU runs\n"
      "       kirkwood-checker verify TARGET FILE...  exits as `kirkwood-replay verify` does\n"
      "       kirkwood-checker rerecord FILE OUTPUT   plays its inputs under the newest rules\n",
      stderr);
  return 2;
}

int failure(const char* path, const std::string& cause) {
  std::fprintf(stderr, "%s: %s\n", path, cause.c_str());
  return 2;
}

int list_targets() {
  for (const sim::Kernels& each : sim::available_kernels()) {
    std::puts(std::string(each.name).c_str());
  }
  return 0;
}

/// Prints a line for each file that is not ok, and then a count.
int verify_files(const char* target, Arguments files) {
  const sim::Kernels* kernels = sim::find_kernels(target);
  if (kernels == nullptr) return failure(target, "this CPU runs no such target");
  int exit_code = 0;
  std::size_t passed = 0;
  for (const char* file : files) {
    const replays::Verdict verdict = replays::verify_replay(file, {.physics = {kernels}});
    const int code = static_cast<int>(verdict.status);
    if (code == 0) {
      ++passed;
      continue;
    }
    if (exit_code == 0 || code < exit_code) exit_code = code;
    std::printf("%s: %s: %s\n", file, std::string(replays::status_name(verdict.status)).c_str(),
                verdict.message.c_str());
  }
  std::printf("%zu of %zu ok\n", passed, files.size());
  return exit_code;
}

/// Unlike the state hash, this stays the same when a column is added and play is unchanged.
std::uint32_t sum_of_asteroid_places(const sim::World& world) {
  std::uint32_t sum = 0;
  for (const sim::Slot slot : world.asteroids.live()) sum += world.asteroids.position[slot].x;
  return sum;
}

int rerecord(const char* source, const char* output) {
  auto reader = replays::Reader::open(source);
  if (!reader) return failure(source, reader.error().message);
  replays::Header header = reader->header();
  header.rules.version = sim::kRulesVersion;
  header.previous.reset();
  sim::Simulation simulation(header.rules);
  simulation.start();
  const sim::World& world = simulation.world();
  std::vector<std::uint8_t> state(sim::max_state_bytes(world));
  const auto keyframe = [&] {
    return replays::Keyframe{world.tick(), {state.data(), sim::save_state(world, state)}};
  };

  replays::Writer writer(state.size());
  replays::OutputFile file;
  std::error_code error = file.create(output);
  if (!error) error = writer.start(file, header, keyframe());
  replays::TickBatch batch(header.rules.seats);
  while (!error) {
    const auto item = reader->next();
    if (!item) return failure(source, item.error().message);
    if (*item == replays::Reader::Item::End) break;
    if (*item != replays::Reader::Item::Ticks) continue;
    batch.clear();
    for (std::size_t step = 0; step < reader->ticks().size(); ++step) {
      const sim::TickInput input = reader->ticks().input(step);
      simulation.step(input);
      batch.add(world.tick(), input, sim::hash_state(world));
    }
    error = writer.write(batch);
    if (!error && world.tick() % replays::kKeyframeIntervalTicks == 0) {
      error = writer.write(keyframe());
    }
  }
  if (!error) error = writer.write(keyframe());
  if (!error) error = writer.close(replays::Ending::Finished);
  if (error) return failure(output, error.message());
  std::printf("%u\n", sum_of_asteroid_places(world));
  return 0;
}

int run_checker(Arguments words) {
  const std::string_view command = words.size() > 1 ? words[1] : "";
  if (command == "targets" && words.size() == 2) return list_targets();
  if (command == "verify" && words.size() > 3) return verify_files(words[2], words.subspan(3));
  if (command == "rerecord" && words.size() == 4) return rerecord(words[2], words[3]);
  return usage_error();
}

}  // namespace
}  // namespace kirkwood::tests

int main(int count, char** words) {
  return kirkwood::tests::run_checker({words, static_cast<std::size_t>(count)});
}
