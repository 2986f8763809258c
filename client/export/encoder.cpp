#include "client/export/encoder.hpp"

#include "client/sound/effects.hpp"
#include "sim/os/small_file.hpp"
#include "sim/typed/text.hpp"

namespace kirkwood::client {
namespace {

namespace fs = std::filesystem;
using Options = std::vector<std::string>;

/// For what it still has to do once it has every frame.
constexpr std::chrono::minutes kFinishingTime{30};
constexpr std::size_t kQuotedLogBytes = 400;

/// Adds the words of `text`, which has single spaces between them.
void append(Options& options, std::string_view text) {
  while (!text.empty()) options.emplace_back(sim::take_until(text, ' '));
}

/// Otherwise ffmpeg could take a name for an option, or for an address to connect to.
std::string as_file(const fs::path& path) {
  return "file:" + path.string();
}

}  // namespace

sim::Result<Encoder> Encoder::start(const ExportPlan& plan, const Options& options,
                                    const fs::path& output) {
  Options args;
  append(args, "ffmpeg -nostdin -xerror -loglevel error -f rawvideo -pixel_format rgb0");
  append(args, "-video_size " + std::to_string(plan.width) + 'x' + std::to_string(plan.height) +
                   " -framerate " + std::to_string(plan.fps) + " -i pipe:0");
  args.insert(args.end(), options.begin(), options.end());
  append(args, "-fflags +bitexact -flags +bitexact");
  args.push_back(as_file(output));
  Encoder encoder;
  encoder.log_ = output.string() + ".log";
  sim::Result<std::unique_ptr<os::FedProgram>> program = os::FedProgram::start(args, encoder.log_);
  if (!program) {
    return sim::Error{"ffmpeg " + program.error().message +
                      ". It makes the videos and GIFs, so install it, and have it on the PATH"};
  }
  encoder.program_ = std::move(*program);
  return encoder;
}

sim::Result<Encoder> Encoder::for_palette(const ExportPlan& plan, const fs::path& palette) {
  Options options;
  append(options, "-vf palettegen -c:v png -f image2pipe");
  return start(plan, options, palette);
}

sim::Result<Encoder> Encoder::for_film(const ExportPlan& plan, const fs::path& companion,
                                       const fs::path& output) {
  const bool is_gif = plan.format == ExportFormat::Gif;
  Options options;
  append(options,
         is_gif ? "-f png_pipe -i" : "-f s16le -ac 2 -ar " + std::to_string(kSampleRateHz) + " -i");
  options.push_back(as_file(companion));
  if (is_gif) {
    append(options, "-lavfi [0:v]vflip[up];[up][1:v]paletteuse=dither=bayer:bayer_scale=5 -f gif");
    return start(plan, options, output);
  }
  append(options,
         "-vf vflip,scale=out_color_matrix=bt709 -pix_fmt yuv420p -colorspace bt709 "
         "-color_primaries bt709 -color_trc iec61966-2-1 -color_range tv");
  append(options, plan.format == ExportFormat::Mp4
                      ? "-c:v libx264 -preset veryfast -crf 20 -c:a aac -movflags +faststart -f mp4"
                      : "-c:v libvpx-vp9 -deadline realtime -cpu-used 8 -row-mt 1 -crf 32 -b:v 0 "
                        "-c:a libopus -f webm");
  return start(plan, options, output);
}

std::optional<sim::Error> Encoder::add(std::span<const std::uint8_t> frame) {
  if (program_->feed(frame)) return std::nullopt;
  return finish().value_or(sim::Error{"ffmpeg stopped before the last frame"});
}

std::optional<sim::Error> Encoder::finish() {
  const std::optional<sim::Error> ending = program_->finish(kFinishingTime);
  if (!ending) return std::nullopt;
  const auto log = os::read_small_file(log_, kQuotedLogBytes);
  const std::string said = sim::to_plain_text(sim::on_one_line(log ? *log : ""));
  return sim::Error{"ffmpeg " + ending->message + (said.empty() ? "" : ": " + said)};
}

}  // namespace kirkwood::client
