#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "client/draw/canvas.hpp"

namespace kirkwood::client {

/// A link for a phone's camera.
class QrCode {
 public:
  explicit QrCode(const std::string& text);

  /// Black on white with its margin, in the middle of `area`, as large as whole pixels allow.
  /// Text that is too long for any code draws nothing. It does not allocate.
  void draw(Canvas& canvas, Rect area) const;

 private:
  std::vector<std::uint8_t> code_;  ///< In qrcodegen's own form.
};

}  // namespace kirkwood::client
