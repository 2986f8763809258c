#pragma once

// Turns keyframes and batches of ticks into the compressed chunks of a replay. It only ever
// appends, so whatever was written before a crash can still be read.

#include <filesystem>
#include <memory>
#include <system_error>

#include "replays/file/byte_sink.hpp"
#include "replays/file/compressor.hpp"
#include "replays/file/contents.hpp"

namespace kirkwood::replays {

/// Writes replays, one at a time and in whole chunks. Only making it and `start` allocate. After
/// any error the replay ends at its last whole chunk, and only `start` may follow.
class Writer {
 public:
  /// `max_state_bytes` bounds the keyframes' states. It borrows the `signer`, if there is one,
  /// whose key the headers must name. Without a `compressor` it makes its own.
  explicit Writer(std::size_t max_state_bytes, ChunkSigner* signer = nullptr,
                  std::shared_ptr<Compressor> compressor = nullptr);
  ~Writer();

  /// Starts a replay in an empty `sink`, which must last until the replay is closed or given up.
  [[nodiscard]] std::error_code start(ByteSink& sink, const Header& header, const Keyframe& first);
  /// The batch must start at the tick after `end().tick`.
  [[nodiscard]] std::error_code write(const TickBatch& batch);
  /// The keyframe must be that of `end().tick`. If the file has it already, nothing is written.
  [[nodiscard]] std::error_code write(const Keyframe& keyframe);
  /// Adds the index, which must follow a keyframe, and finishes the sink.
  [[nodiscard]] std::error_code close(Ending ending);

  /// A file may have up to kMaxKeyframes.
  std::size_t keyframe_count() const { return keyframes_.size(); }
  /// The last state in the file, open or just closed.
  const PreviousPart& end() const { return end_; }

 private:
  class Packer;

  std::error_code append_keyframe(const Keyframe& keyframe);

  std::unique_ptr<Packer> packer_;
  std::vector<KeyframePlace> keyframes_;
  ByteSink* sink_ = nullptr;
  PreviousPart end_;
};

}  // namespace kirkwood::replays
