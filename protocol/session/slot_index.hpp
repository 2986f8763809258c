#pragma once

#include <vector>

#include "sim/base/bounded_list.hpp"
#include "sim/base/units.hpp"

namespace kirkwood::protocol {

/// Finds the items of a packed list by their `id.slot`. Slots beyond its size are ignored, and so
/// is a new item for a full list. Only making it allocates.
class SlotIndex {
 public:
  SlotIndex() = default;
  explicit SlotIndex(std::size_t slots) : places_(slots, sim::kNoSlot) {}

  template <class Item>
  Item* find(sim::BoundedList<Item>& list, sim::Slot slot) const {
    return slot < places_.size() && places_[slot] != sim::kNoSlot ? &list[places_[slot]] : nullptr;
  }

  template <class Item>
  void put(sim::BoundedList<Item>& list, const Item& item) {
    const sim::Slot slot = item.id.slot;
    if (Item* old = find(list, slot)) {
      *old = item;
    } else if (slot < places_.size() && list.push(item)) {
      places_[slot] = static_cast<std::uint32_t>(list.size() - 1);
    }
  }

  template <class Item>
  void erase(sim::BoundedList<Item>& list, sim::Slot slot) {
    if (find(list, slot) == nullptr) return;
    places_[list[list.size() - 1].id.slot] = places_[slot];
    list.swap_remove(places_[slot]);
    places_[slot] = sim::kNoSlot;
  }

  template <class Item>
  void clear(sim::BoundedList<Item>& list) {
    for (const Item& item : list) places_[item.id.slot] = sim::kNoSlot;
    list.clear();
  }

 private:
  std::vector<std::uint32_t> places_;
};

}  // namespace kirkwood::protocol
