#include "server/storage/stored_names.hpp"

#include "server/names.hpp"
#include "sim/base/utf8.hpp"

namespace kirkwood::server {

bool is_storable_name(std::string_view text) {
  return text.size() <= sim::Name::kMaxBytes && sim::is_plain_text(text);
}

std::string stored_name_key(std::string_view name) {
  std::string key;
  for (const char32_t code : name_key(sim::Name::from(name).view())) key += sim::utf8_of(code);
  return key;
}

}  // namespace kirkwood::server
