#pragma once

// Storage for one kind of body, as a structure of arrays: one array for positions, one for
// velocities, and so on, all indexed by slot. A pool keeps a list of its columns, so code that
// saves, hashes or compares a world needs no knowledge of any of them. pools.hpp declares the
// game's pools.

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

#include "sim/input.hpp"
#include "sim/math/space.hpp"
#include "sim/rules/features.hpp"
#include "sim/state/change_log.hpp"

namespace kirkwood::sim {

enum class ValueType : std::uint8_t { U8, I8, U16, I16, U32, U64, F32, Name, Token };

/// Declares a column. Hashing, saving, loading, dumping and diffing know nothing else about it.
struct ColumnSpec {
  std::string_view name;
  double lowest = std::numeric_limits<double>::lowest();  ///< Loading refuses values outside.
  double highest = std::numeric_limits<double>::max();
  std::array<double, 4> initial{};    ///< Per lane: what a dead slot and an older world hold.
  Feature feature = Feature::Basics;  ///< A world without it neither writes nor encodes it.
};

/// One column, with its type erased: an array for each lane (x, y, z, w), indexed by slot.
class ColumnData {
 public:
  /// Borrows `storage`, which has room for `slots` values in each lane.
  ColumnData(const ColumnSpec& spec, ValueType type, std::uint32_t lanes, Slot slots,
             std::byte* storage);

  const ColumnSpec& spec() const { return spec_; }
  ValueType type() const { return type_; }
  std::uint32_t lanes() const { return lanes_; }
  std::size_t value_bytes() const { return value_bytes_; }
  std::byte* lane(std::uint32_t index) const { return storage_ + index * lane_bytes_; }

  /// A numeric value, rounded if it needs more than 53 bits; 0 for a Name or Token.
  double number(std::uint32_t lane_index, Slot slot) const;
  bool is_initial(Slot slot) const;
  /// The first slot that is live and out of range, or dead and not initial. Without one, the number
  /// of `generations`.
  Slot first_invalid(std::span<const std::uint16_t> generations) const;
  void reset(Slot slot);

 private:
  const void* initial_of(std::uint32_t lane_index) const {
    static_assert(sizeof initial_ >= sizeof(Name));
    return initial_.data() + lane_index;
  }

  std::byte* storage_;
  std::size_t lane_bytes_;
  std::size_t value_bytes_;
  std::uint32_t lanes_;
  ValueType type_;
  std::array<std::uint64_t, 4> initial_{};  ///< A number's bytes, by lane. Text starts as zeros.
  ColumnSpec spec_;
};

/// Names one occupant of a slot, for as long as anyone could remember it.
struct Id {
  Slot slot = kNoSlot;
  std::uint16_t generation = 0;
  bool operator==(const Id&) const = default;
};

/// A structure of arrays with a fixed number of slots. Only making it allocates.
///
/// A slot's generation rises when it is taken and when it is freed, so an odd one is live. Dead
/// slots hold each column's initial value, so kernels and the hash run straight across them.
/// A small pool's arrays lie side by side, so that a tick reads few cache lines.
class Pool {
 public:
  static constexpr Slot kPadding = 64;

  /// A world whose rules lack `feature` leaves the pool empty, and does not encode it.
  /// One that `is_padded`, for kernels to run across, has aligned arrays of whole multiples of
  /// kPadding slots.
  Pool(std::string_view name, Slot capacity, Feature feature = Feature::Basics,
       bool is_padded = false);

  /// Takes the lowest free slot, or returns kNoSlot if the pool is full.
  Slot take();
  /// Takes one particular free slot.
  void take(Slot slot);
  void free(Slot slot);
  void free_all();
  /// For a loader: forgets slots from `extent` on, and recounts from the generations.
  void restore(Slot extent);

  std::string_view name() const { return name_; }
  Feature feature() const { return feature_; }
  Slot capacity() const { return capacity_; }
  /// One past the highest slot ever taken.
  Slot extent() const { return extent_; }
  Slot count() const { return count_; }
  bool is_live(Slot slot) const { return slot < extent_ && (generations_[slot] & 1) != 0; }
  Id id(Slot slot) const { return {slot, generations_[slot]}; }
  const std::uint16_t* generations() const { return generations_; }

  /// The slots that were taken or freed, or given another value in a logged column. Only the
  /// asteroids' log has room for more than one change, since the other pools are small enough to
  /// scan.
  const ChangeLog& changes() const { return changes_; }
  ChangeLog& changes() { return changes_; }

  /// In declaration order, after the first: "generation".
  const std::vector<ColumnData>& columns() const { return columns_; }
  const ColumnData& add_column(const ColumnSpec& spec, ValueType type, std::uint32_t lanes);

  /// One array of a column.
  struct Lane {
    std::byte* values;
    std::uint32_t value_bytes;
    Feature feature;
  };
  /// Those of every column, in order. A tick walks these, since they take little memory.
  const std::vector<Lane>& lanes() const { return lanes_; }

  /// Visits live slots in rising order. Freeing slots on the way is safe.
  class LiveSlots {
   public:
    explicit LiveSlots(const Pool& pool) : pool_(&pool) { ++*this; }
    LiveSlots begin() const { return *this; }
    std::nullptr_t end() const { return nullptr; }
    bool operator!=(std::nullptr_t) const { return slot_ < pool_->extent_; }
    Slot operator*() const { return slot_; }
    void operator++() {
      while (++slot_ < pool_->extent_ && !pool_->is_live(slot_)) {
      }
    }

   private:
    const Pool* pool_;
    Slot slot_ = kNoSlot;
  };
  LiveSlots live() const { return LiveSlots(*this); }

 private:
  struct Free {
    void operator()(std::byte* storage) const;
  };

  std::byte* allocate(std::size_t size_bytes);

  std::string_view name_;
  std::vector<std::unique_ptr<std::byte, Free>> blocks_;
  std::span<std::byte> spare_;  ///< Of the last block.
  std::vector<ColumnData> columns_;
  std::vector<Lane> lanes_;
  bool is_padded_;
  // What a tick reads comes last, next to the columns of the pool that derives from this.
  Feature feature_;
  Slot capacity_;
  Slot extent_ = 0;
  Slot count_ = 0;
  Slot search_from_ = 0;  ///< No slot below is free.
  std::uint16_t* generations_;
  ChangeLog changes_;
};

}  // namespace kirkwood::sim
