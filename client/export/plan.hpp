#pragma once

#include "client/export/request.hpp"
#include "sim/base/result.hpp"

namespace kirkwood::client {

/// By the name's ending, in any letter case.
std::optional<ExportFormat> export_format_of(const std::filesystem::path& file);

/// A request with nothing left open. Frame `n` shows the match `n / fps` seconds after `from`.
struct ExportPlan {
  /// For a replay with those ticks.
  static sim::Result<ExportPlan, ExportError> of(const ExportRequest& request, sim::Tick first_tick,
                                                 sim::Tick last_tick);

  std::uint64_t frames() const;
  sim::Tick tick_of(std::uint64_t frame) const { return from + frame * sim::kTicksPerSecond / fps; }
  /// How far the frame is past that tick.
  float fraction_of(std::uint64_t frame) const {
    return static_cast<float>(frame * sim::kTicksPerSecond % fps) / static_cast<float>(fps);
  }

  ExportFormat format = ExportFormat::Mp4;
  sim::Tick from = 0;
  sim::Tick to = 0;  ///< The same as `from` for a picture.
  int fps = 0;
  int width = 0;
  int height = 0;
};

}  // namespace kirkwood::client
