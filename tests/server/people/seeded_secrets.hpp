#pragma once

#include <cstdint>

namespace kirkwood::tests::people {

/// While one lives, keys, ids and seeds are drawn from this seed, so that a run can be repeated.
class SeededSecrets {
 public:
  explicit SeededSecrets(std::uint64_t seed);
  ~SeededSecrets();
  SeededSecrets(const SeededSecrets&) = delete;
  SeededSecrets& operator=(const SeededSecrets&) = delete;
};

}  // namespace kirkwood::tests::people
