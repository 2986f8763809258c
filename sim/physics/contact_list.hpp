#pragma once

// A broad phase finds a tick's contacts in any order, perhaps on several threads. This list gathers
// them, and puts them in the slot order in which they must be resolved.

#include <algorithm>
#include <vector>

#include "sim/base/job_system.hpp"
#include "sim/base/units.hpp"

namespace kirkwood::sim {

/// Two asteroids that touch, as one number that sorts by the lower slot, then the higher.
class Contact {
 public:
  Contact() = default;
  Contact(Slot one, Slot other)
      : bits_(std::uint64_t{std::min(one, other)} << 32U | std::max(one, other)) {}

  Slot low() const { return static_cast<Slot>(bits_ >> 32U); }
  Slot high() const { return static_cast<Slot>(bits_); }
  bool operator==(const Contact&) const = default;
  bool operator<(const Contact& other) const { return bits_ < other.bits_; }

 private:
  std::uint64_t bits_ = 0;
};

/// The contacts of one tick, up to a fixed number. Only making it allocates.
class ContactList {
 public:
  ContactList(std::size_t capacity, JobSystem* jobs);

  /// Replaces the list. `find` runs once for each part, writes contacts to the room that it is
  /// given, and returns how many it found. Returns false if they did not all fit.
  bool fill(FunctionRef<std::size_t(Part, std::span<Contact>)> find);
  /// The same on the caller's thread, in one part.
  bool fill_alone(FunctionRef<std::size_t(std::span<Contact>)> find);

  /// After a `fill` that fitted: its contacts in order, without repeats. All slots are below
  /// `extent`.
  std::span<const Contact> sorted(Slot extent);

  /// All of its room, for other use while it holds nothing.
  std::span<Contact> scratch() { return found_; }

 private:
  std::span<Contact> sort_by_buckets(Slot extent);

  JobSystem* jobs_;
  std::vector<std::size_t> counts_;  ///< By part.
  std::vector<Contact> found_;
  std::size_t size_ = 0;
  std::vector<Contact> sorted_;
  std::vector<std::uint32_t> bucket_ends_;
};

}  // namespace kirkwood::sim
