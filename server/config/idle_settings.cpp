#include "server/config/idle_settings.hpp"

namespace kirkwood::server {

void warn_of_idle_settings(const Settings& settings, std::vector<std::string>& warnings) {
  const auto idle_if = [&](bool applies, std::initializer_list<std::string_view> keys,
                           const std::string& because) {
    for (const std::string_view key : keys) {
      if (applies && settings.given(key) && settings.value(key) != Settings().value(key))
        warnings.push_back(settings.origin(key) + " has no effect " + because);
    }
  };
  const auto idle_with = [&](std::string_view switch_key,
                             std::initializer_list<std::string_view> keys) {
    idle_if(settings.number(switch_key) != 0, keys, "with " + settings.origin(switch_key));
  };
  idle_with("no_web", {"web_bind", "web_port", "trusted_proxy", "web_keep_alive_seconds",
                       "allow_origin", "publish_replays", "public_url", "public_web_port"});
  idle_with("no_record", {"record_max_size"});
  idle_if(settings.number("agones") == 0, {"agones_wait_seconds"}, "without agones");
  idle_if(settings.number("threads") > settings.number("max_rooms"), {"threads"},
          "beyond max_rooms, since a room ticks on one of them");
}

}  // namespace kirkwood::server
