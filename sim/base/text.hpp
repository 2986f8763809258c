#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>

namespace kirkwood::sim {

/// Whether `text` is well-formed UTF-8 with no control, line-break or direction-changing
/// character. Such text is safe to draw, log and put in JSON.
bool is_plain_text(std::string_view text);

/// `text` with `?` for every byte that keeps it from being plain text.
std::string to_plain_text(std::string_view text);

/// Plain `text` in double quotes, as both JSON and TOML write it.
std::string in_quotes(std::string_view text);

/// With small letters for A to Z.
std::string lowered(std::string_view text);

/// Takes the start of `text` up to the first `separator`, which is dropped.
std::string_view take_until(std::string_view& text, char separator);

/// The shortest decimal form that reads back as the same 32-bit float, or a whole number.
std::string number_text(double value);

/// A player's name: plain text, padded with zero bytes.
struct Name {
  static constexpr std::size_t kMaxBytes = 32;
  std::array<char, kMaxBytes> bytes{};

  /// Keeps as much of the start of `text` as is plain and fits. Does not allocate.
  static Name from(std::string_view text);
  std::string_view view() const;
  bool operator==(const Name&) const = default;
};

}  // namespace kirkwood::sim
