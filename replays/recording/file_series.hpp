#pragma once

#include "replays/file/output_file.hpp"
#include "replays/file/writer.hpp"
#include "replays/recorder.hpp"

namespace kirkwood::replays {

/// The writer's side of a recording. It gathers steps into chunks, and decides where one file ends
/// and the next begins. While no file is open, steps are lost.
class FileSeries {
 public:
  FileSeries(const sim::World& world, RecordingOptions options);

  void add_step(sim::Tick tick, const sim::TickInput& input, std::optional<std::uint64_t> hash);
  /// Starts a file if none of that `privacy` is open. With an `ending`, ends the file.
  void add_keyframe(const Keyframe& keyframe, std::optional<Ending> ending, Privacy privacy);
  /// Tells the listener, if a file is open.
  void note_round_end();
  /// Writes the steps that have been gathered, though their chunk is not full.
  void write_batch();

  /// After one of the calls above has thrown: ends the file and reports it, as after a failed
  /// write.
  void recover(sim::Tick tick, const std::exception& cause) noexcept;
  /// Reports a failure again if the listener threw when it was first told.
  void repeat_lost_failure() noexcept;
  /// Leaves an open file incomplete, and lets others have the match.
  void release() noexcept;

  /// True once, when it is time to try a new file, which takes a keyframe.
  bool take_keyframe_request(sim::Tick tick);

 private:
  void open(const Keyframe& keyframe);
  void close(Ending ending, sim::Tick tick);
  /// Reports an error of the open file's, and returns whether there was none.
  bool check(std::error_code error, sim::Tick tick);
  void schedule_retry(sim::Tick tick) noexcept;
  void fail(std::string_view action, std::error_code error, sim::Tick tick);
  void notify(RecordingNote::Kind kind, const std::string& message = {});
  void deliver_note() noexcept;

  RecordingOptions options_;
  Header header_;
  OutputFile file_;
  Writer writer_;
  TickBatch batch_;
  RecordingNote note_;  ///< Kept, so that its path need not be copied for each note.
  bool failure_lost_ = false;
  unsigned files_made_ = 0;
  std::filesystem::path latest_path_;
  std::filesystem::path earlier_path_;  ///< Of the file before the latest.
  std::optional<FileLock> earlier_claim_;
  std::optional<sim::Tick> retry_at_tick_;
  sim::Tick retry_wait_ticks_ = sim::kTicksPerSecond;
};

}  // namespace kirkwood::replays
