#pragma once

// Typed handles to a pool's columns. Declaring one as a member of a pool adds it to that pool.

#include "sim/state/pool.hpp"

namespace kirkwood::sim {

template <class T>
constexpr ValueType value_type_of() {
  if constexpr (std::is_enum_v<T>) return value_type_of<std::underlying_type_t<T>>();
  if (std::is_same_v<T, float>) return ValueType::F32;
  if (std::is_same_v<T, Name>) return ValueType::Name;
  if (std::is_same_v<T, TokenHash>) return ValueType::Token;
  if (sizeof(T) == 1) return std::is_signed_v<T> ? ValueType::I8 : ValueType::U8;
  if (sizeof(T) == 2) return std::is_signed_v<T> ? ValueType::I16 : ValueType::U16;
  return sizeof(T) == 4 ? ValueType::U32 : ValueType::U64;
}

/// One value per slot.
template <class T>
class Column {
 public:
  Column(Pool& pool, const ColumnSpec& spec)
      : values_(reinterpret_cast<T*>(pool.add_column(spec, value_type_of<T>(), 1).lane(0))) {}

  T& operator[](Slot slot) { return values_[slot]; }
  const T& operator[](Slot slot) const { return values_[slot]; }
  T* data() { return values_; }
  const T* data() const { return values_; }

 private:
  T* values_;
};

/// The one value of a pool with one slot.
template <class T>
class Scalar : Column<T> {
 public:
  using Column<T>::Column;
  T& operator()() { return (*this)[0]; }
  const T& operator()() const { return (*this)[0]; }
};

/// A vector or quaternion per slot, stored as one array per component.
template <class V>
class VectorColumn {
 public:
  using Element = typename V::value_type;
  static constexpr bool kIsQuat = std::is_same_v<V, Quat>;
  static constexpr std::uint32_t kLanes = kIsQuat ? 4 : 3;

  VectorColumn(Pool& pool, const ColumnSpec& spec) {
    const ColumnData& column = pool.add_column(spec, value_type_of<Element>(), kLanes);
    for (std::uint32_t i = 0; i < kLanes; ++i) {
      lanes_[i] = reinterpret_cast<Element*>(column.lane(i));
    }
  }

  const V operator[](Slot slot) const {  // const, so that assigning to it fails to compile
    if constexpr (kIsQuat) {
      return {lanes_[3][slot], lanes_[0][slot], lanes_[1][slot], lanes_[2][slot]};
    } else {
      return {lanes_[0][slot], lanes_[1][slot], lanes_[2][slot]};
    }
  }

  void set(Slot slot, const V& value) {
    lanes_[0][slot] = value.x;
    lanes_[1][slot] = value.y;
    lanes_[2][slot] = value.z;
    if constexpr (kIsQuat) lanes_[3][slot] = value.w;
  }

  Element* lane(std::uint32_t index) { return lanes_[index]; }
  const Element* lane(std::uint32_t index) const { return lanes_[index]; }

 private:
  std::array<Element*, kLanes> lanes_{};
};

/// A `Column` or `VectorColumn` that is written through `set`, which adds the slot to its pool's
/// change log. Only the integration kernels write its arrays directly, since a body that keeps its
/// course and cools has not changed in any way that a reader could not work out.
template <class Base, class Value>
class Logged : public Base {
 public:
  Logged(Pool& pool, const ColumnSpec& spec) : Base(pool, spec), changes_(&pool.changes()) {}

  decltype(auto) operator[](Slot slot) const { return Base::operator[](slot); }

  void set(Slot slot, const Value& value) {
    if ((*this)[slot] != value) changes_->add(slot);
    if constexpr (std::is_arithmetic_v<Value>) {
      Base::operator[](slot) = value;
    } else {
      Base::set(slot, value);
    }
  }

 private:
  ChangeLog* changes_;
};

template <class T>
using LoggedColumn = Logged<Column<T>, T>;
template <class V>
using LoggedVectorColumn = Logged<VectorColumn<V>, V>;

}  // namespace kirkwood::sim
