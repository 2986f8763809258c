#include "client/app/menu/items.hpp"

#include <algorithm>
#include <cmath>

namespace kirkwood::client {

Item button(std::string label, std::function<void()> activate, std::string hint) {
  return {.label = std::move(label), .hint = std::move(hint), .activate = std::move(activate)};
}

Item button_with(std::string label, std::string value, std::function<void()> activate,
                 std::string hint) {
  Item item = button(std::move(label), std::move(activate), std::move(hint));
  item.value = std::move(value);
  return item;
}

Item toggle(std::string label, bool& value, std::string hint) {
  return {.label = std::move(label),
          .value = value ? "On" : "Off",
          .hint = std::move(hint),
          .adjust = [&value](int) { value = !value; }};
}

int step_round(int value, int step, int least, int most) {
  const int count = most - least + 1;
  return least + (value - least + count + step) % count;
}

Item choice(std::string label, int& value, int least, int most, std::string shown,
            std::string hint) {
  return {
      .label = std::move(label),
      .value = std::move(shown),
      .hint = std::move(hint),
      .adjust = [&value, least, most](int step) { value = step_round(value, step, least, most); }};
}

Item slider(std::string label, float& value, SettingRange range, float scale, const char* unit) {
  const auto adjust = [&value, range](int step) {
    value =
        std::clamp((std::round(value / range.step) + step) * range.step, range.least, range.most);
  };
  return {.label = std::move(label),
          .value = std::to_string(std::lround(value * scale)) + unit,
          .adjust = adjust,
          .gauge = (value - range.least) / (range.most - range.least)};
}

Item text_field(std::string label, std::string& text, std::size_t max_bytes, std::string hint) {
  return {.label = std::move(label),
          .value = text.empty() ? "None" : text,
          .hint = std::move(hint),
          .field = TextField{.text = text,
                             .max_bytes = max_bytes,
                             .accept = [&text](const std::string& typed) { text = typed; }}};
}

Item password_field(std::string& text, std::string hint, std::size_t max_bytes) {
  return {.label = "Password",
          .value = text.empty() ? "None" : "********",
          .hint = std::move(hint),
          .field = TextField{.text = text,
                             .max_bytes = max_bytes,
                             .secret = true,
                             .accept = [&text](const std::string& typed) { text = typed; }}};
}

}  // namespace kirkwood::client
