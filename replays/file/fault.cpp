#include "replays/file/fault.hpp"

#include <array>
#include <cinttypes>
#include <cstdio>

namespace kirkwood::replays {

std::string_view status_name(VerifyStatus status) {
  switch (status) {
    case VerifyStatus::Ok:
      return "ok";
    case VerifyStatus::Diverged:
      return "diverged";
    case VerifyStatus::Unsupported:
      return "unsupported";
    case VerifyStatus::Incomplete:
      return "incomplete";
    case VerifyStatus::OutOfMemory:
      return "out_of_memory";
    case VerifyStatus::Unsigned:
      return "unsigned";
    case VerifyStatus::Damaged:
      break;
  }
  return "damaged";
}

Fault damage_at(std::uint64_t offset, std::string_view cause) {
  return {.status = VerifyStatus::Damaged,
          .message = std::string(cause) + " (at byte " + std::to_string(offset) + ")",
          .offset = offset};
}

Fault divergence_at(sim::Tick tick, std::string_view cause) {
  return {.status = VerifyStatus::Diverged,
          .message = "at tick " + std::to_string(tick) + ", " + std::string(cause),
          .tick = tick};
}

Fault out_of_memory() {
  return {.status = VerifyStatus::OutOfMemory,
          .message = "there is not enough memory for a world of the size that its rules ask for"};
}

std::string hash_text(std::uint64_t hash) {
  std::array<char, 17> digits{};
  std::snprintf(digits.data(), digits.size(), "%016" PRIx64, hash);
  return digits.data();
}

}  // namespace kirkwood::replays
