#pragma once

#include "client/export/plan.hpp"
#include "sim/os/process.hpp"

namespace kirkwood::client {

/// A running ffmpeg, which takes the frames of a `FilmCamera`. Destroying it before `finish` ends
/// it.
class Encoder {
 public:
  /// Makes the `palette` for a GIF, from some of its frames.
  static sim::Result<Encoder> for_palette(const ExportPlan& plan,
                                          const std::filesystem::path& palette);
  /// `companion` is a GIF's palette, or else the sound, as raw 16-bit stereo.
  static sim::Result<Encoder> for_film(const ExportPlan& plan,
                                       const std::filesystem::path& companion,
                                       const std::filesystem::path& output);

  /// After an error from either, it is of no more use.
  [[nodiscard]] std::optional<sim::Error> add(std::span<const std::uint8_t> frame);
  [[nodiscard]] std::optional<sim::Error> finish();

 private:
  Encoder() = default;
  static sim::Result<Encoder> start(const ExportPlan& plan, const std::vector<std::string>& options,
                                    const std::filesystem::path& output);

  std::unique_ptr<os::FedProgram> program_;
  std::filesystem::path log_;
};

}  // namespace kirkwood::client
