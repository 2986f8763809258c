#include "replays/inspection/fields.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace kirkwood::replays {
namespace {

/// Readers that hold JSON numbers as doubles keep whole numbers up to here.
constexpr double kMaxExactWhole = 0x1p53;

const std::byte* address_of(const sim::ColumnData& column, std::uint32_t lane, sim::Slot slot) {
  return column.lane(lane) + slot * column.value_bytes();
}

template <class T>
T read(const std::byte* address) {
  T value{};
  std::memcpy(&value, address, sizeof value);
  return value;
}

Value real_value(double number) {
  if (std::isfinite(number)) return number;
  if (std::isnan(number)) return "nan";
  return number > 0 ? "inf" : "-inf";
}

void compare_slot(const sim::Pool& first, const sim::Pool& second, sim::Slot slot,
                  sim::RulesVersion version, Differences& found) {
  for (std::size_t i = 0; i < first.columns().size(); ++i) {
    const sim::ColumnData& ours = first.columns()[i];
    const sim::ColumnData& theirs = second.columns()[i];
    if (ours.spec().since > version) continue;
    for (std::uint32_t lane = 0; lane < ours.lanes(); ++lane) {
      if (std::memcmp(address_of(ours, lane, slot), address_of(theirs, lane, slot),
                      ours.value_bytes()) == 0) {
        continue;
      }
      if (++found.count > kMaxListedDifferences) continue;
      found.listed.push_back({indexed(first.name(), slot),
                              lane_name(ours.spec().name, lane, ours.lanes()),
                              value_of(ours, lane, slot), value_of(theirs, lane, slot)});
    }
  }
}

Differences compare_pools(const sim::Pool& first, const sim::Pool& second,
                          sim::RulesVersion version) {
  Differences found;
  found.compare(std::string(first.name()), "extent", std::int64_t{first.extent()},
                std::int64_t{second.extent()});
  for (sim::Slot slot = 0; slot < std::max(first.extent(), second.extent()); ++slot) {
    if (first.is_live(slot) != second.is_live(slot)) {
      found.compare(indexed(first.name(), slot), "live", std::int64_t{first.is_live(slot)},
                    std::int64_t{second.is_live(slot)});
    } else if (slot < std::min(first.extent(), second.extent())) {
      compare_slot(first, second, slot, version, found);
    }
  }
  return found;
}

}  // namespace

Value value_of(const sim::ColumnData& column, std::uint32_t lane, sim::Slot slot) {
  const std::byte* address = address_of(column, lane, slot);
  switch (column.type()) {
    case sim::ValueType::F32:
      return real_value(read<float>(address));
    case sim::ValueType::Name:
      return sim::to_plain_text(read<sim::Name>(address).view());
    case sim::ValueType::Token:
      return hex_text(read<sim::TokenHash>(address));
    case sim::ValueType::U64: {
      const auto number = read<std::uint64_t>(address);
      if (column.spec().highest > kMaxExactWhole) return std::to_string(number);
      return static_cast<std::int64_t>(number);
    }
    case sim::ValueType::U8:
    case sim::ValueType::I8:
    case sim::ValueType::U16:
    case sim::ValueType::I16:
    case sim::ValueType::U32:
      break;
  }
  return static_cast<std::int64_t>(column.number(lane, slot));
}

std::string hex_text(const sim::TokenHash& token) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string text;
  for (const std::uint8_t byte : token.bytes) text += {kDigits[byte >> 4], kDigits[byte & 15]};
  return text;
}

void Differences::compare(const std::string& entity, const std::string& field, Value first,
                          Value second) {
  if (first == second || ++count > kMaxListedDifferences) return;
  listed.push_back({entity, field, std::move(first), std::move(second)});
}

std::string indexed(std::string_view name, std::size_t index) {
  return std::string(name) + "[" + std::to_string(index) + "]";
}

std::string lane_name(std::string_view name, std::size_t lane, std::size_t lanes) {
  return lanes == 1 ? std::string(name) : std::string(name) + '.' + "xyzw"[lane];
}

Differences compare_states(const sim::World& first, const sim::World& second) {
  const sim::RulesVersion version = std::min(first.rules.version, second.rules.version);
  Differences all;
  for (std::size_t i = 0; i < first.pools().size(); ++i) {
    const Differences found = compare_pools(*first.pools()[i], *second.pools()[i], version);
    all.listed.insert(all.listed.end(), found.listed.begin(), found.listed.end());
    all.count += found.count;
  }
  return all;
}

}  // namespace kirkwood::replays
