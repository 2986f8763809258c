#include "client/viewer/clip_writer.hpp"

#include "replays/recorder.hpp"
#include "replays/slice.hpp"

namespace kirkwood::client {
namespace {

namespace fs = std::filesystem;

fs::path free_path(const Clip& clip) {
  const std::string stem = clip.replay.stem().string() + "-clip";
  fs::path path = clip.folder / (stem + ".kwr");
  std::error_code unknown;
  for (int number = 2; fs::exists(path, unknown); ++number)
    path = clip.folder / (stem + std::to_string(number) + ".kwr");
  return path;
}

sim::Result<fs::path> write_clip(const Clip& clip) {
  if (const auto error = replays::prepare_record_folder(clip.folder)) return *error;
  sim::Result<replays::Reader, replays::Fault> reader = replays::Reader::open(clip.replay);
  if (!reader) return sim::Error{reader.error().message};
  const replays::Index index = reader->index();
  if (index.keyframes.empty() || clip.from < index.keyframes[0].tick || clip.from >= clip.to ||
      clip.to > index.last_tick) {
    return sim::Error{"the replay does not hold that stretch"};
  }
  const fs::path path = free_path(clip);
  const auto failure = replays::write_slice(*reader, index, clip.from, clip.to, path, clip.follow);
  if (failure) return sim::Error{failure->reading ? failure->reading->message : failure->writing};
  return path;
}

}  // namespace

ClipWriter::ClipWriter(Clip clip, std::unique_ptr<Driver> driver, std::function<void()> on_done)
    : clip_(std::move(clip)), driver_(std::move(driver)), on_done_(std::move(on_done)) {
  driver_->start(*this);
}

ClipWriter::~ClipWriter() {
  driver_->stop();
  write_once();  // It may not have been polled yet.
}

protocol::Time ClipWriter::poll(protocol::Time /*now*/) {
  if (write_once()) on_done_();
  return protocol::kNever;
}

/// False if that was done before.
bool ClipWriter::write_once() {
  if (done_) return false;
  try {
    result_.emplace(write_clip(clip_));
  } catch (const std::bad_alloc&) {
    result_.emplace(sim::Error{"out of memory"});
  }
  done_ = true;
  return true;
}

}  // namespace kirkwood::client
