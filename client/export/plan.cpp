#include "client/export/plan.hpp"

#include <algorithm>

#include "sim/base/text.hpp"

namespace kirkwood::client {
namespace {

/// A GIF counts time in hundredths of a second, and browsers slow down a frame that lasts only one.
constexpr int kMaxGifFps = 50;

}  // namespace

std::optional<ExportFormat> export_format_of(const std::filesystem::path& file) {
  const auto* found = std::ranges::find(kExportEndings, sim::lowered(file.extension().string()));
  if (found == kExportEndings.end()) return std::nullopt;
  return static_cast<ExportFormat>(found - kExportEndings.begin());
}

sim::Result<ExportPlan, ExportError> ExportPlan::of(const ExportRequest& request,
                                                    sim::Tick first_tick, sim::Tick last_tick) {
  const auto refuse = [](std::string message) { return ExportError{std::move(message), true}; };
  const std::optional<ExportFormat> format = export_format_of(request.output);
  if (!format) return refuse("the name to export to must end in .mp4, .webm, .gif or .png");
  const bool is_gif = format == ExportFormat::Gif;
  const auto [width, height] =
      request.size.value_or(is_gif ? std::array{640, 360} : std::array{1280, 720});
  // At tick 0 nobody has joined yet.
  const sim::Tick start = std::min(std::max<sim::Tick>(first_tick, 1), last_tick);
  ExportPlan plan{.format = *format,
                  .from = request.from.value_or(start),
                  .to = request.to.value_or(last_tick),
                  .fps = request.fps.value_or(is_gif ? 25 : 30),
                  .width = width,
                  .height = height};
  if (format == ExportFormat::Png)
    plan.to = plan.from = request.from.value_or(request.to.value_or(start));
  if (plan.from < first_tick || std::max(plan.from, plan.to) > last_tick) {
    return refuse(request.replay.string() + " holds only ticks " + std::to_string(first_tick) +
                  " to " + std::to_string(last_tick));
  }
  if (format != ExportFormat::Png && plan.from >= plan.to)
    return refuse("a video needs --to to be after --from");
  if (is_gif && plan.fps > kMaxGifFps) return refuse("a GIF can have --fps 50 at most");
  if (format == ExportFormat::Mp4 && (width % 2 != 0 || height % 2 != 0))
    return refuse("an MP4 needs an even width and height in --size");
  return plan;
}

std::uint64_t ExportPlan::frames() const {
  return std::max<std::uint64_t>(
      ((to - from) * fps + sim::kTicksPerSecond - 1) / sim::kTicksPerSecond, 1);
}

}  // namespace kirkwood::client
