#include "replays/recording/file_series.hpp"

#include <algorithm>

#include "replays/recording/file_names.hpp"
#include "replays/setup/version.hpp"
#include "sim/state/encoding.hpp"

namespace kirkwood::replays {

FileSeries::FileSeries(const sim::World& world, RecordingOptions options)
    : options_(std::move(options)),
      header_{.release = std::string(release_version()),
              .commit = std::string(release_commit()),
              .room = options_.room,
              .rules = world.rules,
              .previous = options_.resumes},
      writer_(sim::max_state_bytes(world)),
      batch_(world.rules.seats) {}

void FileSeries::add_step(sim::Tick tick, const sim::TickInput& input,
                          std::optional<std::uint64_t> hash) {
  if (!batch_.has_room_for(input)) write_batch();
  if (!writer_.is_open()) return;
  batch_.add(tick, input, hash);
  if (tick % kMaxChunkTicks == 0) write_batch();
}

void FileSeries::add_keyframe(const Keyframe& keyframe, std::optional<Ending> ending) {
  // The tick thread ends a file as continued only when its queue is full.
  const bool stalled = ending == Ending::Continued;
  if (writer_.is_open()) {
    write_batch();
    if (!writer_.is_open() || !check(writer_.write(keyframe), keyframe.tick)) return;
    if (keyframe.tick % kKeyframeIntervalTicks == 0) retry_wait_ticks_ = sim::kTicksPerSecond;
    const bool full = writer_.size_bytes() >= options_.max_file_bytes ||
                      writer_.keyframe_count() == kMaxKeyframes;
    if (full && !ending) close(Ending::Continued, keyframe.tick);
  }
  if (!writer_.is_open() && !stalled) open(keyframe);
  if (!writer_.is_open() || !ending) return;
  close(*ending, keyframe.tick);
  if (stalled) {
    notify(RecordingNote::Kind::Failed, "writing fell behind the game, so ticks after " +
                                            std::to_string(keyframe.tick) +
                                            " are lost until a linked file starts");
  }
}

void FileSeries::stop() {
  write_batch();
  writer_.abandon();
}

bool FileSeries::take_keyframe_request(sim::Tick tick) {
  if (!retry_at_tick_ || tick < *retry_at_tick_) return false;
  retry_at_tick_.reset();
  return true;
}

void FileSeries::open(const Keyframe& keyframe) {
  note_.path = options_.file.empty() ? options_.folder / unique_file_name(options_.room)
                                     : numbered_path(options_.file, files_made_ + 1);
  if (const std::error_code error = writer_.create(note_.path, header_, keyframe)) {
    fail("create", error, keyframe.tick);
    return;
  }
  ++files_made_;
  retry_at_tick_.reset();
  notify(RecordingNote::Kind::Opened);
}

void FileSeries::close(Ending ending, sim::Tick tick) {
  header_.previous = writer_.end();
  if (check(writer_.close(ending), tick)) notify(RecordingNote::Kind::Closed);
}

void FileSeries::write_batch() {
  if (batch_.empty()) return;
  check(writer_.write(batch_), batch_.first_tick + batch_.size() - 1);
  batch_.clear();
}

bool FileSeries::check(std::error_code error, sim::Tick tick) {
  if (!error) return true;
  header_.previous = writer_.end();
  fail("write", error, tick);
  return false;
}

void FileSeries::fail(std::string_view action, std::error_code error, sim::Tick tick) {
  retry_at_tick_ = tick + retry_wait_ticks_;
  retry_wait_ticks_ = std::min(2 * retry_wait_ticks_, kKeyframeIntervalTicks);
  notify(RecordingNote::Kind::Failed, "cannot " + std::string(action) + " " +
                                          sim::to_plain_text(note_.path.string()) + ": " +
                                          error.message());
}

void FileSeries::notify(RecordingNote::Kind kind, std::string message) {
  note_.kind = kind;
  note_.message = std::move(message);
  if (options_.on_note) options_.on_note(note_);
}

}  // namespace kirkwood::replays
