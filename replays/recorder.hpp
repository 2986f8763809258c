#pragma once

// Recording without holding up the game. The tick thread copies each tick's inputs and hash into a
// queue, and another thread compresses and writes them.

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "replays/file/compressor.hpp"
#include "replays/file/contents.hpp"
#include "sim/state/world.hpp"

namespace kirkwood::replays {

/// Something that happened to a recording's file.
struct RecordingNote {
  enum class Kind : std::uint8_t {
    Opened,
    Closed,  ///< The file is complete, and still at its path.
    Failed,  ///< Ticks were lost. After a failed write, the file is closed and no Closed follows.
    RoundEnded,  ///< The file holds a round's end now. Only a signed recording says so.
  };
  Kind kind = Kind::Opened;
  std::filesystem::path path;
  std::string message;  ///< For Failed: the cause.
};

/// Give `folder` or `file`. No file is ever overwritten.
struct RecordingOptions {
  /// Each file is named for the UTC time and the room, with a random suffix. The folder is made
  /// whenever a file starts and it is missing.
  std::filesystem::path folder;
  /// The first file has exactly this path. Files linked to `a.kwr` are `a-2.kwr` and so on.
  std::filesystem::path file;
  std::string room;
  /// Called within `pump`. If it throws, recording goes on, and a failure is told again later.
  std::function<void(const RecordingNote&)> on_note;
  /// A file ends at its first keyframe beyond this size, where a linked file takes over.
  std::uint64_t max_file_bytes = std::uint64_t{1} << 30;
  std::optional<PreviousPart> resumes;  ///< For a match that carries on from another recording.
  Privacy privacy;
  std::uint64_t room_id = 0;
  /// For this recording alone, and used on the writer's thread. A signed recording also has a
  /// keyframe wherever a round begins or ends, so that a round can be cut out without simulating.
  std::shared_ptr<ChunkSigner> signer;
  /// Recordings that one thread writes may share it. Without it, this one makes its own.
  std::shared_ptr<Compressor> compressor;
  std::string resumed_file;  ///< The name of the file that `resumes` describes.
  // As in a header.
  bool is_altered = false;
  sim::SeatId follow = sim::kNoSeat;
};

/// Records a match. One thread feeds it and one writes; they may be the same. Between them is a
/// lock-free queue of ten seconds. When that fills, the file ends there, and a linked file starts
/// once the writer has caught up. After a failed write, a linked file is tried a second later,
/// then ever less often, down to once a minute. Short of those, the bytes written don't depend on
/// when `pump` is called. A file that is deleted, moved or replaced counts as a failed write, and
/// so does a failed allocation. Until it is done, the recorder keeps its latest file locked.
class Recorder {
 public:
  /// Allocates all that the tick thread needs, and touches no file.
  Recorder(const sim::World& world, RecordingOptions options);
  /// Leaves an unfinished file as a crash would.
  ~Recorder();

  /// On any thread. If this is a change, the file ends before the next step, and a linked file with
  /// the new privacy takes over. So each file's header is true of all the play in it.
  void set_privacy(Privacy privacy);

  // On the tick thread. These never allocate, block or do I/O, and do nothing after `finish`.

  /// The first call takes the first keyframe. A world at tick 0 must be as `start` left it.
  void before_step(const sim::World& world, const sim::TickInput& input);
  void after_step(const sim::World& world);
  /// Called between `before_step` and `after_step`, it ends the file as `flush_and_stop` does.
  void finish(const sim::World& world, Ending ending);

  // On the writer's thread.

  /// Writes the whole chunks that are queued. Allocates only to open a file or report a failure.
  void pump() noexcept;
  /// Writes all that is queued, with the inputs of a step that never returned, and stops for good.
  /// Without a `finish`, the file stays incomplete. The tick thread need not have stopped.
  void flush_and_stop() noexcept;

  /// Whether the recording is over, with everything written or given up. On any thread.
  bool done() const;
  /// Whether `finish` has been called, so that one more `pump` makes it done.
  bool finished() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

/// Makes the folder if it is missing, and checks that files can be made in it. A full disk passes.
std::optional<sim::Error> prepare_record_folder(const std::filesystem::path& folder);

}  // namespace kirkwood::replays
