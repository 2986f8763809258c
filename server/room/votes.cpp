#include "server/room/votes.hpp"

#include <algorithm>

namespace kirkwood::server {

std::size_t winning_level(const Votes& votes, std::size_t current, std::size_t levels) {
  std::size_t winner = (current + 1) % levels;
  for (std::size_t ahead = 2; ahead <= levels; ++ahead) {
    const std::size_t level = (current + ahead) % levels;
    if (votes[level] > votes[winner]) winner = level;
  }
  return winner;
}

TeamChoice* needed_on_other_side(std::span<TeamChoice> choices) {
  const auto differs = [&](const TeamChoice& each) {
    return each.outcome() != choices[0].outcome();
  };
  if (choices.size() < 2 || std::ranges::any_of(choices, differs)) return nullptr;
  return &*std::ranges::max_element(choices, {}, [](const TeamChoice& each) {
    return std::tuple(each.wanted == sim::Team::None, each.current != each.outcome(), each.seat);
  });
}

}  // namespace kirkwood::server
