#include "replays/recorder.hpp"

#include <utility>

#include "replays/recording/file_names.hpp"
#include "replays/recording/file_series.hpp"
#include "replays/recording/tick_queue.hpp"
#include "sim/os/file.hpp"
#include "sim/os/process.hpp"
#include "sim/state/encoding.hpp"

namespace kirkwood::replays {

// The queue never spans two keyframes on the minute, so its three are enough.
static_assert(TickQueue::kEntries < kKeyframeIntervalTicks);
/// Unless it is aligned, Clang calls a library for each atomic access.
struct alignas(2) AlignedPrivacy : Privacy {};
static_assert(std::atomic<AlignedPrivacy>::is_always_lock_free);

namespace {

/// It changes when a round begins or ends.
std::pair<std::uint32_t, bool> stage_of(const sim::World& world) {
  return {world.match.round(), sim::shows_results(world.match.phase())};
}

bool is_minute_near(sim::Tick tick) {
  return tick % kKeyframeIntervalTicks + TickQueue::kEntries >= kKeyframeIntervalTicks;
}

/// Whether one more keyframe leaves room for that on the minute, and for one that ends the file.
bool has_spare_keyframe(const TickQueue& queue, sim::Tick tick) {
  return queue.free_keyframes() >= TickQueue::kKeyframes - (is_minute_near(tick) ? 0 : 1);
}

}  // namespace

struct Recorder::Parts {
  enum class Feed : std::uint8_t {
    Waiting,  ///< For the first step, or for a full queue to empty.
    BetweenSteps,
    InStep,
    Over,
  };

  Parts(const sim::World& world, RecordingOptions options)
      : queue(world),
        wanted_privacy(AlignedPrivacy{options.privacy}),
        privacy(options.privacy),
        marks_rounds(options.signer != nullptr),
        files(world, std::move(options)) {}

  /// Whether the privacy has changed since the last call.
  bool follow_privacy() {
    const Privacy wanted = wanted_privacy.load();
    return std::exchange(privacy, wanted) != wanted;
  }

  /// An exception, such as a failed allocation, ends the file as a failed write does.
  template <class Work>
  void contain(sim::Tick tick, Work work) noexcept {
    try {
      work();
    } catch (const std::exception& cause) {
      files.recover(tick, cause);
    }
  }

  void write_queued() noexcept {
    files.repeat_lost_failure();
    while (const std::optional<TickQueue::Item> item = queue.front()) {
      contain(item->tick, [&] {
        if (item->keyframe) {
          files.add_keyframe(*item->keyframe, item->ending, item->privacy);
          if (marks_rounds && item->shows_results) files.note_round_end();
        } else {
          files.add_step(item->tick, item->input, item->hash);
        }
      });
      if (files.take_keyframe_request(item->tick)) wants_keyframe = true;
      queue.pop();
    }
  }

  TickQueue queue;
  std::atomic<AlignedPrivacy> wanted_privacy;
  Privacy privacy;            ///< The tick thread's.
  Feed feed = Feed::Waiting;  ///< The tick thread's.
  const bool marks_rounds;
  std::pair<std::uint32_t, bool> stage{};  ///< The tick thread's: `stage_of` before the step.
  FileSeries files;                        ///< The writer's.
  std::atomic<bool> wants_keyframe = false;
  std::atomic<bool> finished = false;
  std::atomic<bool> done = false;
};

Recorder::Recorder(const sim::World& world, RecordingOptions options)
    : parts_(std::make_unique<Parts>(world, std::move(options))) {}

Recorder::~Recorder() = default;

void Recorder::set_privacy(Privacy privacy) {
  parts_->wanted_privacy = AlignedPrivacy{privacy};
}

void Recorder::before_step(const sim::World& world, const sim::TickInput& input) {
  using Feed = Parts::Feed;
  TickQueue& queue = parts_->queue;
  Feed& feed = parts_->feed;
  KIRKWOOD_ASSERT(feed != Feed::InStep);
  if (feed == Feed::Over || (feed == Feed::Waiting && queue.free_entries() < TickQueue::kEntries))
    return;

  const bool starts_file = parts_->follow_privacy() || feed == Feed::Waiting;

  // Keeping room for the keyframes around this step means that a file can always be ended whole.
  if (queue.free_entries() < 1 + TickQueue::kKeyframes ||
      queue.free_commands() < input.commands.size() ||
      (starts_file && !has_spare_keyframe(queue, world.tick()))) {
    queue.push_keyframe(world, Ending::Continued, parts_->privacy);
    feed = Feed::Waiting;
    return;
  }
  if (starts_file || (parts_->wants_keyframe && queue.free_keyframes() == TickQueue::kKeyframes)) {
    parts_->wants_keyframe = false;
    queue.push_keyframe(world, std::nullopt, parts_->privacy);
  }
  queue.begin_step(world.tick() + 1, input);
  parts_->stage = stage_of(world);
  feed = Feed::InStep;
}

void Recorder::after_step(const sim::World& world) {
  if (parts_->feed != Parts::Feed::InStep) return;
  parts_->feed = Parts::Feed::BetweenSteps;
  parts_->queue.end_step(sim::hash_state(world));
  const bool marks_round = parts_->marks_rounds && parts_->stage != stage_of(world) &&
                           has_spare_keyframe(parts_->queue, world.tick());
  if (world.tick() % kKeyframeIntervalTicks == 0 || marks_round)
    parts_->queue.push_keyframe(world, std::nullopt, parts_->privacy);
}

void Recorder::finish(const sim::World& world, Ending ending) {
  const Parts::Feed feed = std::exchange(parts_->feed, Parts::Feed::Over);
  TickQueue& queue = parts_->queue;
  // While waiting, the keyframe makes a file by itself, if there is room for it.
  if ((feed == Parts::Feed::BetweenSteps || feed == Parts::Feed::Waiting) &&
      queue.free_entries() > 0 && queue.free_keyframes() > 0) {
    queue.push_keyframe(world, ending, parts_->wanted_privacy.load());
  }
  parts_->finished = true;
}

void Recorder::pump() noexcept {
  if (parts_->finished) {
    flush_and_stop();  // After a clean finish, it finds no unfinished step and no open file.
  } else if (!done()) {
    parts_->write_queued();
  }
}

void Recorder::flush_and_stop() noexcept {
  if (done()) return;
  parts_->write_queued();
  FileSeries& files = parts_->files;
  const std::optional<TickQueue::Item> step = parts_->queue.unfinished_step();
  parts_->contain(step ? step->tick : 0, [&] {
    if (step) files.add_step(step->tick, step->input, std::nullopt);
    files.write_batch();
  });
  files.release();
  parts_->done = true;
}

bool Recorder::finished() const {
  return parts_->finished;
}

bool Recorder::done() const {
  return parts_->done;
}

std::optional<sim::Error> prepare_record_folder(const std::filesystem::path& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (!error) {
    // Permission bits don't tell: the mount may be read-only, or the user root.
    const std::filesystem::path probe = folder / unique_file_name("").replace_extension("probe");
    os::File::create(probe, os::File::Readers::Owner, error);
    if (std::error_code ignored; !error) std::filesystem::remove(probe, ignored);
  }
  // Space may come back, and the recorder keeps trying.
  if (!error || os::is_out_of_space(error)) return std::nullopt;
  return sim::Error{"cannot write replays to the folder " + sim::to_plain_text(folder.string()) +
                    " as " + os::user_text() + ": " + error.message()};
}

}  // namespace kirkwood::replays
