#include "replays/results/wording.hpp"

#include <cstdio>

namespace kirkwood::replays {

std::string name_and_pilot(const PlayerSummary& player) {
  const bool is_person = player.pilot == sim::Pilot::Person;
  return player.name + (is_person ? "" : " (" + std::string(word_for(player.pilot)) + ')');
}

std::string clock_text(std::uint32_t ticks) {
  const std::uint64_t hundredths = std::uint64_t{ticks} * 100 / sim::kTicksPerSecond;
  std::array<char, 32> text{};
  std::snprintf(text.data(), text.size(), "%u:%05.2f", static_cast<unsigned>(hundredths / 6000),
                static_cast<double>(hundredths % 6000) / 100);
  return text.data();
}

std::string run_text(const RoundResult& result) {
  if (result.is_cleared()) return clock_text(result.round.play_ticks);
  std::uint64_t score = 0;
  for (const RoundPlayer& player : result.round.players) score += player.score;
  return std::to_string(score) + " points";
}

}  // namespace kirkwood::replays
