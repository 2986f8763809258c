#include "replays/inspection/stretches.hpp"

#include <algorithm>

#include "replays/inspection/workers.hpp"

namespace kirkwood::replays {
namespace {

/// Empty unless the first is the keyframe that the file begins with.
std::vector<KeyframePlace> keyframes_of(const std::filesystem::path& path) {
  sim::Result<Reader, Fault> reader = Reader::open(path);
  if (!reader) return {};
  std::vector<KeyframePlace> keyframes = reader->index().keyframes;
  if (keyframes.empty() || !reader->next() || reader->seen().keyframes[0] != keyframes[0])
    return {};
  return keyframes;
}

}  // namespace

std::optional<Stretch> verify_in_stretches(const std::filesystem::path& path,
                                           const VerifyOptions& options, std::size_t threads,
                                           std::atomic<std::uint64_t>& bytes_done) {
  const std::vector<KeyframePlace> keyframes = keyframes_of(path);
  if (keyframes.size() < 3) return std::nullopt;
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
