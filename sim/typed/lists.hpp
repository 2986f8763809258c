#pragma once

#include <algorithm>
#include <optional>
#include <string_view>
#include <type_traits>
#include <vector>

namespace kirkwood::sim {

/// The items between commas or spaces, each read by a function that returns an optional. None if it
/// refuses any.
template <typename Read,
          typename Item = typename std::invoke_result_t<Read, std::string_view>::value_type>
std::optional<std::vector<Item>> typed_list(std::string_view text, Read read) {
  std::vector<Item> items;
  while (!text.empty()) {
    const std::string_view word = text.substr(0, text.find_first_of(", "));
    text.remove_prefix(std::min(word.size() + 1, text.size()));
    if (word.empty()) continue;
    std::optional<Item> item = read(word);
    if (!item) return std::nullopt;
    items.push_back(std::move(*item));
  }
  return items;
}

}  // namespace kirkwood::sim
