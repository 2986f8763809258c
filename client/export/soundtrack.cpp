#include "client/export/soundtrack.hpp"

#include <algorithm>

namespace kirkwood::client {

std::error_code Soundtrack::hear(const SteppedReplay& replay, bool is_kept) {
  static_assert(kSampleRateHz % sim::kTicksPerSecond == 0);
  constexpr std::size_t kSamples = std::size_t{2} * kSampleRateHz / sim::kTicksPerSecond;
  const sim::SeatId listener = replay.followed();
  match_sounds_.hear(replay.frame(), replay.events(),
                     {&listener, listener == sim::kNoSeat ? 0U : 1U}, mixer_);
  std::array<float, kSamples> mixed{};
  mixer_.mix(mixed);
  if (!is_kept) return {};
  std::array<std::int16_t, kSamples> samples{};
  std::ranges::transform(mixed, samples.begin(), [](float sample) {
    return static_cast<std::int16_t>(sample * INT16_MAX);
  });
  return file_.write(std::as_bytes(std::span(samples)));
}

}  // namespace kirkwood::client
