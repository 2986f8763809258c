#include "replays/recording/file_series.hpp"

#include <algorithm>
#include <utility>

#include "replays/recording/file_names.hpp"
#include "replays/version/version.hpp"
#include "sim/state/encoding.hpp"

namespace kirkwood::replays {

namespace {

constexpr std::string_view kFailureWithoutMemory = "cannot write the replay: out of memory";

}  // namespace

FileSeries::FileSeries(const sim::World& world, RecordingOptions options)
    : options_(std::move(options)),
      header_{.release = std::string(release_version()),
              .commit = std::string(release_commit()),
              .room = options_.room,
              .rules = world.rules,
              .previous = options_.resumes,
              .privacy = options_.privacy,
              .room_id = options_.room_id,
              .is_altered = options_.is_altered,
              .follow = options_.follow},
      writer_(sim::max_state_bytes(world), options_.signer.get(), options_.compressor),
      batch_(world.rules.seats) {
  if (options_.signer) header_.signer = options_.signer->public_key();
  note_.message.reserve(kFailureWithoutMemory.size());
}

void FileSeries::add_step(sim::Tick tick, const sim::TickInput& input,
                          std::optional<std::uint64_t> hash) {
  if (!batch_.has_room_for(input)) write_batch();
  if (!file_.is_open()) return;
  batch_.add(tick, input, hash);
  if (tick % kMaxChunkTicks == 0) write_batch();
}

void FileSeries::add_keyframe(const Keyframe& keyframe, std::optional<Ending> ending,
                              Privacy privacy) {
  const bool privacy_changes = std::exchange(header_.privacy, privacy) != privacy;
  // The tick thread ends a file as continued only when its queue is full.
  const bool stalled = ending == Ending::Continued;
  if (file_.is_open()) {
    write_batch();
    if (!file_.is_open() || !check(writer_.write(keyframe), keyframe.tick)) {
      // A server's last state still gets a file, which tells whether the match is to be resumed.
      if (ending && !stalled && options_.file.empty()) add_keyframe(keyframe, ending, privacy);
      return;
    }
    if (keyframe.tick % kKeyframeIntervalTicks == 0) retry_wait_ticks_ = sim::kTicksPerSecond;
    const bool full =
        file_.size_bytes() >= options_.max_file_bytes || writer_.keyframe_count() == kMaxKeyframes;
    if ((full || privacy_changes) && !ending) close(Ending::Continued, keyframe.tick);
  }
  if (!file_.is_open() && !stalled) open(keyframe);
  if (!file_.is_open() || !ending) return;
  close(*ending, keyframe.tick);
  if (stalled) {
    notify(RecordingNote::Kind::Failed, "writing fell behind the game, so ticks after " +
                                            std::to_string(keyframe.tick) +
                                            " are lost until a linked file starts");
  }
}

void FileSeries::note_round_end() {
  if (file_.is_open()) notify(RecordingNote::Kind::RoundEnded);
}

void FileSeries::recover(sim::Tick tick, const std::exception& cause) noexcept {
  if (files_made_ > 0) header_.previous = writer_.end();
  file_.stop();
  batch_.clear();
  schedule_retry(tick);
  note_.kind = RecordingNote::Kind::Failed;
  note_.message = kFailureWithoutMemory;
  try {
    if (dynamic_cast<const std::bad_alloc*>(&cause) == nullptr) {
      note_.message = std::string("cannot write the replay: ") + cause.what();
    }
  } catch (const std::bad_alloc&) {  // The first message stands.
  }
  deliver_note();
}

void FileSeries::repeat_lost_failure() noexcept {
  if (!failure_lost_) return;
  note_.kind = RecordingNote::Kind::Failed;
  note_.message = kFailureWithoutMemory;
  deliver_note();
}

void FileSeries::release() noexcept {
  file_.release();
  earlier_claim_.reset();
}

bool FileSeries::take_keyframe_request(sim::Tick tick) {
  if (!retry_at_tick_ || tick < *retry_at_tick_) return false;
  retry_at_tick_.reset();
  return true;
}

void FileSeries::open(const Keyframe& keyframe) {
  std::error_code error;
  if (options_.file.empty()) {
    std::error_code no_link;
    const std::filesystem::path target = std::filesystem::read_symlink(options_.folder, no_link);
    std::filesystem::create_directories(
        no_link ? options_.folder : options_.folder.parent_path() / target, error);
  }
  std::filesystem::path path = options_.file.empty()
                                   ? options_.folder / unique_file_name(options_.room)
                                   : numbered_path(options_.file, files_made_ + 1);
  note_.path = path;
  if (options_.signer) {
    header_.previous_file =
        files_made_ > 0 ? latest_path_.filename().string() : options_.resumed_file;
  }
  if (!error) error = file_.create(path);
  if (!error) error = writer_.start(file_, header_, keyframe);
  if (error) {
    fail("create", error, keyframe.tick);
    return;
  }
  ++files_made_;
  earlier_path_ = std::exchange(latest_path_, std::move(path));
  earlier_claim_.reset();
  retry_at_tick_.reset();
  notify(RecordingNote::Kind::Opened);
}

void FileSeries::close(Ending ending, sim::Tick tick) {
  header_.previous = writer_.end();
  if (!check(writer_.close(ending), tick)) return;
  // A file stays locked until the match ends or its next file starts.
  if (ending != Ending::Continued) file_.release();
  notify(RecordingNote::Kind::Closed);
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

void FileSeries::schedule_retry(sim::Tick tick) noexcept {
  retry_at_tick_ = tick + retry_wait_ticks_;
  retry_wait_ticks_ = std::min(2 * retry_wait_ticks_, kKeyframeIntervalTicks);
}

void FileSeries::fail(std::string_view action, std::error_code error, sim::Tick tick) {
  // If the latest file is gone, the one before it looks like the match's last. The claim is taken
  // afresh at each failure, so that it never keeps a deleted file's space for long.
  std::error_code unknown;
  const bool gone = !earlier_path_.empty() && !std::filesystem::exists(latest_path_, unknown);
  earlier_claim_ = gone ? FileLock::share(earlier_path_) : std::nullopt;
  notify(RecordingNote::Kind::Failed, "cannot " + std::string(action) + " " +
                                          sim::to_plain_text(note_.path.string()) + ": " +
                                          error.message());
  schedule_retry(tick);
}

void FileSeries::notify(RecordingNote::Kind kind, const std::string& message) {
  note_.kind = kind;
  note_.message = message;
  deliver_note();
}

void FileSeries::deliver_note() noexcept {
  const bool failure = note_.kind == RecordingNote::Kind::Failed;
  try {
    if (options_.on_note) options_.on_note(note_);
    if (failure) failure_lost_ = false;
  } catch (const std::exception&) {
    // A listener that cannot log is no reason to stop recording.
    if (failure) failure_lost_ = true;
  }
}

}  // namespace kirkwood::replays
