#pragma once

#include <string>

namespace kirkwood::client {

/// With a capital and a full stop. Errors have neither, being written to follow a program's name.
inline std::string as_sentence(std::string message) {
  if (message.empty()) return message;
  if (message[0] >= 'a' && message[0] <= 'z') message[0] += 'A' - 'a';
  if (message.back() != '.' && message.back() != '?') message += '.';
  return message;
}

}  // namespace kirkwood::client
