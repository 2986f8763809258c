#include "replays/inspection/stretches.hpp"

#include <algorithm>

#include "replays/inspection/workers.hpp"
#include "sim/os/memory.hpp"

namespace kirkwood::replays {
namespace {

/// Empty unless the first is the keyframe that the file begins with.
std::vector<KeyframePlace> keyframes_of(Reader& reader) {
  std::vector<KeyframePlace> keyframes = reader.index().keyframes;
  if (keyframes.empty() || !reader.next() || reader.seen().keyframes[0] != keyframes[0]) return {};
  return keyframes;
}

/// Each has a stack, a reader and a world. Together they take at most half of the free memory.
std::size_t threads_that_fit(const sim::Rules& rules) {
  const std::uint64_t each = 12'000'000 + std::uint64_t{600} * sim::capacities_of(rules).asteroids;
  return static_cast<std::size_t>(
      std::min<std::uint64_t>(os::free_memory(os::control_group_limit()) / 2 / each, SIZE_MAX));
}

}  // namespace

std::optional<Stretch> verify_in_stretches(const std::filesystem::path& path,
                                           const VerifyOptions& options, std::size_t threads,
                                           std::atomic<std::uint64_t>& bytes_done) {
  std::vector<KeyframePlace> keyframes;
  if (sim::Result<Reader, Fault> reader = Reader::open(path)) {
    keyframes = keyframes_of(*reader);
    if (keyframes.size() >= 3)
      threads = std::min(threads, threads_that_fit(reader->header().rules));
  }
  if (keyframes.size() < 3 || threads < 2) return std::nullopt;
  const std::size_t stretches = keyframes.size() - 1;
  std::vector<std::uint8_t> has_held(stretches);
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    try {
      sim::Result<Reader, Fault> reader = Reader::open(path);
      if (!reader) return;
      Verification verification(*reader, {.physics = options.physics});
      for (std::size_t i = next++; i < stretches; i = next++) {
        if (!verification.holds({keyframes[i], keyframes[i + 1]})) break;
        has_held[i] = 1;
        bytes_done += keyframes[i + 1].offset - keyframes[i].offset;
      }
      next = stretches;                // What follows a fault does not matter.
    } catch (const std::bad_alloc&) {  // The other threads carry on, or else the ordinary pass.
    }
  };
  {
    const auto helpers = start_workers(std::min(threads, stretches) - 1, work);
    work();
  }
  const auto held = static_cast<std::size_t>(std::ranges::find(has_held, 0) - has_held.begin());
  return held > 0 ? std::optional(Stretch{keyframes[0], keyframes[held]}) : std::nullopt;
}

}  // namespace kirkwood::replays
