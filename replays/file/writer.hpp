#pragma once

#include <filesystem>
#include <memory>
#include <system_error>

#include "replays/file/contents.hpp"
#include "replays/file/output_file.hpp"

namespace kirkwood::replays {

/// Writes replay files, one at a time and in whole chunks. Only making it and `create` allocate.
/// After any error the file is closed, and ends at its last whole chunk. A file stays locked until
/// the match ends or its next file starts.
class Writer {
 public:
  /// `max_state_bytes` bounds the keyframes' states.
  explicit Writer(std::size_t max_state_bytes);
  ~Writer();

  /// Starts a file that must not exist yet. A file that can't be started is not left behind.
  [[nodiscard]] std::error_code create(const std::filesystem::path& path, const Header& header,
                                       const Keyframe& first);
  /// The batch must start at the tick after `end().tick`.
  [[nodiscard]] std::error_code write(const TickBatch& batch);
  /// The keyframe must be that of `end().tick`. If the file has it already, nothing is written.
  [[nodiscard]] std::error_code write(const Keyframe& keyframe);
  /// Adds the index, which must follow a keyframe, and closes the file.
  [[nodiscard]] std::error_code close(Ending ending);
  /// Closes the file, if one is open, and leaves it incomplete.
  void abandon() { file_.stop(); }
  /// The same, and gives up the lock, since no file will follow.
  void release() { file_.release(); }

  bool is_open() const { return file_.is_open(); }
  std::uint64_t size_bytes() const { return file_.size_bytes(); }
  /// A file may have up to kMaxKeyframes.
  std::size_t keyframe_count() const { return keyframes_.size(); }
  /// The last state in the file, open or just closed.
  const Link& end() const { return end_; }

 private:
  class Packer;

  std::error_code append_keyframe(const Keyframe& keyframe);

  std::unique_ptr<Packer> packer_;
  std::vector<KeyframePlace> keyframes_;
  OutputFile file_;
  Link end_;
};

}  // namespace kirkwood::replays
