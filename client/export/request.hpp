#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>

#include "client/draw/appearance.hpp"
#include "client/scene/pane.hpp"
#include "sim/base/units.hpp"

namespace kirkwood::client {

enum class ExportFormat : std::uint8_t { Mp4, Webm, Gif, Png };

/// By `ExportFormat`.
constexpr std::array<std::string_view, 4> kExportEndings = {".mp4", ".webm", ".gif", ".png"};

constexpr int kMaxExportFps = 120;

/// A stretch of a replay, and the file to make of it. What is left out is as usual for its format.
struct ExportRequest {
  std::filesystem::path replay;
  std::filesystem::path output;
  std::optional<sim::Tick> from;
  std::optional<sim::Tick> to;
  std::string follow;  ///< A seat's number, or its player's name.
  bool hud = true;
  std::optional<int> fps;
  std::optional<std::array<int, 2>> size;
  CameraMode camera = CameraMode::Chase;
  Appearance appearance;
};

struct ExportError {
  std::string message;
  bool is_usage = false;  ///< The request is at fault, rather than a file or the machine.
};

}  // namespace kirkwood::client
