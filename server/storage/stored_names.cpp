#include "server/storage/stored_names.hpp"

#include <utf8proc.h>

#include <array>

#include "server/names.hpp"

namespace kirkwood::server {

bool is_storable_name(std::string_view text) {
  return text.size() <= sim::Name::kMaxBytes && sim::is_plain_text(text);
}

std::string stored_name_key(std::string_view name) {
  std::string key;
  for (const char32_t code : name_key(sim::Name::from(name).view())) {
    std::array<utf8proc_uint8_t, 4> bytes{};
    const auto size = utf8proc_encode_char(static_cast<utf8proc_int32_t>(code), bytes.data());
    key.append(bytes.begin(), bytes.begin() + size);
  }
  return key;
}

}  // namespace kirkwood::server
