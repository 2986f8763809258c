#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace kirkwood::tests {

/// Gives all of our own parsing on the web port an input of seven lines: a method, a target, the
/// Cookie, Authorization, Accept-Encoding and X-Forwarded-For headers, and a body. Returns the
/// status of the reply. Aborts if an encoding does not read back, or a file outside the published
/// is named.
int play_to_web(std::string_view input);

std::vector<std::string> web_seeds();

}  // namespace kirkwood::tests
