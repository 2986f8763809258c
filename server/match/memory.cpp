#include "server/match/memory.hpp"

#include <algorithm>

namespace kirkwood::server {

std::uint64_t match_bytes(const sim::Capacities& most, bool recorded) {
  const std::uint64_t asteroids = most.asteroids;
  const std::uint64_t seats = most.ships;
  const std::uint64_t running = 400'000 + 380 * asteroids + 240 * most.shots + 4'000 * seats;
  return running + (recorded ? 1'800'000 + 400 * asteroids + 200 * most.shots + 12'000 * seats : 0);
}

std::uint64_t client_bytes(const sim::Capacities& most) {
  return 166'000 + 48 * most.ships + most.asteroids +
         17 * std::min<std::uint64_t>(most.asteroids, 100'000) + 14 * most.shots;
}

std::string mebibytes_text(std::uint64_t bytes) {
  return std::to_string((bytes >> 20) + 1) + " MiB";
}

std::string shortage_text(std::uint64_t needed, std::uint64_t free) {
  return "it needs " + mebibytes_text(needed) + " of memory, and " + std::to_string(free >> 20) +
         " MiB are free";
}

}  // namespace kirkwood::server
