#include "client/draw/qr_code.hpp"

#include <qrcodegen.h>

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

namespace kirkwood::client {
namespace {

/// The standard's margin, in modules.
constexpr int kQuietZone = 4;

}  // namespace

QrCode::QrCode(const std::string& text) : code_(qrcodegen_BUFFER_LEN_MAX) {
  std::vector<std::uint8_t> scratch(code_.size());
  if (!qrcodegen_encodeText(text.c_str(), scratch.data(), code_.data(), qrcodegen_Ecc_LOW,
                            qrcodegen_VERSION_MIN, qrcodegen_VERSION_MAX, qrcodegen_Mask_AUTO,
                            true))
    code_.clear();
}

void QrCode::draw(Canvas& canvas, Rect area) const {
  if (code_.empty()) return;
  const int size = qrcodegen_getSize(code_.data());
  const auto modules = static_cast<float>(size + 2 * kQuietZone);
  const float step = std::max(std::floor(std::min(area.width, area.height) / modules), 1.0F);
  const Point corner = glm::round(middle_of(area) - step * modules / 2);
  canvas.rect({corner.x, corner.y, step * modules, step * modules}, {1, 1, 1}, step);
  for (int y = 0; y < size; ++y) {
    for (int x = 0; x < size; ++x) {
      const Point at = corner + Point(x + kQuietZone, y + kQuietZone) * step;
      if (qrcodegen_getModule(code_.data(), x, y)) canvas.rect({at.x, at.y, step, step}, {0, 0, 0});
    }
  }
}

}  // namespace kirkwood::client
