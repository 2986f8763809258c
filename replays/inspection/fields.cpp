#include "replays/inspection/fields.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstring>

#include "sim/base/function_ref.hpp"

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

/// Finds the differences in one pool.
class PoolComparison {
 public:
  /// `earlier` may be null.
  PoolComparison(const sim::Pool& first, const sim::Pool& second, const sim::Pool* earlier)
      : first_(first),
        second_(second),
        earlier_(earlier),
        columns_(kFirstColumn + first.columns().size()) {}

  void add_to(Differences& all, sim::RulesVersion version) {
    if (first_.extent() != second_.extent()) {
      note(kExtent, "extent", [&] {
        return Difference{std::string(first_.name()), "extent", std::int64_t{first_.extent()},
                          std::int64_t{second_.extent()}};
      });
    }
    for (sim::Slot slot = 0; slot < std::max(first_.extent(), second_.extent()); ++slot) {
      if (first_.is_live(slot) != second_.is_live(slot)) {
        note(kLive, "live", [&] { return liveness_at(slot); });
      } else if (slot < std::min(first_.extent(), second_.extent())) {
        compare_slot(slot, version);
      }
    }
    std::ranges::move(found_.listed, std::back_inserter(all.listed));
    all.count += found_.count;
    std::ranges::copy_if(columns_, std::back_inserter(all.columns),
                         [](const ColumnDifferences& column) { return column.count > 0; });
  }

 private:
  static constexpr std::size_t kExtent = 0;
  static constexpr std::size_t kLive = 1;
  static constexpr std::size_t kFirstColumn = 2;

  /// Most differences are only counted, so `describe` is seldom called.
  void note(std::size_t place, std::string_view name, sim::FunctionRef<Difference()> describe) {
    if (++found_.count <= kMaxListedDifferences) found_.listed.push_back(describe());
    ColumnDifferences& column = columns_[place];
    if (column.count++ == 0)
      column = {std::string(first_.name()), std::string(name), 1, describe()};
  }

  Difference liveness_at(sim::Slot slot) const {
    Difference difference{indexed(first_.name(), slot), "live", std::int64_t{first_.is_live(slot)},
                          std::int64_t{second_.is_live(slot)}};
    if (earlier_ != nullptr) difference.earlier = std::int64_t{earlier_->is_live(slot)};
    return difference;
  }

  void compare_slot(sim::Slot slot, sim::RulesVersion version) {
    for (std::size_t i = 0; i < first_.columns().size(); ++i) {
      const sim::ColumnData& ours = first_.columns()[i];
      const sim::ColumnData& theirs = second_.columns()[i];
      if (!sim::has_feature(version, ours.spec().feature)) continue;
      for (std::uint32_t lane = 0; lane < ours.lanes(); ++lane) {
        if (std::memcmp(address_of(ours, lane, slot), address_of(theirs, lane, slot),
                        ours.value_bytes()) == 0)
          continue;
        note(kFirstColumn + i, ours.spec().name, [&] {
          Difference difference{indexed(first_.name(), slot),
                                lane_name(ours.spec().name, lane, ours.lanes()),
                                value_of(ours, lane, slot), value_of(theirs, lane, slot)};
          if (earlier_ != nullptr && earlier_->is_live(slot))
            difference.earlier = value_of(earlier_->columns()[i], lane, slot);
          return difference;
        });
      }
    }
  }

  const sim::Pool& first_;
  const sim::Pool& second_;
  const sim::Pool* earlier_;
  Differences found_;
  std::vector<ColumnDifferences> columns_;
};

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

std::string text_of(const Value& value) {
  if (const auto* text = std::get_if<std::string>(&value)) return '"' + *text + '"';
  if (const auto* whole = std::get_if<std::int64_t>(&value)) return std::to_string(*whole);
  std::array<char, 32> digits{};
  const auto number = static_cast<float>(std::get<double>(value));
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr};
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

Differences compare_states(const sim::World& first, const sim::World& second,
                           const sim::World* earlier) {
  const sim::RulesVersion version = std::min(first.rules.version, second.rules.version);
  Differences all;
  for (std::size_t i = 0; i < first.pools().size(); ++i) {
    PoolComparison(*first.pools()[i], *second.pools()[i],
                   earlier != nullptr ? earlier->pools()[i] : nullptr)
        .add_to(all, version);
  }
  return all;
}

}  // namespace kirkwood::replays
