#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace kirkwood::tests {

/// Gives all of our own parsing on the web port an input of lines: a method, a target, the Cookie,
/// Authorization, Accept-Encoding and X-Forwarded-For headers, a body, and an optional Origin.
/// Returns the status of the reply. Aborts if an encoding does not read back, or if the reply names
/// a file, since none is published.
int play_to_web(std::string_view input);

std::vector<std::string> web_seeds();

}  // namespace kirkwood::tests
