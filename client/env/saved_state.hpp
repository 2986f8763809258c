#pragma once

// The bytes of a saved episode, all little-endian:
//
//   "KWES", the format as 32 bits, and the setup's fingerprint as 64
//   the episode's own fields, each at its size and without padding
//   the world's canonical encoding, as in a replay's keyframe
//   a checksum of all the above, as 64 bits

#include <cmath>
#include <cstring>
#include <optional>
#include <span>
#include <vector>

#include "sim/input.hpp"
#include "sim/state/world.hpp"

namespace kirkwood::env {

class StateWriter {
 public:
  /// Replaces what `bytes` holds.
  StateWriter(std::vector<std::uint8_t>& bytes, std::uint64_t fingerprint);

  void operator()(const auto&... fields) { (write(fields), ...); }
  void finish(const sim::World& world);

 private:
  template <class T>
  void write(const T& value) {
    static_assert(std::is_arithmetic_v<T> || std::is_enum_v<T>);
    const auto* first = reinterpret_cast<const std::uint8_t*>(&value);
    bytes_.insert(bytes_.end(), first, first + sizeof value);
  }
  void write(const sim::Vec3& vector) { (*this)(vector.x, vector.y, vector.z); }
  void write(const std::optional<sim::Vec3>& vector) {
    (*this)(vector.has_value(), vector.value_or(sim::Vec3(0)));
  }

  std::vector<std::uint8_t>& bytes_;
};

class StateReader {
 public:
  /// Checks all but the fields and the world.
  static sim::Result<StateReader> open(std::span<const std::uint8_t> bytes,
                                       std::uint64_t fingerprint);

  void operator()(auto&... fields) { (read(fields), ...); }
  /// It fails, too, if a field was missing or made no sense.
  [[nodiscard]] std::optional<sim::Error> finish(sim::World& world) const;

 private:
  explicit StateReader(std::span<const std::uint8_t> rest) : rest_(rest) {}

  template <class T>
  void read(T& value) {
    is_sound_ = is_sound_ && rest_.size() >= sizeof value;
    if (!is_sound_) return;
    std::memcpy(&value, rest_.data(), sizeof value);
    rest_ = rest_.subspan(sizeof value);
    if constexpr (std::is_floating_point_v<T>) is_sound_ = std::abs(value) < 1e9F;
  }
  void read(bool& value) {
    std::uint8_t byte = 0;
    read(byte);
    value = byte != 0;
  }
  void read(sim::Vec3& vector) { (*this)(vector.x, vector.y, vector.z); }
  void read(std::optional<sim::Vec3>& vector) {
    bool is_there = false;
    (*this)(is_there, vector.emplace());
    if (!is_there) vector.reset();
  }

  std::span<const std::uint8_t> rest_;
  bool is_sound_ = true;
};

}  // namespace kirkwood::env
