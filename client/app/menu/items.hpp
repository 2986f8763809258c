#pragma once

// The usual kinds of item. One that edits a value keeps a reference to it.

#include "client/app/menu/page.hpp"
#include "client/settings/settings.hpp"

namespace kirkwood::client {

constexpr std::size_t kMaxPasswordBytes = 1024;

Item button(std::string label, std::function<void()> activate, std::string hint = {});
Item toggle(std::string label, bool& value, std::string hint = {});
/// The value a step of 1 or -1 away, going round from `least` to `most`.
int step_round(int value, int step, int least, int most);
/// Steps round from `least` to `most`. `shown` names the present value.
Item choice(std::string label, int& value, int least, int most, std::string shown,
            std::string hint = {});
/// Shows the value times `scale`, rounded, and then `unit`.
Item slider(std::string label, float& value, SettingRange range, float scale, const char* unit);
Item text_field(std::string label, std::string& text, std::size_t max_bytes, std::string hint = {});
Item password_field(std::string& text, std::string hint, std::size_t max_bytes = kMaxPasswordBytes);
/// Shows `value`, and leads somewhere.
Item button_with(std::string label, std::string value, std::function<void()> activate,
                 std::string hint = {});

}  // namespace kirkwood::client
