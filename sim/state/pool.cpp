#include "sim/state/pool.hpp"

#include <algorithm>
#include <cstring>
#include <new>

#include "sim/base/assert.hpp"
#include "sim/base/huge_pages.hpp"

namespace kirkwood::sim {
namespace {

constexpr std::align_val_t kAlignment{64};

/// Calls `use` with a zero of the column's type, if that is a number.
template <class F>
void with_number_type(ValueType type, F use) {
  if (type == ValueType::U8) use(std::uint8_t{});
  if (type == ValueType::I8) use(std::int8_t{});
  if (type == ValueType::U16) use(std::uint16_t{});
  if (type == ValueType::I16) use(std::int16_t{});
  if (type == ValueType::U32) use(std::uint32_t{});
  if (type == ValueType::U64) use(std::uint64_t{});
  if (type == ValueType::F32) use(float{});
}

std::size_t bytes_of(ValueType type) {
  std::size_t bytes = type == ValueType::Name ? sizeof(Name) : sizeof(TokenHash);
  with_number_type(type, [&](auto zero) { bytes = sizeof zero; });
  return bytes;
}

bool is_tidy_name(const std::byte* bytes) {
  Name name;
  std::memcpy(name.bytes.data(), bytes, sizeof name);
  return name == Name::from(name.view());
}

Slot padded(Slot capacity) {
  return (capacity / Pool::kPadding + 1) * Pool::kPadding;
}

}  // namespace

ColumnData::ColumnData(const ColumnSpec& spec, ValueType type, std::uint32_t lanes, Slot slots,
                       std::byte* storage)
    : storage_(storage),
      lane_bytes_(bytes_of(type) * slots),
      value_bytes_(bytes_of(type)),
      lanes_(lanes),
      type_(type),
      spec_(spec) {
  for (std::uint32_t i = 0; i < lanes; ++i) {
    with_number_type(type, [&](auto zero) {
      const auto value = static_cast<decltype(zero)>(spec.initial[i]);
      std::memcpy(&initial_[i], &value, sizeof value);
    });
  }
  for (Slot slot = 0; slot < slots; ++slot) reset(slot);
}

double ColumnData::number(std::uint32_t lane_index, Slot slot) const {
  double result = 0;
  with_number_type(type_, [&](auto value) {
    std::memcpy(&value, lane(lane_index) + slot * sizeof value, sizeof value);
    result = static_cast<double>(value);
  });
  return result;
}

bool ColumnData::is_initial(Slot slot) const {
  for (std::uint32_t i = 0; i < lanes_; ++i) {
    if (std::memcmp(lane(i) + slot * value_bytes_, initial_of(i), value_bytes_) != 0) return false;
  }
  return true;
}

Slot ColumnData::first_invalid(std::span<const std::uint16_t> generations) const {
  auto end = static_cast<Slot>(generations.size());
  const auto search = [&](auto is_in_range, auto is_as_new) {
    Slot slot = 0;
    while (slot < end && ((generations[slot] & 1U) != 0 ? is_in_range(slot) : is_as_new(slot)))
      ++slot;
    end = slot;
  };
  if (type_ == ValueType::Name || type_ == ValueType::Token) {
    search(
        [&](Slot slot) {
          return type_ != ValueType::Name || is_tidy_name(lane(0) + slot * sizeof(Name));
        },
        [&](Slot slot) { return is_initial(slot); });
  }
  with_number_type(type_, [&](auto zero) {
    for (std::uint32_t i = 0; i < lanes_; ++i) {
      const std::byte* const values = lane(i);
      search(
          [&](Slot slot) {
            auto value = zero;
            std::memcpy(&value, values + slot * sizeof value, sizeof value);
            return static_cast<double>(value) >= spec_.lowest &&
                   static_cast<double>(value) <= spec_.highest;
          },
          [&](Slot slot) {
            return std::memcmp(values + slot * sizeof zero, initial_of(i), sizeof zero) == 0;
          });
    }
  });
  return end;
}

void ColumnData::reset(Slot slot) {
  for (std::uint32_t i = 0; i < lanes_; ++i) {
    // The usual size, as a constant, needs no call.
    if (value_bytes_ == 4) {
      std::memcpy(lane(i) + slot * value_bytes_, initial_of(i), 4);
    } else {
      std::memcpy(lane(i) + slot * value_bytes_, initial_of(i), value_bytes_);
    }
  }
}

Pool::Pool(std::string_view name, Slot capacity, Feature feature, bool is_padded)
    : name_(name),
      is_padded_(is_padded),
      feature_(feature),
      capacity_(capacity),
      generations_(
          reinterpret_cast<std::uint16_t*>(add_column({"generation"}, ValueType::U16, 1).lane(0))) {
}

void Pool::Free::operator()(std::byte* storage) const {
  ::operator delete(storage, kAlignment);
}

std::byte* Pool::allocate(std::size_t size_bytes) {
  constexpr std::size_t kBlockBytes = 1024;
  size_bytes = (size_bytes + 7) / 8 * 8;
  if (size_bytes > spare_.size()) {
    const std::size_t block_bytes = std::max(size_bytes, kBlockBytes);
    std::unique_ptr<std::byte, Free> block(
        static_cast<std::byte*>(::operator new(block_bytes, kAlignment)));
    prefer_huge_pages(block.get(), block_bytes);
    spare_ = {block.get(), block_bytes};
    blocks_.push_back(std::move(block));
  }
  std::byte* const storage = spare_.data();
  spare_ = spare_.subspan(size_bytes);
  return storage;
}

const ColumnData& Pool::add_column(const ColumnSpec& spec, ValueType type, std::uint32_t lanes) {
  const Slot slots = is_padded_ ? padded(capacity_) : std::max<Slot>(capacity_, 1);
  const ColumnData& column =
      columns_.emplace_back(spec, type, lanes, slots, allocate(bytes_of(type) * slots * lanes));
  for (std::uint32_t i = 0; i < lanes; ++i) {
    lanes_.push_back(
        {column.lane(i), static_cast<std::uint32_t>(column.value_bytes()), spec.feature});
  }
  return column;
}

Slot Pool::take() {
  if (count_ == capacity_) return kNoSlot;
  while (is_live(search_from_)) ++search_from_;
  take(search_from_);
  return search_from_++;
}

void Pool::take(Slot slot) {
  KIRKWOOD_ASSERT(slot < capacity_ && !is_live(slot));
  ++generations_[slot];
  ++count_;
  changes_.add(slot);
  extent_ = std::max(extent_, slot + 1);
}

void Pool::free(Slot slot) {
  KIRKWOOD_ASSERT(is_live(slot));
  ++generations_[slot];
  --count_;
  changes_.add(slot);
  search_from_ = std::min(search_from_, slot);
  for (std::size_t i = 1; i < columns_.size(); ++i) columns_[i].reset(slot);
}

void Pool::free_all() {
  for (const Slot slot : live()) free(slot);
}

void Pool::restore(Slot extent) {
  KIRKWOOD_ASSERT(extent <= capacity_);
  for (ColumnData& column : columns_) {
    for (Slot slot = extent; slot < extent_; ++slot) column.reset(slot);
  }
  extent_ = extent;
  changes_.add_all();
  search_from_ = 0;
  count_ = 0;
  for (Slot slot = 0; slot < extent; ++slot) count_ += generations_[slot] & 1U;
}

}  // namespace kirkwood::sim
